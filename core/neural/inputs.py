"""From raw arrays to the activity and output that are analysed, with a note of each step."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..errors import InputError
from ..stats.options import check_choice
from ..table import Array, MatrixLike
from .arranging import arrange, average_by_label, difference, label_names, time_vector
from .axes import AxesGuess, guess_axes
from .checks import check_number, counted
from .recording import Mask, Recording, check_paired
from .settings import Epoch, NeuralSettings

_UNEQUAL = "Conditions differ in length. Every sample is used, so longer ones weigh more."


@dataclass(frozen=True, eq=False)
class Inputs:
    """Activity and output in their own units, after trimming, averaging and differencing.

    `echo` describes the activity as it was read, and `all_names` are the conditions before a difference.
    """

    activity: Recording
    output: Recording | None
    axes: AxesGuess
    echo: str
    condition_names: list[str]
    all_names: list[str]
    times: Array
    time_unit: str
    notes: list[str]

    @property
    def is_unequal(self) -> bool:
        """Whether conditions of different lengths are kept whole."""
        return _UNEQUAL in self.notes

    def epochs(self, settings: NeuralSettings) -> tuple[Mask | None, Mask | None]:
        """The times of preparation and of movement."""
        before = self._epoch(settings.preparation, "preparation")
        during = self._epoch(settings.movement, "movement")
        if before is not None and during is None:
            raise InputError("A preparation epoch needs a movement epoch to be compared with.")
        if before is not None and during is not None and (before & during).any():
            shared = self.times[before & during]
            raise InputError(
                f"The preparation and movement epochs overlap from {shared[0]:g} to {shared[-1]:g} "
                f"{self.time_unit}. Both ends of an epoch count, so end one before the other starts."
            )
        return before, during

    def _epoch(self, epoch: Epoch | None, name: str) -> Mask | None:
        if epoch is None:
            return None
        if not isinstance(epoch, tuple | list) or len(epoch) != 2:
            raise InputError(f"The {name} epoch is {epoch!r}; it needs a first and a last time.")
        for end in epoch:
            check_number(f"An end of the {name} epoch", end, -1e18, 1e18)
        # A time such as 3 × 0.1 must count as 0.3.
        slack = 1e-6 * np.diff(self.times).min(initial=1)
        inside = (self.times >= epoch[0] - slack) & (self.times <= epoch[1] + slack)
        if not (self.activity.present & inside).any():
            raise InputError(
                f"The {name} epoch, {epoch[0]:g} to {epoch[1]:g}, holds no sample; time runs from "
                f"{self.times[0]:g} to {self.times[-1]:g} {self.time_unit}."
            )
        return inside


def arrange_inputs(
    activity: Any,
    *,
    decoder: MatrixLike | None = None,
    output: Any = None,
    labels: Any = None,
    times: Any = None,
    settings: NeuralSettings | None = None,
) -> Inputs:
    """The first half of `analyse_activity`: enough to echo the data and to offer its conditions and times."""
    settings = settings or NeuralSettings()
    axes = guess_axes(
        activity,
        decoder=decoder,
        output=output,
        labels=labels,
        times=times,
        activity_axes=settings.activity_axes,
    )
    axes = replace(axes, output=settings.output_axes or axes.output)
    both = [arrange(activity, axes.activity)]
    if output is not None and axes.output:
        both.append(arrange(output, axes.output, "The output"))
        check_paired(*both)
    echo = both[0].describe(condition="trial" if settings.average else "condition")
    names = label_names(labels, both[0].conditions)
    both, notes = _complete(both, settings)
    if settings.average:
        if labels is None:
            raise InputError("Averaging trials needs a label for each.")
        averages = [average_by_label(recording, names) for recording in both]
        notes.append(f"{counted(len(names), 'trial')} averaged into {counted(len(set(names)), 'condition')}.")
        both, names = [recording for recording, _ in averages], averages[0][1]
    shown = names
    if settings.difference is not None:
        if not isinstance(settings.difference, tuple | list) or len(settings.difference) != 2:
            raise InputError(f"difference is {settings.difference!r}; it needs the names of two conditions.")
        first, second = label_names(settings.difference, 2)
        both, shown = [difference(x, names, first, second) for x in both], [f"{first} − {second}"]
        notes.append(f"The input is condition {first} less condition {second}.")
    clock, unit = _time_axis(times, both[0].duration, settings)
    return Inputs(both[0], both[1] if len(both) > 1 else None, axes, echo, shown, names, clock, unit, notes)


def _complete(both: list[Recording], settings: NeuralSettings) -> tuple[list[Recording], list[str]]:
    """The recordings without gaps, and trimmed if asked."""
    check_choice(settings.missing, (None, "drop"), "missing")
    check_choice(settings.unequal, ("keep", "trim"), "unequal")
    notes, wanted = [], both[0].present.copy()
    if settings.missing == "drop":
        gaps = np.any([np.isnan(recording.values).any(axis=0) for recording in both], axis=0)
        wanted[both[0].present] = ~gaps
        if gaps.all():
            raise InputError("Every sample has a gap in some channel. Remove the channels that are empty.")
        if gaps.any():
            notes.append(f"{counted(gaps.sum(), 'sample')} with gaps left out.")
    rows = wanted[wanted.any(axis=1)]
    common = rows.all(axis=0)
    if (rows != common).any() and settings.unequal == "trim":
        if not common.any():
            raise InputError("The conditions have no time in common, so trimming leaves nothing.")
        notes.append(f"Conditions trimmed to the {counted(common.sum(), 'sample')} that all of them have.")
        wanted &= common
    elif (rows != common).any():
        notes.append(_UNEQUAL)
    both = [recording.keep(wanted) for recording in both]
    for recording, what in zip(both, ("The activity", "The output"), strict=False):
        recording.check_finite(what)
    return both, notes


def _time_axis(times: Any, duration: int, settings: NeuralSettings) -> tuple[Array, str]:
    if times is not None:
        return time_vector(times, duration) * (1000 if settings.times_in_seconds else 1), "ms"
    if settings.bin_ms is None:
        return np.arange(1.0, duration + 1), "samples"
    check_number("The bin width", settings.bin_ms, 1e-6)
    return np.arange(duration, dtype=float) * settings.bin_ms, "ms"
