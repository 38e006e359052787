"""Rows as points with their legend and labels, and the box with true scales that holds them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from fourspaces.core import PCA
from fourspaces.core.table import Array, Mask

from ..numbers import percent, tidy
from ..scene import Label, Mark, Pane
from ..space import viewpoint
from ..style import INK, MUTED, PAPER, Trace, axis, faded, figure, literal
from .look import NAME_LENGTH as NAME_LENGTH
from .look import Groups, Look, Shades, group_key
from .look import sample as sample
from .paths import Paths

HEIGHT = 470
ROW_NUMBER = "row"
# The setting that a click on a group in the legend changes.
HIDE = "hide"
# A longer legend stands beside the picture.
MOST_IN_A_LINE = 12
# Labels are placed again on each frame while a 3-D box turns.
_MOST_LABELS = {2: 500, 3: 80}
# Up to this many points and trajectories, lines are bold and their start marks large.
_MOST_BOLD, _MOST_LARGE_STARTS = 800, 20
_SYMBOLS = {
    2: ("circle", "square", "diamond", "triangle-up", "cross", "x", "triangle-down"),
    3: ("circle", "square", "diamond", "cross", "circle-open", "square-open", "diamond-open"),
}
LEGEND = {"orientation": "h", "x": 0, "y": 1.01, "yanchor": "bottom", "font": {"size": 14}}
_TALL_LEGEND = {"font": {"size": 13}, "y": 0.94, "traceorder": "normal"}


def component_title(result: PCA, index: int) -> str:
    return f"PC{index + 1} ({percent(result.explained[index])})"


@dataclass
class Cloud:
    """A 2-D or 3-D box that grows to hold what is added to it.

    `units` gives the length along each axis that is drawn the same size; None leaves a 2-D box free to stretch.
    """

    titles: Sequence[str]
    units: Array | None
    traces: list[Trace] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    _held: list[Array] = field(default_factory=list)
    _hidden: list[Array] = field(default_factory=list)
    _listed: list[str] = field(default_factory=list)
    _legend_title: str = ""

    @property
    def dim(self) -> int:
        return len(self.titles)

    def hold(self, points: Array) -> None:
        self._held.append(points)

    def add(self, points: Array, name: str, **style: Any) -> None:
        """A trace, where a row of NaN breaks a line. It has no hover unless `style` gives it one."""
        (self._hidden if style.get("visible") == "legendonly" else self._held).append(points)
        kind = "scatter3d" if self.dim == 3 else "scatter"
        usual: Trace = {"type": kind, "name": name, "mode": "markers", "showlegend": False}
        if "hovertemplate" not in style:
            usual["hoverinfo"] = "skip"
        self.traces.append(usual | dict(zip("xyz", points.T.tolist(), strict=False)) | style)

    def add_key(self, text: str, **style: Any) -> None:
        """An entry in the legend, so that a saved figure explains itself."""
        blank = {"marker": {"color": "rgba(0,0,0,0)"}}
        self.add(np.full((1, self.dim), np.nan), text, showlegend=True, **(style or blank))

    def add_named(self, points: Array, names: Sequence[str], name: str, **style: Any) -> None:
        """Points that give their name and coordinates on hover."""
        where = ", ".join(f"%{{{letter}:.4~g}}" for letter in "xyz"[: self.dim])
        hover = f"%{{text}}<br>{where}<extra></extra>"
        points = np.column_stack([tidy(column) for column in points.T])
        self.add(points, name, text=[literal(text, 160) for text in names], hovertemplate=hover, **style)

    def add_labels(self, points: Array, labels: Sequence[str]) -> None:
        """The outermost go first, and any with no room is left out."""
        if not len(points):
            return
        reach = np.abs((points - points.mean(axis=0)) / (1 if self.units is None else self.units)).max(axis=1)
        for index in np.argsort(-reach)[: _MOST_LABELS[self.dim]]:
            self.marks.append(Label(points[index], labels[index], size=13, optional=True))

    def add_rows(self, points: Array, look: Look, colour: str, name: str, is_listed: bool = False) -> None:
        """`points` follow `look.picks`. `colour` and `name` are for rows that are not coloured by anything."""
        groups, every = look.groups, np.ones(len(points), bool)
        if look.paths:
            self._add_lines(points, look, look.paths, colour)
        if groups and groups.is_listed:
            self._add_groups(points, look, groups)
        elif groups:
            self._add_part(points, look, every, name, {"color": [groups.colours[k] for k in groups.codes]})
        elif isinstance(look.colour, Shades):
            self._add_shades(points, look, look.colour, name)
        else:
            self._add_part(points, look, every, name, {"color": colour}, legendgroup=name)
            if is_listed:
                self.add_key(name, marker={"color": colour, "size": 10}, legendgroup=name)
        if look.symbol and look.symbol is not groups and look.symbol.is_listed:
            for rank, title in zip(look.symbol.ranks, look.symbol.titles(), strict=True):
                self.add_key(
                    literal(title), marker={"color": MUTED, "size": 10, "symbol": self._symbol(rank)}
                )
        if look.paths:
            self._add_starts(points, look, look.paths, colour)
        elif len(look.picks) < look.total:
            self.add_key(f"{len(look.picks):,} of {look.total:,} rows, at random")
        if look.labels:
            shown = np.flatnonzero(look.is_shown)
            self.add_labels(points[shown], [look.labels[index] for index in shown])

    def dot_size(self, count: int) -> float:
        return (10 if count <= 50 else 7.5 if count <= 500 else 4.5) * (0.5 if self.dim == 3 else 1)

    def pane(self, share: float = 1, is_cropped: bool = False, **layout: Any) -> Pane:
        """With equal axes, a 2-D box widens to fill its pane unless it `is_cropped`."""
        held = np.vstack([np.full(self.dim, np.nan), *self._held])
        if np.isnan(held).all():
            held = np.vstack(self._hidden)
        low, high = np.nanmin(held, axis=0), np.nanmax(held, axis=0)
        units = np.where(high > low, high - low, 1) if self.units is None else self.units
        spans = (high - low) / units
        longest = spans.max() or 1.0
        # A flat cloud still gets a box with some depth.
        spans = (
            np.maximum(spans, longest * (0.45 if self.dim == 3 else 0.3 if is_cropped else 0.1))
            + 0.1 * longest
        )
        ranges = (low / 2 + high / 2)[:, None] + np.outer(spans * units, [-0.5, 0.5])
        axes = [axis(title, range=list(ends)) for title, ends in zip(self.titles, ranges, strict=True)]
        if self.dim == 3:
            layout["scene"] = {
                **{
                    f"{letter}axis": each | {"nticks": 4, "tickangle": 0}
                    for letter, each in zip("xyz", axes, strict=True)
                },
                "aspectratio": dict(zip("xyz", spans / np.linalg.norm(spans) * 1.62, strict=True)),
                "camera": {"eye": dict(zip("xyz", 2 * viewpoint(None)[[1, 0, 2]] * [1, -1, 1], strict=True))},
            }
        else:
            equal = {} if self.units is None else {"scaleanchor": "x", "scaleratio": units[0] / units[1]}
            if self.units is None and self.titles[1] == ROW_NUMBER and high[1] - low[1] < 10:
                axes[1]["dtick"] = 1
            crop = {"constrain": "domain"} if is_cropped else {}
            layout |= {"xaxis": axes[0] | crop, "yaxis": axes[1] | equal | crop}
        legend = LEGEND | {"x": 0.5, "xanchor": "center"} if is_cropped else LEGEND
        if self._listed:
            layout["meta"] = {"legend": {"setting": HIDE, "groups": self._listed}}
        # A pane beside another may have had its groups' entries taken out.
        entries = sum(trace["showlegend"] for trace in self.traces if "legendgroup" in trace)
        legend = _TALL_LEGEND if entries > MOST_IN_A_LINE else legend
        if entries and self._legend_title:
            legend = legend | {"title": {"text": self._legend_title}}
        return Pane(figure(self.traces, showlegend=True, legend=legend, **layout), self.marks, share)

    def _symbol(self, code: int) -> str:
        return _SYMBOLS[self.dim][code % len(_SYMBOLS[self.dim])]

    def _add_lines(self, points: Array, look: Look, paths: Paths, colour: str) -> None:
        width = (1 if len(points) > _MOST_BOLD else 2.5) * (2 if self.dim == 3 else 1)
        for part, tint, entry in _path_colours(look, paths, colour):
            line = {"color": tint, "width": width}
            self.add(paths.line(points, part), "trajectory", mode="lines", line=line, **entry)

    def _add_starts(self, points: Array, look: Look, paths: Paths, colour: str) -> None:
        def mark(tint: str, size: float) -> Trace:
            if self.dim == 3:  # WebGL draws an outline too thin to see.
                return {"color": INK, "size": 0.6 * size}
            return {"color": tint, "size": size, "line": {"color": INK, "width": 2}}

        size = 14 if np.count_nonzero(paths.is_start) <= _MOST_LARGE_STARTS else 9
        for part, tint, entry in _path_colours(look, paths, colour):
            self.add(points[part & paths.is_start], "starts", marker=mark(tint, size), **entry)
        self.add_key("start", marker=mark(PAPER, 12))
        if paths.note:
            self.add_key(paths.note)

    def _add_groups(self, points: Array, look: Look, groups: Groups) -> None:
        names = groups.titles(NAME_LENGTH)
        # Bare numbers do not say what they count.
        if not any(letter.isalpha() for level in groups.levels for letter in level):
            self._legend_title = literal(groups.column, 30)
        for code, (level, title) in enumerate(zip(groups.levels, groups.titles(), strict=True)):
            part, tint, entry = groups.codes == code, groups.colours[code], groups.legend_entry(level)
            self._add_part(points, look, part, literal(title), {"color": tint}, **entry)
            symbol = self._symbol(groups.ranks[code] if look.symbol is groups else 0)
            self.add_key(literal(title), marker={"color": tint, "size": 10, "symbol": symbol}, **entry)
            self._listed.append(group_key(groups.column, level))
            if look.names_groups and part.any() and level not in groups.hidden:
                # At a row, because the middle of a group in two clumps may lie in another group.
                rows = points[part]
                middle = rows[np.abs(rows - np.median(rows, axis=0)).sum(axis=1).argmin()]
                self.marks.append(Label(middle, names[code], size=13))

    def _add_shades(self, points: Array, look: Look, shades: Shades, name: str) -> None:
        is_known = np.isfinite(shades.values)
        if not is_known.all():
            title = f"no {literal(shades.name, 30)}"
            self._add_part(points, look, ~is_known, title, {"color": MUTED}, showlegend=True)
        bar = {
            "title": {"text": literal(shades.name, 30), "side": "right"},
            "thickness": 10,
            "outlinewidth": 0,
            "exponentformat": "e",
        }
        paint = {"color": shades.values[is_known], "colorscale": "Viridis", "colorbar": bar}
        self._add_part(points, look, is_known, name, paint)

    def _add_part(self, points: Array, look: Look, part: Mask, name: str, paint: Trace, **style: Any) -> None:
        marker = paint | {"size": self.dot_size(len(points)), "opacity": 0.8}
        if self.dim == 2 and isinstance(paint["color"], str):
            # A see-through colour paints far faster than a see-through shape.
            marker |= {"color": faded(paint["color"], 0.8), "opacity": 1}
        if look.paths:  # Beads on the line, which show its pace and give their time on hover.
            marker["size"] = (5 if len(points) <= _MOST_BOLD else 3) * (0.5 if self.dim == 3 else 1)
        elif self.dim == 2 and len(points) <= 500:
            marker["line"] = {"color": PAPER, "width": 0.5}
        if look.symbol:
            symbols = [self._symbol(look.symbol.ranks[code]) for code in look.symbol.codes[part].tolist()]
            marker["symbol"] = symbols[0] if len(set(symbols)) == 1 else symbols
        style["marker"] = marker
        if look.selected is not None and self.dim == 2:
            style["selectedpoints"] = np.flatnonzero(look.selected[part]).tolist()
        self.add_named(points[part], [look.names[index] for index in np.flatnonzero(part)], name, **style)


def _path_colours(look: Look, paths: Paths, colour: str) -> list[tuple[Mask, str, Trace]]:
    """Each set of drawn rows with its colour and legend entry. It is grey where the colour changes along a line."""
    groups = look.groups
    if not (groups and groups.is_listed and paths.are_alike(groups.codes)):
        return [(np.ones(len(look.picks), bool), MUTED if look.colour else colour, {})]
    return [
        (groups.codes == code, groups.colours[code], {**groups.legend_entry(level)})
        for code, level in enumerate(groups.levels)
    ]
