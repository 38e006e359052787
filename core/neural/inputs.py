"""From raw arrays to the activity and output that are analysed, with a note of each step."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, get_args

import numpy as np

from ..checks import check_choice, check_number
from ..errors import InputError
from ..labels import Labels
from ..phrases import counted, listing, there_are
from ..results import Frozen
from ..table import Array, Mask, MatrixLike, Table, as_table
from .arranging import arrange, average_by_label, condition_names, difference, label_names, mend_decoder
from .axes import (
    Axes,
    Shape,
    fitting_layouts,
    flat_labels,
    flat_times,
    frames_as_tables,
    is_pieces,
    layouts,
    output_layouts,
    shape_of,
)
from .clock import time_axis
from .gaps import Missing, without_gaps
from .pairing import own_names, pair_decoder, shares_names
from .recording import Recording, check_paired, labels_along
from .settings import Epoch, NeuralSettings


@dataclass(frozen=True, eq=False)
class Inputs(Frozen):
    """Activity and output in their own units, after trimming, averaging and differencing.

    `echo` describes the activity as it was read, and `all_names` are the conditions before a difference.
    `decoder` has a column for each neuron, in their order. `left_out` has the reason for each neuron that is, by
    position, and `gap_choice` is the `choice` of `Complete`. `is_unequal` says that conditions of different
    lengths are kept whole, and `by_time` has the samples' labels where the activity is one table.
    """

    activity: Recording
    output: Recording | None
    decoder: Table | None
    axes: Axes
    echo: str
    condition_names: list[str]
    all_names: list[str]
    times: Array
    time_unit: str
    notes: list[str]
    left_out: dict[int, str]
    gap_choice: Missing | None
    is_unequal: bool
    by_time: Labels

    _SHOWN = ("echo",)

    @property
    def neurons(self) -> Labels:
        """Their own names, or else their numbers in the activity as it was given."""
        return self.activity.labels.or_numbered("neuron ", self.activity.channels)

    @property
    def mean_course(self) -> Array:
        """condition × time: the mean of the neurons that are not left out, which are 0."""
        used = self.activity.channels - len(self.left_out)
        return self.activity.with_values(self.activity.values.sum(axis=0, keepdims=True) / used).padded()[0]

    def named(self, neurons: Iterable[int]) -> str:
        """Some neurons, for a note."""
        names = self.neurons.names or []
        return listing([names[at] for at in neurons], 8)

    def epochs(self, settings: NeuralSettings) -> tuple[Mask | None, Mask | None]:
        """The times of preparation and of movement."""
        if settings.movement is None:
            if settings.preparation is not None:
                raise InputError("A preparation epoch needs a movement epoch to be compared with.")
            return None, None
        if settings.preparation is None:
            return None, self._epoch(settings.movement, "movement")
        before, during = self.apart({"preparation": settings.preparation, "movement": settings.movement})
        return before, during

    def apart(self, epochs: dict[str, Epoch]) -> list[Mask]:
        """The times of two epochs, by name, which must not overlap."""
        first, second = (self._epoch(epoch, name) for name, epoch in epochs.items())
        if (shared := self.times[first & second]).size:
            raise InputError(
                f"The {' and '.join(epochs)} epochs overlap from {shared[0]:g} to {shared[-1]:g} "
                f"{self.time_unit}. Both ends of an epoch count, so end one before the other starts."
            )
        return [first, second]

    def _epoch(self, epoch: Epoch, name: str) -> Mask:
        if not isinstance(epoch, tuple | list) or len(epoch) != 2:
            raise InputError(f"The {name} epoch is {epoch!r}; it needs a first and a last time.")
        for end in epoch:
            check_number(end, f"An end of the {name} epoch", -1e18, 1e18)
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
    neurons: Any = None,
    output_names: Any = None,
    settings: NeuralSettings | None = None,
) -> Inputs:
    """The first half of `analyse_activity`: enough to echo the data and to offer its conditions and times."""
    settings = settings or NeuralSettings()
    check_choice(settings.missing, (None, *get_args(Missing)), "missing")
    activity, output = frames_as_tables(activity, "The activity"), frames_as_tables(output, "The output")
    shape = shape_of(activity, "The activity")
    axes = settings.activity_axes or layouts_of(activity, decoder, output, labels, times)[0]
    both = [_named(arrange(activity, axes), neurons, "neuron")]
    if output is not None:
        usual = output_layouts(shape_of(output, "The output"), shape, axes, is_pieces(output))[0]
        both.append(
            _named(arrange(output, settings.output_axes or usual, "The output"), output_names, "output")
        )
        check_paired(*both)
    names = condition_names(labels, shape, axes)
    clock = time_axis(times, both[0].present, settings.bin_ms, settings.times_in_seconds)
    both = [replace(recording, present=clock.present) for recording in both]
    pairing = None
    if decoder is not None:
        mended = mend_decoder(decoder, settings.transpose_decoder, settings.bias_column)
        pairing = pair_decoder(mended, both[0], settings.pair_by, allows_gaps=settings.missing is not None)
        if not both[0].labels.names and own_names(pairing.decoder.by_column) and not pairing.left_out:
            both[0] = replace(both[0], labels=pairing.decoder.by_column)
    complete = without_gaps(both, settings.missing, pairing.left_out if pairing else {})
    has_trials = settings.average or len(set(names)) < len(names)
    echo = _describe_layout(complete.recordings[0], shape, axes, has_trials)
    both, trimming, is_unequal = _trim_conditions(complete.recordings, settings)
    notes = (pairing.notes if pairing else []) + clock.notes + complete.notes + trimming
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
    paired = both[1] if len(both) > 1 else None
    return Inputs(
        activity=both[0],
        output=paired,
        decoder=pairing.decoder if pairing else None,
        axes=axes,
        echo=echo,
        condition_names=shown,
        all_names=names,
        times=clock.times,
        time_unit=clock.unit,
        notes=notes,
        left_out=complete.left_out,
        gap_choice=complete.choice,
        is_unequal=is_unequal,
        by_time=labels_along(activity, 1 if axes[-1] == "time" else 0),
    )


def layouts_of(activity: Any, decoder: Any, output: Any, labels: Any, times: Any) -> list[Axes]:
    """The activity's layouts that the others allow, each of which may be None. Names outweigh sizes."""
    if isinstance(activity, Table) and decoder is not None:
        weights = as_table(decoder, "The decoder")
        sides = zip(layouts(activity.shape), (activity.by_row, activity.by_column), strict=True)
        if len(named := [axes for axes, side in sides if shares_names(side, weights)]) == 1:
            return named
    return fitting_layouts(
        shape_of(activity, "The activity"),
        is_list=is_pieces(activity),
        decoder=None if decoder is None else shape_of(decoder, "The decoder"),
        output=None if output is None else shape_of(output, "The output"),
        labels=None if labels is None else len(flat_labels(labels)),
        times=None if times is None else max(map(len, flat_times(times))),
    )


