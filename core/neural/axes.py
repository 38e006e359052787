"""Which axis of a raw array holds the channels, the conditions and time."""

import itertools
import math
from collections.abc import Callable
from typing import Any, Literal, TypeAlias

import numpy as np

from ..dataframes import is_pandas
from ..errors import InputError
from ..table import Array, Table, as_array, with_labels

Role: TypeAlias = Literal["channel", "condition", "time"]
Axes: TypeAlias = tuple[Role, ...]
# None stands for an axis on which the arrays of a list differ.
Shape: TypeAlias = tuple[int | None, ...]

MOST_AXES = 5
# Each layout for an array of 1, 2 or 3 axes, the more usual first.
_LAYOUTS: dict[int, list[Axes]] = {
    1: [("time",)],
    2: [("channel", "time"), ("time", "channel")],
    3: [
        ("channel", "condition", "time"),
        ("condition", "time", "channel"),
        ("condition", "channel", "time"),
        ("time", "channel", "condition"),
        ("channel", "time", "condition"),
        ("time", "condition", "channel"),
    ],
}
_LETTERS = {"channel": "n", "condition": "c", "time": "t"}


def is_pieces(data: Any) -> bool:
    """Whether `data` is one array for each condition or trial, as a struct array or a cell gives."""
    is_list = isinstance(data, list | tuple) and bool(data)
    return is_list and all(isinstance(piece, np.ndarray | Table) for piece in data)


def frames_as_tables(data: Any, what: str) -> Any:
    """A DataFrame, or each in a list of them, as a `Table`."""
    if isinstance(data, list | tuple) and all(map(is_pandas, data)):
        return [with_labels(piece, what) for piece in data]
    return with_labels(data, what)


def shape_of(data: Any, what: str = "The array") -> Shape:
    """The shape, where a list of arrays counts as the first axis."""
    if not is_pieces(data):
        return data.shape if isinstance(data, Table | np.ndarray) else as_array(data, what).shape
    if len({len(piece.shape) for piece in data}) > 1:
        raise InputError(f"{what} is a list of arrays with different numbers of axes.")
    sizes = [set(axis) for axis in zip(*(piece.shape for piece in data), strict=True)]
    return (len(data), *(axis.pop() if len(axis) == 1 else None for axis in sizes))


def flat_labels(labels: Any) -> list[Any]:
    pieces = labels if is_pieces(labels) else [np.array(labels, object)]
    return [label for piece in pieces for label in np.ravel(piece)]


def flat_times(times: Any) -> list[Array]:
    """The time vector, or each condition's."""
    return [as_array(x, "The time vector").ravel() for x in (times if is_pieces(times) else [times])]


def layouts(shape: Shape, what: str = "The array") -> list[Axes]:
    """Every way to have one axis of channels, one of time, and conditions on the rest."""
    count = len(shape)
    if not 1 <= count <= MOST_AXES:
        raise InputError(
            f"{what} has {count} axes; it needs channels, time and at most {MOST_AXES - 2} more."
        )
    pairs = sorted(itertools.permutations(range(count), 2), key=lambda pair: (pair[0], -pair[1]))
    return _LAYOUTS.get(count) or [
        tuple("channel" if at == channel else "time" if at == time else "condition" for at in range(count))
        for channel, time in pairs
    ]


def size_of(role: Role, shape: Shape, axes: Axes) -> int | None:
    """The number of channels, conditions or times; None where the arrays of a list differ in it."""
    return math.prod(size or 0 for size, own in zip(shape, axes, strict=True) if own == role) or None


def fitting_layouts(
    shape: Shape,
    *,
    is_list: bool = False,
    decoder: Shape | None = None,
    output: Shape | None = None,
    labels: int | None = None,
    times: int | None = None,
) -> list[Axes]:
    """The activity's layouts that agree with these shapes and lengths, the most usual first.

    One that no layout agrees with is passed over, to be refused later with a message of its own.
    """
    found = _possible(shape, is_list, "The activity")
    if decoder:
        rows, columns = (size or 0 for size in (1, *decoder)[-2:])
        # Failing a column for each neuron, it may be transposed or hold a bias.
        for widths in ({rows, columns, rows - 1, columns - 1}, {columns, max(rows, columns)}):
            found = _narrowed(found, lambda axes, widths=widths: size_of("channel", shape, axes) in widths)
    if times:
        found = _narrowed(found, lambda axes: size_of("time", shape, axes) == times)
    if labels:
        found = _narrowed(found, lambda axes: size_of("condition", shape, axes) == labels)
    if output:
        others = {_samples(output, axes) for axes in layouts(output, "The output")}
        found = _narrowed(found, lambda axes: _samples(shape, axes) in others)
    found = _narrowed(found, lambda axes: size_of("time", shape, axes) != 1)
    found = _narrowed(found, lambda axes: size_of("channel", shape, axes) != 1)
    if is_list or len(shape) == 2:
        found.sort(
            key=lambda a: (size_of("time", shape, a) or math.inf) <= (size_of("channel", shape, a) or 0)
        )
    return found


def output_layouts(output: Shape, activity: Shape, axes: Axes, is_list: bool = False) -> list[Axes]:
    """The output's layouts with the activity's conditions and times. One like the activity's settles it."""
    found = _possible(output, is_list, "The output")
    found = _narrowed(found, lambda own: _samples(output, own) == _samples(activity, axes))
    return _narrowed(found, lambda own: own == tuple(axes))


def check_axes(axes: Axes, shape: Shape, what: str) -> None:
    known = layouts(shape, what)
    if not isinstance(axes, tuple | list) or tuple(axes) not in known:
        roles = ", ".join(known[0])
        raise InputError(f"{what} has {len(shape)} axes, given as {axes!r}. Use each of these once: {roles}.")


def axes_key(axes: Axes, shape: Shape) -> str:
    """As a setting stores it: `tn`, or `tnc@61x50x10`, which holds for no array of another shape."""
    letters = "".join(_LETTERS[role] for role in axes)
    return f"{letters}@{'x'.join(str(size or 0) for size in shape)}" if len(shape) > 2 else letters


def stored_axes(text: str | None, shape: Shape) -> Axes | None:
    """The layout for this shape among keys that are joined by spaces. Bare letters hold for any sizes."""
    by_key = {axes_key(axes, shape): axes for axes in layouts(shape)}
    by_key |= {key.partition("@")[0]: axes for key, axes in by_key.items()}
    return next((by_key[key] for key in (text or "").split() if key in by_key), None)


def _possible(shape: Shape, is_list: bool, what: str) -> list[Axes]:
    found = _narrowed(layouts(shape, what), lambda axes: not is_list or axes[0] == "condition")
    return _narrowed(found, lambda axes: size_of("channel", shape, axes) is not None)


def _narrowed(found: list[Axes], fits: Callable[..., bool]) -> list[Axes]:
    return [axes for axes in found if fits(axes)] or list(found)


def _samples(shape: Shape, axes: Axes) -> tuple[int | None, int | None]:
    return size_of("condition", shape, axes), size_of("time", shape, axes)
