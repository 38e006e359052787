"""Spike times and sampled series → bins. A bin holds its left edge, and not its right."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..limits import check_cells
from ..table import Array, Indices, Mask, as_array

# Smoothing takes time in proportion to its width.
_WIDEST_SMOOTHING_BINS = 250
# With more spikes than this in a bin, it is quicker to look up the edges than to place each spike.
_CROWDED = 6


@dataclass(frozen=True, eq=False)
class Bins:
    """`count` bins of `width` seconds from each of the `starts`. The windows may overlap, and be in any order."""

    starts: Array
    width: float
    count: int

    @classmethod
    def around(cls, events: Array, start: float, stop: float, width: float) -> "Bins":
        """The whole bins from `start` to `stop`, which are in seconds from each event."""
        if not width > 0:
            raise InputError("A bin must be wider than 0 ms.")
        count = math.floor(min((stop - start) / width, 1e18) + 1e-6) if stop > start else 0
        if count < 1:
            raise InputError(
                f"The window from {1000 * start:,.10g} to {1000 * stop:,.10g} ms holds no whole bin of "
                f"{1000 * width:,.10g} ms."
            )
        return cls(events + start, width, count)

    @property
    def slack(self) -> float:
        """A time this close below an edge is on it: in floating point, 0.06 is less than 3 × 0.02."""
        latest = np.abs(self.starts).max(initial=0) + self.width * self.count
        return max(min(1e-9, 1e-6 * self.width), 4 * float(np.spacing(latest)))

    @property
    def edges(self) -> Array:
        """Window × edge."""
        return self.starts[:, None] + self.width * np.arange(self.count + 1)

    def counts(self, train: Array) -> Indices:
        """Window × bin, from rising times."""
        starts = self.starts - self.slack
        first = np.searchsorted(train, starts)
        sizes = np.searchsorted(train, starts + self.width * self.count) - first
        total, cells = int(sizes.sum()), len(starts) * self.count
        if total > _CROWDED * cells:
            return np.diff(np.searchsorted(train, self.edges - self.slack))
        places = np.repeat(first - (np.cumsum(sizes) - sizes), sizes)
        places += np.arange(total)
        times = train.take(places)
        times -= np.repeat(starts, sizes)
        times *= 1 / self.width
        places = times.astype(np.intp)
        np.minimum(places, self.count - 1, out=places)
        places += np.repeat(np.arange(0, cells, self.count), sizes)
        return np.bincount(places, minlength=cells).reshape(-1, self.count)

    def between(self, low: Array | float, high: Array | float) -> Mask:
        """Window × bin: whether the whole bin lies within these times, which broadcast against that shape."""
        edges = self.edges
        return (edges[:, :-1] >= low - self.slack) & (edges[:, 1:] <= high + self.slack)

    def within(self, intervals: Array) -> Mask:
        """The same for k×2 intervals, which may touch or overlap."""
        intervals = intervals[np.isfinite(intervals).all(axis=1)]
        if not len(intervals):
            return np.zeros((len(self.starts), self.count), bool)
        lows, highs = intervals[np.argsort(intervals[:, 0])].T
        highs = np.maximum.accumulate(highs)
        is_apart = lows[1:] > highs[:-1] + self.slack
        lows, highs = lows[np.r_[True, is_apart]], highs[np.r_[is_apart, True]]
        latest = np.maximum(np.searchsorted(lows, self.edges[:, :-1] + self.slack, "right") - 1, 0)
        return self.between(lows[latest], highs[latest])

    def means(self, times: Array, values: Array) -> Array:
        """Window × bin: the mean of one channel's samples, which are at rising `times`.

        A bin between two samples is interpolated at its middle. It is NaN in a break of the series.
        """
        is_known = np.isfinite(values)
        times, values = times[is_known], values[is_known]
        if len(times) < 2:
            return np.full((len(self.starts), self.count), np.nan)
        places = np.searchsorted(times, self.edges - self.slack)
        sizes, level = np.diff(places), values.mean()
        sums = np.diff(np.r_[0, np.cumsum(values - level)][places])
        means = level + sums / np.maximum(sizes, 1)
        if (is_empty := sizes == 0).any():
            gaps = np.diff(times)
            is_bridged = np.r_[False, gaps <= 1.5 * np.median(gaps), False][places[:, 1:][is_empty]]
            middles = self.edges[:, :-1][is_empty] + self.width / 2
            means[is_empty] = np.where(is_bridged, np.interp(middles, times, values), np.nan)
        return means


def spike_train(times: ArrayLike, what: str = "A neuron's list of spike times") -> Array:
    """One neuron's times in rising order, without the NaN that pads a list."""
    train = as_array(times, what)
    if train.size != max(train.shape, default=1) and train.size:
        raise InputError(f"{what} has several rows and columns.")
    train = train.ravel()
    if not (train[1:] >= train[:-1]).all() or np.isnan(train[:1]).any():
        train = np.sort(train[~np.isnan(train)])
    if np.isinf(train[:1]).any() or np.isinf(train[-1:]).any():
        raise InputError(f"{what} has an infinite time.")
    return train


