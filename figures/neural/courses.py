"""Activity over time: each condition in each space, and the variance between conditions."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from fourspaces.core import NeuralAnalysis
from fourspaces.core.neural.inputs import Inputs
from fourspaces.core.neural.recording import Recording
from fourspaces.core.neural.settings import Epoch
from fourspaces.core.neural.tuning import Tuning
from fourspaces.core.neural.variance import Courses
from fourspaces.core.table import Array

from ..charts import spread
from ..numbers import percent
from ..scene import Pane, Scene
from ..style import (
    DASHES,
    GROUP_COLOURS,
    MUTED,
    NULL,
    ROW,
    Figure,
    Trace,
    axis,
    faded,
    figure,
    literal,
    tinted,
)
from .bars import Bar, bar_chart

_MOST_CONDITIONS, _MOST_TIMES = 24, 500


def drawn(inputs: Inputs) -> tuple[np.ndarray, np.ndarray]:
    """The conditions and the times that are drawn."""
    activity = inputs.activity
    return spread(activity.conditions, _MOST_CONDITIONS), spread(activity.duration, _MOST_TIMES)


def sampling_note(inputs: Inputs) -> str:
    sizes = zip(drawn(inputs), inputs.activity.present.shape, ("conditions", "times"), strict=True)
    parts = [f"{len(picks)} of {size:,} {noun}" for picks, size, noun in sizes if len(picks) < size]
    return f"Computed on everything; drawn for {' and '.join(parts)}, evenly spaced." if parts else ""


def condition_styles(inputs: Inputs) -> Iterator[tuple[int, str, str, str]]:
    """Each drawn condition with its name, colour and dash. Trials that share a label look alike."""
    names = inputs.condition_names
    order: dict[str, int] = {}
    for condition in drawn(inputs)[0]:
        lap, turn = divmod(order.setdefault(names[condition], len(order)), len(GROUP_COLOURS))
        yield condition, names[condition], GROUP_COLOURS[turn], DASHES[lap % len(DASHES)]


def leading_courses(analysis: NeuralAnalysis) -> Figure:
    """The first potent dimension over the first null one, in the colours of the spaces."""
    chart = _grid(analysis, 1, by_condition=False)
    chart["layout"]["title"] = {"text": "Each space's leading direction"}
    return chart


def courses_scene(analysis: NeuralAnalysis) -> Scene:
    columns = max(len(analysis.potent_courses.names), len(analysis.null_courses.names))
    grid = _grid(analysis, columns, by_condition=analysis.variance.activity.conditions > 1)
    return Scene("time-courses", [Pane(grid, share=2.4), Pane(_variance_over_time(analysis))], 430)


def condition_chart(inputs: Inputs, values: Array, title: str) -> Figure:
    """A line for each condition, from condition × time."""
    is_several = inputs.activity.conditions > 1
    lines = list(_lines(inputs, values[:, drawn(inputs)[1]], None if is_several else MUTED))
    return figure(
        lines,
        title,
        xaxis=_time_axis(inputs, True),
        yaxis=axis(tickfont={"size": 12}),
        showlegend=1 < len({line["name"] for line in lines}) <= len(GROUP_COLOURS),
        legend={"font": {"size": 12}},
    )


def output_chart(inputs: Inputs, output: Recording, kind: str = "measured") -> Figure:
    change = output.change()
    chart = condition_chart(inputs, change, f"Change in {kind} output")
    # The room on top is for the epochs' names.
    chart["layout"]["yaxis"]["range"] = [0, 1.2 * float(np.nanmax(change)) or 1]
    return chart


def shaded(epochs: Mapping[str, Epoch | None]) -> list[dict[str, Any]]:
    """A band for each epoch that is given, under its name."""
    return [
        {
            "type": "rect",
            "x0": ends[0],
            "x1": ends[1],
            "yref": "paper",
            "y0": 0,
            "y1": 1,
            "layer": "below",
            "fillcolor": faded(MUTED, 0.16),
            "line": {"width": 1, "color": faded(MUTED, 0.3)},
            "label": {"text": name, "textposition": "top center", "font": {"size": 14}},
        }
        for name, ends in epochs.items()
        if ends
    ]


def epochs_scene(
    analysis: NeuralAnalysis, preparation: Epoch | None, movement: Epoch | None, tuning: Tuning | None
) -> Scene:
    """The epochs over the output, in which the start of movement shows, and over the two spaces' variance."""
    output = output_chart(analysis.inputs, analysis.output, "measured" if analysis.fit else "decoded")
    output["layout"] |= {"showlegend": False, "margin": {"t": 62}}
    panes = [Pane(output, share=1.3), Pane(_variance_over_time(analysis), share=1.3)]
    for pane in panes:
        pane.figure["layout"]["shapes"] = shaded({"preparation": preparation, "movement": movement})
    if tuning:
        bars = [
            Bar(f"{name}: {space}", share, colour, place + step)
            for name, split, place in (
                ("preparation", tuning.preparation, 0),
                ("movement", tuning.movement, 2.5),
            )
            for step, (space, share, colour) in enumerate(
                (("potent", split.potent_share, ROW), ("null", split.null_share, NULL))
            )
        ]
        panes.append(Pane(bar_chart(bars, "Share in each epoch", percent), share=1.2))
    return Scene("epochs", panes, 290)


