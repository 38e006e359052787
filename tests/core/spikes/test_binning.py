from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.ndimage import gaussian_filter1d

from fourspaces.core import InputError
from fourspaces.core.spikes.binning import Bins, bin_spikes, smooth


@pytest.mark.parametrize("seed", range(12))
def test_counts_agree_with_a_histogram_of_each_trial(seed):
    """Times are unsorted, and trials overlap and are out of order. Wide bins take the other route."""
    rng = np.random.default_rng(seed)
    trains = [rng.uniform(0, 20, size) for size in (0, 1, 50, 3000)]
    events, width = rng.uniform(-1, 21, 30), rng.choice([5, 20, 250])
    rates = bin_spikes(trains, bin_ms=width, start=-0.5, stop=1.5, events=events)
    edges = np.linspace(-0.5, 1.5, 2000 // width + 1)
    counts = [[np.histogram(train, event + edges)[0] for event in events] for train in trains]
    assert_allclose(rates, np.array(counts) * 1000 / width)


@pytest.mark.parametrize("copies", [1, 10])
@pytest.mark.parametrize("start", ["0", "-0.3", "0.7", "86400.1", "1700000000.1"])
def test_a_spike_on_an_edge_counts_in_the_later_bin(start, copies):
    edges = [float(Fraction(start) + Fraction(step, 50)) for step in range(101)]
    rates = bin_spikes([edges * copies], bin_ms=20, start=0, stop=2, events=[float(start)])
    assert_array_equal(rates, np.full((1, 1, 100), 50 * copies))


def test_only_whole_bins_are_kept():
    assert bin_spikes([[0.05]], bin_ms=20, start=0, stop=0.059).tolist() == [[0, 0]]
    assert bin_spikes([[0.05]], bin_ms=20, start=0, stop=0.06).tolist() == [[0, 0, 50]]


def test_padding_is_no_spike_and_a_trial_with_no_event_has_no_data():
    padded = np.array([[0.01, 1.01], [np.nan, 0.03]])
    rates = bin_spikes(padded, bin_ms=20, start=0, stop=0.04, events=[0, np.nan, 1])
    assert_array_equal(rates, [[[50, 0], [np.nan] * 2, [50, 0]], [[0, 50], [np.nan] * 2, [0, 0]]])


def test_smoothing_is_scipys_and_keeps_the_number_of_spikes():
    trains = [np.random.default_rng(0).uniform(0, 1, 80)]
    raw, smoothed = (bin_spikes(trains, bin_ms=10, start=0, stop=1, smooth_ms=ms) for ms in (None, 35))
    assert_allclose(smoothed, gaussian_filter1d(raw, 3.5))
    assert smoothed.sum() * 0.01 == pytest.approx(80)


def test_smoothing_keeps_gaps_and_is_not_pulled_down_by_them():
    values = np.array([7, 7, np.nan, 7, 7, np.nan, np.nan])
    assert_allclose(smooth(values, 2), values)


def test_a_bin_is_observed_only_if_the_intervals_cover_all_of_it():
    intervals = np.array([[0.5, 0.62], [0.1, 0.25], [0.25, 0.4], [0.12, 0.15]])
    assert Bins(np.zeros(1), 0.1, 7).within(intervals).tolist() == [[0, 1, 1, 1, 0, 1, 0]]


def test_a_series_is_averaged_in_bins_bridged_between_samples_and_not_across_a_break():
    times = np.r_[np.arange(10), np.arange(20, 30)] / 10
    assert_allclose(Bins(np.zeros(1), 0.5, 5).means(times, 10 * times), [[2, 7, np.nan, np.nan, 22]])
    assert_allclose(Bins(np.array([0.01]), 0.02, 3).means(times, 10 * times), [[0.2, 0.4, 0.6]])


@pytest.mark.parametrize(
    ("times", "keywords", "words"),
    [
        ([0.1, 0.2], {}, "one list of times for each neuron"),
        ([[0.1, np.inf]], {}, "infinite"),
        ([["a"]], {}, "not real numbers"),
        ([[0.1]], {"bin_ms": 0}, "wider than 0"),
        ([[0.1]], {"bin_ms": np.nan}, "must be a number"),
        ([[0.1]], {"stop": -1}, "no whole bin"),
        ([[0.1]], {"smooth_ms": -1}, "smoothing"),
        ([[0.1]], {"events": [np.nan]}, "no time"),
        ([[0.1]], {"stop": 1e12}, "past the limit"),
    ],
)
def test_refusals(times, keywords, words):
    with pytest.raises(InputError, match=words):
        bin_spikes(times, **{"bin_ms": 20, "start": 0, "stop": 1} | keywords)
