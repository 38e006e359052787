"""Numbers and symbols as text: about four digits, and never −0 or rounding noise."""

import re
from collections.abc import Iterable

import numpy as np

from fourspaces.core.phrases import percent as percent
from fourspaces.core.phrases import shorten
from fourspaces.core.table import Array

_NOISE = 1e-13
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def tidy(values: Array, scale: float | None = None) -> Array:
    """`values` with rounding noise, relative to `scale` or to their largest, set to 0."""
    sizes = np.abs(values)
    return np.where(sizes <= _NOISE * (sizes.max(initial=0) if scale is None else scale), 0.0, values)


def number(value: float, scale: float = 0, digits: int = 4) -> str:
    """`value` to that many digits, or 0 if it is rounding noise beside `scale`.

    Up to five digits before the point are all written, and up to seven of a whole number.
    """
    if abs(value) <= _NOISE * scale or value == 0:
        return "0"
    size = abs(value)
    is_written_out = 10**digits <= size + 0.5 < 1e7 and (
        size < 1e5 or abs(size - round(size)) <= 1e-12 * size
    )
    text = f"{value:.0f}" if is_written_out else f"{value:.{digits}g}"
    return text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def complex_number(value: complex, scale: float = 0) -> str:
    real, imaginary = number(value.real, scale), number(abs(value.imag), scale)
    if imaginary == "0":
        return real
    sign = "−" if value.imag < 0 else "+"
    imaginary = "i" if imaginary == "1" else f"{imaginary}i"
    return f"{sign}{imaginary}".lstrip("+") if real == "0" else f"{real} {sign} {imaginary}"


def typeset(entry: str) -> str:
    """A typed entry as it is printed: −2√3 for "-2*sqrt(3)". A decimal of many digits is cut short."""
    entry = re.sub(r"(\.\d{5})\d{7,}", r"\1…", entry)
    return shorten(re.sub(r"\*?sqrt\((\d+)\)", r"√\1", entry).replace("pi", "π").replace("-", "−"))


def degrees(radians: float) -> str:
    """An angle that is not a right one never rounds to 90°."""
    value = float(np.degrees(radians))
    return f"90° − {number(90 - value, digits=2)}°" if 0 < 90 - value < 0.005 else f"{number(value)}°"


def indexed(symbol: str, index: int) -> str:
    """v₁ for ("v", 0)."""
    return symbol + str(index + 1).translate(_SUBSCRIPTS)


def real_space(dim: int) -> str:
    return "ℝ" + str(dim).translate(_SUPERSCRIPTS)


def shape_text(shape: Iterable[int]) -> str:
    return " × ".join(f"{size:,}" for size in shape)
