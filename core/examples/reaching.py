"""A simulated centre-out reaching task with an instructed delay."""

from dataclasses import dataclass

import numpy as np

from ..table import Array, Table
from .example import Example

_NEURONS = 60
_ANGLES = np.arange(0, 360, 45)
_BASELINE_HZ = (18, 32)
_NOISE_HZ = 0.5


@dataclass(frozen=True, eq=False)
class ReachingTask:
    """Firing rates (neuron × condition × time), hand velocity in cm/s, and the decoder between them.

    `times` and the epochs are in ms from the start of movement.
    """

    activity: Array
    decoder: Array
    output: Array
    times: Array
    condition_names: list[str]
    preparation: tuple[float, float] = (-400.0, -100.0)
    movement: tuple[float, float] = (0.0, 500.0)


def simulated_reaching(seed: int = 0) -> ReachingTask:
    rng = np.random.default_rng(seed)
    times = np.arange(-600.0, 601.0, 20.0)
    angles = np.radians(_ANGLES)[:, None]
    planning = _rise(times, -420, 35) * (1 - _rise(times, 60, 55))
    speed, burst = _bump(times, 230, 95), _bump(times, 200, 150)
    turning = 2 * np.pi * (times - 230) / 1500
    # The first two latent signals are potent; a little of the plan leaks into them.
    drive = 45 * speed + 5 * planning
    # Null signals are tuned differently from the hand while it moves. Were they all tuned to the cosine of
    # the target, a fit to shuffled outputs would find the true potent plane too, and no control could tell.
    latents = np.stack(
        np.broadcast_arrays(
            drive * np.cos(angles),
            drive * np.sin(angles),
            38 * planning * np.cos(angles) + 26 * burst * np.cos(2 * angles + turning),
            30 * planning * np.sin(angles) + 24 * burst * np.sin(2 * angles + turning),
            14 * planning * np.cos(2 * angles) + 22 * burst * np.cos(3 * angles - turning),
            12 * planning * np.sin(2 * angles) + 20 * burst * np.sin(3 * angles - turning),
            12 * _bump(times, 110, 130),
        )
    )
    patterns = np.linalg.qr(rng.standard_normal((_NEURONS, len(latents)))).Q
    rates = rng.uniform(*_BASELINE_HZ, (_NEURONS, 1, 1)) + np.tensordot(patterns, latents, 1)
    activity = np.maximum(rates + _NOISE_HZ * _smooth_noise(rng, rates.shape, times), 0)
    decoder = 0.7 * patterns[:, :2].T
    output = np.tensordot(decoder, activity, 1)
    output += 0.3 * _smooth_noise(rng, output.shape, times) - output[..., :3].mean(axis=(1, 2), keepdims=True)
    return ReachingTask(activity, decoder, output, times, [f"{angle}°" for angle in _ANGLES])


def _as_table() -> Table:
    task = simulated_reaching()
    samples = [(name, time) for name in task.condition_names for time in task.times]
    return Table(
        task.activity.reshape(_NEURONS, -1).T,
        [f"{name} at {time:g} ms" for name, time in samples],
        [f"neuron {index + 1}" for index in range(_NEURONS)],
        {"target": [name for name, _ in samples]},
    )


REACHING = Example(
    "Simulated reaching task",
    _as_table,
    "The neurons are busy well before the hand moves. Why does it stay still?",
    "Preparation lies in the decoder's null space, where the neurons' changes cancel.",
    "Simulated, not recorded. A target appears at −500 ms and the hand starts at 0.",
)


def _rise(times: Array, middle: float, width: float) -> Array:
    return 1 / (1 + np.exp((middle - times) / width))


def _bump(times: Array, middle: float | Array, width: float) -> Array:
    return np.exp(-(((times - middle) / width) ** 2) / 2)


def _smooth_noise(rng: np.random.Generator, shape: tuple[int, ...], times: Array) -> Array:
    """Unit-variance noise, smoothed over 30 ms as firing rates are."""
    kernel = _bump(times, times[:, None], 30)
    return rng.standard_normal(shape) @ (kernel / np.linalg.norm(kernel, axis=0))
