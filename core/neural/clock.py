"""The time of each sample, on one axis for all conditions."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..checks import check_number
from ..errors import InputError
from ..limits import check_cells
from ..phrases import counted
from ..table import Array, Mask
from .axes import flat_times

# A sample within this share of a step from a common time is at that time.
_JITTER = 0.1
_WITHOUT = "Without times, all conditions are lined up at their first sample."


class Clock(NamedTuple):
    """`present` is condition × time, with each condition's samples at their own times."""

    times: Array
    unit: str
    present: Mask
    notes: list[str]


def time_axis(times: Any, present: Mask, bin_ms: float | None, in_seconds: bool) -> Clock:
    """`times` is None, a vector, or one for each condition. `present` has each condition start at the first time."""
    duration = present.shape[1]
    if times is None:
        if bin_ms is None:
            return Clock(np.arange(1.0, duration + 1), "samples", present, [])
        check_number(bin_ms, "The bin width", 1e-6)
        return Clock(np.arange(duration, dtype=float) * bin_ms, "ms", present, [])
    pieces = flat_times(times)
    longest, scale = max(pieces, key=len), 1000 if in_seconds else 1
    if len(longest) != duration:
        raise InputError(f"The time vector has {counted(len(longest), 'value')} for {duration:,} samples.")
    if not all((np.abs(piece) < 1e100).all() for piece in pieces):
        raise InputError(f"Some times are missing or infinite. {_WITHOUT}")
    if not all((np.diff(piece) > 0).all() for piece in pieces):
        raise InputError(
            "The times must be increasing within each trial. If several trials have one time, give the trials too."
        )
    if all(np.allclose(piece, longest[: len(piece)], rtol=1e-9, atol=0) for piece in pieces):
        return Clock(longest * scale, "ms", present, [])
    if [len(piece) for piece in pieces] != present.sum(axis=1).tolist():
        raise InputError(f"Each condition needs one time for each of its samples. {_WITHOUT}")
    spans = sorted((piece[0], piece[-1]) for piece in pieces if len(piece))
    notes = []
    if all(earlier[1] < later[0] for earlier, later in pairwise(spans)):
        pieces = [piece - piece[:1] for piece in pieces]
        notes = ["The times run on from trial to trial, so each trial's are counted from its first sample."]
    common, present = _on_one_axis(pieces)
    return Clock(common * scale, "ms", present, notes)


def looks_like_seconds(times: Any) -> bool:
    """Bins are seldom under half a millisecond, or over half a second."""
    steps = np.diff(flat_times(times)[0][:2])
    return bool(steps.size and 0 < steps[0] < 0.5)


def _on_one_axis(pieces: list[Array]) -> tuple[Array, Mask]:
    """Every time that some condition has, and which conditions have it."""
    step = min((float(np.diff(piece).min()) for piece in pieces if len(piece) > 1), default=1.0)
    every = np.unique(np.concatenate(pieces))
    common = every[np.r_[True, np.diff(every) > _JITTER * step]]
    places = [np.searchsorted(common, piece, "right") - 1 for piece in pieces]
    drift = max(float((piece - common[at]).max(initial=0)) for piece, at in zip(pieces, places, strict=True))
    if drift > 2 * _JITTER * step or (np.diff(common) < (1 - 2 * _JITTER) * step).any():
        raise InputError(f"The conditions are sampled at times that fall between each other's. {_WITHOUT}")
    check_cells((len(pieces), len(common)), "The grid of conditions and times")
    present = np.zeros((len(pieces), len(common)), bool)
    for row, at in zip(present, places, strict=True):
        row[at] = True
    return common, present
