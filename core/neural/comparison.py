"""Two epochs or two conditions of one recording compared, with no decoder."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError
from ..results import Frozen
from ..table import Mask, Table
from .alignment import Alignment, alignment
from .inputs import Inputs, arrange_inputs
from .preprocessing import Preprocessed, preprocess
from .settings import Epoch, NeuralSettings


@dataclass(frozen=True, eq=False)
class ActivityComparison(Frozen):
    """`alignment` is the result proper, and `names` say what its two sides are."""

    inputs: Inputs
    preprocessed: Preprocessed
    names: tuple[str, str]
    alignment: Alignment

    _SHOWN = ("names", "alignment.k", "alignment.index")

    @property
    def notes(self) -> list[str]:
        return self.inputs.notes + self.preprocessed.notes

    def axes(self) -> Table:
        """Both sides' components as columns, with a row for each neuron as scaled."""
        found = self.alignment
        vectors = self.preprocessed.on_neurons(np.hstack([found.first.axes, found.second.axes]))
        columns = [f"PC{at + 1} of {name}" for name in self.names for at in range(found.k)]
        return Table(vectors, self.inputs.neurons.names, columns, {"Use": self.preprocessed.uses})

    def components(self) -> Table:
        """A row for each component: each side's percentage of variance along each side's, and an angle."""
        found = self.alignment
        columns = [f"% of {side} on PCs of {axes}" for axes in self.names for side in self.names]
        values = np.column_stack([100 * found.shares, np.degrees(found.angles)])
        return Table(values, [str(at + 1) for at in range(found.k)], [*columns, "Principal angle (°)"])


def compare_activity(
    activity: Any,
    k: int,
    *,
    epochs: tuple[Epoch, Epoch] | None = None,
    conditions: tuple[str, str] | None = None,
    labels: Any = None,
    times: Any = None,
    neurons: Any = None,
    settings: NeuralSettings | None = None,
) -> ActivityComparison:
    """Arrange raw arrays as `analyse_activity` does, and compare two parts of them by their top k components.

    Args:
        activity, labels, times, neurons, settings: as for `analyse_activity`.
        k: the number of principal components.
        epochs: the first and last time of each, both included. Give these or `conditions`.
        conditions: two labels, each for all the conditions or trials that carry it.

    Returns:
        `alignment`, with its `index`, `reverse_index`, `angles` and `shares`; `notes`; and two tables.

    >>> found = compare_activity([[3, -3, 1, -1], [4, -4, 0, 0]], 1, epochs=((1, 2), (3, 4)))
    >>> round(found.alignment.index, 9)
    0.36
    """
    settings = settings or NeuralSettings()
    inputs = arrange_inputs(activity, labels=labels, times=times, neurons=neurons, settings=settings)
    if epochs is not None and conditions is None:
        names, parts = _epochs(inputs, epochs)
    elif conditions is not None and epochs is None:
        names, parts = _conditions(inputs, conditions)
    else:
        raise InputError("Give either two epochs or two conditions, and not both.")
    ready = preprocess(inputs, settings)
    first, second = (ready.activity.keep(part) for part in parts)
    found = alignment(first, second, k, (f"The activity of {names[0]}", f"The activity of {names[1]}"))
    return ActivityComparison(inputs, ready, (names[0], names[1]), found)


def _epochs(inputs: Inputs, epochs: tuple[Epoch, Epoch]) -> tuple[list[str], list[Mask]]:
    parts = inputs.apart(dict(zip(("first", "second"), _two(epochs, "epochs"), strict=True)))
    unit = " ms" if inputs.time_unit == "ms" else ""
    ends = (inputs.times[part][[0, -1]] for part in parts)
    return [f"{'' if unit else 'samples '}{a:g} to {b:g}{unit}".replace("-", "−") for a, b in ends], parts


def _conditions(inputs: Inputs, conditions: tuple[str, str]) -> tuple[list[str], list[Mask]]:
    names = [str(name) for name in _two(conditions, "conditions")]
    parts = [np.array([[own == name] for own in inputs.condition_names]) for name in names]
    if names[0] == names[1] or not all((inputs.activity.present & part).any() for part in parts):
        raise InputError(f"{names[0]!r} and {names[1]!r} must be two different conditions that have samples.")
    return names, parts


def _two(pair: Any, what: str) -> Any:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise InputError(f"{what} is {pair!r}; it needs two.")
    return pair
