"""Binning spikes into trials, against pynapple and against numpy's histogram."""

from functools import partial

import numpy as np
import pynapple
from numpy.testing import assert_allclose

from fourspaces.core.spikes.arrangement import Arrangement
from fourspaces.core.spikes.arranging import arrange
from fourspaces.core.spikes.binning import bin_spikes
from fourspaces.core.spikes.raw import Spikes, Trials
from fourspaces.core.table import Array

from .measure import versus, versus_heading

UNITS, SPIKES, TRIALS, BINS = 200, 10_000_000, 1_000, 50
WIDTH, PERIOD = 0.02, 1.5


def run() -> None:
    random = np.random.default_rng(0)
    shares = random.dirichlet(np.full(UNITS, 2.0))
    trains = [np.sort(random.uniform(0, TRIALS * PERIOD, n)) for n in random.multinomial(SPIKES, shares)]
    events = np.round(PERIOD * np.arange(TRIALS) + random.uniform(0.1, 0.4, TRIALS), 4)
    # pynapple's objects are built outside the timing, and its compiled code is warmed up.
    group = pynapple.TsGroup({unit: pynapple.Ts(train) for unit, train in enumerate(trains)})
    epochs = pynapple.IntervalSet(events, events + BINS * WIDTH)
    peers = {
        "pynapple's count": lambda: group.count(WIDTH, epochs).values.T.reshape(UNITS, TRIALS, BINS) / WIDTH,
        "pynapple's build_tensor": lambda: pynapple.build_tensor(group, epochs, WIDTH) / WIDTH,
        "np.histogram for each unit": partial(_by_unit, trains, events),
        "np.histogram for each unit and trial": partial(_by_trial, trains, events),
    }
    peers["pynapple's count"]()
    versus_heading("Spikes")
    job = f"{UNITS} units, {SPIKES:,} spikes, {TRIALS:,} trials of {BINS} bins"
    ours = partial(bin_spikes, trains, bin_ms=1000 * WIDTH, start=0, stop=BINS * WIDTH, events=events)
    versus(job, ours, peers, 2, 8 * SPIKES, _agree)

    targets = np.arange(TRIALS) % 8
    trials = Trials([*map(str, range(TRIALS))], {"start": events}, {"target": [*map(str, targets)]})
    spikes = Spikes(trains, [*map(str, range(UNITS))], "seconds", trials)

    def averaged(peer: str) -> Array:
        return peers[peer]().reshape(UNITS, -1, 8, BINS).mean(axis=1)

    versus(
        "The same, averaged in 8 conditions",
        lambda: arrange(spikes, Arrangement()).activity,
        {name: partial(averaged, name) for name in peers},
        2,
        8 * SPIKES,
        _agree,
    )


def _by_unit(trains: list[Array], events: Array) -> Array:
    """All trials' edges at once, which works only where trials do not overlap."""
    edges = np.r_[(events[:, None] + WIDTH * np.arange(BINS + 1)).ravel(), np.inf]
    rates = np.empty((UNITS, TRIALS, BINS))
    for unit, train in enumerate(trains):
        rates[unit] = np.histogram(train, edges)[0].reshape(TRIALS, -1)[:, :-1] / WIDTH
    return rates


def _by_trial(trains: list[Array], events: Array) -> Array:
    rates, edges = np.empty((UNITS, TRIALS, BINS)), WIDTH * np.arange(BINS + 1)
    for unit, train in enumerate(trains):
        ends = np.searchsorted(train, [events, events + edges[-1]]).T
        for trial, (first, last) in enumerate(ends):
            rates[unit, trial] = np.histogram(train[first:last], events[trial] + edges)[0] / WIDTH
    return rates


def _agree(ours: Array, theirs: Array) -> None:
    """A spike within a nanosecond of an edge may go either way."""
    assert np.count_nonzero(~np.isclose(ours, theirs)) <= 10
    assert_allclose(ours.sum(), theirs.sum(), rtol=1e-6)
