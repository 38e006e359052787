"""An array of rates that needs no binning, only its axes named."""

from typing import Any

import numpy as np

from ..neural.arranging import arrange, condition_names
from ..neural.axes import Axes, flat_times, shape_of
from ..phrases import counted
from ..readers.tables.labels import number_repeats
from .arranged import CONDITION, Arranged


def arrange_array(data: Any, axes: Axes, *, times: Any = None, labels: Any = None) -> Arranged:
    """Name the axes of an array, so that PCA takes its neurons as variables.

    Args:
        data: an array of 3 to 5 axes, or a list with a matrix for each condition.
        axes: for each axis, "channel" for the neurons, "condition" or "time".
        times, labels: one for each time and for each condition. Those that do not fit give way to numbers.

    Returns:
        The same numbers as neuron × condition × time. Conditions that share a label are taken as trials.

    >>> arrange_array(np.ones((5, 3, 2)), ("time", "channel", "condition")).activity.shape
    (3, 2, 5)
    """
    activity = arrange(data, axes).padded()
    neurons, conditions, steps = activity.shape
    clocks = [] if times is None else flat_times(times)
    clock = max(clocks, key=len, default=np.empty(0))
    is_shared = all(np.array_equal(one, clock[: len(one)]) for one in clocks)
    is_timed = is_shared and len(clock) == steps and bool((np.diff(clock) > 0).all())
    fits = labels is not None and np.size(labels) == conditions
    names, groups = condition_names(labels if fits else None, shape_of(data), axes), {}
    if 1 < len(set(names)) < conditions:
        names, groups = [f"trial {trial + 1}" for trial in range(conditions)], {CONDITION: names}
    sizes = counted(neurons, "neuron"), counted(conditions, "trial" if groups else "condition")
    return Arranged(
        activity,
        [f"neuron {neuron + 1}" for neuron in range(neurons)],
        number_repeats(names, []),
        clock if is_timed else np.arange(1.0, steps + 1),
        description=f"{' × '.join(sizes)} × {counted(steps, 'time')}, on the axes that were chosen.",
        groups=groups,
        is_binned=False,
    )
