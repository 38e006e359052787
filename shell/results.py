"""The results computed from one dataset, kept by the function and the arguments that gave them."""

import copy
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, fields, is_dataclass
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from fourspaces.core import InputError, Source

from .jobs import IS_IN_JOB, Abandoned, Job
from .origins import Builtin

# When the present run of the page began. Results that it has used are not replaced by it.
RUN_STARTED: ContextVar[float] = ContextVar("run_started")
_OBJECT_BYTES = 60
_MOST_WALKED = 200
_MOST_SHARED, _MOST_SHARED_BYTES = 500, 64 * 2**20


@dataclass(frozen=True, eq=False)
class Call:
    """A function with its arguments. Tables and results are frozen, so they count as equal only to themselves.

    `only_options` says that the numbers and words among the arguments only choose among what the app offers.
    """

    function: Callable[..., Any]
    arguments: tuple[Any, ...]
    keywords: dict[str, Any]
    only_options: bool = False

    def matches(self, other: "Call") -> bool:
        return self.function == other.function and _same(
            (self.arguments, self.keywords), (other.arguments, other.keywords)
        )

    def outcome(self) -> Any:
        """The result, or the refusal."""
        try:
            return self.function(*self.arguments, **self.keywords)
        except InputError as error:
            return copy.copy(error)  # The copy has no traceback, which would hold on to the arrays.


@dataclass(eq=False)
class _Kept:
    call: Call
    result: Any
    used: float


class Shared:
    """The results that all users share: those computed from built-in examples alone, the latest used first."""

    def __init__(self) -> None:
        self._kept: list[tuple[Call, Any, int]] = []
        # By id, the tables, results and arrays that those calls gave.
        self._public: WeakValueDictionary[int, Any] = WeakValueDictionary()
        self._lock = threading.RLock()

    def admits(self, call: Call) -> bool:
        """Whether nothing of a user's goes into the call. Whatever is not known to be built in counts as theirs."""

        def is_public(value: Any) -> bool:
            if value is None or isinstance(value, bool | Builtin) or self._public.get(id(value)) is value:
                return True
            if isinstance(value, str | int | float):
                return call.only_options
            return (parts := _parts(value)) is not None and all(map(is_public, parts))

        is_closure = "<locals>" in getattr(call.function, "__qualname__", "<locals>")
        owner = getattr(call.function, "__self__", None)
        return not is_closure and is_public(
            (*call.arguments, *call.keywords.values(), None if isinstance(owner, type) else owner)
        )

    def find(self, call: Call) -> _Kept | None:
        with self._lock:
            for place, (other, result, _) in enumerate(self._kept):
                if other.matches(call):
                    self._kept.insert(0, self._kept.pop(place))
                    return _Kept(call, result, time.monotonic())
        return None

    def add(self, call: Call, result: Any) -> Any:
        """The result to use: this one, unless another user was quicker. Later calls match it by identity."""
        with self._lock:
            if earlier := self.find(call):
                return earlier.result
            self._mark(result)
            # Its arguments count too, since it keeps them in memory.
            self._kept.insert(0, (call, result, _size((call.arguments, call.keywords, result), set())))
            while len(self._kept) > _MOST_SHARED or sum(size for *_, size in self._kept) > _MOST_SHARED_BYTES:
                self._kept.pop()
        return result

    def _mark(self, value: Any) -> None:
        if is_dataclass(value) or isinstance(value, np.ndarray | Source):
            if id(value) in self._public:
                return
            self._public[id(value)] = value
        for part in _parts(value) or ():
            self._mark(part)


SHARED = Shared()


