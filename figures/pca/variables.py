"""The variables: their correlation circle and the top contributors."""

from collections.abc import Sequence

import numpy as np

from fourspaces.core import PCA, project_variables
from fourspaces.core.phrases import shorten
from fourspaces.core.table import Array

from ..numbers import percent
from ..scene import Arrow, Label, Mark, Pane, Scene
from ..space import Space, unit_sphere
from ..style import INK, MUTED, ROW, Figure, axis, figure, literal
from .cloud import component_title, sample

# With more variables than this, only the leading ones are named.
MOST_NAMED = 30
_MOST_ARROWS = 12
_MOST_DOTS = 1_500


def variables_scene(result: PCA, components: Sequence[int]) -> Scene:
    bars = Pane(_contributors(result, components))
    return Scene(
        "variables", [_circle(result, list(components[:2])), bars] if components[1:] else [bars], 420
    )


def _circle(result: PCA, components: list[int]) -> Pane:
    tips, names = result.correlations[:, components], result.variable_names
    space = Space("Correlations with the components", [component_title(result, k) for k in components], 1.25)
    space.add_line(unit_sphere(2)[0], MUTED, "circle", width=1)
    arrows = np.arange(len(tips))
    if len(tips) > MOST_NAMED:
        arrows, picks = result.top_contributors(components, 5)[0], sample(len(tips), _MOST_DOTS)
        marker = {"color": ROW, "size": 4, "opacity": 0.4}
        space.traces.append(
            {"type": "scatter", "mode": "markers", "x": tips[picks, 0], "y": tips[picks, 1], "marker": marker}
        )
        if len(picks) < len(tips):
            space.title = f"Correlations: {len(picks):,} of {len(tips):,} variables"
    for index in arrows:
        space.add(*_arrow(tips[index], names[index], ROW, "solid", len(tips) > _MOST_ARROWS))
    extra = project_variables(result)
    for tip, name in zip(extra.correlations[:_MOST_ARROWS, components], extra.names, strict=False):
        space.add(*_arrow(tip, name, MUTED, "dash", False))
    return space.pane()


def _arrow(tip: Array, name: str, colour: str, dash: str, is_optional: bool) -> list[Mark]:
    return [Arrow(tip, colour, dash=dash, width=1.6), Label(tip, shorten(name, 22), colour, 14, is_optional)]


def _contributors(result: PCA, components: Sequence[int]) -> Figure:
    order, shares = result.top_contributors(components)
    places = list(range(len(order)))
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": 100 * shares,
        "y": places,
        "text": [literal(percent(share, 1 if shares[0] > 0.01 else 3)) for share in shares],
        "textposition": "outside",
        "textfont": {"color": INK, "size": 14},
        "cliponaxis": False,
        "width": 0.65,
        "marker": {"color": ROW},
        "hoverinfo": "skip",
    }
    names = [literal(result.variable_names[index], 22) for index in order]
    return figure(
        [bars],
        "Contributions to " + " and ".join(f"PC{index + 1}" for index in components),
        xaxis=axis(
            "share of their variance" if components[1:] else "share of its variance",
            ticksuffix="%",
            range=[0, 125 * shares[0]],
        ),
        yaxis=axis(
            tickvals=places,
            ticktext=names,
            autorange="reversed",
            showgrid=False,
            zeroline=False,
            ticklabelstandoff=6,
        ),
        margin={"b": 48},
        dragmode=False,
    )
