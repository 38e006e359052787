"""Curves across the variables: the directions of a spectrum, and the rows themselves."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from plotly.colors import sequential

from fourspaces.core import PCA
from fourspaces.core.table import Array

from ..numbers import tidy
from ..scene import Scene, charts
from ..style import ACCENT, COLUMN, DASHES, ROW, Trace, axis, faded, figure, literal
from .cloud import LEGEND, component_title
from .look import Groups, Look, Shades
from .names import distinct_names

_DIRECTION_BINS, _ROW_BINS = 800, 300


def directions_scene(result: PCA, components: Sequence[int], positions: Array) -> Scene:
    """Directions against the variables' `positions`, such as wavelengths."""
    traces = []
    is_short = len(positions) < _DIRECTION_BINS
    for index, colour, dash in zip(components, (ROW, ACCENT, COLUMN), DASHES, strict=False):
        line = {"color": colour, "width": 2 if is_short else 1, "dash": dash if is_short else "solid"}
        curve = _curve(positions, tidy(result.directions[:, index]), _DIRECTION_BINS) | {"line": line}
        traces.append(curve | {"name": component_title(result, index), "hovertemplate": "%{x}: %{y:.4~g}"})
    across = _continuous(result, positions, _DIRECTION_BINS)
    picture = figure(traces, xaxis=across, yaxis=axis("direction"), showlegend=True, legend=LEGEND)
    return charts("directions", picture, height=320)


def profiles_scene(result: PCA, values: Array, across: Array | list[str], look: Look, title: str) -> Scene:
    """A line for each of `look.picks`, whose entries are the rows of `values`.

    `across` holds the positions of a spectrum, or else the names of separate variables. `title` names the values.
    """
    if isinstance(across, list):
        x, names = np.arange(len(across), dtype=float), [literal(name) for name in distinct_names(across, 18)]
        horizontal = axis(tickvals=x, ticktext=names, zeroline=False, tickfont={"size": 13})
    else:
        x, horizontal = across, _continuous(result, across, _ROW_BINS)
    groups = look.groups if look.groups and look.groups.is_listed else None
    opacity = 0.85 if len(values) <= 20 else 0.5
    traces = []
    for index, (row, colour) in enumerate(zip(values, _colours(look, opacity), strict=True)):
        hover = f"{literal(look.names[index], 160)}<br>%{{x}}: %{{y:.4~g}}<extra></extra>"
        style = {"line": {"color": colour, "width": 1.3}, "hovertemplate": hover, "showlegend": False}
        entry = groups.legend_entry(groups.levels[groups.codes[index]]) if groups else {}
        traces.append(_curve(x, row, _ROW_BINS) | style | entry)
    traces += _keys(groups) if groups else _colour_bar(look.colour) if isinstance(look.colour, Shades) else []
    picture = figure(
        traces, xaxis=horizontal, yaxis=axis(title, zeroline=False), showlegend=True, legend=LEGEND
    )
    return charts("profiles", picture, height=420)


def _colours(look: Look, opacity: float) -> list[str]:
    if isinstance(look.colour, Groups):
        return [faded(look.colour.colours[code], opacity) for code in look.colour.codes]
    if look.colour is None or not np.isfinite(shades := look.colour.values).any():
        return [faded(ROW, opacity)] * len(look.picks)
    low, high = np.nanmin(shades), np.nanmax(shades)
    places = (shades / 2 - low / 2) / (high / 2 - low / 2 or 1) * (len(sequential.Viridis) - 1)
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in sequential.Viridis])
    mixed = np.column_stack([np.interp(places, range(len(stops)), channel) for channel in stops.T])
    codes = (bytes(row).hex() for row in np.nan_to_num(mixed, nan=140).astype(int).tolist())
    return [faded(f"#{code}", opacity) for code in codes]


def _keys(groups: Groups) -> list[Trace]:
    return [
        {"type": "scatter", "mode": "lines", "x": [None], "y": [None], "name": literal(title)}
        | {"line": {"color": colour, "width": 3}, **groups.legend_entry(level)}
        for level, title, colour in zip(groups.levels, groups.titles(), groups.colours, strict=True)
    ]


def _colour_bar(shades: Shades) -> list[Trace]:
    known = shades.values[np.isfinite(shades.values)]
    bar = {"title": {"text": literal(shades.name, 30), "side": "right"}, "thickness": 10, "outlinewidth": 0}
    marker = {"color": known, "colorscale": "Viridis", "colorbar": bar}
    nowhere = [None] * len(known)
    return [
        {
            "type": "scatter",
            "mode": "markers",
            "x": nowhere,
            "y": nowhere,
            "marker": marker,
            "showlegend": False,
        }
    ]


def _continuous(result: PCA, positions: Array, bins: int) -> dict[str, Any]:
    title = "variable" if result.prepared.table.column_labels else "column"
    if len(positions) > 2 * bins:
        title += f" (highs and lows of {len(positions):,})"
    return axis(title, zeroline=False, exponentformat="none")


def _curve(x: Array, y: Array, bins: int) -> Trace:
    """Through the highest and lowest point of each of `bins` stretches, so that thinning loses no peak."""
    width = -(-len(y) // bins)
    stretches = np.pad(y, (0, -len(y) % width), mode="edge").reshape(-1, width)
    starts = width * np.arange(len(stretches))
    kept = np.union1d(starts + stretches.argmin(axis=1), starts + stretches.argmax(axis=1))
    return {"type": "scatter", "mode": "lines", "x": x[kept], "y": y[kept]}
