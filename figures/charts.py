"""Heat maps and spectra, which several pages draw."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from fourspaces.core.phrases import counted
from fourspaces.core.table import Array

from .numbers import number, tidy
from .style import ACCENT, DIVERGING, INK, MUTED, Figure, Trace, axis, figure, literal

MOST_DRAWN = 100
_MOST_WRITTEN = 8
_MOST_NAMED = 24
_MOST_BARS = 40
_MOST_POINTS = 400


def spread(count: int, most: int = MOST_DRAWN) -> np.ndarray:
    """Up to `most` evenly spaced indices."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)


def names_at(labels: Sequence[str] | None, picks: np.ndarray) -> list[str]:
    return [labels[index] if labels else str(index + 1) for index in picks]


def sampling_note(shape: tuple[int, ...], most: int = MOST_DRAWN) -> str:
    """What `spread` leaves out of a picture, or nothing."""
    parts = [
        f"{most} of {size:,} {noun}"
        for size, noun in zip(shape, ("rows", "columns"), strict=True)
        if size > most
    ]
    return f"Computed on everything; drawn for {' and '.join(parts)}, evenly spaced." if parts else ""


def heat_map(
    values: Array,
    title: str,
    rows: Sequence[str] | None = None,
    columns: Sequence[str] | None = None,
    limit: float | None = None,
    colour_bar: bool = False,
) -> Figure:
    """A matrix on a colour scale of ±`limit`, with its entries written in when it is small."""
    limit = limit or float(np.abs(values[np.isfinite(values)]).max(initial=0)) or 1.0
    values = tidy(values, limit)
    trace: Trace = {
        "type": "heatmap",
        "z": values,
        "zmin": -limit,
        "zmax": limit,
        "colorscale": DIVERGING,
        "showscale": colour_bar or max(values.shape) > _MOST_WRITTEN,
        "colorbar": {"thickness": 10, "outlinewidth": 0, "exponentformat": "e", "tickfont": {"size": 12}},
        "hovertemplate": "%{z:.4~g}<extra></extra>",
    }
    if max(values.shape) <= _MOST_WRITTEN:
        digits = 3 if values.shape[1] <= 3 else 2
        text = [["" if np.isnan(value) else number(value, digits=digits) for value in row] for row in values]
        trace |= {"text": text, "texttemplate": "%{text}", "xgap": 2, "ygap": 2}
        # Plotly's own size is huge in a big cell and needlessly small in a middling one.
        characters = values.shape[1] * max(len(entry) for row in text for entry in row)
        if characters <= 36:
            trace["textfont"] = {"size": min(16, max(12, 290 // max(1, characters)))}
    across, down = _cells(columns, values.shape[1]), _cells(rows, values.shape[0])
    return figure([trace], title, xaxis=across, yaxis=down | {"autorange": "reversed"})


def heat_maps(parts: dict[str, Array], rows: Sequence[str], columns: Sequence[str]) -> list[Figure]:
    """Matrices of one shape, by title, on one colour scale. The first names the rows for all."""
    limit = max(float(np.abs(part).max()) for part in parts.values())
    maps = [heat_map(part, title, rows, columns, limit) for title, part in parts.items()]
    for later in maps[1:]:
        later["layout"]["yaxis"]["visible"] = False
    for earlier in maps[:-1]:
        earlier["data"][0]["showscale"] = False
    return maps


def _cells(names: Sequence[str] | None, count: int) -> dict[str, Any]:
    ticks = spread(count, count if count <= _MOST_NAMED else 6)
    text = [literal(name, 18) for name in names_at(names, ticks)]
    return axis(
        tickvals=ticks,
        ticktext=text,
        showgrid=False,
        zeroline=False,
        tickfont={"size": 13},
        ticklabeloverflow="allow",
    )


def spectrum(
    values: Array,
    title: str,
    symbol: str,
    colours: Sequence[str],
    tolerance: float | None = None,
    log: bool = False,
) -> Figure:
    """Descending values, each with its colour: bars when few, points when many or on a log axis."""
    picks = np.union1d(spread(len(values), _MOST_POINTS), np.arange(min(len(values), _MOST_BARS)))
    shown, numbers = values[picks], picks + 1
    trace: Trace = {
        "x": numbers,
        "y": shown,
        "marker": {"color": [colours[index] for index in picks]},
        "hovertemplate": f"{symbol}<sub>%{{x}}</sub> = %{{customdata}}<extra></extra>",
        "customdata": [number(value) for value in shown],
    }
    if len(values) <= _MOST_WRITTEN:
        trace |= {
            "text": [number(value, digits=3) for value in shown],
            "cliponaxis": False,
            "textfont": {"color": INK, "size": 14},
        }
    vertical = axis(rangemode="tozero")
    if log:
        vertical, zero = _log_axis([*shown, tolerance or 0], has_zero=not shown.all())
        trace["y"] = np.maximum(shown, zero)
    if log or len(values) > _MOST_BARS:
        trace |= {"type": "scatter", "mode": "markers+text", "textposition": "top center"}
        trace["cliponaxis"] = False
        trace["marker"]["size"] = 11 if len(values) <= _MOST_BARS else 5
    else:
        trace |= {"type": "bar", "textposition": "outside", "constraintext": "none", "width": 0.7}
    horizontal = axis("k", zeroline=False, showgrid=False, range=[0.3, len(values) + 0.7])
    if len(values) <= 15:
        horizontal |= {"tickvals": numbers}
    if len(picks) < len(values):
        horizontal["title"] = {"text": f"k ({len(picks)} of {counted(len(values), 'value')} drawn)"}
    traces = [trace]
    if tolerance:
        line = {
            "x": [0.3, len(values) + 0.7],
            "y": [tolerance] * 2,
            "line": {"color": ACCENT, "dash": "dash"},
        }
        label = {"text": [f" tolerance {number(tolerance, digits=2)}", ""], "textposition": "top right"}
        traces.append({"type": "scatter", "mode": "lines+text", "hoverinfo": "skip", **line, **label})
    return figure(traces, title, xaxis=horizontal, yaxis=vertical, margin={"t": 50})


def _log_axis(values: Sequence[float], has_zero: bool) -> tuple[dict[str, Any], float]:
    """An axis for these values, and the height below them all that stands for 0, which has no logarithm."""
    powers = np.log10([value for value in values if value > 0] or [1.0])
    low, high = math.floor(powers.min()), math.ceil(powers.max())
    room = 0.15 * max(high - low, 2)
    ticks = {
        10.0**power: number(10.0**power) for power in range(low, min(high, 308) + 1, (high - low) // 6 + 1)
    }
    zero = 10 ** (low - room)
    if has_zero:
        ticks[zero] = "0"
    limits = [low - 1.4 * room, high + room]
    return axis(type="log", range=limits, tickvals=list(ticks), ticktext=list(ticks.values())), zero


def profile(values: Array, title: str, labels: Sequence[str] | None, colour: str = MUTED) -> Figure:
    """One vector's entries: named bars when few, a line when many."""
    picks = spread(len(values), 2_000)
    hover = {"hovertemplate": "%{y:.4~g}<extra></extra>", "y": tidy(values)[picks]}
    if len(values) <= _MOST_BARS:
        bars = {"type": "bar", "marker": {"color": colour}, **hover}
        return figure([bars], title, xaxis=_cells(labels, len(values)))
    line = {
        "type": "scatter",
        "mode": "lines",
        "x": picks + 1,
        "line": {"color": colour, "width": 1.5},
        **hover,
    }
    note = f"entry ({len(picks):,} of {len(values):,} drawn)" if len(picks) < len(values) else "entry"
    return figure([line], title, xaxis=axis(note, zeroline=False))
