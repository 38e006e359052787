"""A line to turn through two variables, beside the variance that it captures."""

import numpy as np
from numpy.typing import ArrayLike

from fourspaces.core.stats.covariance import PairCovariance

from ..live import stack, variable
from ..numbers import percent
from ..scene import Curves, Dots, Handle, Label, Mark, Pane, Scene, Segments, Term
from ..space import Space, round_up
from ..style import ACCENT, INK, MUTED, NULL, ROW, axis, figure, literal
from .cloud import HEIGHT
from .look import sample
from .names import distinct_names

HANDLE = "line"
_MOST_POINTS = 350


def angle_scene(pair: PairCovariance, through: ArrayLike = (0, 0)) -> Scene:
    """`through` is a point on the line."""
    grip = np.asarray(through, float)
    points = pair.points[sample(len(pair.points), _MOST_POINTS)]
    radius = round_up(1.15 * np.abs(points).max())
    count = f"{len(points)} of {len(pair.points):,} rows" if len(points) < len(pair.points) else "The rows"
    space = Space(f"{count}, as prepared", [literal(name) for name in distinct_names(pair.names, 36)], radius)
    if not 0.05 * radius < np.abs(grip).max() <= radius:
        grip = radius * np.array([0.9, -0.2])
    best = np.array([np.cos(pair.best_angle), np.sin(pair.best_angle)])
    handle = variable(HANDLE)
    along = handle.norm().if_zero(radius, grip, handle).unit()
    shadows = along.dot(points).outer(along)
    on_best = stack(best)[0] * handle.dot(best)
    space.add_line(np.outer([-2, 2], radius * best), ROW, "PC1", width=1.5, dash="dash")
    space.add(
        Segments(points, shadows, NULL, width=1, opacity=0.5),
        Dots(points, MUTED, 3.5),
        Curves(stack(stack(along * (-2 * radius), along * (2 * radius))), ACCENT, width=2.5, clip=radius),
        Dots(shadows, ACCENT, 3),
        Label(handle, "drag"),
        Label(-0.85 * radius * best, "PC1", ROW),
        Handle(HANDLE, grip, radius, 0, "point", INK, magnets=[on_best], decides_finding=False),
    )
    captured = along.dot(pair.shares @ along) * 100
    degrees = np.linspace(0, 180, 181)
    curve = {
        "type": "scatter",
        "mode": "lines",
        "x": degrees,
        "y": 100 * pair.captured(np.radians(degrees)),
        "line": {"color": MUTED, "width": 2.5},
    }
    graph = figure(
        [curve],
        "Variance along the line",
        xaxis=axis(
            "angle of the line", range=[-4, 184], zeroline=False, dtick=45, ticksuffix="°", fixedrange=True
        ),
        yaxis=axis(range=[0, 112], dtick=25, ticklabelstandoff=8, ticksuffix="%", fixedrange=True),
        hovermode=False,
        dragmode=False,
    )
    top = float(pair.captured(pair.best_angle))
    peak, now = np.array([np.degrees(pair.best_angle), 100 * top]), stack(along.angle(), captured)
    marks: list[Mark] = [
        Segments([peak * [1, 0]], [peak], ROW, "dash"),
        Dots([peak], ROW, 5),
        Label(peak, f"PC1: {percent(top)}", ROW),
        Dots(stack(now), ACCENT, 8),
    ]
    readout = [
        Term("At ", along.angle()),
        Term("° the line captures "),
        Term("", captured, ACCENT),
        Term("%"),
    ]
    return Scene("turn", [space.pane(1.1), Pane(graph, marks)], HEIGHT - 20, [readout])
