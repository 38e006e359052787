"""Formulas that the browser evaluates on every frame of a drag.

Python supplies the matrices and the browser only multiplies and adds; see browser/formulas.js.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike


@dataclass(frozen=True, eq=False)
class Live:
    """A number, a point, or nested lists of points, that depends on what the user drags.

    Arithmetic broadcasts as numpy's does, and `matrix @ live` maps each point.
    """

    op: str
    args: tuple[Any, ...]

    __array_ufunc__ = None

    @staticmethod
    def of(constant: ArrayLike) -> "Live":
        return stack(constant)[0]

    def __add__(self, other: "Value") -> "Live":
        return Live("add", (self, other))

    def __sub__(self, other: "Value") -> "Live":
        return Live("subtract", (self, other))

    def __mul__(self, other: "Value") -> "Live":
        return Live("multiply", (self, other))

    def __truediv__(self, other: "Value") -> "Live":
        """Division, with 0 for a zero divisor so that a point dragged onto the origin draws nothing odd."""
        return Live("divide", (self, other))

    def __matmul__(self, points: "Value") -> "Live":
        return Live("map", (self, points))

    def __rmatmul__(self, matrix: ArrayLike) -> "Live":
        return Live("map", (matrix, self))

    def __getitem__(self, index: int) -> "Live":
        return Live("item", (self, index))

    def take(self, indices: Sequence[int]) -> "Live":
        return Live("take", (self, indices))

    def transposed(self) -> "Live":
        return Live("transposed", (self,))

    def dot(self, other: "Value") -> "Live":
        """The dot product with a point, or with each of a list of points."""
        return Live("dot", (self, other))

    def outer(self, other: "Value") -> "Live":
        """`other` times each of these numbers."""
        return Live("outer", (self, other))

    def norm(self) -> "Live":
        return Live("norm", (self,))

    def unit(self) -> "Live":
        return self / self.norm()

    def angle(self) -> "Live":
        """The angle in degrees, from 0 up to 180, of the line through this 2-D point."""
        return Live("angle", (self,))


Value: TypeAlias = Live | ArrayLike


def variable(name: str) -> Live:
    """The present value of the scene's handle, scrubber or definition of this name."""
    return Live("variable", (name,))


def stack(*values: Value) -> Live:
    return Live("stack", values)


def while_dragging(at_rest: Value, cases: Mapping[str, Value]) -> Live:
    """The case for the handle that has moved since Python last drew: "NAME snapped" if it has, or else "NAME"."""
    return Live("case", (at_rest, list(cases), list(cases.values())))


def between(frames: ArrayLike, position: Live) -> Live:
    """`frames[position]`, interpolated."""
    return Live("between", (np.asarray(frames), position))


def staged(names: Sequence[str], position: Live) -> Live:
    """The first name at position 0, and after that the name for the stage under way."""
    return Live("staged", (names, position))
