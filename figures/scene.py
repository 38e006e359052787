"""A scene: plotly figures side by side, and a thin layer of marks over them that can move at frame rate.

Text in marks and readouts is plain text, but for what `subscript` makes.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, is_dataclass
from typing import Any, Literal

import msgspec
import numpy as np

from fourspaces.core.table import Array

from .live import Live, Value
from .style import INK, TEMPLATE, Figure


@dataclass(frozen=True)
class Arrow:
    tip: Value
    colour: str = INK
    label: str | Live = ""
    tail: Value | None = None
    dash: str = "solid"
    width: float = 3
    opacity: float = 1


@dataclass(frozen=True)
class Curves:
    """A list of polylines. With `fill` they are polygons, and with `clip` they are cut to the box ±clip."""

    lines: Value
    colour: str = INK
    dash: str = "solid"
    width: float = 1.5
    opacity: float = 1
    fill: float = 0
    clip: float | None = None


@dataclass(frozen=True)
class Segments:
    """A line from each of `starts` to the matching one of `ends`."""

    starts: Value
    ends: Value
    colour: str = INK
    dash: str = "solid"
    width: float = 1.5
    opacity: float = 1


@dataclass(frozen=True)
class Dots:
    points: Value
    colour: str = INK
    radius: float = 4
    opacity: float = 1


@dataclass(frozen=True)
class Label:
    """Text beside a point, moved clear of other labels. An `optional` one is left out where there is no room."""

    at: Value
    label: str
    colour: str = INK
    size: float = 16
    optional: bool = False


@dataclass(frozen=True)
class Handle:
    """A point to drag, with number fields as the keyboard route. `variable(name)` is its position.

    It stays within ±`reach`, and cannot be dragged if that is 0. It moves in multiples of `step`, or only along the
    columns of `along`. It snaps to the first that is near of `spans`, each as orthonormal columns, or of `magnets`.

    The fields show `entries`, the vector as it was typed, and there are none if that is empty. In a slice,
    `frame` takes the drawn point to its entries.
    """

    name: str
    value: Array
    reach: float
    step: float
    label: str = ""
    colour: str = INK
    along: Array | None = None
    magnets: Sequence[Live] = ()
    spans: Sequence[Array] = ()
    entries: Sequence[str] | None = None
    frame: Array | None = None


Mark = Arrow | Curves | Segments | Dots | Label | Handle


@dataclass(frozen=True)
class Pane:
    """One figure with its marks. `share` is its part of the scene's width.

    A scene narrower than `least_width` pixels scrolls sideways.
    """

    figure: Figure
    marks: Sequence[Mark] = ()
    share: float = 1
    least_width: int = 0


@dataclass(frozen=True)
class Term:
    """A piece of a live equation: text, then a value. Parts of the value under 1e-9·`scale` show as 0.

    With `is_cut`, the value is the start of a longer vector.
    """

    text: str = ""
    value: Live | None = None
    colour: str = INK
    scale: float = 1
    is_cut: bool = False


@dataclass(frozen=True)
class Scrubber:
    """A slider with a play button. `variable(name)` runs from 0 to the number of stages."""

    name: str
    value: float
    stages: Sequence[str]


@dataclass(frozen=True)
class Scene:
    """`name` is unique on its page, and names the downloads. `pick` lets the user lasso or click points."""

    name: str
    panes: Sequence[Pane]
    height: int = 400
    readout: Sequence[Sequence[Term]] = ()
    scrubber: Scrubber | None = None
    pick: Literal["lasso", "click"] | None = None
    cameras: dict[str, list[float]] = field(default_factory=dict)

    def to_json(self) -> str:
        # Not plotly's encoder, which picks up a pandas that another user's thread has only half imported.
        whole = {**_plain(self), "template": TEMPLATE}
        return msgspec.json.encode(whole, enc_hook=lambda numbers: numbers.tolist()).decode()


def subscript(text: str) -> str:
    """Private-use characters mark it, so that no name from a file is taken for one."""
    return f"\ue000{text}\ue001"


def charts(name: str, *figures: Figure, height: int = 360) -> Scene:
    """A scene of plain figures."""
    return Scene(name, [Pane(figure) for figure in figures], height)


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {"kind": type(value).__name__} | {name: _plain(part) for name, part in vars(value).items()}
    if isinstance(value, list | tuple):
        return [_plain(part) for part in value]
    return value.tolist() if isinstance(value, np.ndarray) else value
