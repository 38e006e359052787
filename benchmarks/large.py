"""From the upload of a photo or a large square matrix to the first picture, beside one full SVD of it."""

import tempfile
import time
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import scipy.fft
import scipy.linalg
from PIL import Image

from fourspaces.core import read_table
from fourspaces.shell.rendering import PAGES
from tests.browser.driver import Visitor, chromium, serve

from .measure import duration, heading, recorded, row, seconds, verdict

_SIDE = 5_000
# A fresh server has its first file reader ready by then. An earlier upload waits for one to start.
_CHOOSING_SECONDS = 6


def run() -> None:
    heading(
        "Large matrices, in the browser", "File", "Page", "First picture", "Full scipy SVD", "Ratio", "Target"
    )
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        picture, square, noise = (Path(folder, name) for name in ("photo.jpg", "square.npy", "noise.npy"))
        photo(3_000, 4_000).save(picture, quality=90)
        np.save(square, recorded(_SIDE, _SIDE))
        np.save(noise, np.random.default_rng(0).normal(100, 1, (_SIDE, _SIDE)))
        full = _full_svd(picture)
        _rows(browser, "12-megapixel photo", picture, ["svd"], full, 3, ["subspaces", "duality"])
        _rows(
            browser,
            f"The same, after {_CHOOSING_SECONDS} s on the page",
            picture,
            ["svd"],
            full,
            3,
            pause=_CHOOSING_SECONDS,
        )
        # The full SVD takes about as long on any spectrum.
        full = _full_svd(square)
        pages = ["subspaces", "svd", "duality", "pca", "potent-null"]
        _rows(browser, "5,000 × 5,000", square, pages, full, 5)
        _rows(browser, "5,000 × 5,000 of pure noise", noise, ["svd", "pca"], full, 5)


def photo(height: int, width: int) -> Image.Image:
    """Colour noise whose amplitude falls as one over the frequency, as a photograph's does."""
    frequency = np.hypot(scipy.fft.fftfreq(height)[:, None], scipy.fft.rfftfreq(width)) + 1 / width
    grey = scipy.fft.irfft2(
        scipy.fft.rfft2(np.random.default_rng(0).normal(size=(height, width))) / frequency
    )
    grey = np.clip(128 + 45 * (grey - grey.mean()) / grey.std(), 0, 255)
    return Image.fromarray(np.stack([grey, 0.9 * grey, 0.7 * grey], axis=2).astype(np.uint8))


def _full_svd(file: Path) -> float:
    return seconds(partial(scipy.linalg.svd, read_table(file).values, full_matrices=False))


def _rows(
    browser: Any,
    name: str,
    file: Path,
    pages: list[str],
    full: float,
    target: float,
    then: list[str] | None = None,
    pause: float = 0,
) -> None:
    """Each of `pages` gets the upload on a fresh server, after `pause` seconds. `then` are visited next."""

    def add(page: str, start: float) -> None:
        user.settle(pause=30)
        taken = time.perf_counter() - start
        assert user.page.locator("[data-drawn=true]").count() and not user.faults, user.faults
        row(
            name, page, duration(taken), duration(full), f"{full / taken:.1f}×", verdict(full / taken, target)
        )

    for page in pages:
        with serve() as server:
            user = Visitor(browser, server.url).open("/" + page.replace("subspaces", ""))
            time.sleep(pause)
            start = time.perf_counter()
            user.page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(file)
            user.page.locator(".st-key-workspace").get_by_text(file.name).first.wait_for()
            if page == "potent-null":
                user.page.get_by_role("button", name=f"{_SIDE:,} neurons × {_SIDE:,} times").click()
                user.page.locator("[class*=st-key-scene-potent-null-activity]").wait_for()
            add(PAGES[page], start)
            for other in then or ():
                start = time.perf_counter()
                user.page.get_by_role("link", name=PAGES[other], exact=True).click()
                user.page.locator(f"[class*=st-key-scene-{other}-]").first.wait_for()
                add(f"then {PAGES[other]}", start)
            user.close()
