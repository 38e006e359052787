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
from .style import INK, MUTED, TEMPLATE, Figure


@dataclass(frozen=True)
class Arrow:
    """Its label stands `label_at` of the way along it, and is left out while the arrow has no length."""

    tip: Value
    colour: str = INK
    label: str | Live = ""
    tail: Value | None = None
    dash: str = "solid"
    width: float = 3
    opacity: float = 1
    label_at: float = 1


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


def unseen_axes(dim: int, reach: float) -> Segments:
    """Draws nothing, but keeps labels off the axes that plotly draws, out to `reach` from the origin."""
    ends = reach * np.eye(dim)
    return Segments(-ends, ends, opacity=0)


@dataclass(frozen=True)
class Dots:
    points: Value
    colour: str = INK
    radius: float = 4
    opacity: float = 1


@dataclass(frozen=True)
class Label:
    """Text beside a point, moved clear of other labels. An `optional` one is left out where there is no room.

    If the point is outside the picture, the text stands where the way to it from `tail` leaves the picture.
    """

    at: Value
    label: str | Live
    colour: str = INK
    size: float = 16
    optional: bool = False
    tail: Value | None = None


@dataclass(frozen=True)
class Text:
    """Text centred on a point of a diagram. It is `height` tall on the axes, up to `size` pixels."""

    at: Value
    text: str
    colour: str = INK
    height: float = 0.5
    size: float = 18
    is_bold: bool = False


@dataclass(frozen=True)
class RightAngle:
    """The square between two perpendicular vectors. It is left out while either is too short for it."""

    first: Value
    second: Value
    side: float
    colour: str = INK


@dataclass(frozen=True)
class Axes:
    """Three axes through the origin, with a tick every `step`, and the far walls of the box ±`radius`."""

    names: Sequence[str]
    radius: float
    step: float
    has_walls: bool
    colour: str = MUTED


@dataclass(frozen=True)
class Grid:
    """Lines every `step` in the plane of two orthonormal `vectors`, cut to the box ±`radius`."""

    vectors: Value
    radius: float
    step: float
    colour: str


@dataclass(frozen=True)
class Complements:
    """The span of some independent `vectors` of `dim` entries, and the space that is perpendicular to it."""

    vectors: Value
    dim: int
    radius: float
    step: float
    name: str
    colour: str
    other_name: str
    other_colour: str


@dataclass(frozen=True)
class Ellipsoid:
    """The image of the unit ball, given by the images of perpendicular unit `vectors`. Three give it depth."""

    vectors: Value
    colour: str


@dataclass(frozen=True)
class Handle:
    """A point to drag, move with the arrow keys, or type. `variable(name)` is its position.

    `label` names it to the user, where `name` will not do. It stays within ±`reach`, and cannot be moved if that is 0.
    It moves in multiples of `step`, or only along the columns of `along`, and then its reach is from `centre`.

    It snaps to any of `spans`, each as orthonormal columns, or of `magnets` that is near. Without Python, the lines
    and the plane of the vectors `others` take the place of `spans`, since other handles may have moved them.

    The fields show `entries`, the vector as it was typed, and there are none if that is empty. In a slice,
    `frame` takes the drawn point to its entries.

    `at` is where it stands while another handle moves it. `is_unit` keeps it on the unit circle or sphere.

    `decides_finding` says that the page's finding depends on where it stands. Without Python, moving it then
    makes the scene dispatch "fs-outdated".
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
    at: Live | None = None
    is_unit: bool = False
    centre: Array | None = None
    others: Live | None = None
    decides_finding: bool = True


Mark = (
    Arrow
    | Curves
    | Segments
    | Dots
    | Label
    | Text
    | RightAngle
    | Axes
    | Grid
    | Complements
    | Ellipsoid
    | Handle
)


@dataclass(frozen=True)
class Pane:
    """One figure with its marks. `share` is its part of the scene's width.

    With `aspect`, the height under its title need be no more than that times its width. A pane that only Python
    can bring up to date has `follows` off, and is hidden once the scene is outdated.
    """

    figure: Figure
    marks: Sequence[Mark] = ()
    share: float = 1
    aspect: float | None = None
    follows: bool = True


@dataclass(frozen=True)
class Bridge:
    """An arrow from the first pane to the second, under the map's `symbol` and the text of its `cells`.

    `live` holds the entries while they are dragged, and `values` those that `cells` spell.
    """

    symbol: str
    cells: Sequence[Sequence[str]] = ()
    values: Array | None = None
    live: Live | None = None


@dataclass(frozen=True)
class Term:
    """A piece of a live equation: text, then a value. Parts of the value under 1e-9·`scale` show as 0.

    With `is_cut`, the value is the start of a longer vector.
    """

    text: str | Live = ""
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
    """`name` is unique on its page, and names the downloads. `pick` lets the user lasso or click points.

    `height` is in pixels on a 1280 × 720 screen; on a larger one the whole scene grows. `definitions` name
    formulas for `variable`. A phone shows `upright` instead, if there is one. `description` is the
    text alternative, for screen readers.
    """

    name: str
    panes: Sequence[Pane]
    height: int = 400
    readout: Sequence[Sequence[Term]] = ()
    scrubber: Scrubber | None = None
    pick: Literal["lasso", "click"] | None = None
    cameras: dict[str, list[float]] = field(default_factory=dict)
    bridge: Bridge | None = None
    definitions: Sequence[tuple[str, Live]] = ()
    upright: "Scene | None" = None
    description: str = ""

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
    # Most values are these, and the other tests are slow.
    if value is None or type(value) in (str, float, int, bool, dict, Live):
        return value
    if is_dataclass(value):
        return {"kind": type(value).__name__} | {name: _plain(part) for name, part in vars(value).items()}
    if isinstance(value, list | tuple):
        return [_plain(part) for part in value]
    return value.tolist() if isinstance(value, np.ndarray) else value
