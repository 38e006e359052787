"""Each condition's path through the potent plane and along the leading null axis."""

from itertools import pairwise

import numpy as np

from fourspaces.core import NeuralAnalysis

from ..charts import spread
from ..live import between, variable
from ..numbers import number
from ..scene import Dots, Label, Mark, Scene, Scrubber, Segments, Term
from ..space import Space, round_up
from ..style import NULL, ROW, literal, tinted
from .courses import condition_styles, drawn

MOMENT, STAGES = "moment", 3
_MOST_FRAMES = 121


def trajectory_scene(analysis: NeuralAnalysis, moment: float = 0) -> Scene:
    """A dot runs along each path. `moment` goes from 0 at the first time to `STAGES` at the last."""
    courses, inputs = analysis.trajectory, analysis.inputs
    frames = spread(inputs.activity.duration, _MOST_FRAMES)
    frames = frames.repeat(2) if len(frames) == 1 else frames
    now = variable(MOMENT) * ((len(frames) - 1) / STAGES)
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
    named, runners = set(), list[Mark]()
    for condition, name, colour, dash in condition_styles(analysis.inputs):
        path = courses.values[:, condition, drawn(analysis.inputs)[1]].T
        path = path[~np.isnan(path[:, 0])]
        if not len(path):
            continue
        box.add_line(path, colour, literal(name), 2, dash)
        # Across a gap the dot goes straight on, and it waits at the ends of a shorter condition.
        whole = courses.values[:, condition]
        known = np.flatnonzero(~np.isnan(whole[0]))
        dot = between(np.stack([np.interp(frames, known, row[known]) for row in whole], axis=1)[:, None], now)
        runners += [Segments(dot, dot * axes[:potent].sum(axis=0), colour, "dot"), Dots(dot, colour, 7)]
        if name not in named and analysis.variance.activity.conditions > 1:
            box.add(
                Label(
                    path[np.linalg.norm(path[:, :2], axis=1).argmax()], name[:24], colour, 15, optional=True
                )
            )
        named.add(name)
    box.add(*runners)
    times, unit = inputs.times[frames], inputs.time_unit
    ends = [number(times[stage * (len(times) - 1) // STAGES]) for stage in range(STAGES + 1)]
    stages = [f"{start} to {end}" for start, end in pairwise(ends)]
    return Scene(
        "trajectory",
        [box.pane()],
        520,
        [[Term(f"Time ({unit}): ", between(times, now))]],
        Scrubber(MOMENT, moment, stages),
    )
