"""Channels sampled over conditions and time, which may be of unequal lengths or have gaps."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from ..dataframes import is_pandas
from ..errors import InputError
from ..labels import UNLABELLED, Labels
from ..limits import check_cells
from ..linalg.conventions import frobenius
from ..linalg.lengths import lengths
from ..linalg.rounding import inherited_precisions
from ..phrases import counted
from ..results import Frozen
from ..table import (
    EPS,
    Array,
    Indices,
    Mask,
    MatrixLike,
    Table,
    as_array,
    as_table,
    precision_of,
    with_labels,
)


@dataclass(frozen=True, eq=False)
class Recording(Frozen):
    """`values` is channel × sample, with one sample for each true cell of `present` (condition × time).

    `precision` is the relative precision of all the channels, or of each, and `labels` are theirs.
    """

    values: Array
    present: Mask
    precision: float | Array = EPS
    labels: Labels = UNLABELLED

    @property
    def channels(self) -> int:
        return len(self.values)

    @property
    def samples(self) -> int:
        return self.values.shape[1]

    @property
    def conditions(self) -> int:
        return len(self.present)

    @property
    def duration(self) -> int:
        return self.present.shape[1]

    @cached_property
    def condition_index(self) -> Indices:
        return np.nonzero(self.present)[0]

    @cached_property
    def time_index(self) -> Indices:
        return np.nonzero(self.present)[1]

    @cached_property
    def mean(self) -> Array:
        """Each channel's mean, as a column."""
        with np.errstate(all="ignore"):
            return (self.values @ np.ones(self.samples))[:, None] / self.samples

    @cached_property
    def silent(self) -> Mask:
        """The channels that never change."""
        # Most show a change at once, which spares a pass over all their samples.
        silent = np.ptp(self.values[:, :100], axis=1) == 0
        silent[silent] = [not np.ptp(self.values[channel]) for channel in np.flatnonzero(silent)]
        return silent

    def describe(self, channel: str = "neuron", condition: str = "condition") -> str:
        """`86 neurons × 8 conditions × 69 samples`."""
        counts = self.present.sum(axis=1)
        shortest = f"{counts.min():,} to " if counts.min() < counts.max() else ""
        middle = f" × {counted(self.conditions, condition)}" if self.conditions > 1 else ""
        return f"{counted(self.channels, channel)}{middle} × {shortest}{counted(counts.max(), 'sample')}"

    def with_values(self, values: Array) -> "Recording":
        """Other values at the same samples. Other channels get the coarsest precision and no labels."""
        is_same = len(values) == self.channels
        precision = self.precision if is_same else float(np.max(self.precision))
        return Recording(values, self.present, precision, self.labels if is_same else Labels())

    def take(self, channels: Indices) -> "Recording":
        precision = self.precision[channels] if isinstance(self.precision, np.ndarray) else self.precision
        return Recording(self.values[channels], self.present, precision, self.labels.take(channels))

    def keep(self, wanted: Mask) -> "Recording":
        """Only the samples where `wanted`, a condition × time or a time mask, is true."""
        present = self.present & wanted
        chosen = present[self.present]
        return self if chosen.all() else replace(self, values=self.values[:, chosen], present=present)

    def by_condition(self) -> Iterator[tuple[Mask, Array]]:
        """Each condition's times and its channel × sample values."""
        ends = np.cumsum(self.present.sum(axis=1))
        return zip(self.present, np.split(self.values, ends[:-1], axis=1), strict=True)

    def padded(self) -> Array:
        """channel × condition × time, with NaN where there is no sample."""
        shape = (self.channels, *self.present.shape)
        check_cells(shape, "The recording")
        cube = np.full(shape, np.nan)
        cube[:, self.present] = self.values
        return cube

    def cross_condition_mean(self, samples: Indices | slice = slice(None)) -> Array:
        """channel × time, over the chosen samples, and 0 at a time that has none."""
        times = self.time_index[samples]
        sums = np.array([np.bincount(times, row[samples], self.duration) for row in self.values])
        return sums / np.maximum(np.bincount(times, minlength=self.duration), 1)

    def change(self) -> Array:
        """condition × time: the distance from the mean over conditions at the first time."""
        start = self.cross_condition_mean()[:, self.time_index.min()]
        return np.linalg.norm(self.padded() - start[:, None, None], axis=0)

    def less_cross_condition_mean(self) -> "Recording":
        if np.count_nonzero(self.present.any(axis=1)) < 2:
            raise InputError("Removing the cross-condition mean needs at least 2 conditions; there is 1.")
        means = self.cross_condition_mean()[:, self.time_index]
        rest = self.with_values(np.subtract(self.values, means, out=means))
        return rest.with_errors(self.errors)

    def with_errors(self, errors: Array) -> "Recording":
        """A difference or a mixture of channels keeps the rounding errors of the numbers that it came from."""
        return replace(self, precision=inherited_precisions(errors, lengths(self.values, axis=1)))

    @cached_property
    def errors(self) -> Array:
        """How far rounding may have moved each channel."""
        return self.precision * lengths(self.values, axis=1)

    @cached_property
    def size(self) -> float:
        """‖values‖_F, on which rounding error depends."""
        # A dot product is the faster, but gives 0 where the squares underflow.
        with np.errstate(over="ignore"):
            return squares(self.values) ** 0.5 or frobenius(self.values)

    def check_finite(self, what: str) -> None:
        if np.isfinite(self.mean).all():
            return
        bad = ~np.isfinite(self.values)
        if not bad.any():
            raise InputError(f"{what} has values too large to add up; change its units.")
        channel, sample = divmod(int(bad.argmax()), self.samples)
        cause = "a missing" if np.isnan(self.values[channel, sample]) else "an infinite"
        raise InputError(
            f"{what} has {cause} value at channel {channel + 1}, condition "
            f"{self.condition_index[sample] + 1}, sample {self.time_index[sample] + 1} "
            f"({counted(np.count_nonzero(bad), 'such value')} in all). Fill the gaps or drop those samples."
        )


