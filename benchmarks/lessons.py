"""A lesson's next step beside a change of tab, and the cost of saving a lesson as a page."""

import statistics
import time
from typing import Any

from msgspec.structs import replace

from fourspaces.shell.lessons import interactive_page
from fourspaces.shell.lessons.tour import TOUR
from fourspaces.shell.workspace import Workspace
from tests.browser.driver import Visitor, chromium, serve

from .interaction import timed_click
from .measure import duration, heading, row

_TABS = {
    "/?example=rank-one": ("Bases", "Elimination", "Big picture"),
    "/svd?example=shear": ("Eigenvectors", "Spectrum and vectors"),
    "/pca": ("Variables", "Outliers", "Scree"),
}


def run() -> None:
    with serve() as server, chromium() as browser:
        tabs = _tab_changes(browser, server.url)
        heading("A lesson's next step", "The tour", "Median", "Slowest", "Ratio of medians", "Target")
        row("A change of tab", duration(tab := statistics.median(tabs)), duration(max(tabs)), "", "")
        for name, more in (("On the Lesson page", ""), ("Presented", "&present=1")):
            steps = _steps(Visitor(browser, server.url).open(f"/?lesson=tour{more}"))
            ratio = statistics.median(steps) / tab
            row(
                name,
                *map(duration, (statistics.median(steps), max(steps))),
                f"{ratio:.1f}× as long",
                "2× at most" + (", missed" if ratio > 2 else ""),
            )
    heading("Saving an interactive page", "Lesson", "Time", "Size")
    interactive_page.as_html(TOUR, Workspace())
    for name, times in (("The tour, 12 steps", 1), ("The tour ten times over", 10)):
        start = time.perf_counter()
        page = interactive_page.as_html(replace(TOUR, steps=TOUR.steps * times), Workspace())
        row(name, duration(time.perf_counter() - start), f"{len(page.encode()) / 1e6:.2f} MB")


def _tab_changes(browser: Any, url: str) -> list[float]:
    times = []
    for address, names in _TABS.items():
        user = Visitor(browser, url).open(address)
        times += [timed_click(user, user.page.get_by_role("tab", name=name)) for name in names]
        user.close()
    return times


def _steps(user: Visitor) -> list[float]:
    """To each step's picture, seen for the first time. With a question, that is Next and Reveal together."""
    button = user.page.get_by_role("button", name="Next")
    times = [
        sum(timed_click(user, button) for _ in range(2 if step.question else 1)) for step in TOUR.steps[1:]
    ]
    assert not user.faults, user.faults
    user.close()
    return times