class Results:
    """Streamlit's caches are not used, because they hash only a sample of a large array."""

    def __init__(self) -> None:
        self._kept: list[_Kept] = []
        # Weak, since an ended job holds its result.
        self._jobs: WeakValueDictionary[Call, Job] = WeakValueDictionary()
        self._lock = threading.RLock()

    def get(self, call: Call, doing: str) -> Any:
        """The call's result. If that takes a while, the page shows `doing`. A refusal is kept and raised too."""
        kept = self._find(call)
        if not kept and SHARED.admits(call) and (kept := SHARED.find(call)):
            self._drop_replaced(call)
            self._keep(kept)
        while not kept:
            # A job may give up just as this run comes to wait for it.
            with suppress(Abandoned):
                kept = self._compute(call) if IS_IN_JOB.get() else self._job(call).result(doing)
        kept.used = time.monotonic()
        if isinstance(kept.result, InputError):
            raise copy.copy(kept.result)
        return kept.result

    def has(self, call: Call) -> bool:
        return self._find(call) is not None

    def clear(self) -> None:
        self._kept = []

    @property
    def used(self) -> float:
        return max((kept.used for kept in self._kept), default=0)

    @property
    def size(self) -> int:
        """About how many bytes the results hold."""
        return _size([kept.result for kept in self._kept], set())

    def _find(self, call: Call) -> _Kept | None:
        return next((kept for kept in self._kept if kept.call.matches(call)), None)

    def _job(self, call: Call) -> Job:
        """The one at work on this call. Calls of one function take turns, so quick clicks cannot pile them up."""
        with self._lock:
            running = [(other, job) for other, job in self._jobs.items() if not job.ended.is_set()]
            alike = [(other, job) for other, job in running if other.function == call.function]
            if job := next((job for other, job in alike if other.matches(call)), None):
                return job
            job = Job(lambda: self._find(call) or self._compute(call), alike[-1][1] if alike else None)
            self._jobs[call] = job
            return job

    def _compute(self, call: Call) -> _Kept:
        self._drop_replaced(call)
        result = SHARED.add(call, call.outcome()) if SHARED.admits(call) else call.outcome()
        return self._keep(_Kept(call, result, time.monotonic()))

    def _keep(self, kept: _Kept) -> _Kept:
        with self._lock:
            self._kept = [*self._kept, kept]
        return kept

    def _drop_replaced(self, call: Call) -> None:
        started = RUN_STARTED.get(time.monotonic())
        with self._lock:
            stale = [old for old in self._kept if old.call.function == call.function and old.used < started]
            # A call on a replaced result cannot be made again, and would keep that result in memory.
            replaced = {id(old.result) for old in stale if is_dataclass(old.result)}
            self._kept = [
                old
                for old in self._kept
                if old not in stale and replaced.isdisjoint(map(id, old.call.arguments))
            ]


def _parts(value: Any) -> list[Any] | None:
    """What a dataclass or a container holds, and None for anything else."""
    if is_dataclass(value):
        return [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, dict):
        return [*value.keys(), *value.values()]
    return list(value) if isinstance(value, list | tuple) else None


def _same(a: Any, b: Any) -> bool:
    if a is b or type(a) is not type(b):
        return a is b
    if isinstance(a, np.ndarray):
        return np.array_equal(a, b)
    if isinstance(a, dict):
        return a.keys() == b.keys() and all(_same(a[key], b[key]) for key in a)
    # Positions and labels come in long lists, which are compared in one step.
    if isinstance(a, tuple) or (isinstance(a, list) and a and not isinstance(a[0], int | str)):
        return len(a) == len(b) and all(map(_same, a, b))
    return bool(a == b)


def _size(value: Any, seen: set[int]) -> int:
    if isinstance(value, np.ndarray) and isinstance(value.base, np.ndarray):
        return _size(value.base, seen)
    if id(value) in seen:
        return 0
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        return value.nbytes
    if is_dataclass(value) or isinstance(value, dict):
        parts = list((value if isinstance(value, dict) else vars(value)).values())
    elif isinstance(value, list | tuple):
        parts = list(value)
    else:
        return _OBJECT_BYTES + (len(value) if isinstance(value, str) else 0)
    # A long list of labels is judged by its start.
    walked = sum(_size(part, seen) for part in parts[:_MOST_WALKED])
    return walked * max(len(parts), _MOST_WALKED) // _MOST_WALKED