RecordingLike: TypeAlias = Recording | MatrixLike


def unchecked_recording(data: RecordingLike, what: str) -> Recording:
    """One channel, channel × time or channel × condition × time as a `Recording`."""
    if isinstance(data, Recording):
        return data
    given = with_labels(data, what)
    values = np.atleast_2d(as_array(given, what))
    if values.ndim > 3:
        raise InputError(f"{what} has {values.ndim} axes, {values.shape}; it needs 2 or 3.")
    if values.size == 0:
        raise InputError(f"{what} is empty.")
    present = np.ones(values.shape[1:], dtype=bool).reshape(-1, values.shape[-1])
    return Recording(
        values.reshape(len(values), -1), present, source_precision(given), labels_along(given, 0)
    )


def as_recording(data: RecordingLike, what: str = "The activity") -> Recording:
    recording = unchecked_recording(data, what)
    recording.check_finite(what)
    return recording


def source_precision(data: object, channel_axis: int = 0) -> float | Array:
    """The precision of all the channels, or of each where a table tells them apart."""
    if not isinstance(data, Table):
        dtype = getattr(data, "dtype", None)
        return precision_of(dtype) if isinstance(dtype, np.dtype) else EPS
    each = data.entry_precisions.max(axis=1 - channel_axis)
    # Averaging and centring round even integers.
    return np.maximum(each, EPS) if len(each) > 1 else data.precision


def labels_along(data: Any, axis: int) -> Labels:
    """A table's labels along an axis. A Series is one row, and an array has none."""
    data = as_table(data) if is_pandas(data) else data
    return (data.by_column if axis else data.by_row) if isinstance(data, Table) else Labels()


def squares(values: Array) -> float:
    flat = values.ravel(order="K")
    return float(flat @ flat)


def check_paired(activity: Recording, output: Recording) -> None:
    if not np.array_equal(activity.present, output.present):
        raise InputError(
            f"The activity is {activity.describe()} and the output is {output.describe('channel')}. "
            "They need the same conditions and samples; check the axes of each."
        )
