"""The activity as it was given, before any decoder."""

import numpy as np

from fourspaces.core.neural.inputs import Inputs
from fourspaces.core.neural.settings import Epoch

from ..charts import spread
from ..scene import Pane, Scene
from ..style import axis, figure, literal
from .courses import condition_chart, output_chart, shaded

_MOST_NEURONS, _MOST_SAMPLES, _MOST_NAMED = 200, 600, 14


def activity_scene(inputs: Inputs, first: Epoch | None = None, second: Epoch | None = None) -> Scene:
    """The epochs are drawn over the output, in which the start of movement shows, or else over the mean."""
    course = (
        output_chart(inputs, inputs.output)
        if inputs.output
        else condition_chart(inputs, inputs.mean_course, "Mean over neurons")
    )
    course["layout"]["shapes"] = shaded({"first": first, "second": second})
    return Scene("activity", [Pane(_heat_map(inputs), share=1.3), Pane(course)], 330)


def _heat_map(inputs: Inputs) -> dict[str, object]:
    activity, names = inputs.activity, inputs.neurons.names or []
    rows = spread(activity.channels, _MOST_NEURONS)
    # Bins are averaged, since evenly spaced ones would miss most of the spikes.
    starts = np.unique(np.linspace(0, activity.samples, _MOST_SAMPLES, endpoint=False).astype(int))
    values = np.add.reduceat(activity.values[rows], starts, axis=1) / np.diff(starts, append=activity.samples)
    values[np.isin(rows, list(inputs.left_out))] = np.nan
    trace = {
        "type": "heatmap",
        "x": starts + 1,
        "z": values,
        "colorscale": "Viridis",
        "colorbar": {"thickness": 10, "outlinewidth": 0, "tickfont": {"size": 12}},
        "hovertemplate": "%{z:.4~g}<extra></extra>",
    }
    ticks, small = (
        spread(len(rows), _MOST_NAMED),
        {"tickfont": {"size": 12}, "showgrid": False, "zeroline": False},
    )
    across = "sample, condition after condition" if activity.conditions > 1 else "sample"
    some = f", {len(rows)} of {activity.channels:,} neurons" if len(rows) < activity.channels else ""
    return figure(
        [trace],
        f"Activity{some}",
        xaxis=axis(across, **small, **({"dtick": 1} if activity.samples < 8 else {})),
        yaxis=axis(
            tickvals=ticks,
            ticktext=[literal(names[at], 18) for at in rows[ticks]],
            autorange="reversed",
            **small,
        ),
    )
