"""Settings, each declared once, at the top of the module that uses it.

The declaration gives the control, the link parameter, the entry in a saved file, the line in a saved page and the
row in docs/links.md. A value is stored as text, and one that does not fit the present matrix gives the default.
"""

import math
import pkgutil
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Enum, auto
from functools import cache
from importlib import import_module
from typing import Any, Generic, Self, TypeVar

import numpy as np

from fourspaces.core import InputError
from fourspaces.core.examples import Example
from fourspaces.core.names import Axis
from fourspaces.core.phrases import shorten
from fourspaces.core.table import Array

from .dataset import Dataset, axes_of
from .session import Session, session

K = TypeVar("K")
N = TypeVar("N", int, float)


class Scope(Enum):
    PAGE = auto()  # One dataset, on one page
    PLACE = auto()  # The same, for where the user is on the page. Typing a new matrix leaves them there.
    DATASET = auto()  # One dataset, on all of the setting's `pages`
    WORKSPACE = auto()  # Every dataset and page


@dataclass(frozen=True)
class Setting:
    """Attributes:
    name: the link parameter, and so a public name.
    label: of the control and in a saved page. It is markdown.
    about: for the manual, where the label and the values do not say enough.
    pages: for a setting that is declared in `shell`, the pages that have it. None is all.
    suggested: the value that an example opens with, or None for the default.
    """

    name: str
    label: str
    _: KW_ONLY
    about: str = ""
    scope: Scope = Scope.PAGE
    pages: tuple[str, ...] | None = None
    suggested: Callable[[Example], object] | None = None

    def given(self, **changes: Any) -> Self:
        """This setting with the options, bounds, default or label that the present matrix gives it."""
        return replace(self, **changes)

    @property
    def values(self) -> str:
        """For the manual: what the link parameter takes."""
        return ""

    @property
    def text(self) -> str | None:
        """The stored text, if the user or the example has given one."""
        state = session()
        return self.holder(state, state.dataset, state.page).get(self.name, self.suggestion(state.dataset))

    def set(self, value: object) -> None:
        """None goes back to the default."""
        state = session()
        dataset = state.keep()
        # A click on a tab also applies the text that it leaves, and is meant for that new matrix.
        holder = self.holder(state, (self.scope is Scope.PLACE and state.picked) or dataset, state.page)
        if value is None:
            holder.pop(self.name, None)
        else:
            holder[self.name] = as_text(value)

    def holder(self, state: Session, dataset: Dataset, page: str) -> dict[str, str]:
        """Where the setting is stored."""
        if self.scope is Scope.WORKSPACE:
            return state.workspace.settings
        return dataset.settings.setdefault("" if self.scope is Scope.DATASET else page, {})

    def suggestion(self, dataset: Dataset) -> str | None:
        value = self.suggested(dataset.example) if self.suggested and dataset.example else None
        return None if value is None else as_text(value)

    def to_link(self, text: str, dataset: Dataset) -> str:
        return text

    def from_link(self, text: str, dataset: Dataset) -> str:
        return text

    def _record(self, words: str) -> None:
        """Note the value for a saved page's list of settings."""
        if words:
            session().shown.settings[self.label] = words


@dataclass(frozen=True)
class Choice(Setting, Generic[K]):
    """One of `options`, which go from link value to words. The default's default is the first."""

    options: Mapping[K, str] = field(default_factory=dict)
    default: K | None = None

    @property
    def values(self) -> str:
        return ", ".join(f"`{key}`" for key in self.options)

    def get(self) -> K:
        usual = (
            self.default
            if self.default is not None and self.default in self.options
            else next(iter(self.options))
        )
        text = self.text
        value = usual if text is None else next((key for key in self.options if as_text(key) == text), usual)
        self._record(self.options[value])
        return value


@dataclass(frozen=True)
class Several(Setting, Generic[K]):
    """Any of `options`, whose link values hold no comma."""

    options: Mapping[K, str] = field(default_factory=dict)
    default: Sequence[K] = ()

    def get(self) -> list[K]:
        by_text, text = {as_text(key): key for key in self.options}, self.text
        parts = dict.fromkeys(filter(None, (text or "").split(",")))
        fits = text is not None and parts.keys() <= by_text.keys()
        value = [by_text[part] for part in parts] if fits else list(self.default)
        self._record(", ".join(self.options[key] for key in value))
        return value


@dataclass(frozen=True)
class Switch(Setting):
    default: bool = False

    @property
    def values(self) -> str:
        return "`0`, `1`"

    def get(self) -> bool:
        value = {"1": True, "True": True, "0": False, "False": False}.get(self.text or "", self.default)
        self._record("on" if value else "off")
        return value


