"""What a user can decide about how spikes are arranged, and what is usual."""

import math
import re
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from ..errors import InputError
from ..phrases import listing
from ..table import Array
from .binning import check_numbers
from .raw import Spikes, Trials

_USUAL_BIN_MS = 20
# A longer window gets wider bins.
_MOST_USUAL_BINS = 2_000
_USUAL_SECONDS = 1
_CONDITION = re.compile(r"(?i)cond|target|stim|direction|angle|orientation|trial.?type|category|class|label")


@dataclass(frozen=True, kw_only=True)
class Arrangement:
    """None leaves a choice at what is usual.

    Attributes:
        event: the column of the trials that is time 0; usually their start.
        start_ms, stop_ms: the window, from the event; usually what all trials cover.
        bin_ms: usually 20, and wider where that would make more than 2,000 bins.
        smooth_ms: the standard deviation of a Gaussian filter over the bins; usually none.
        by: the columns of the trials whose values make a condition; usually the first that is named like one.
        average: False makes each trial a condition of its own.
    """

    event: str | None = None
    start_ms: float | None = None
    stop_ms: float | None = None
    bin_ms: float | None = None
    smooth_ms: float | None = None
    by: tuple[str, ...] | None = None
    average: bool = True

    def __post_init__(self) -> None:
        check_numbers(
            start_ms=self.start_ms, stop_ms=self.stop_ms, bin_ms=self.bin_ms, smooth_ms=self.smooth_ms
        )
        if self.bin_ms is not None and self.bin_ms < 0.001:
            raise InputError("A bin must be at least 0.001 ms wide.")
        if self.by is not None:
            object.__setattr__(self, "by", (self.by,) if isinstance(self.by, str) else tuple(self.by))

    def keywords(self) -> dict[str, Any]:
        """The choices that are made, to pass to `read_recording`."""
        return {f.name: value for f in fields(self) if (value := getattr(self, f.name)) != f.default}


@dataclass(frozen=True)
class Offer:
    """What a recording can be aligned to and grouped by, and an arrangement with the usual choices filled in."""

    events: list[str]
    labels: list[str]
    filled: Arrangement


def offer(spikes: Spikes, chosen: Arrangement) -> Offer:
    """It is made whatever is wrong with `chosen`, so that this can be put right."""
    trials = spikes.trials
    events, labels = (list(trials.events), list(trials.labels)) if trials else ([], [])
    event = chosen.event if chosen.event in events else next(iter(events), None)
    low, high = (1000 * end for end in (_covered(trials, event) if trials and event else spikes.span))
    low, high = _given(chosen.start_ms, low), _given(chosen.stop_ms, high)
    width = chosen.bin_ms or _usual_width(high - low, 1000 * spikes.tick if spikes.is_raster else None)
    # The usual ends are whole bins from the event, or else from the end that was chosen.
    start = _given(chosen.start_ms, width * math.ceil(low / width - 1e-6))
    stop = _given(chosen.stop_ms, start + width * math.floor((high - start) / width + 1e-6))
    by = _usual_labels(trials) if chosen.by is None else tuple(name for name in chosen.by if name in labels)
    window: dict[str, Any] = {"start_ms": round(start, 9), "stop_ms": round(stop, 9), "bin_ms": width}
    return Offer(events, labels, replace(chosen, event=event, by=by, **window))


def check_names(chosen: Arrangement, offered: Offer) -> None:
    for names, known, noun in (
        ([chosen.event] if chosen.event else [], offered.events, "event"),
        (chosen.by or (), offered.labels, "column of conditions"),
    ):
        if unknown := [name for name in names if name not in known]:
            others = f" It has {listing(known, 12)}." if known else ""
            raise InputError(f"The recording has no {noun} “{unknown[0]}”.{others}")


def _given(chosen: float | None, usual: float) -> float:
    return float(usual if chosen is None else chosen)


def _covered(trials: Trials, event: str) -> tuple[float, float]:
    """The seconds round the event that the trials cover. Without ends, that is one second or up to the next."""
    times = trials.events[event]
    before = 0 if trials.starts is None else _shortest(times - trials.starts, 0)
    if trials.stops is None:
        return -before, min(_USUAL_SECONDS, _shortest(np.diff(np.unique(times)), _USUAL_SECONDS))
    return -before, _shortest(trials.stops - times, _USUAL_SECONDS)


def _shortest(lengths: Array, otherwise: float) -> float:
    """One under half the median, as of an aborted trial, does not count."""
    lengths = lengths[np.isfinite(lengths)]
    if not len(lengths):
        return otherwise
    middle = np.median(lengths)
    return float(lengths[lengths >= middle - abs(middle) / 2].min())


def _usual_width(length: float, step: float | None) -> float:
    """The narrowest of 20, 50, 100, 200, … ms that makes few enough bins, in whole steps of a raster."""
    least = max(_USUAL_BIN_MS, length / _MOST_USUAL_BINS)
    power = 10 ** math.floor(math.log10(least))
    width = next(power * digit for digit in (1, 2, 5, 10) if power * digit >= least)
    return float(round(step * math.ceil(width / step - 1e-6), 9) if step else width)


def _usual_labels(trials: Trials | None) -> tuple[str, ...]:
    """The first column that is named like a condition, or else the only one."""
    names = list(trials.labels) if trials else []
    return tuple(([name for name in names if _CONDITION.search(name)] or names * (len(names) == 1))[:1])