def _grid(analysis: NeuralAnalysis, columns: int, by_condition: bool) -> Figure:
    """A row for each space and a column for each of its dimensions, on one scale."""
    spaces = [
        (c, colour)
        for c, colour in ((analysis.potent_courses, ROW), (analysis.null_courses, NULL))
        if c.names
    ]
    times = drawn(analysis.inputs)[1]
    limit = 1.08 * max((float(np.nanmax(np.abs(c.values[:columns]))) for c, _ in spaces), default=1)
    traces: list[Trace] = []
    layout: dict[str, Any] = {"annotations": [], "margin": {"t": 52}}
    height, width = 1.14 / max(len(spaces), 1), 1.03 / max(columns, 1)
    for row, (courses, colour) in enumerate(spaces):
        for column in range(min(columns, len(courses.names))):
            count = len(layout["annotations"])
            x, y = (f"{letter}{count + 1 if count else ''}" for letter in "xy")
            left, top = column * width, 1 - row * height
            is_last = row == len(spaces) - 1 or column >= len(spaces[-1][0].names)
            layout[f"xaxis{x[1:]}"] = _time_axis(
                analysis.inputs, is_last and column == (columns - 1) // 2
            ) | {
                "domain": [left, min(1, left + width - 0.03)],
                "anchor": y,
                "showticklabels": is_last,
                "matches": "x" if count else None,
            }
            layout[f"yaxis{y[1:]}"] = axis(
                domain=[max(0, top - height + 0.14), top],
                anchor=x,
                range=[-limit, limit],
                showticklabels=not column,
                showgrid=False,
                tickfont={"size": 12},
                nticks=5,
                matches="y" if count else None,
            )
            layout["annotations"].append(_heading(courses, column, colour, x, y))
            lines = _lines(
                analysis.inputs, courses.values[column][:, times], None if by_condition else colour
            )
            traces += [
                line | {"xaxis": x, "yaxis": y} | ({"showlegend": False} if count else {}) for line in lines
            ]
    if by_condition:
        legend = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "font": {"size": 13}}
        layout |= {"showlegend": True, "legend": legend}
    return figure(traces, **layout)


def _heading(courses: Courses, index: int, colour: str, x: str, y: str) -> dict[str, Any]:
    words = f"{tinted(f'<b>{courses.names[index]}</b>', colour)} {percent(courses.shares[index])}"
    place = {
        "xref": f"{x} domain",
        "yref": f"{y} domain",
        "x": 0,
        "y": 1,
        "xanchor": "left",
        "yanchor": "bottom",
    }
    return {"text": words, "showarrow": False, "font": {"size": 13}, **place}


def _lines(inputs: Inputs, values: Array, colour: str | None) -> Iterator[Trace]:
    times, seen = inputs.times[drawn(inputs)[1]], set()
    for condition, name, own, dash in condition_styles(inputs):
        line = (
            {"color": faded(colour, 0.7 if len(values) > 1 else 1)}
            if colour
            else {"color": own, "dash": dash}
        )
        yield {
            "type": "scatter",
            "mode": _mode(times),
            "x": times,
            "y": values[condition],
            "name": literal(name, 24),
            "legendgroup": literal(name),
            "showlegend": name not in seen,
            "line": line | {"width": 1.6},
            "hovertemplate": f"{literal(name)}: %{{y:.4~g}} at %{{x}}<extra></extra>",
        }
        seen.add(name)


def _variance_over_time(analysis: NeuralAnalysis) -> Figure:
    over_time, picks = analysis.variance.over_time, drawn(analysis.inputs)[1]
    is_dense = len(picks) > _MOST_TIMES / 2
    traces = [
        {
            "type": "scatter",
            "mode": _mode(picks),
            "x": analysis.inputs.times[picks],
            "y": values[picks],
            "name": name,
            "line": {"color": colour, "width": 1 if is_dense else 2.5, "dash": "solid" if is_dense else dash},
            "hovertemplate": f"{name}: %{{y:.4~g}} at %{{x}}<extra></extra>",
        }
        for name, values, colour, dash in (
            ("potent", over_time.potent, ROW, "solid"),
            ("null", over_time.null, NULL, "dash"),
        )
    ]
    top = float(np.nanmax([over_time.potent[picks], over_time.null[picks], 0 * picks])) or 1
    chart = figure(
        traces,
        over_time.label,
        xaxis=_time_axis(analysis.inputs, True),
        yaxis=axis(range=[0, 1.2 * top], tickfont={"size": 12}),
        showlegend=True,
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "x": 0.5, "xanchor": "center"},
        margin={"t": 62},
    )
    chart["layout"]["title"] |= {"xref": "container", "font": {"size": 16}}
    return chart


def _time_axis(inputs: Inputs, is_titled: bool) -> dict[str, Any]:
    title = "time (ms)" if inputs.time_unit == "ms" else "sample"
    ticks = {"tickvals": inputs.times} if len(inputs.times) < 5 else {"nticks": 5}
    return axis(
        title if is_titled else "",
        showgrid=False,
        zeroline=False,
        showline=True,
        tickfont={"size": 12},
        tickangle=0,
        exponentformat="none",
        **ticks,
    )


def _mode(times: np.ndarray) -> str:
    return "lines" if len(times) > 2 else "lines+markers"
