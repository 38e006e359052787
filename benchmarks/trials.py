"""How one feature is timed: through `core`, through its page's script, and for one more run of that."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from tests.pages import harness

from .measure import Job, seconds

# A job is tried up to three times, until it has taken this long in all.
_ENOUGH_SECONDS = 0.4


class Page(harness.Page):
    def run(self) -> "Page":
        """Without the tests' check of each figure, which the app does not make."""
        self.app.run()
        assert not self.app.exception and not self.errors, self.errors or self.app.exception
        return self


class Trial(NamedTuple):
    """`act` is what the user does on the page that `start` gives. After it, the page has the words `shows`."""

    core: Job
    start: Callable[[], Any]
    act: Callable[[Any], object]
    shows: str = ""


def best_times(trial: Trial, least: int) -> tuple[float, float, float]:
    """In core, on a new page, and for one more run of that page. Each is the best of `least` tries or more."""

    def best(timed: Callable[[], float]) -> float:
        times: list[float] = []
        while len(times) < least or (len(times) < 3 and sum(times) < _ENOUGH_SECONDS):
            times.append(timed())
        return min(times)

    def on_page() -> float:
        page = trial.start()
        taken = seconds(partial(trial.act, page))
        assert trial.shows in page.text, page.text[:500]
        reruns.append(best(partial(seconds, page.run)))
        # The store would keep every trial's files and results.
        page.session.workspace.remove(*page.session.workspace.datasets)
        return taken

    reruns: list[float] = []
    return best(partial(seconds, trial.core)), best(on_page), min(reruns)