def _named(recording: Recording, names: Any, noun: str) -> Recording:
    if names is None:
        return recording
    texts = [str(name) for name in flat_labels(names)]
    if len(texts) != recording.channels:
        raise InputError(f"{there_are(len(texts), 'name')} for {counted(recording.channels, noun)}.")
    return replace(recording, labels=Labels(texts))


def _describe_layout(activity: Recording, shape: Shape, axes: Axes, has_trials: bool) -> str:
    echo = activity.describe(condition="trial" if has_trials else "condition")
    if len(set(shape)) == len(shape):
        return echo
    # Sizes that coincide would hide a wrong guess.
    return f"{echo} (axes in the order {', '.join(axes).replace('channel', 'neuron')})"


def _trim_conditions(
    both: list[Recording], settings: NeuralSettings
) -> tuple[list[Recording], list[str], bool]:
    """The recordings, trimmed if asked; notes on that; and whether their conditions still differ in length."""
    check_choice(settings.unequal, ("keep", "trim"), "unequal")
    notes, wanted = [], both[0].present.copy()
    rows = wanted[wanted.any(axis=1)]
    common = rows.all(axis=0)
    differ = bool((rows != common).any())
    if differ and settings.unequal == "trim":
        if not common.any():
            raise InputError("The conditions have no time in common, so trimming leaves nothing.")
        notes.append(f"Conditions trimmed to the {counted(common.sum(), 'sample')} that all of them have.")
        wanted &= common
    elif differ:
        notes.append("Conditions differ in length. Every sample is used, so longer ones weigh more.")
    both = [recording.keep(wanted) for recording in both]
    for recording, what in zip(both, ("The activity", "The output"), strict=False):
        recording.check_finite(what)
    return both, notes, differ and settings.unequal == "keep"
