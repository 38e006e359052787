"""What a user waits for in the browser."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd

from tests.browser.driver import FROM_CLONE, Visitor, chromium, serve

from .measure import duration, heading, recorded, row, verdict

PAGES = ("", "svd", "duality", "pca", "potent-null", "data")
# Each opens on a 2-D picture.
_FIRST_ADDRESSES = ("/?example=rank-one", "/svd?example=shear", "/pca")

_FETCHED_BYTES = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
# Resolves once every 3-D plot holds other data than at the call, and two more frames have been painted.
_WATCH_REPAINT = """() => {
    const drawn = () => [...document.querySelectorAll('.js-plotly-plot')]
        .filter((plot) => plot._fullLayout?.scene?._scene?.glplot).map((plot) => JSON.stringify(plot.data));
    const before = drawn(), frame = () => new Promise(requestAnimationFrame);
    window.repainted = new Promise((done) => document.addEventListener('keydown', async () => {
        const start = performance.now();
        while (drawn().length < 2 || drawn().some((data) => before.includes(data))) await frame();
        await frame();
        await frame();
        done((performance.now() - start) / 1000);
    }, {once: true, capture: true}));
}"""
# From the next click to the frame after the last change to the page, once it has been still for a second.
_WATCH_RUN = """() => {
    const main = document.querySelector('[data-testid=stMain]'), frame = () => new Promise(requestAnimationFrame);
    window.finished = new Promise((done) => document.addEventListener('pointerdown', async () => {
        const start = performance.now();
        let last = start;
        const watcher = new MutationObserver(() => frame().then(frame).then(() => { last = performance.now(); }));
        watcher.observe(main, {subtree: true, childList: true, attributeFilter: ['data-drawn']});
        do await frame(); while (performance.now() - last < 1000);
        watcher.disconnect();
        done((last - start) / 1000);
    }, {once: true, capture: true}));
}"""
# Frames in which the scene followed a move, per second.
_COUNT_FRAMES = """() => {
    const stamps = new Set();
    let now = performance.now();
    const tick = (time) => { now = time; requestAnimationFrame(tick); };
    requestAnimationFrame(tick);
    const {scene} = document.querySelector('.fs-scene').parentElement, move = scene.move.bind(scene);
    scene.move = (...parts) => { stamps.add(now); move(...parts); };
    window.frameRate = () => 1000 * (stamps.size - 1) / (Math.max(...stamps) - Math.min(...stamps));
}"""


def run() -> None:
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        _first_visits(browser)
        with serve() as server:
            heading("Interaction", "Job", "Fourspaces", "Compared with", "Ratio", "Target")
            _edits(browser, server.url)
            _frame_rates(browser, server.url)
            large = Path(folder, "large.parquet")
            groups = np.random.default_rng(0).integers(0, 3, (2, 200_000)).astype(str)
            table = pd.DataFrame(recorded(200_000, 100)).add_prefix("v")
            table.assign(
                species=np.char.add("kind ", groups[0]), island=np.char.add("site ", groups[1])
            ).to_parquet(large)
            _changes(browser, server.url, large)
        heading("First picture", "Page", "From a 5 MB CSV upload", "From a 200,000 × 100 upload")
        small = Path(folder, "small.csv")
        pd.DataFrame(recorded(20_000, 30).round(5)).add_prefix("v").to_csv(small, index=False)
        for page in PAGES:
            _first_pictures(browser, page, small, large)


def timed_click(user: Visitor, target: Any) -> float:
    """The seconds from a click on this locator to the frame that shows its last effect."""
    user.page.evaluate(_WATCH_RUN)
    target.click()
    taken = user.page.evaluate("window.finished")
    user.settle()
    return taken


def _first_visits(browser: Any) -> None:
    heading(
        "First visit",
        *("Address", "On the wire", "Bare app", "Target"),
        *("Launch to first picture", "Bare app", "Ratio", "Target"),
    )
    bare = ("benchmarks/bare_app.py", "/", ".scatterlayer .point")
    ours = [("app.py", address, "[data-drawn=true]:not([role=tabpanel] *)") for address in _FIRST_ADDRESSES]
    # An installed app has its bytecode, so a first round writes that, also where the environment forbids it.
    with (
        tempfile.TemporaryDirectory() as bytecode,
        patch.dict(os.environ, PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=bytecode),
    ):
        _, *rounds = [[_first_visit(browser, *visit) for visit in (bare, *ours)] for _ in range(6)]
    (bare_time, bare_size), *medians = np.median(rounds, axis=0)
    for address, (taken, size) in zip(_FIRST_ADDRESSES, medians, strict=True):
        row(
            f"`{address}`",
            *(f"{one / 1e6:.2f} MB" for one in (size, bare_size)),
            "2.5 MB" + (", missed" if size > 2.5e6 else ""),
            *(f"{one:.2f} s" for one in (taken, bare_time)),
            f"{taken / bare_time:.2f}× as long",
            "1.1× at most" + (", missed" if taken > 1.1 * bare_time else ""),
        )


def _first_visit(browser: Any, app: str, address: str, picture: str) -> tuple[float, int]:
    """With an empty cache: the seconds from starting the server to the picture, and the bytes of the whole page."""
    user, frames = Visitor(browser, ""), list[bytes]()
    user.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    start = time.perf_counter()
    with serve((*FROM_CLONE[:-1], app)) as server:
        user.page.goto(server.url + address, wait_until="commit")
        user.page.wait_for_function("(picture) => document.querySelector(picture)", arg=picture)
        taken = time.perf_counter() - start
        user.page.wait_for_load_state("networkidle")
        size = user.page.evaluate(_FETCHED_BYTES) + sum(map(len, frames))
        user.close()
    return taken, size


def _edits(browser: Any, url: str) -> None:
    with serve((*FROM_CLONE[:-1], "benchmarks/peer_app.py")) as peer:
        ours, theirs = Visitor(browser, url).open("/?view=spaces"), Visitor(browser, peer.url)
        theirs.page.goto(peer.url)
        theirs.page.wait_for_function("document.querySelectorAll('.gl-container canvas').length === 2")
        times: dict[Visitor, list[float]] = {ours: [], theirs: []}
        for k in range(2, 9):
            for user, taken in times.items():
                user.page.wait_for_timeout(1500)
                field = user.page.get_by_label("Matrix as text")
                field.fill(f"1 0 {k}; 0 1 1; {k} 1 {k * k + 1}")
                user.page.evaluate(_WATCH_REPAINT)
                field.press("Control+Enter")
                taken.append(user.page.evaluate("window.repainted"))
        for user in times:
            user.close()
    our_time, their_time = (statistics.median(taken) for taken in times.values())
    ratio, other = their_time / our_time, f"{duration(their_time)}, `st.plotly_chart`"
    row("Edit to two repainted 3-D scenes", duration(our_time), other, f"{ratio:.1f}×", verdict(ratio, 3))


def _frame_rates(browser: Any, url: str) -> None:
    def drag(user: Visitor) -> None:
        box = user.page.locator("[data-handle]").last.bounding_box()
        user.page.mouse.move(box["x"] + 22, box["y"] + 22)
        user.page.mouse.down()
        user.page.mouse.move(box["x"] - 80, box["y"] + 120, steps=180)

    def play(user: Visitor) -> None:
        user.page.get_by_role("button", name="Play").click()
        user.page.wait_for_timeout(4000)

    for name, address, act in (
        ("Dragging x in 2-D", "/?example=rank-one", drag),
        ("Dragging x in 3-D", "/?example=rank-two", drag),
        ("Dragging a column in 2-D", "/?example=rank-one&view=A", drag),
        ("Dragging a column in 3-D", "/?example=rank-two&view=A", drag),
        ("Dragging x round the sphere", "/svd?A=2,1,0;0,1,1;1,0,1", drag),
        ("SVD motion in 3-D", "/svd?A=2,1,0;0,1,1;1,0,1&view=motion", play),
    ):
        user = Visitor(browser, url).open(address)
        user.page.evaluate(_COUNT_FRAMES)
        act(user)
        rate = user.page.evaluate("frameRate()")
        row(name, f"{rate:.0f} frames/s", "", "", "50 frames/s" + ("" if rate >= 50 else ", missed"))
        user.close()


def _changes(browser: Any, url: str, large: Path) -> None:
    def option(label: str, words: str) -> Callable[[Any], Any]:
        def find(page: Any) -> Any:
            box = page.get_by_role("combobox", name=label, exact=True)
            # Scrolling closes an open list, so it has to be over first.
            box.scroll_into_view_if_needed()
            page.wait_for_timeout(300)
            box.click()
            return page.get_by_role("option", name=words).first

        return find

    def tab(words: str) -> Callable[[Any], Any]:
        return lambda page: page.get_by_role("tab", name=words)

    changes = {
        "colour": [option("Colour", name) for name in ("island", "species")],
        "tab": [tab(name) for name in ("Tables", "Variables", "Outliers", "Scree")],
        "axes": [option("Up", name) for name in ("PC3", "PC2")],
    }
    users = [Visitor(browser, url).open("/pca").upload(large), Visitor(browser, url).open("/pca")]
    for user in users:
        user.click("Scores")
    for name, targets in changes.items():
        medians = []
        for user in users:
            if name == "axes":
                user.click("Axes")
            times = [timed_click(user, find(user.page)) for find in targets * 3]
            medians.append(statistics.median(times))
        ratio, other = medians[0] / medians[1], f"{duration(medians[1])}, penguins"
        row(
            f"Change of {name}, 200,000 × 100",
            duration(medians[0]),
            other,
            f"{ratio:.1f}× as long",
            "2× at most" + (", missed" if ratio > 2 else ""),
        )
    for user in users:
        user.close()


def _first_pictures(browser: Any, page: str, *files: Path) -> None:
    with serve() as server:
        user, times = Visitor(browser, server.url).open(f"/{page}"), []
        # By the time that someone has picked a file, the process that reads it has started.
        user.page.wait_for_timeout(5000)
        for file in files:
            user.settle()
            start = time.perf_counter()
            user.page.get_by_test_id("stSidebar").locator("input[type=file]").set_input_files(file)
            user.page.wait_for_function(
                "(name) => document.querySelector('.st-key-workspace').innerText.includes(name)",
                arg=file.name,
            )
            user.settle(pause=30)
            times.append(time.perf_counter() - start)
        assert not user.faults, user.faults
        user.close()
    row(f"`/{page}`", *map(duration, times))
