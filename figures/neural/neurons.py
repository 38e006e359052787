"""Activity on the axes of two or three neurons, with the decoder's spaces and its output."""

from collections.abc import Sequence

import numpy as np

from fourspaces.core import NeuralAnalysis
from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.core.table import Array

from ..live import stack, variable
from ..numbers import number
from ..scene import Arrow, Dots, Handle, Scene, Segments, Term
from ..space import Space, flat_through, grid_step, round_up, viewpoint
from ..style import COLUMN, INK, MUTED, NULL, ROW, literal
from .courses import condition_styles, drawn

_MOST_DOTS = 60


def has_few_neurons(analysis: NeuralAnalysis) -> bool:
    """Whether the neurons and the outputs can each be drawn on their own axes."""
    outputs, neurons = analysis.variance.spaces.table.shape
    return neurons in (2, 3) and outputs <= 3 and analysis.preprocessed.axes is None


def activity_space(analysis: NeuralAnalysis, least: float = 0) -> Space:
    """Each condition's path about the centre, among the two spaces."""
    variance, names = analysis.variance, analysis.inputs.neurons.names or []
    values = variance.activity.with_values(variance.centred).padded()
    title = "Activity" if analysis.settings.centring == "none" else "Activity about its mean"
    axes = [literal(names[at], 24) for at in analysis.preprocessed.kept]
    box = _space(title, axes, round_up(max(least, 1.1 * float(np.nanmax(np.abs(values))))), variance.spaces)
    for condition, name, colour, dash in condition_styles(analysis.inputs):
        path = values[:, condition, drawn(analysis.inputs)[1]].T
        if len(path := path[~np.isnan(path[:, 0])]):
            colour = colour if variance.activity.conditions > 1 else MUTED
            box.add_line(path, colour, literal(name), 1.5, dash)
            box.add(Dots(path if variance.activity.samples <= _MOST_DOTS else path[:1], colour))
    return box


def own_scene(analysis: NeuralAnalysis, point: Array, along: Array | None) -> Scene:
    box = activity_space(analysis, float(np.abs(point).max()))
    return _dragged(box, analysis.variance.spaces, point, along, "output v = wn = ")


def toy_scene(spaces: Subspaces, point: Array, along: Array | None) -> Scene:
    box = _space("Activity", ["neuron 1", "neuron 2"], max(3.0, round_up(float(np.abs(point).max()))), spaces)
    first, second = spaces.table.values[0]
    formula = f"output = {number(first)} × neuron 1 {'−' if second < 0 else '+'} {number(abs(second))} × neuron 2 = "
    return _dragged(box, spaces, point, along, formula)


def _space(title: str, axes: Sequence[str], radius: float, spaces: Subspaces) -> Space:
    box = Space(title, axes, radius, eye=viewpoint(spaces.row.basis()))
    box.add_subspace(spaces.null.basis(), NULL, "null")
    box.add_subspace(spaces.row.basis(), ROW, "potent")
    return box


def _dragged(box: Space, spaces: Subspaces, point: Array, along: Array | None, formula: str) -> Scene:
    weights, potent, null, reach = spaces.table.values, spaces.row.basis(), spaces.null.basis(), box.radius
    x = variable("x")
    kept, lost, output = (potent @ potent.T) @ x, (null @ null.T) @ x, weights @ x
    box.add(
        *flat_through(kept, -null, reach, MUTED, "same output"),
        Segments(stack(lost), stack(x), MUTED, "dot"),
        Arrow(kept, ROW, width=4),
        Arrow(lost, NULL, width=4),
        Arrow(x, INK),
        Handle("x", point, reach, grid_step(reach), "activity", along=along, decides_finding=False),
    )
    names = [f"output {at + 1}" for at in range(len(weights))] if len(weights) > 1 else ["output"]
    outputs = Space("Output", names, round_up(reach * float(np.abs(weights).sum(axis=1).max())))
    if outputs.dim == 1:
        outputs.add(Segments([[-outputs.radius]], [[outputs.radius]], MUTED))
    outputs.add(Arrow(output, COLUMN, width=5))
    readout = [[Term(formula), Term("", output if outputs.dim > 1 else output[0], COLUMN, outputs.radius)]]
    return Scene("toy", [box.pane(1.3), outputs.pane()], 400, readout)
