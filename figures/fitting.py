"""A least-squares fit beside its projection picture."""

import math
from collections.abc import Sequence

import numpy as np

from fourspaces.core.linalg.fitting import Regression
from fourspaces.core.table import Array

from .charts import spread
from .live import Live, Value, stack, variable
from .scene import Arrow, Curves, Dots, Handle, Label, Mark, Pane, Scene, Segments, Term
from .space import round_up
from .style import COLUMN, INK, LEFT_NULL, MUTED, ROW, Trace, axis, figure, literal

MOST_HANDLES = 12
MOST_POINTS = 2_000
_HEIGHT = 400
_CURVE_POINTS = 60
_UP = np.array([0.0, 1.0])


def handle_name(index: int) -> str:
    return f"point{index + 1}"


def height_step(b: Array) -> float:
    """What a dragged height is rounded to."""
    low, high = _limits(b)
    return 10.0 ** math.floor(math.log10((high - low) / 20))


def points_scene(A: Array, b: Array, inverse: Array) -> Scene:
    """The points (tᵢ, bᵢ), where t is A's second column. `inverse` is A⁺."""
    t, count = A[:, 1], len(b)
    across, up = _limits(t), _limits(np.concatenate([b, A @ inverse @ b]))
    handles = [
        Handle(
            handle_name(i),
            np.array([t[i], b[i]]),
            (up[1] - up[0]) / 2,
            height_step(b),
            f"point {i + 1}",
            along=_UP[:, None],
            entries=(),
            centre=np.array([t[i], np.mean(up)]),
        )
        for i in range(count if count <= MOST_HANDLES else 0)
    ]
    heights = stack(*(variable(handle.name)[1] for handle in handles)) if handles else stack(b)[0]
    x, p, e = inverse @ heights, (A @ inverse) @ heights, (np.eye(count) - A @ inverse) @ heights
    grid = np.linspace(across[0], across[1], _CURVE_POINTS if A.shape[1] > 2 else 2)
    curve = _points(grid, (grid[:, None] ** np.arange(A.shape[1])) @ x)
    marks: list[Mark] = [
        Curves(stack(curve), COLUMN, width=3),
        Segments(_points(t, p), _points(t, heights), LEFT_NULL, width=4),
        Dots(_points(t, p), COLUMN, 4),
        Dots(_points(t, heights), INK, 5),
        *handles,
    ]
    fixed = {"fixedrange": True}
    plot = figure(
        [],
        "The points, and the best " + ("line" if A.shape[1] == 2 else "parabola"),
        xaxis=axis("t", range=across, **fixed),
        yaxis=axis("b", range=up, **fixed),
        hovermode=False,
        dragmode=False,
    )
    size = math.hypot(*b)
    triangle = _projection(
        p.norm(),
        e.norm(),
        heights.norm().at_least(round_up(size)),
        f"The same, as vectors of {count} entries",
    )
    is_short = count <= MOST_HANDLES
    readout = [
        [
            Term("x̂ = ", x, ROW, float(np.abs(inverse @ b).max())),
            Term("    ‖e‖² = ", e.dot(e), LEFT_NULL, min(size, 1e150) ** 2),
        ],
        [Term("p = ", p, COLUMN, size), Term("    e = ", e, LEFT_NULL, size)] if is_short else [],
    ]
    return Scene("fit", [Pane(plot, marks), triangle], _HEIGHT, list(filter(None, readout)))


def regression_scene(fit: Regression, name: str, predictor: int | None) -> Scene:
    """The column `name` against A's column `predictor`, or against its fitted values."""
    solution = fit.solution
    b, p, table = solution.b.values[:, 0], solution.projection, solution.table
    t = p if predictor is None else table.values[:, predictor]
    shown = np.argsort(t)[spread(len(t), MOST_POINTS)]
    t, b, p = t[shown], b[shown], p[shown]
    gaps = np.full(len(t), None)
    curve = t, p
    if predictor is not None and table.shape[1] - predictor == 2:
        grid = np.linspace(t[0], t[-1], _CURVE_POINTS)
        curve = grid, (grid[:, None] ** np.arange(1 - predictor, 3)) @ solution.x
    names = [literal(table.row_name(row)) for row in shown.tolist()]
    traces = [
        _line(
            np.column_stack([t, t, gaps]).ravel().tolist(),
            np.column_stack([p, b, gaps]).ravel().tolist(),
            LEFT_NULL,
            2,
        ),
        _line(*curve, COLUMN, 3),
        {
            "type": "scatter",
            "mode": "markers",
            "x": t,
            "y": b,
            "text": names,
            "marker": {"color": INK, "size": 8 if len(t) < 100 else 4},
            "hovertemplate": "%{text}: %{y:.6~g}<extra></extra>",
        },
    ]
    across = "fitted value, p" if predictor is None else literal(table.column_name(predictor))
    plot = figure(
        traces,
        "The fit and its errors",
        xaxis=axis(across),
        yaxis=axis(f"{literal(name)}, b"),
    )
    title = "As vectors, with b's mean subtracted" if fit.centre else "The same, as vectors"
    triangle = _projection(fit.reached, fit.missed, round_up(math.hypot(fit.reached, fit.missed)), title)
    return Scene("fit", [Pane(plot), triangle], _HEIGHT)


def _projection(reached: Value, missed: Value, unit: Value, title: str) -> Pane:
    """The triangle of b, p and e with its true shape, on a sketch of the column space. ‖b‖ is at most `unit`."""
    p, e = stack(reached, 0) / unit, stack(0, missed) / unit
    corner = stack(p - [0.06, 0], p + e.unit() * 0.06 - [0.06, 0], p + e.unit() * 0.06)
    marks: list[Mark] = [
        Curves([[[-0.25, -0.22], [1.05, -0.22], [1.3, 0.14], [0, 0.14]]], COLUMN, fill=0.15),
        Label([0.1, -0.13], "column space", COLUMN),
        Curves(stack(corner), MUTED),
        Arrow(p, COLUMN, width=4),
        Label(p * 0.7 - [0, 0.02], "p = Ax̂", COLUMN, 18),
        Arrow(p + e, LEFT_NULL, tail=p, width=4),
        Label(p + e * 0.5, "e", LEFT_NULL, 18),
        Arrow(p + e, INK, "b"),
    ]
    hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
    axes = {
        "xaxis": axis(range=[-0.27, 1.32], **hidden),
        "yaxis": axis(range=[-0.3, 1.05], scaleanchor="x", **hidden),
    }
    return Pane(figure([], title, hovermode=False, dragmode=False, **axes), marks)


def _points(t: Array, heights: Live) -> Live:
    return heights.outer(_UP) + np.column_stack([t, np.zeros(len(t))])


def _line(x: Sequence[float] | Array, y: Sequence[float] | Array, colour: str, width: float) -> Trace:
    line = {"color": colour, "width": width}
    return {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": line, "hoverinfo": "skip"}


def _limits(values: Array) -> list[float]:
    """Round ends with room to drag in, which a small change leaves as they are."""
    unit = round_up(float(np.ptp(values)) or float(np.abs(values).max())) / 4
    return [unit * (math.floor(values.min() / unit - 0.5)), unit * (math.ceil(values.max() / unit + 0.5))]
