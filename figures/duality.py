"""XᵀX beside XXᵀ, and the clouds of rows and of columns."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from fourspaces.core.linalg.duality import Duality, SignTrap
from fourspaces.core.table import Array

from .charts import heat_map, heat_maps, names_at, profile, spectrum, spread
from .numbers import indexed, number, percent, shape_text
from .scene import Arrow, Label, Mark, Pane, Scene, charts
from .style import ACCENT, COLUMN, MUTED, ROW, Figure, axis, figure, literal, tinted

MOST_IN_A_GRAM = 60
_MOST_POINTS = 3_000
_MOST_LABELLED = 60
_MOST_ARROWS = 20
# Of the rows and columns together.
_MOST_WRITTEN = 12
# Longer entries do not fit their cells, and the numbers on more bars run into each other.
_LONGEST_ENTRY, _MOST_NUMBERED = 6, 4
# The names that fit down the side of X and XᵀX together, and the numbers that fit under the bars.
_MOST_NAMES, _MOST_TICKS = 22, 8


def gram_scene(dual: Duality, k: int) -> Scene:
    """X, with XXᵀ beside it along its rows and XᵀX under it along its columns, and the eigenvalues of both."""
    table = dual.table
    rows, columns = (spread(size, MOST_IN_A_GRAM) for size in table.shape)
    row_names, column_names = names_at(table.row_labels, rows), names_at(table.column_labels, columns)
    n, p = table.shape
    maps = [
        heat_map(table.values[np.ix_(rows, columns)], f"X, {shape_text((n, p))}", row_names, column_names),
        heat_map(dual.row_gram(rows), tinted(f"XXᵀ, {shape_text((n, n))}", COLUMN), row_names, row_names),
        heat_map(
            dual.column_gram(columns), tinted(f"XᵀX, {shape_text((p, p))}", ROW), column_names, column_names
        ),
    ]
    for drawing in maps:
        trace = drawing["data"][0]
        if max(len(entry) for row in trace.get("text", [[""]]) for entry in row) > _LONGEST_ENTRY:
            del trace["texttemplate"]
    colours = [ACCENT if index == k else MUTED for index in range(len(dual.s))]
    bars = spectrum(dual.eigenvalues, "Eigenvalues of both", "λ", colours)
    if len(written := bars["data"][0].get("text", ())) > _MOST_NUMBERED:
        bars["data"][0]["text"] = [entry if index == k else "" for index, entry in enumerate(written)]
    bars["layout"]["xaxis"] = _thinned(bars["layout"]["xaxis"], _MOST_TICKS)
    panes = [Pane(_joined(maps, len(columns) / (len(rows) + len(columns))), share=2.6), Pane(bars)]
    return Scene("grams", panes, 410, upright=charts("grams", *maps, bars, height=300))


def colour_key(grams: Scene) -> str:
    """For a `gram_scene`. Nothing where every cell has its number written in."""
    is_written = all(trace.get("texttemplate") for trace in grams.panes[0].figure["data"])
    return "" if is_written else "Brown is positive and violet negative."


def _joined(maps: list[Figure], column_share: float) -> Figure:
    """Three heat maps in one figure, so that their rows and columns line up."""
    data, of_rows, of_columns = maps
    # Long names would be tilted and take much room, and XᵀX has them down its side.
    are_short = sum(map(len, data["layout"]["xaxis"]["ticktext"])) <= 24
    split = min(0.7, max(0.3, column_share))
    places = [(data, "x", "y"), (of_rows, "x2", "y"), (of_columns, "x", "y2")]
    traces = [
        drawing["data"][0] | {"xaxis": x, "yaxis": y, "showscale": False, "textfont": {"size": 13}}
        for drawing, x, y in places
    ]
    if len(data["data"][0]["z"]) + len(of_columns["data"][0]["z"]) > _MOST_WRITTEN:
        traces = [trace | {"texttemplate": ""} for trace in traces]
    spots = [
        (split / 2, 1, "center", "bottom"),
        ((1 + split) / 2, 1, "center", "bottom"),
        (split, split / 2, "left", "middle"),
    ]
    look = {"xref": "paper", "yref": "paper", "showarrow": False, "font": {"size": 17}}
    titles = [
        {"text": drawing["layout"]["title"]["text"], "x": x, "y": y, "xanchor": across, "yanchor": up, **look}
        for (drawing, *_), (x, y, across, up) in zip(places, spots, strict=True)
    ]
    return figure(
        traces,
        xaxis=data["layout"]["xaxis"] | {"domain": [0, split - 0.01], "anchor": "y2", "visible": are_short},
        xaxis2=axis(domain=[split + 0.01, 1], visible=False),
        yaxis=_thinned(data["layout"]["yaxis"], (1 - split) * _MOST_NAMES) | {"domain": [split + 0.015, 1]},
        yaxis2=_thinned(of_columns["layout"]["yaxis"], split * _MOST_NAMES)
        | {"domain": [0, split - 0.015], "anchor": "x"},
        annotations=titles,
        dragmode=False,
    )


def _thinned(side: dict[str, Any], most: float) -> dict[str, Any]:
    """The axis with no more than `most` of its listed ticks, evenly spaced."""
    step = max(1, math.ceil(len(side.get("tickvals", ())) / most))
    return side | {key: side[key][::step] for key in ("tickvals", "ticktext") if key in side}


def transfer_scene(dual: Duality, k: int, is_back: bool) -> Scene:
    """One eigenvector, and the other as computed from it through X."""
    v, u, root = indexed("v", k), indexed("u", k), number(dual.s[k])
    table = dual.table
    if is_back:
        titles, vectors = (
            (f"{v} = Xᵀ{u} / {root}", f"{u}, an eigenvector of XXᵀ"),
            (dual.v_from_u(k), dual.u[:, k]),
        )
    else:
        titles, vectors = (
            (f"{v}, an eigenvector of XᵀX", f"{u} = X{v} / {root}"),
            (dual.v[:, k], dual.u_from_v(k)),
        )
    sides = zip(vectors, titles, (table.column_labels, table.row_labels), (ROW, COLUMN), strict=True)
    return charts(
        "transfer",
        *(profile(x, tinted(title, colour), names, colour) for x, title, names, colour in sides),
        height=320,
    )


def clouds_scene(dual: Duality, axes: tuple[int, ...]) -> Scene:
    """Rows and columns on the same one or two factorial axes."""
    titles = [f"axis {k + 1} ({percent(dual.shares[k])})" for k in axes]
    clouds = [vectors[:, axes] * dual.s[list(axes)] for vectors in (dual.u, dual.v)]
    clouds = [np.pad(cloud, ((0, 0), (0, 2 - len(axes)))) for cloud in clouds]
    rows = _cloud(clouds[0], dual.table.row_labels, "rows", "z = Xv", COLUMN, titles)
    columns = _cloud(clouds[1], dual.table.column_labels, "columns", "w = Xᵀu", ROW, titles)
    if len(clouds[1]) <= _MOST_ARROWS:
        columns = replace(columns, marks=[*(Arrow(tip, ROW, width=1.5) for tip in clouds[1]), *columns.marks])
    return Scene("clouds", [rows, columns], 440)


def _cloud(
    points: Array, labels: list[str] | None, noun: str, formula: str, colour: str, titles: list[str]
) -> Pane:
    picks = spread(len(points), _MOST_POINTS)
    names = names_at(labels, picks)
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": points[picks, 0],
        "y": points[picks, 1],
        "text": [literal(name) for name in names],
        "marker": {"color": colour, "size": 8 if len(picks) <= _MOST_LABELLED else 4},
        "hovertemplate": "%{text}<br>%{x:.4~g}, %{y:.4~g}<extra></extra>",
    }
    marks: list[Mark] = []
    if len(points) <= _MOST_LABELLED:
        marks = [
            Label(point, name[:24], size=14, optional=len(points) > _MOST_ARROWS)
            for point, name in zip(points, names, strict=True)
        ]
    count = f"{len(picks):,} of {len(points):,} {noun}" if len(picks) < len(points) else f"The {noun}"
    low, high = np.minimum(points.min(axis=0), 0), np.maximum(points.max(axis=0), 0)
    margin = 0.2 * (high - low).max()
    horizontal = axis(titles[0], range=[low[0] - margin, high[0] + margin])
    vertical = axis(
        titles[-1],
        range=[low[1] - margin, high[1] + margin],
        scaleanchor="x",
        ticklabelstandoff=10,
        visible=len(titles) > 1,
    )
    return Pane(
        figure([trace], tinted(f"{count}: {formula}", colour), xaxis=horizontal, yaxis=vertical), marks
    )


def sign_trap_scene(dual: Duality, trap: SignTrap) -> Scene:
    table, count = dual.table, dual.layers.count
    rows, columns = (spread(size) for size in table.shape)
    rebuilt = {
        "With u = Xv/√λ": dual.layers.between(0, count, rows, columns),
        "With u found on its own": trap.layers.between(0, count, rows, columns),
    }
    names = names_at(table.row_labels, rows), names_at(table.column_labels, columns)
    return charts("sign-trap", *heat_maps(rebuilt, *names), height=320)