@dataclass(frozen=True)
class Number(Setting, Generic[N]):
    """Whole or not as `default` is. Bounds that the matrix sets are left out of the declaration."""

    default: N
    low: float = -math.inf
    high: float = math.inf

    @property
    def values(self) -> str:
        return f"{self.low:,.10g} to {self.high:,.10g}" if math.isfinite(self.high - self.low) else "a number"

    def get(self) -> N:
        try:
            value = type(self.default)(self.text or "")
        except ValueError:
            value = self.default
        value = value if self.low <= value <= self.high else self.default
        self._record(as_text(value))
        return value


@dataclass(frozen=True)
class Point(Setting):
    """Where the user left a handle or a camera."""

    default: Sequence[float] | Array = ()

    def get(self) -> Array:
        point = self._stored()
        if len(point) != len(self.default):
            return np.array(self.default, float)
        self._record(", ".join(f"{entry:.6g}" for entry in point))
        return np.array(point)

    def _stored(self) -> list[float]:
        try:
            point = [float(part) for part in (self.text or "").split(",")]
        except ValueError:
            return []
        return point if math.hypot(*point) < 1e300 else []


@dataclass(frozen=True)
class Span(Point):
    """A first and a last value, between `low` and `high`."""

    low: float = -math.inf
    high: float = math.inf

    def ends(self) -> tuple[float, float]:
        ends = self._stored()
        first, last = ends if len(ends) == 2 and self.low <= ends[0] <= ends[1] <= self.high else self.default
        self._record(f"{first:g} to {last:g}")
        return first, last


@dataclass(frozen=True)
class Text(Setting):
    default: str = ""

    def get(self) -> str:
        value = self.default if self.text is None else self.text
        self._record(value)
        return value


@dataclass(frozen=True)
class Names(Setting):
    """Some "rows" or "columns". They are stored and typed by name, and a link holds their positions.

    They are those of the dataset's samples, or else of its matrix with no role guessed.
    """

    side: str = "rows"
    default: Sequence[int] = ()
    of_samples: bool = True

    @property
    def values(self) -> str:
        return f"{self.side} by position, such as `1-10,12`, or by name"

    @property
    def axis(self) -> Axis:
        return self._axis_of(session().dataset)

    def _axis_of(self, dataset: Dataset) -> Axis:
        return (
            dataset.axis(self.side)
            if self.of_samples
            else dataset.cached(axes_of, dataset.as_given.table)[self.side]
        )

    def get(self, skip_unknown: bool = False) -> list[int]:
        """Positions from 0, ascending. A name that the matrix lacks is refused, or else skipped."""
        dataset, text = session().dataset, self.text
        if text is None:
            chosen = list(self.default)
        else:
            chosen = sorted(dataset.cached(Axis.select, self.axis, text, skip_unknown=skip_unknown))
            chosen = chosen if chosen or not text.strip(", ") else list(self.default)
        self._record(shorten(self.described(chosen), 2_000))
        return chosen

    def described(self, positions: Sequence[int]) -> str:
        return session().dataset.cached(Axis.describe, self.axis, positions) if positions else ""

    def choose(self, positions: Iterable[int]) -> None:
        self.set(self.axis.describe(sorted(positions)))

    def to_link(self, text: str, dataset: Dataset) -> str:
        axis = self._axis_of(dataset)
        return Axis(axis.size).describe(sorted(axis.select(text, skip_unknown=True))).replace(" ", "")

    def from_link(self, text: str, dataset: Dataset) -> str:
        axis = self._axis_of(dataset)
        try:
            return axis.describe(axis.positions(text))
        except InputError:
            return text


CAMERA = Point(
    "SCENE-cameraN",
    "Camera",
    (0, 0, 0),
    about="x,y,z of the eye for the Nth picture of a scene, such as `subspaces-camera1`",
    scope=Scope.PLACE,
)


def tab_setting(**titles: str) -> Choice[str]:
    """A page's `tab` setting, from each tab's link value and title."""
    return Choice("tab", "Tab", titles, scope=Scope.PLACE)


def as_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(as_text, value))
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    return str(int(value) if isinstance(value, bool) else value)


@cache
def declared(page: str) -> dict[str, Setting]:
    """By name, the settings that the page's modules declare, and those of `shell` that apply to it."""
    found: dict[str, Setting] = {}
    for name in (f"fourspaces.pages.{page.replace('-', '_')}", __package__):
        for module in pkgutil.iter_modules(import_module(name).__path__, f"{name}."):
            for member in vars(import_module(module.name)).values():
                for setting in member if isinstance(member, tuple) else [member]:
                    applies = isinstance(setting, Setting) and page in (setting.pages or [page])
                    if applies and found.setdefault(setting.name, setting) is not setting:
                        raise ValueError(f"The setting {setting.name} is declared twice for {page}.")
    return found


def find(page: str, name: str) -> Setting | None:
    return (
        CAMERA.given(name=name) if re.fullmatch(r"[\w-]{1,40}-camera\d", name) else declared(page).get(name)
    )
