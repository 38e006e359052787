"""Two neurons and one output: the smallest case with a potent and a null line."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..linalg.subspaces import subspaces
from ..table import Array, as_array


@dataclass(frozen=True, eq=False)
class Toy:
    """activity = potent_part + null_part, and only the first moves the output. Directions have length 1."""

    weights: Array
    activity: Array
    output: float
    potent_direction: Array
    null_direction: Array
    potent_part: Array
    null_part: Array


def two_neuron_toy(activity: ArrayLike = (2, 0.5), weights: ArrayLike = (1, 1)) -> Toy:
    x, w = _pair(activity, "The activity"), _pair(weights, "The decoder")
    if not w.any():
        raise InputError("Both weights are 0, so no direction changes the output.")
    spaces = subspaces(w)
    potent, null = spaces.row, spaces.null
    return Toy(
        w, x, float(w @ x), potent.basis()[:, 0], null.basis()[:, 0], potent.project(x), null.project(x)
    )


def _pair(data: ArrayLike, what: str) -> Array:
    values = as_array(data, what).ravel()
    if len(values) != 2 or not (np.abs(values) < 1e100).all():
        raise InputError(f"{what} needs two finite numbers, one for each neuron.")
    return values
