"""A lecture hall: 200 users open one link within 10 s, and then each changes something now and then."""

import http.client
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import psutil

from tests.browser.driver import Visitor, chromium, serve
from tests.server.client import Client

from .measure import duration, heading, row

_USERS = 200
_ARRIVAL_SECONDS, _WORK_SECONDS = 10, 25
_PAUSE = (5, 15)
_TYPE = "a new matrix"


@dataclass(frozen=True)
class Link:
    """`changes` are what each user goes through in turn: typing, or the words of a tab or a button."""

    title: str
    page: str
    query: str
    changes: tuple[str, ...]
    target_ms: float


LINKS = (
    Link("Subspaces", "", "example=rank-two", (_TYPE, "Bases", _TYPE, "Big picture"), 12),
    Link("SVD", "svd", "example=rank-two", (_TYPE, "Four lines", _TYPE, "Spectrum and vectors"), 12),
    Link("PCA", "pca", "example=penguins", ("Scores", "Variables", "Biplot", "Scree"), 25.5),
)


@dataclass
class Waits:
    """Seconds, until the page's script has run."""

    opening: list[float] = field(default_factory=list)
    changes: list[float] = field(default_factory=list)


def run() -> None:
    heading(
        f"{_USERS} users at once",
        *("Page", "Processor time a run", "Target", "Opening, 95th percentile", "Changes", "Median"),
        *("95th percentile", "A lone user's", "Ratio", "Target", "Server memory"),
    )
    with serve() as server:
        with chromium() as browser:
            files = {link: _first_load(browser, server.url, link) for link in LINKS}
        process = psutil.Process(server.pid)
        for link in LINKS:
            lone, hall = Waits(), Waits()
            _attend(server.url, link, [], 0, time.monotonic() + 1, (0, 0), Waits())
            _attend(server.url, link, [], 0, time.monotonic() + 8, (0.1, 0.2), lone)
            cost = _fill_hall(server.url, link, files[link], hall, process)
            alone, together = np.percentile(lone.changes, 95), np.percentile(hall.changes, 95)
            row(
                link.title,
                f"{cost * 1000:.1f} ms",
                f"{link.target_ms:g} ms" + (", missed" if cost * 1000 > link.target_ms else ""),
                duration(np.percentile(hall.opening, 95)),
                str(len(hall.changes)),
                *map(duration, (np.median(hall.changes), together, alone)),
                f"{together / alone:.1f}×",
                "3× at most" + (", missed" if together > 3 * alone else ""),
                f"{process.memory_info().rss / 1e6:.0f} MB",
            )
        assert "Traceback" not in server.log(), server.log()


def _first_load(browser: Any, url: str, link: Link) -> list[str]:
    """The paths that a browser with an empty cache asks for."""
    user, paths = Visitor(browser, url), list[str]()
    user.page.on("request", lambda request: paths.append(request.url.removeprefix(url)))
    user.open(f"/{link.page}?{link.query}").close()
    return [path for path in paths if path.startswith("/")]


def _fill_hall(url: str, link: Link, files: list[str], waits: Waits, server: psutil.Process) -> float:
    """The server's processor time for each change, with its upkeep, from shortly after the last arrival."""
    stop = time.monotonic() + _ARRIVAL_SECONDS + _WORK_SECONDS
    with ThreadPoolExecutor(_USERS) as pool:
        users = []
        for number in range(_USERS):
            users.append(pool.submit(_attend, url, link, files, number, stop, _PAUSE, waits))
            time.sleep(_ARRIVAL_SECONDS / _USERS)
        time.sleep(2)
        used, changes = sum(server.cpu_times()[:2]), len(waits.changes)
        time.sleep(stop - time.monotonic())
        cost = (sum(server.cpu_times()[:2]) - used) / (len(waits.changes) - changes)
        for user in users:
            user.result()
    return cost


def _attend(
    url: str, link: Link, files: list[str], number: int, stop: float, pause: tuple[float, float], waits: Waits
) -> None:
    """One user. Each matrix that they type has a σ₁ that nobody else's has."""
    random, start = np.random.default_rng(number), time.monotonic()
    web = http.client.HTTPConnection(url.removeprefix("http://"))
    for path in files:
        web.request("GET", path, headers={"Accept-Encoding": "gzip"})
        web.getresponse().read()
    web.close()
    user, step = Client(url, link.page, link.query), 0
    waits.opening.append(time.monotonic() - start)
    while (wait := random.uniform(*pause)) < stop - time.monotonic():
        time.sleep(wait)
        change, size = link.changes[step % len(link.changes)], 1000 + 100 * number + step
        if change == _TYPE:
            waits.changes.append(user.type(f"{size} 0 0\n0 2 1\n0 4 2"))
            assert link.page != "svd" or f">{size} and 5<" in user.text
        else:
            waits.changes.append(user.click(change))
        assert not user.errors, user.errors
        step += 1
    time.sleep(max(0, stop - time.monotonic()))
    user.leave()
