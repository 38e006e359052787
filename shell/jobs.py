"""Work in a thread of its own, which outlasts the run that began it for as long as a run still wants it."""

import math
import threading
import time
from collections.abc import Callable
from contextvars import ContextVar, copy_context
from typing import Any

from fourspaces.core.progress import reporting

from .internals import spinner

IS_IN_JOB = ContextVar("is_in_job", default=False)
# A click ends the waiting run, and the next one takes a moment to ask for the same result.
_GRACE_SECONDS = 2.0
_QUIET_SECONDS, _POLL_SECONDS = 0.5, 0.2


class Abandoned(BaseException):
    """Nobody waits for this work any more."""


class Job:
    """Runs `work` once the job `after` has ended, and ends it at a report of progress if nobody waits."""

    def __init__(self, work: Callable[[], Any], after: "Job | None" = None) -> None:
        self.ended = threading.Event()
        self._fraction: float | None = None
        self._waiting: set[int] = set()
        self._left, self._is_replaced = math.inf, False
        self._result: Any = None
        self._error: BaseException | None = None
        threading.Thread(target=copy_context().run, args=(self._run, work, after), daemon=True).start()

    def result(self, doing: str) -> Any:
        """Wait for the work, and show `doing` with its progress. Raises what the work raised, or `Abandoned`."""
        self._waiting.add(threading.get_ident())
        try:
            if not self.ended.wait(_QUIET_SECONDS):
                with spinner() as show:
                    while not self.ended.is_set():
                        show(doing if self._fraction is None else f"{doing} {self._fraction:.0%}")
                        self.ended.wait(_POLL_SECONDS)
        finally:
            self._left = time.monotonic()
            self._waiting.discard(threading.get_ident())
        if self._error:
            raise self._error
        return self._result

    def _run(self, work: Callable[[], Any], after: "Job | None") -> None:
        IS_IN_JOB.set(True)
        try:
            if after:
                after._is_replaced = True
                after.ended.wait()
                after = None
                self._end_if_unwanted()
            with reporting(self._advance):
                self._result = work()
        except BaseException as error:
            self._error = error
        finally:
            self.ended.set()

    def _advance(self, fraction: float) -> None:
        self._fraction = fraction
        self._end_if_unwanted()

    def _end_if_unwanted(self) -> None:
        if not self._waiting and time.monotonic() > self._left + (0 if self._is_replaced else _GRACE_SECONDS):
            raise Abandoned
