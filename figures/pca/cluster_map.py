"""A heat map of a component's top variables, with the rows and the variables in clusters."""

import numpy as np

from fourspaces.core import PCA
from fourspaces.core.stats.top_variables import ClusterMap, Tree

from ..numbers import tidy
from ..scene import Scene, charts
from ..style import DIVERGING, MUTED, Trace, axis, figure, literal
from .cloud import LEGEND
from .look import Groups
from .names import distinct_names

_MOST_NAMED_ROWS = 30
# One extreme value must not wash out the rest.
_LARGEST_SHADE = 3
_HIDDEN = {"visible": False, "fixedrange": True}


def cluster_scene(result: PCA, found: ClusterMap, groups: Groups | None) -> Scene:
    """Rows run across and variables down. The codes of `groups` follow `found.rows`."""
    n, p = found.values.shape
    rows = [literal(name) for name in distinct_names([result.row_names[row] for row in found.rows], 16)]
    variables = [
        literal(name) for name in distinct_names([result.variable_names[k] for k in found.variables], 20)
    ]
    limit = min(_LARGEST_SHADE, float(np.abs(found.values).max()))
    height = 190 + max(90, 15 * p)
    tree, strip = 1 - 40 / height, 1 - (58 if groups else 42) / height
    cells = {
        "type": "heatmap",
        "z": tidy(found.values.T).round(3),
        "text": [[f"{variable}<br>{row}" for row in rows] for variable in variables],
        "hovertemplate": "%{text}<br>%{z:.2f} SD from the mean<extra></extra>",
        "zmin": -limit,
        "zmax": limit,
        "colorscale": DIVERGING,
        "colorbar": {
            "title": {"text": "SD from the mean", "side": "right", "font": {"size": 13}},
            "tickfont": {"size": 12},
            "thickness": 10,
            "outlinewidth": 0,
            "len": 0.8,
        },
    }
    traces = [
        cells,
        _branches(found.row_tree, "xy", yaxis="y2"),
        _branches(found.variable_tree, "yx", xaxis="x2"),
    ]
    if groups:
        traces += _strip(groups)
    plain = {"showgrid": False, "zeroline": False, "tickfont": {"size": 12}, "ticklabeloverflow": "allow"}
    named = n if n <= _MOST_NAMED_ROWS else 0
    total = len(result.rows)
    across = axis(
        "" if named else f"{n:,} rows" if n == total else f"{n:,} of {total:,} rows, at random",
        tickvals=np.arange(named),
        ticktext=rows[:named],
        range=[-0.5, n - 0.5],
        domain=[0, 0.92],
        **plain,
    )
    down = axis(
        tickvals=np.arange(p), ticktext=variables, range=[p - 0.5, -0.5], domain=[0, strip - 0.005], **plain
    )
    picture = figure(
        traces,
        xaxis=across,
        yaxis=down,
        xaxis2=_HIDDEN | {"domain": [0.925, 1], "rangemode": "tozero"},
        yaxis2=_HIDDEN | {"domain": [tree, 1], "rangemode": "tozero"},
        yaxis3=_HIDDEN | {"domain": [strip, tree - 0.003], "range": [0, 1]},
        barmode="overlay",
        showlegend=bool(groups),
        legend=LEGEND | {"itemclick": False, "itemdoubleclick": False},
        margin={"t": 10},
    )
    return charts("clusters", picture, height=height)


def _branches(tree: Tree, letters: str, **axes: str) -> Trace:
    corners = np.pad(tree.branches, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 2)
    line = {"type": "scatter", "mode": "lines", "line": {"color": MUTED, "width": 1}}
    return (
        line | dict(zip(letters, corners.T, strict=True)) | {"hoverinfo": "skip", "showlegend": False, **axes}
    )


def _strip(groups: Groups) -> list[Trace]:
    return [
        {
            "type": "bar",
            "name": literal(title, 28),
            "x": (places := np.flatnonzero(groups.codes == code)),
            "y": np.ones(len(places)),
            "width": 1,
            "marker": {"color": colour, "line": {"width": 0}},
            "yaxis": "y3",
            "hoverinfo": "name",
        }
        for code, (title, colour) in enumerate(zip(groups.titles(28), groups.colours, strict=True))
    ]
