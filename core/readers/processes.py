"""Child processes that read files, under caps on time and memory. `worker.py` is what they run."""

import io
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
import psutil

from ..decisions import Decision, Kind
from ..errors import InputError, Question
from ..spikes.arranged import Arranged, Output
from ..spikes.arrangement import Arrangement, Offer
from ..spikes.reading import RecordingReading
from ..table import Table
from .choices import Choices
from .contents import Item
from .samples.orientation import Verdict
from .samples.reading import Reading
from .samples.sheets import SampleSheet
from .source import Preview
from .tables.overview import Overview, Span

_MOST_WORKERS = 6
# Starting a worker takes about a second, so one that is about to finish is worth a short wait.
_PATIENCE_SECONDS = 0.3
_IDLE_SECONDS = 60
_POLL_SECONDS = 0.02
_RESULT_TYPES = {
    kind.__name__: kind
    for kinds in (
        (Choices, Decision, Fraction, InputError, Item, Kind, Preview, Table),
        (Overview, Question, Reading, SampleSheet, Span, Verdict),
        (Arranged, Arrangement, Offer, Output, RecordingReading),
    )
    for kind in kinds
}
_ARRAY_PARTS = ("_frombuffer", "_reconstruct", "dtype", "ndarray", "scalar")


@dataclass(frozen=True)
class Caps:
    """The most that one call may take. `memory` is in bytes."""

    seconds: float
    memory: float


class Messages(pickle.Unpickler):
    """Reads what our own processes wrote, and builds only arrays and the readers' types.

    These go by name, as the two processes import them from different packages.
    """

    def find_class(self, module: str, name: str) -> Any:
        if name in _RESULT_TYPES:
            return _RESULT_TYPES[name]
        if module.partition(".")[0] == "numpy" and name in _ARRAY_PARTS:
            return super().find_class(module, name)
        raise pickle.UnpicklingError(f"{module}.{name} is no result of a reader")


class Worker:
    """One process. `holds` is the token of the file that it has open, if any.

    A spare one loads every format's library while nobody waits. Any other loads only what its files need.
    """

    def __init__(self, is_spare: bool = False) -> None:
        # Not multiprocessing, whose children would import the whole app again.
        root = Path(__file__).parents[2]
        self._child: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", "core.readers.worker", *(["--preload"] if is_spare else [])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            pipesize=2**20,
            env=os.environ
            | {
                "PYTHONPATH": os.pathsep.join(filter(None, [str(root), os.environ.get("PYTHONPATH")])),
                "OPENBLAS_NUM_THREADS": "1",
                # Arrow's own allocator claims half as much memory again.
                "ARROW_DEFAULT_MEMORY_POOL": "system",
            },
        )
        # On Windows the child is only a launcher, so the interpreter says which process it is.
        self._process: psutil.Process | None = None
        self.holds: object = None
        self.idle_since = time.monotonic()

    def call(self, request: tuple[Any, ...], caps: Caps) -> Any:
        """The worker's answer. Its refusal, a crash and a passed cap all raise `InputError`."""
        done, passed = threading.Event(), list[str]()
        try:
            if not self._process:
                self._process = psutil.Process(self._receive())
            threading.Thread(
                target=self._watch, args=(self._process, caps, done, passed), daemon=True
            ).start()
            pickle.dump(request, self._child.stdin, protocol=5)
            self._child.stdin.flush()
            answer = self._receive()
        except Exception as error:
            # Half an answer may be left in the pipe, so this worker must serve nobody else.
            self.close()
            if passed:
                raise InputError(
                    f"Reading this file was stopped, because it took more than {passed[0]}. "
                    "Save the table alone, as CSV or in a new file."
                ) from None
            raise InputError("This file crashed the program that reads it. It may be damaged.") from error
        finally:
            done.set()
        if passed:
            self.close()
        if isinstance(answer, InputError):
            raise answer
        return answer

    @property
    def is_running(self) -> bool:
        return self._child.poll() is None

    def close(self) -> None:
        self._child.kill()
        with suppress(OSError):
            self._child.stdin.close()
        self._child.stdout.close()
        self._child.wait()

    def _receive(self) -> Any:
        rest, sizes = Messages(self._child.stdout).load()
        # Arrays follow as raw bytes, into NumPy's own memory, which fills much faster than a bytearray.
        arrays = [np.empty(size, np.uint8) for size in sizes]
        if [self._child.stdout.readinto(array) for array in arrays] != sizes:
            raise EOFError
        return Messages(io.BytesIO(rest), buffers=arrays).load()

    @staticmethod
    def _watch(process: psutil.Process, caps: Caps, done: threading.Event, passed: list[str]) -> None:
        # Only Linux enforces a limit on memory, so it is measured from outside.
        with suppress(psutil.Error):
            deadline, ceiling = time.monotonic() + caps.seconds, process.memory_info().rss + caps.memory
            while not passed and not done.wait(_POLL_SECONDS):
                if time.monotonic() > deadline:
                    passed.append(f"{caps.seconds:,.0f} seconds")
                elif process.memory_info().rss > ceiling:
                    passed.append(f"{caps.memory / 2**30:.2g} GB of memory")
            if passed:
                process.kill()


class Pool:
    """Workers are started as needed, lent to one caller at a time, and ended when idle."""

    def __init__(self) -> None:
        self._idle: list[Worker] = []
        self._lent = 0
        self._change = threading.Condition()

    @contextmanager
    def borrow(self, token: object) -> Iterator[Worker]:
        """A worker, if possible the one that already holds the file with this token."""
        with self._change:
            self._change.wait_for(lambda: self._idle or not self._lent, _PATIENCE_SECONDS)
            self._change.wait_for(lambda: self._idle or self._lent < _MOST_WORKERS)
            self._idle = [worker for worker in self._idle if worker.is_running]
            self._idle.sort(
                key=lambda worker: (worker.holds is token, worker.holds is None, -worker.idle_since)
            )
            worker = self._idle.pop() if self._idle else Worker()
            self._lent += 1
        try:
            yield worker
        finally:
            with self._change:
                self._lent -= 1
                worker.idle_since = time.monotonic()
                self._idle += [worker] if worker.is_running else []
                self._change.notify_all()

    def tidy(self) -> None:
        """End the workers that have sat on a file for a while, and keep one ready for the next."""
        with self._change:
            limit = time.monotonic() - _IDLE_SECONDS
            for worker in [one for one in self._idle if one.holds and one.idle_since < limit]:
                self._idle.remove(worker)
                worker.close()
            if not self._idle and self._lent < _MOST_WORKERS:
                self._idle.append(Worker(is_spare=True))
                self._change.notify_all()


POOL = Pool()
