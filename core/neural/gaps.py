"""What is left out where the activity or the output has missing values."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from ..errors import InputError
from ..phrases import counted
from .recording import Recording

Missing: TypeAlias = Literal["drop", "drop_neurons", "auto"]


@dataclass(frozen=True, eq=False)
class Complete:
    """The activity, then any output. Neurons that are `left_out`, each for a reason, are 0 for now.

    `choice` is what was done with neurons that have both values and gaps, and None where there are none.
    """

    recordings: list[Recording]
    left_out: dict[int, str]
    choice: Missing | None
    notes: list[str]


def without_gaps(recordings: list[Recording], missing: Missing | None, unused: dict[int, str]) -> Complete:
    """Empty neurons and empty samples always go. "auto" keeps the other neurons unless that costs most samples.

    The gaps of `unused` neurons, which have been left out already, cost nothing.
    """
    activity, *outputs = recordings
    is_unused = np.isin(np.arange(activity.channels), list(unused))
    if unused:
        activity = activity.with_values(np.where(is_unused[:, None], 0, activity.values))
    if missing is None or all(np.isfinite(recording.mean).all() for recording in (activity, *outputs)):
        return Complete([activity, *outputs], unused, None, [])
    gaps = np.isnan(activity.values)
    usable = ~gaps[~is_unused].all(axis=0)
    for output in outputs:
        usable &= ~np.isnan(output.values).any(axis=0)
    if not usable.any():
        raise InputError(
            "No sample has both activity and a value for each output. Remove the empty channels."
        )
    missed = (gaps & usable).sum(axis=1)
    empty, patchy = missed == usable.sum(), missed > 0
    whole = usable & ~gaps[~empty].any(axis=0)
    is_costly = whole.sum() / usable.sum() < min(0.5, (~patchy).sum() / (~empty).sum())
    by_neuron = missing == "drop_neurons" or (missing == "auto" and is_costly)
    lost, kept = (patchy, usable) if by_neuron else (empty, whole)
    if (lost | is_unused).all() or not kept.any():
        raise InputError(f"Every {'neuron' if by_neuron else 'sample'} has a gap, so nothing is left.")
    wanted = activity.present.copy()
    wanted[activity.present] = kept
    activity, *outputs = (recording.keep(wanted) for recording in recordings)
    if lost.any():
        activity = activity.with_values(np.where(lost[:, None], 0, activity.values))
    left_out = {at: "no values" if empty[at] else "gaps" for at in np.flatnonzero(lost).tolist()} | unused
    notes = [] if kept.all() else [f"{counted((~kept).sum(), 'sample')} with gaps left out."]
    choice: Missing = "drop_neurons" if by_neuron else "drop"
    return Complete([activity, *outputs], left_out, choice if (patchy != empty).any() else None, notes)
