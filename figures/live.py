"""Formulas that the browser evaluates on every frame of a drag.

Python supplies the matrices, and the browser does little but multiply and add; see browser/formulas.js.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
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
    # As a field, so that a whole formula goes to the JSON encoder as it is.
    kind: str = field(default="Live", repr=False)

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

    def __getitem__(self, index: "int | Live") -> "Live":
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

    def at_least(self, least: float) -> "Live":
        return Live("larger", (self, least))

    def if_zero(self, scale: float, then: "Value | None", otherwise: "Value | None") -> "Live":
        """`then` while this number is under 1e-9·`scale`, where a readout shows it as 0."""
        return Live("if_zero", (self, scale, then, otherwise))

    def independent(self) -> "Live":
        """As many of these vectors as it takes to span them all."""
        return Live("independent", (self,))

    def count(self) -> "Live":
        return Live("count", (self,))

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


def while_dragging(
    at_rest: Value | None, cases: Mapping[str, Value], after_several: Live | None = None
) -> Live:
    """The case for the handle that has moved since Python last drew: "NAME snapped" if it has, or else "NAME".

    `after_several` takes over, if there is one, once a second handle has moved.
    """
    return Live("case", (at_rest, list(cases), list(cases.values()), after_several))


def earlier(name: str, at_first: ArrayLike) -> Live:
    """The scene's definition of this name, as it was before the handle that is now in use first moved."""
    return Live("earlier", (name, at_first))


def between(frames: ArrayLike, position: Live) -> Live:
    """`frames[position]`, interpolated."""
    return Live("between", (np.asarray(frames), position))


def staged(names: Sequence[str], position: Live) -> Live:
    """The first name at position 0, and after that the name for the stage under way."""
    return Live("staged", (names, position))
