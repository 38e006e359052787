"""Which rows are drawn, and the colour, symbol and label of each."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from urllib.parse import quote

import numpy as np

from fourspaces.core import PCA, InputError
from fourspaces.core.stats.codes import annotation_numbers, group_columns
from fourspaces.core.table import Array, Indices, Mask

from ..style import GROUP_COLOURS
from .names import distinct_names
from .paths import Paths, paths_of

NAME_LENGTH = 28
_HOVER_LENGTH = 50
# Each point costs the browser time on every change, so past a full drawing only a sample is usual.
ALL_DRAWN, _USUAL_SAMPLE, LARGE_SAMPLE = 3_000, 2_000, 20_000
# Each further colour is the farthest in Oklab from those before it, among colours of middling lightness.
_PALETTE = (
    *GROUP_COLOURS,
    *("#a50078", "#00e1a5", "#006996", "#c30f00", "#4b691e", "#ff96ff", "#ff5a2d", "#c3c3b4"),
    *("#4b4bd2", "#875a87", "#4bb400", "#ff9696", "#0087ff", "#b496ff", "#d23c78", "#872db4"),
    *("#c34bc3", "#96d200", "#788700", "#874b3c", "#78b487", "#0096c3", "#ff69c3", "#5a7878"),
    *("#c39678", "#a5c3ff", "#008700", "#69d2d2", "#d2a5d2", "#a5d287", "#e1c300", "#6978b4"),
)
MOST_LISTED = len(_PALETTE)
HEX_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")


@dataclass(frozen=True, eq=False)
class Groups:
    """The levels of an annotation in the legend's order, and the level of each drawn row.

    `ranks` are the levels' places among those of the whole table. They choose the symbols and the usual
    colours, so that excluding one group changes no other.
    """

    column: str
    levels: list[str]
    codes: Indices
    ranks: list[int]
    colours: list[str]
    hidden: Collection[str] = ()

    @property
    def is_listed(self) -> bool:
        return len(self.levels) <= MOST_LISTED

    def titles(self, most: int = 44) -> list[str]:
        return [title or "(blank)" for title in distinct_names(self.levels, most)]

    def legend_entry(self, level: str) -> dict[str, str | bool]:
        """For each trace of this level, so that they are hidden together."""
        visible = "legendonly" if level in self.hidden else True
        return {"legendgroup": group_key(self.column, level), "visible": visible}


@dataclass(frozen=True, eq=False)
class Shades:
    """A number for each drawn row, or NaN."""

    name: str
    values: Array


@dataclass(frozen=True, eq=False)
class Look:
    """How rows are drawn. `picks` are their positions among the `total` analysed; the rest follow `picks`."""

    picks: Indices
    total: int
    names: list[str]
    colour: Groups | Shades | None = None
    symbol: Groups | None = None
    labels: list[str] | None = None
    names_groups: bool = False
    selected: Mask | None = None
    paths: Paths | None = None

    @property
    def groups(self) -> Groups | None:
        return self.colour if isinstance(self.colour, Groups) else None

    @property
    def is_shown(self) -> Mask:
        if not self.groups or not self.groups.hidden:
            return np.ones(len(self.picks), bool)
        return np.array([level not in self.groups.hidden for level in self.groups.levels])[self.groups.codes]


def row_look(
    result: PCA,
    *,
    colour: str | None = None,
    shade: str | int | None = None,
    symbol: str | None = None,
    labels: str | bool = False,
    group_names: bool = False,
    colours: Mapping[str, str] | None = None,
    hidden: Collection[str] = (),
    most: int | None = None,
    path: str | None = None,
) -> Look:
    """How to draw the analysed rows.

    Args:
        colour: the annotation whose groups get a colour each.
        shade: in place of `colour`, a numeric annotation or a column's position, for a colour scale.
        symbol: the annotation whose groups get a symbol each.
        labels: an annotation to write beside the points, or True for the rows' names.
        group_names: writes each colour's name in the middle of its rows.
        colours: as `#rrggbb`, by level of `colour`.
        hidden: levels of `colour` that are not drawn.
        most: how many rows to draw, at random. By default all of 3,000, and 2,000 of more.
        path: an annotation. Each run of rows with one value of it is a trajectory, whose start is marked.
    """
    prepared, table = result.prepared, result.prepared.table
    picks, paths = sample(len(prepared.rows), most), None
    if path is not None:
        picks, paths = paths_of(prepared.groups(path)[1], prepared.rows, most or ALL_DRAWN)
    rows = prepared.rows[picks].tolist()
    columns = [name for name in dict.fromkeys((colour, shade, symbol, labels)) if isinstance(name, str)]
    texts = {column: _texts(result, column, picks) for column in columns}
    names = [table.row_name(row) for row in rows]

    groups = None if colour is None else groups_of(result, colour, picks, colours, hidden)
    shades = None
    if isinstance(shade, int):
        shades = Shades(table.column_name(shade), table.values[rows, shade])
    elif shade is not None:
        if (numbers := annotation_numbers(prepared.annotations[shade])) is None:
            raise InputError(f"{shade} is not numeric, so it can colour only as groups.")
        shades = Shades(shade, numbers[picks])
    symbols = groups if symbol == colour else None if symbol is None else groups_of(result, symbol, picks)
    written = texts[labels] if isinstance(labels, str) else names if labels else None
    hovers = zip(*(distinct_names(part, _HOVER_LENGTH) for part in (names, *texts.values())), strict=True)
    return Look(
        picks,
        len(prepared.rows),
        [" · ".join(parts) for parts in hovers],
        groups or shades,
        symbols,
        written and distinct_names(written, NAME_LENGTH),
        group_names,
        paths=paths,
    )


def groups_of(
    result: PCA,
    column: str,
    picks: Indices,
    colours: Mapping[str, str] | None = None,
    hidden: Collection[str] = (),
) -> Groups:
    """An annotation's groups, for these positions in `scores`. `colours` and `hidden` go by level."""
    colours = colours or {}
    for chosen in colours.values():
        if not HEX_COLOUR.fullmatch(chosen):
            raise InputError(f"The colour {chosen!r} must be written as #rrggbb.")
    found, codes = result.prepared.groups(column)
    every = _in_order(set(group_columns(result.prepared.table)[column]))
    rank = {level: place for place, level in enumerate(every)}
    order = np.argsort([rank[level] for level in found])
    levels = [found[code] for code in order]
    # Listed groups must not share a colour, even if the table has more groups than there are colours.
    ranks = [rank[level] for level in levels] if len(every) <= MOST_LISTED else list(range(len(levels)))
    tints = [colours.get(level, group_colour(place)) for level, place in zip(levels, ranks, strict=True)]
    gone = [level for level in levels if level in hidden] if len(levels) <= MOST_LISTED else []
    return Groups(column, levels, np.argsort(order)[codes[picks]], ranks, tints, gone)


def group_colour(rank: int) -> str:
    return _PALETTE[rank % len(_PALETTE)]


def group_key(column: str, level: str) -> str:
    """One group's name in figures and settings. It holds no comma and no markup."""
    return f"{quote(column, safe=' ')}:{quote(level, safe=' ')}"


def sample(count: int, most: int | None = None) -> Indices:
    """Random, because evenly spaced rows can fall in step with a design and miss a whole group."""
    most = most or (count if count <= ALL_DRAWN else _USUAL_SAMPLE)
    return np.sort(np.random.default_rng(0).choice(count, min(count, most), replace=False))


def _texts(result: PCA, column: str, picks: Indices) -> list[str]:
    levels, codes = result.prepared.groups(column)
    return [levels[code] for code in codes[picks].tolist()]


def _in_order(levels: Collection[str]) -> list[str]:
    """Numbers by value, `day 2` before `day 10`, and a blank last."""
    ordered = sorted(levels)
    if len(ordered) > MOST_LISTED:
        return ordered
    if (numbers := annotation_numbers(ordered)) is not None:
        return [ordered[place] for place in np.argsort(numbers, kind="stable")]
    return sorted(ordered, key=lambda level: (not level, re.sub(r"\d+", lambda run: run[0].zfill(20), level)))
