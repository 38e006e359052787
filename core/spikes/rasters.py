"""Rasters, which have a 1 for each step of time in which a neuron fired: a matrix for each trial, or one array."""

from collections.abc import Iterable, Mapping
from itertools import permutations
from typing import Any

import numpy as np

from ..errors import InputError
from ..phrases import counted, shorten
from ..readers.formats.items import Group, Stored
from .columns import MOST_NEURONS, Columns, is_counter
from .questions import AXES, SPIKES, STEP, ask
from .raw import TRIAL_START, Spikes, cut_trials, split

_FEWEST_STEPS = 100
# Even a fast neuron is silent in most milliseconds, and all but never fires twice in one.
_MOST_FIRING, _MOST_DOUBLES = 0.2, 0.01
_GLANCED = 200_000
_STEPS_MS = (0.1, 0.5, 2, 4, 5, 10, 20, 25, 50, 100)


def in_arrays(stored: Stored, answers: Mapping[str, str], is_told: bool) -> Spikes | None:
    """Three axes, or a group of matrices. Where these differ in length, that axis is time."""
    if len(stored.shape) != 3 or stored.kind not in ("numeric", "group"):
        return None
    members = stored.load() if isinstance(stored, Group) else None
    ragged = [axis for axis in (1, 2) if len({member.shape[axis - 1] for member in members or ()}) > 1]
    orders = {
        " × ".join(
            _counted(stored.shape[axis], order.index(axis), axis in ragged) for axis in range(3)
        ): order
        for order in permutations(range(3))
        if (order[0] == 0 or not members)
        and ragged in ([], [order[2]])
        and (stored.shape[order[2]] >= _FEWEST_STEPS or is_told)
        and 1 < stored.shape[order[1]] <= MOST_NEURONS
    }
    arrays = (member.numbers() for member in members or [stored])
    if not orders or not _looks_like_raster(arrays, is_told):
        return None
    step = _step(f"“{shorten(stored.name)}”", answers, is_told)
    order = ask(answers, AXES, f"Which axis of “{shorten(stored.name)}” is which?", orders)
    if members:
        return _spikes(
            [member.numbers().T if order[1] == 2 else member.numbers() for member in members], step
        )
    return _spikes(list(stored.numbers().transpose(order)), step)


def in_table(columns: Columns, answers: Mapping[str, str]) -> Spikes | None:
    """One stretch of time, along the longer side. It is like any table of 0 and 1, so only the user can tell."""
    kept = []
    for column in range(len(columns.names)):
        values = columns.numbers(column)
        if np.isnan(values).all() or (column == 0 and len(values) > 2 and is_counter(values)):
            continue
        if not _are_counts(values) or len(np.unique(values)) > max(2, len(values) // 4):
            return None
        kept.append(column)
    if len(kept) < 2:
        return None
    step, matrix = _step("The table", answers, True), np.array([columns.numbers(column) for column in kept])
    names = [columns.names[column] for column in kept]
    orders = {
        f"{counted(size, 'neuron')} over {counted(steps, 'step')}": is_turned
        for (size, steps), is_turned in ((matrix.shape[::-1], True), (matrix.shape, False))
        if size <= MOST_NEURONS
    }
    if ask(answers, AXES, "Which side of the table is time?", orders):
        return _spikes([matrix.T], step)
    return _spikes([matrix], step, names if all(names) and len(set(names)) == len(names) else None)


def _counted(size: int, role: int, is_ragged: bool) -> str:
    return "up to " * is_ragged + counted(size, ("trial", "neuron", "time step")[role])


def _are_counts(values: Any) -> bool:
    known = values[values == values]
    return bool(np.isfinite(known).all() and (known >= 0).all() and (known % 1 == 0).all())


def _looks_like_raster(arrays: Iterable[Any], is_told: bool) -> bool:
    """By a glance at it."""
    parts, size = [], 0
    for array in arrays:
        flat = array.ravel("K")
        parts.append(flat[:: max(1, flat.size // _GLANCED) | 1].astype(float))
        if not _are_counts(parts[-1]):
            return False
        if (size := size + flat.size) > _GLANCED:
            break
    seen = np.concatenate(parts)
    fired = np.count_nonzero(seen > 0)
    return is_told or bool(
        0 < fired <= _MOST_FIRING * len(seen) and (seen > 1).sum() <= _MOST_DOUBLES * fired
    )


def _step(subject: str, answers: Mapping[str, str], is_told: bool) -> float:
    """In seconds."""
    seen = "holds whole numbers" if is_told else "is 0 with a 1 here and there"
    options = {"spikes, in steps of 1 ms": True, "spikes, in other steps": False}
    if ask(answers, SPIKES, f"{subject} {seen}. Is it a raster of spikes over time?", options):
        return 0.001
    return ask(
        answers, STEP, "How long is one step of the raster?", {f"{ms} ms": ms / 1000 for ms in _STEPS_MS}
    )


def _spikes(matrices: list[Any], step: float, names: list[str] | None = None) -> Spikes:
    """From a neuron × step matrix for each trial. NaN may pad a trial at either end."""
    count, ends, found = len(matrices[0]), [], []
    for trial, matrix in enumerate(matrices, 1):
        steps = np.flatnonzero((matrix == matrix).any(axis=0))
        ends.append((steps[0], steps[-1] + 1) if len(steps) else (0, 0))
        neurons, places = np.nonzero(inner := matrix[:, slice(*ends[-1])])
        sizes = inner[neurons, places].astype(float)
        if np.isnan(sizes).any() or not _are_counts(sizes) or sizes.max(initial=0) > 1000 * max(step, 0.01):
            raise InputError(
                f"Trial {trial} has a gap, or an entry that is no count of spikes in {1000 * step:g} ms, "
                "so this is no raster."
            )
        found.append([np.repeat(part, sizes.astype(np.intp)) for part in (neurons, places + ends[-1][0])])
    lows, highs = np.transpose(ends) * step
    trials = cut_trials([str(trial + 1) for trial in range(len(ends))], lows, highs, TRIAL_START)
    times = [
        zero + places * step for zero, (_, places) in zip(trials.events[TRIAL_START], found, strict=True)
    ]
    trains = split(np.concatenate(times), np.concatenate([neurons for neurons, _ in found]), count)
    names = names or [f"neuron {neuron + 1}" for neuron in range(count)]
    return Spikes(trains, names, f"a raster in steps of {1000 * step:g} ms", trials, step, is_raster=True)
