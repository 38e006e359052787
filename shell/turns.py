"""Users' runs take turns, in the order that they came.

Python runs one thread at a time. Runs that overlap would all end late, and leave the server's own thread too
little time to send what they have drawn.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager


class Turns:
    """A turn lasts until its holder is done, or for `seconds`. A slow holder then goes on beside the next."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._next_in_line = seconds, threading.Lock()
        self._ended, self._until = threading.Event(), 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._next_in_line:
            self._ended.wait(max(0, self._until - time.monotonic()))
            ended = self._ended = threading.Event()
            self._until = time.monotonic() + self._seconds
        try:
            yield
        finally:
            ended.set()


# A few times as long as a usual run.
RUNS = Turns(0.1)
