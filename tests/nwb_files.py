"""NWB files, written by pynwb."""

from datetime import UTC, datetime

import numpy as np
from pynwb import NWBHDF5IO, NWBFile, TimeSeries

TARGETS = {"right": 0.0, "up": 0.5 * np.pi, "left": np.pi, "down": 1.5 * np.pi}


def empty():
    return NWBFile("Made up for a test", "test", datetime(2024, 1, 1, tzinfo=UTC))


def written(file, path):
    with NWBHDF5IO(path, "w") as io:
        io.write(file)
    return path


def reaching(path, units=12, trials=40, seed=0):
    """Reaches to four targets, by units that are tuned to the hand's velocity.

    A trial lasts 1 s, and the next starts 0.5 s later. Its columns are `target` and `move_onset_time`, which is
    0.3 to 0.4 s after its start. `hand_vel` (x and y) is sampled at 200 Hz.
    """
    rng, file = np.random.default_rng(seed), empty()
    file.add_trial_column("target", "The direction of the reach")
    file.add_trial_column("move_onset_time", "When the hand starts to move")
    clock = np.arange(int((1.5 * trials + 1) * 200)) / 200
    velocity = np.zeros((len(clock), 2))
    for trial in range(trials):
        target, start = list(TARGETS)[trial % 4], 0.5 + 1.5 * trial
        onset = start + rng.uniform(0.3, 0.4)
        file.add_trial(start, start + 1.0, target=target, move_onset_time=onset)
        speed = np.sin(np.pi * np.clip((clock - onset) / 0.5, 0, 1)) ** 2
        velocity += np.outer(speed, [np.cos(TARGETS[target]), np.sin(TARGETS[target])])
    for tuning in rng.normal(0, 25, (units, 2)):
        counts = rng.poisson(np.maximum(60 + velocity @ tuning, 0) / 200)
        file.add_unit(spike_times=np.sort(np.repeat(clock, counts) + rng.uniform(0, 1 / 200, counts.sum())))
    series = TimeSeries(name="hand_vel", data=velocity, unit="m/s", rate=200.0, starting_time=0.0)
    file.create_processing_module("behavior", "The hand").add(series)
    return written(file, path)
