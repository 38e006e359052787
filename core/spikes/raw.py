"""A recording before it is binned, whatever file it came from. All times are in seconds, on one clock."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..table import Array, Indices

TRIAL_START = "trial start"
TIME_ZERO = "time 0"


@dataclass(frozen=True, eq=False)
class Series:
    """A behavioural series. `load` gives its rising times, and its values as sample × channel."""

    channels: list[str]
    load: Callable[[], tuple[Array, Array]]


@dataclass(frozen=True, eq=False)
class Trials:
    """Attributes:
    names: as the file numbers them.
    events: by name, a time for each trial or NaN. The first is the usual one to align to.
    labels: by name, the columns that can sort trials into conditions. A gap is "".
    starts, stops: where they are known.
    is_cut: the file holds nothing outside its trials, each of which had a clock of its own.
    """

    names: list[str]
    events: dict[str, Array]
    labels: dict[str, list[str]] = field(default_factory=dict)
    starts: Array | None = None
    stops: Array | None = None
    is_cut: bool = False


@dataclass(frozen=True, eq=False)
class Spikes:
    """Attributes:
    trains: for each of the `neurons`, its rising times.
    origin: how the times were read, such as "spike times in seconds"; "" where the format says so.
    tick: the seconds in one unit of the file's times.
    is_raster: each spike is known only to its `tick`.
    observed: for each neuron, the k×2 intervals in which it was recorded. None is throughout.
    invalid: k×2 intervals in which nothing counts.
    """

    trains: list[Array]
    neurons: list[str]
    origin: str
    trials: Trials | None = None
    tick: float = 1
    is_raster: bool = False
    observed: list[Array] | None = None
    invalid: Array | None = None
    series: dict[str, Series] = field(default_factory=dict)

    @property
    def span(self) -> tuple[float, float]:
        """From the first spike to the last; from 0 if the clock started with the recording."""
        ends = [train[[0, -1]] for train in self.trains if len(train)] or [np.zeros(2)]
        first, last = float(np.min(ends)), float(np.max(ends))
        return 0 if 0 < first < 0.1 * last else first, last


def cut_trials(names: Sequence[str], lows: Array, highs: Array, zero: str) -> Trials:
    """Trials that run from `lows` to `highs` on clocks of their own, set one after another on a shared one.

    Their only event, named `zero`, is what must be added to each trial's times.
    """
    zeros = np.arange(len(names)) * np.ceil(highs.max() - lows.min() + 1)
    return Trials(list(names), {zero: zeros}, starts=zeros + lows, stops=zeros + highs, is_cut=True)


def split(times: Array, codes: Indices, count: int) -> list[Array]:
    """The times with each code from 0 to `count` − 1, in the order given."""
    # Small integers are sorted by radix, which is many times as fast.
    order = np.argsort(codes.astype(np.min_scalar_type(count)), kind="stable")
    return np.split(times[order], np.cumsum(np.bincount(codes, minlength=count))[:-1])
