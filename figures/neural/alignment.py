"""Each of two epochs' variance along its own principal components and the other's, and the angles between them."""

import numpy as np

from fourspaces.core.neural.comparison import ActivityComparison

from ..scene import Pane, Scene
from ..style import GROUP_COLOURS, MUTED, Figure, Trace, axis, figure, literal

_COLOURS = (GROUP_COLOURS[0], GROUP_COLOURS[4])


def alignment_scene(found: ActivityComparison) -> Scene:
    result, names = found.alignment, [literal(name, 24) for name in found.names]
    places = np.arange(1, result.k + 1)
    across = {"showgrid": False, "dtick": max(1, result.k // 10)}

    def shares(axes: int) -> Figure:
        bars: list[Trace] = [
            {
                "type": "bar",
                "x": places,
                "y": result.shares[:, 2 * axes + side],
                "name": names[side],
                "marker": {"color": _COLOURS[side]},
                "hovertemplate": "%{y:.1%}<extra></extra>",
            }
            for side in (0, 1)
        ]
        return figure(
            bars,
            f"Along the PCs of {names[axes]}",
            xaxis=axis("principal component", **across),
            yaxis=axis("share of its variance", tickformat=".0%", range=[0, 1.1 * result.shares.max()]),
            showlegend=True,
            legend={"x": 1, "xanchor": "right", "y": 1, "font": {"size": 13}, "bgcolor": "rgba(0,0,0,0)"},
        )

    angles = {
        "type": "bar",
        "x": places,
        "y": np.degrees(result.angles),
        "marker": {"color": MUTED},
        "hovertemplate": "%{y:.1f}°<extra></extra>",
    }
    degrees = axis(range=[0, 92], tickvals=[0, 30, 60, 90], ticksuffix="°")
    chart = figure([angles], "Principal angles", xaxis=axis("smallest first", **across), yaxis=degrees)
    return Scene("alignment", [Pane(shares(0)), Pane(shares(1)), Pane(chart, share=0.7)], 290)
