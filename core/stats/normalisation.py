"""Putting samples on one footing: by their totals, by median ratio, or by the standard normal variate."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from ..errors import InputError
from ..linalg.centring import column_means
from ..linalg.lengths import lengths
from ..results import Frozen
from ..table import EPS, Array, Indices, Mask

Normalise: TypeAlias = Literal["total", "median_ratio", "snv"] | None

# The relative error of a size factor, which comes from a long sum or through logarithms.
NORMALISING_PRECISION = 64 * EPS
_SAMPLE_COLUMNS = 64


@dataclass(frozen=True, eq=False)
class Normaliser(Frozen):
    """Each row becomes (x − its shift) / its divisor. Only SNV has shifts."""

    divisors: Array
    shifts: Array | None = None

    @property
    def gain(self) -> float:
        """How much a shift can magnify the relative error of an entry."""
        return 1.0 if self.shifts is None else 1 + float(np.abs(self.shifts / self.divisors).max())

    def apply(self, values: Array) -> Array:
        """A new array, from any of the columns."""
        with np.errstate(over="ignore"):
            if self.shifts is None:
                return values / self.divisors[:, None]
            result = values - self.shifts[:, None]
            result /= self.divisors[:, None]
        return result


def fit_normaliser(values: Array, reference: Array, method: Normalise) -> Normaliser:
    """For the rows of `values`, against those of `reference`. Both may have gaps.

    A row that cannot be normalised has a divisor that is not positive.
    """
    with np.errstate(invalid="ignore", divide="ignore", over="ignore"):
        if method == "snv":
            return _standard_normal_variate(values)
        if method == "total":
            return Normaliser(relative_totals(values, reference))
        return Normaliser(_median_ratios(values, reference))


def relative_totals(values: Array, reference: Array) -> Array:
    """Each row's total over the mean total of `reference`, counting only the columns that the row has."""
    totals, means = values.sum(axis=1), column_means(reference)
    if np.isfinite(totals).all() and np.isfinite(means).all():
        return totals / means.sum()
    means = _present_means(reference.T)
    return np.nansum(values, axis=1) / (~np.isnan(values) @ np.nan_to_num(means))


def blank_rows(values: Array, method: Normalise) -> Indices:
    """The rows that cannot be normalised so: those of zeros, or for SNV those of any one value."""

    def are_blank(part: Array) -> Mask:
        high, low = np.fmax.reduce(part, axis=1), np.fmin.reduce(part, axis=1)
        return np.isnan(high) | ((high == low) & ((high == 0) | (method == "snv")))

    if not method:
        return np.empty(0, np.intp)
    # A few columns rule out most rows.
    suspects = np.flatnonzero(are_blank(values[:, :: max(1, values.shape[1] // _SAMPLE_COLUMNS)]))
    return suspects[are_blank(values[suspects])]


def zero_free(values: Array) -> Mask:
    """The columns that are positive in every row."""
    return values.min(axis=0) > 0


def snap_constant_columns(values: Array, normaliser: Normaliser) -> None:
    """Make exactly constant, in place, the normalised columns that only rounding keeps from being so.

    Scaling would otherwise blow that rounding up into a variable.
    """
    high, low = np.fmax.reduce(values, axis=0), np.fmin.reduce(values, axis=0)
    sizes = np.abs(high) if normaliser.shifts is None else np.abs(high) + normaliser.gain
    flat = np.flatnonzero((high > low) & (high - low < NORMALISING_PRECISION * sizes))
    values[:, flat] = np.where(np.isnan(values[:, flat]), np.nan, high[flat])


def _median_ratios(values: Array, reference: Array) -> Array:
    """DESeq2's size factors, which take the median among logarithms."""
    usable = zero_free(reference)
    if not usable.any():
        raise InputError(
            "Normalising by median ratio needs a variable with no zero and no gap, and there is none. "
            "Normalise by total instead."
        )
    logs = values[:, usable]
    np.log(logs, out=logs)
    centre = column_means(logs if values is reference else np.log(reference[:, usable]))
    return np.exp([_median(row - centre) for row in logs])


def _median(values: Array) -> float:
    """Of the finite values. numpy's own selects at several places at once, which is many times slower."""
    values = values[np.isfinite(values)]
    if not len(values):
        return np.nan
    middle = len(values) // 2
    values.partition(middle)
    return values[middle] if len(values) % 2 else (values[:middle].max() + values[middle]) / 2


def _standard_normal_variate(values: Array) -> Normaliser:
    # Measured from an entry that is present, the mean of a flat row is exact.
    anchors = np.fmax.reduce(values, axis=1)
    deviations = values - anchors[:, None]
    means, gaps = _present_means(deviations), np.isnan(values)
    deviations -= means[:, None]
    deviations[gaps] = 0
    return Normaliser(lengths(deviations, axis=1) / np.sqrt((~gaps).sum(axis=1) - 1), anchors + means)


def _present_means(values: Array) -> Array:
    """Of each row's entries that are not gaps; NaN where it has none."""
    present = ~np.isnan(values)
    return values.sum(axis=1, where=present) / present.sum(axis=1)