def check_smoothing(smooth_ms: float | None, bin_ms: float) -> None:
    if not 0 <= (smooth_ms or 0) <= _WIDEST_SMOOTHING_BINS * bin_ms:
        raise InputError(
            f"The smoothing is {smooth_ms:,.10g} ms. With bins of {bin_ms:,.10g} ms it must be from 0 to "
            f"{_WIDEST_SMOOTHING_BINS * bin_ms:,.10g} ms."
        )


def smooth(values: Array, deviation: float) -> Array:
    """A Gaussian filter of this many bins along the last axis, mirrored at the ends. Gaps stay, and weigh nothing."""
    if deviation < 0.125:  # The filter then reaches no other bin.
        return values
    from scipy.ndimage import gaussian_filter1d

    gaps = np.isnan(values)
    if not gaps.any():
        return gaussian_filter1d(values, deviation)
    sums, weights = (gaussian_filter1d(part, deviation) for part in (np.where(gaps, 0, values), 1.0 - gaps))
    return sums / np.where(gaps, np.nan, weights)


def check_numbers(**numbers: float | None) -> None:
    for name, value in numbers.items():
        if value is not None and not (isinstance(value, Real) and abs(value) < 1e15):
            raise InputError(f"{name} is {value!r}; it must be a number, and less than 1e15 in size.")


def bin_spikes(
    spike_times: Iterable[ArrayLike],
    *,
    bin_ms: float,
    start: float,
    stop: float,
    smooth_ms: float | None = None,
    events: ArrayLike | None = None,
) -> Array:
    """Firing rates from spike times.

    Args:
        spike_times: for each neuron, its times in seconds, in any order.
        bin_ms: the width of a bin. A spike on an edge counts in the later bin.
        start, stop: the window, in seconds. A last bin that does not fit in it is left out.
        smooth_ms: the standard deviation of a Gaussian filter over the bins, mirrored at the window's ends.
        events: a time in seconds for each trial. `start` and `stop` then count from each of them.

    Returns:
        Neuron × bin, in spikes/s. With `events`, neuron × trial × bin, and NaN where the event is.

    >>> bin_spikes([[0.01, 0.05, 0.06], []], bin_ms=50, start=0, stop=0.1).tolist()
    [[20.0, 40.0], [0.0, 0.0]]
    """
    check_numbers(bin_ms=bin_ms, start=start, stop=stop, smooth_ms=smooth_ms)
    trains = list(spike_times)
    if not trains or any(np.isscalar(train) for train in trains):
        raise InputError("spike_times must hold one list of times for each neuron.")
    zeros = np.zeros(1) if events is None else as_array(events, "events").ravel()
    is_known = np.isfinite(zeros)
    if not is_known.any():
        raise InputError("events holds no time.")
    bins = Bins.around(np.where(is_known, zeros, 0), start, stop, bin_ms / 1000)
    check_smoothing(smooth_ms, bin_ms)
    check_cells(shape := (len(trains), len(zeros), bins.count), "The array of neuron × trial × bin")
    rates = np.empty(shape)
    for neuron, times in enumerate(trains):
        train = spike_train(times, f"The list of times of neuron {neuron + 1}")
        np.multiply(bins.counts(train), 1000 / bin_ms, out=rates[neuron])
    rates = smooth(rates, (smooth_ms or 0) / bin_ms)
    rates[:, ~is_known] = np.nan
    return rates[:, 0] if events is None else rates
