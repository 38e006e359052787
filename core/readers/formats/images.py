"""PNG and JPEG images, as grey levels."""

import io
from typing import Any

import numpy as np

from ...decisions import Kind, decide
from ...errors import InputError
from ...limits import check_cells
from .items import Numeric, Stored

_WHITE = 65535
# ITU-R 601, which Pillow uses for 8 bits.
_LUMA = (0.299, 0.587, 0.114)


def open_image(data: bytes) -> list[Stored]:
    """One item: levels up to 255, or up to 65,535 for a PNG of 16 bits. Transparent pixels are white."""
    image = _open(data)
    check_cells((image.height, image.width), "The image")
    if image.format == "PNG" and ";16" in image.tile[0].args:
        grey = _grey_16(_samples_16(data, image.tile[0].args), image.info.get("transparency"))
    else:
        grey = _grey_8(image)
    return [Numeric("grey levels", grey.shape, lambda: grey, (decide(Kind.GREY_LEVELS),))]


def _open(data: bytes) -> Any:
    from PIL import Image

    try:
        return Image.open(io.BytesIO(data), formats=["PNG", "JPEG"])
    except Image.DecompressionBombError:
        raise InputError("The image has more pixels than the limit on cells.") from None


def _grey_8(image: Any) -> Any:
    from PIL import Image, ImageOps

    ImageOps.exif_transpose(image, in_place=True)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return np.asarray(image.convert("L"))


def _samples_16(data: bytes, raw_mode: str) -> Any:
    """Height × width × channel. Pillow holds 8 bits for each colour, and its raw mode says which 8."""
    from PIL import ImageOps

    def decoded(raw_mode: str) -> Any:
        image = _open(data)
        image.tile = [tile._replace(args=raw_mode) for tile in image.tile]
        return np.atleast_3d(np.asarray(ImageOps.exif_transpose(image)))

    if raw_mode == "I;16B":
        return decoded(raw_mode)
    if raw_mode == "LA;16B":  # Its four bytes fit in one RGBA pixel.
        return decoded("RGBA").view(">u2")
    return decoded(raw_mode).astype(np.uint16) << 8 | decoded(raw_mode.replace(";16B", ";16L"))


def _grey_16(samples: Any, transparent: Any) -> Any:
    channels = np.moveaxis(samples, 2, 0)
    weights = _LUMA if len(channels) > 2 else (1.0,)
    grey: Any = sum(weight * channel for weight, channel in zip(weights, channels, strict=False))
    if len(channels) > len(weights):
        grey = _WHITE - (_WHITE - grey) * channels[-1] / _WHITE
    elif transparent is not None:
        grey[(samples == transparent).all(axis=2)] = _WHITE
    return grey.round().astype(np.uint16)
