"""The scores plot, which becomes a biplot when it has arrows."""

from collections.abc import Sequence

import numpy as np

from fourspaces.core import PCA
from fourspaces.core.linalg.lengths import lengths
from fourspaces.core.stats.biplot import Biplot, Scaling
from fourspaces.core.stats.groups import Outline
from fourspaces.core.table import Array

from ..numbers import number
from ..scene import Arrow, Label, Mark, Scene, unseen_axes
from ..style import COLUMN, INK, MUTED, Trace, faded
from .cloud import HEIGHT, ROW_NUMBER, Cloud, component_title
from .look import NAME_LENGTH, Look, sample
from .names import distinct_names

_MOST_SUPPLEMENTARY = 500
# An arrow under this share of the longest is named only where there is room.
_MINOR = 0.2
_MOST_NAMED = 12
_ELLIPSES = {"rows": "95% prediction ellipse", "mean": "95% confidence for the mean"}
_ARROWS = {"distance": "directions", "covariance": "loadings", "symmetric": "directions × √sd"}


def scores_scene(
    result: PCA,
    plot: Biplot,
    look: Look,
    outlines: Sequence[Outline] = (),
    *,
    encloses: str = "rows",
    scaling: Scaling = "distance",
    arrows: int = 0,
) -> Scene:
    """The points of `plot`, with `outlines` round their groups and this many of its longest `arrows`.

    `encloses` and `scaling` are for the legend: give those that made `outlines` and `plot`.
    """
    cloud = _scores_cloud(result, plot, look)
    _add_outlines(cloud, outlines, plot, look, _ELLIPSES.get(encloses, ""))
    if arrows:
        _add_arrows(cloud, result, plot, arrows, _ARROWS[scaling])
    name = "biplot" if arrows else "scores"
    return Scene(name, [cloud.pane()], HEIGHT, pick="lasso" if cloud.dim == 2 else None)


def plane(result: PCA, points: Array) -> Array:
    """Coordinates as drawn: a single component goes against the row's number."""
    return np.column_stack([points, result.rows + 1]) if points.shape[1] == 1 else points


def _scores_cloud(result: PCA, plot: Biplot, look: Look) -> Cloud:
    suffix = ", scaled" if (plot.weights != 1).any() else ""
    titles = [component_title(result, index) + suffix for index in plot.components.tolist()]
    cloud = Cloud([*titles, ROW_NUMBER], None) if len(titles) == 1 else Cloud(titles, np.ones(len(titles)))
    cloud.add_rows(plane(result, plot.points)[look.picks], look, COLUMN, "rows")
    rows, extra = result.prepared.supplementary_rows, plot.supplementary_points
    if len(rows):
        picks = sample(len(rows), _MOST_SUPPLEMENTARY)
        points = (np.column_stack([extra, rows + 1]) if len(titles) == 1 else extra)[picks]
        names = [result.prepared.table.row_name(row) for row in rows[picks]]
        title = "supplementary rows"
        if len(picks) < len(rows):
            title += f" ({len(picks)} of {len(rows):,})"
        marker = {"symbol": "circle-open", "color": INK, "size": cloud.dot_size(0), "line": {"width": 2}}
        cloud.add_named(points, names, title, marker=marker, showlegend=True)
        if look.labels:
            cloud.add_labels(points, distinct_names(names, NAME_LENGTH))
    return cloud


def _add_outlines(cloud: Cloud, outlines: Sequence[Outline], plot: Biplot, look: Look, key: str) -> None:
    groups = look.groups
    for outline in outlines:
        colour = groups.colours[groups.levels.index(outline.name)] if groups else COLUMN
        entry = groups.legend_entry(outline.name) if groups else {}
        line = {"color": colour, "width": 1.5, "dash": "dot" if outline.kind == "hull" else "solid"}
        fill: Trace = {"fill": "toself", "fillcolor": faded(colour, 0.08), **entry}
        cloud.add(outline.points / plot.weights, outline.kind, mode="lines", line=line, **fill)
        # Under the points.
        cloud.traces.insert(0, cloud.traces.pop())
    kinds = {outline.kind for outline in outlines if not groups or outline.name not in groups.hidden}
    for kind, text, dash in (("ellipse", key, "solid"), ("hull", "convex hull", "dot")):
        if kind in kinds:
            cloud.add_key(text, mode="lines", line={"color": MUTED, "width": 1.5, "dash": dash})


def _add_arrows(cloud: Cloud, result: PCA, plot: Biplot, most: int, noun: str) -> None:
    """The `most` longest arrows, and the supplementary variables."""
    stretch = float(f"{plot.stretch:.2g}")
    sizes = lengths(plot.arrows, axis=1)
    order = np.argsort(-sizes, kind="stable")[:most]
    longest = sizes[order[0]]
    extras = result.prepared.supplementary_variables[:most]
    columns = [*result.variables[order], *extras]
    names = distinct_names([result.prepared.table.column_name(column) for column in columns], NAME_LENGTH)
    marks: list[Mark] = []
    for index, name in zip(order, names, strict=False):
        tip = stretch * plot.arrows[index]
        is_minor = sizes[index] < _MINOR * longest or len(sizes) > _MOST_NAMED
        label = Label(tip, name, size=14 if is_minor else 15, optional=is_minor)
        marks += [Arrow(tip, width=1.6), label]
    cloud.hold(1.1 * stretch * plot.arrows[order])
    for name, arrow in zip(names[len(order) :], plot.supplementary_arrows, strict=False):
        # In its own units it can be any length, and would shrink the rest to a dot.
        excess = max(1.0, float(np.hypot.reduce(arrow)) / (1.5 * longest))
        if excess > 1:
            name += " (shortened)"
        tip = stretch * arrow / excess
        marks += [Arrow(tip, MUTED, dash="dash", width=1.6), Label(tip, name, MUTED, 15)]
        cloud.hold(1.1 * tip[None])
    if cloud.dim == plot.arrows.shape[1] == 2:
        marks.append(unseen_axes(2, 2 * stretch * longest))
    # Earlier labels get the better places.
    cloud.marks[:0] = marks
    some = f", longest {len(order)} of {len(sizes):,}" if len(order) < len(sizes) else ""
    cloud.add_key(f"{noun} × {number(stretch)}{some}", mode="lines", line={"color": INK, "width": 1.6})
