"""What a result would be otherwise: by chance, or at another penalty or rank."""

from collections.abc import Mapping
from typing import Any, Literal

import numpy as np

from fourspaces.core.neural.analysis import ControlKind
from fourspaces.core.neural.controls import Control
from fourspaces.core.neural.decoder import PenaltyCurve, RankCurve
from fourspaces.core.table import Array

from ..numbers import number, percent
from ..scene import Scene, charts
from ..style import ACCENT, INK, MUTED, NULL, ROW, Figure, axis, faded, figure, tinted

Comparison = ControlKind | Literal["rotation"]

_TITLES = {
    "uniform": "Uniform subspaces",
    "covariance_aligned": "Covariance-aligned subspaces",
    "rotation": "Random rotations",
    "surrogate": "Refits to surrogate outputs",
}


def histograms_scene(name: str, controls: Mapping[Comparison, Control]) -> Scene:
    return charts(f"{name}-control", *map(_histogram, controls, controls.values()), height=280)


def _histogram(kind: Comparison, control: Control) -> Figure:
    counts, edges = control.histogram(60)
    if control.statistic == "potent share":
        colour, value, place = ROW, percent(control.observed, 2), control.observed
        horizontal = axis(control.statistic, tickformat=".3~%")
    elif control.statistic == "alignment index":
        colour, value, place = ACCENT, number(control.observed, digits=3), control.observed
        horizontal = axis(control.statistic)
    else:
        colour, value, place = NULL, number(control.observed, digits=3), float(np.log10(control.observed))
        edges = np.log10(edges)
        horizontal = axis(f"{control.statistic} (log scale)", **_log_ticks(edges[0], edges[-1]))
    bars = {
        "type": "bar",
        "x": (edges[1:] + edges[:-1]) / 2,
        "y": counts,
        "width": np.diff(edges),
        "marker": {"color": faded(MUTED, 0.7)},
        "hovertemplate": "%{y} draws<extra></extra>",
    }
    side, shift = ("right", -4) if place > edges.mean() else ("left", 4)
    words = tinted(f"<b>observed {value}</b>", colour) + f"<br>p = {control.tested[1]:.2g}"
    label = {"text": words, "x": place, "yref": "paper", "y": 1, "showarrow": False}
    margin = 0.03 * (edges[-1] - edges[0])
    return figure(
        [bars],
        _TITLES[kind],
        xaxis=horizontal
        | {"range": [edges[0] - margin, edges[-1] + margin], "zeroline": False, "showgrid": False},
        yaxis=axis("draws", range=[0, 1.4 * counts.max()], showgrid=False, tickformat=",d"),
        shapes=[_upright(place, colour, 3)],
        annotations=[label | {"xanchor": side, "align": side, "xshift": shift}],
    )


def _log_ticks(low: float, high: float) -> dict[str, Any]:
    """Round ratios between these two powers of ten."""
    steps = (1,) if high - low > 3 else (1, 2, 5)
    ticks = [step * 10.0**power for power in range(int(low) - 1, int(high) + 1) for step in steps]
    if high - low < 1:
        ticks = np.logspace(low, high, 5).tolist()
    return {"tickvals": np.log10(ticks), "ticktext": [number(tick, digits=3) for tick in ticks]}


def penalty_scene(curve: PenaltyCurve, chosen: float, chance: float) -> Scene:
    # α = 0 has no place on a log axis, so it sits one step to the left of the rest.
    positive = np.log10(curve.penalties[1:])
    places = np.r_[positive[0] - 1, positive]
    names = [number(alpha) for alpha in curve.penalties]
    ticks = [0, *(k for k in range(1, len(places)) if round(places[k], 6) % 2 == 0 and places[k] > places[1])]
    here = places[curve.penalties == chosen][0]

    def chart(values: Array, title: str, colour: str, form: str, **vertical: Any) -> Figure:
        line = {
            "type": "scatter",
            "mode": "lines+markers",
            "x": places,
            "y": values,
            "customdata": names,
            "line": {"color": colour, "width": 2.5},
            "hovertemplate": f"α = %{{customdata}}: %{{y:{form}}}<extra></extra>",
        }
        label = {
            "text": f"α = {number(chosen)}",
            "x": here,
            "yref": "paper",
            "y": 1,
            "yanchor": "bottom",
            "showarrow": False,
        }
        return figure(
            [line],
            title,
            xaxis=axis(
                "penalty α", tickvals=places[ticks], ticktext=[names[k] for k in ticks], zeroline=False
            ),
            yaxis=axis(**vertical),
            shapes=[_upright(here, MUTED, 1.5)],
            annotations=[label],
            margin={"t": 58},
        )

    share = chart(
        curve.potent_share, "Putative potent share", ROW, ".2%", tickformat=".3~%", rangemode="tozero"
    )
    share["layout"]["shapes"].append(_level(chance, "chance"))
    # An unpenalised fit can score far below 0, which would flatten the rest.
    limits = (
        {"range": [-1.05, 1.05]} if curve.r2_cv.min() < -1 < curve.r2_cv.max() else {"rangemode": "tozero"}
    )
    return charts(
        "penalty", share, chart(curve.r2_cv, "Cross-validated R²", INK, ".3f", **limits), height=330
    )


def rank_scene(curve: RankCurve) -> Scene:
    line = {
        "type": "scatter",
        "mode": "lines+markers",
        "x": curve.ranks,
        "y": curve.r2,
        "error_y": {"array": curve.errors, "color": MUTED, "thickness": 1.2, "width": 3},
        "line": {"color": INK, "width": 2.5},
        "hovertemplate": "rank %{x}: %{y:.4f}<extra></extra>",
    }
    shapes = [_level(curve.threshold, "best less one standard error", "top")]
    shapes += [_upright(curve.suggested, ROW, 2)] if curve.r2.max() > 0 else []
    across = axis("rank", dtick=max(1, len(curve.ranks) // 15), zeroline=False)
    return charts("rank", figure([line], "Cross-validated R²", xaxis=across, shapes=shapes), height=330)


def _level(y: float, name: str, side: str = "bottom") -> dict[str, Any]:
    return {
        "type": "line",
        "xref": "paper",
        "x0": 0,
        "x1": 1,
        "y0": y,
        "y1": y,
        "line": {"color": MUTED, "dash": "dash", "width": 1.5},
        "label": {"text": name, "textposition": "end", "yanchor": side, "font": {"size": 14}},
    }


def _upright(x: float, colour: str, width: float) -> dict[str, Any]:
    return {
        "type": "line",
        "x0": x,
        "x1": x,
        "yref": "paper",
        "y0": 0,
        "y1": 1,
        "line": {"color": colour, "width": width},
    }
