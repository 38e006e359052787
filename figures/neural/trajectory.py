"""Each condition's path through the potent plane and along the leading null axis."""

import numpy as np

from fourspaces.core import NeuralAnalysis

from ..scene import Dots, Label, Scene
from ..space import Space, round_up
from ..style import NULL, ROW, literal, tinted
from .courses import condition_styles, drawn


def trajectory_scene(analysis: NeuralAnalysis) -> Scene:
    courses = analysis.trajectory
    box = Space("", courses.names, round_up(float(np.nanmax(np.abs(courses.values)))))
    potent, axes = sum(name in analysis.potent_courses.names for name in courses.names), np.eye(box.dim)
    parts = [(axes[:, :potent], ROW, "potent"), (axes[:, potent:], NULL, "null")]
    titles = []
    for basis, colour, name in parts:
        if basis.size:
            # Named in the title, since a label on the plane's corner would cover an axis's name.
            box.add_subspace(basis, colour, "", is_slice=True)
            titles.append(tinted(f"the {name} {('axis', 'plane', 'space')[basis.shape[1] - 1]}", colour))
    box.title = f"Paths about {' and '.join(titles)}"
    named = set()
    for condition, name, colour, dash in condition_styles(analysis.inputs):
        path = courses.values[:, condition, drawn(analysis.inputs)[1]].T
        path = path[~np.isnan(path[:, 0])]
        if not len(path):
            continue
        box.add_line(path, colour, literal(name), 2, dash)
        box.add(Dots(path[:1], colour))
        if name not in named and analysis.variance.activity.conditions > 1:
            box.add(
                Label(
                    path[np.linalg.norm(path[:, :2], axis=1).argmax()], name[:24], colour, 15, optional=True
                )
            )
        named.add(name)
    return Scene("trajectory", [box.pane()], 520)
