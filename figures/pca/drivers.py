"""How far each annotation, and the rows' totals, explain the leading components."""

import numpy as np

from fourspaces.core import PCA
from fourspaces.core.phrases import shorten
from fourspaces.core.stats.drivers import Drivers, Factor

from ..numbers import percent
from ..scene import Scene, charts
from ..style import INK, MUTED, ROW, axis, faded, figure, literal

MOST_FACTORS = 25
# A share is shaded only if an unrelated factor reaches it less often than this.
CHANCE = 0.05


def drivers_scene(result: PCA, found: Drivers) -> Scene:
    """A grid of shares. Of too many factors, those least like chance are drawn."""
    kept = np.sort(np.argsort(found.p_values.min(axis=1), kind="stable")[:MOST_FACTORS])
    shares, is_clear = found.shares[kept], found.p_values[kept] < CHANCE
    m, k = shares.shape
    down, across = np.divmod(np.arange(m * k), k)
    cells = {
        "type": "heatmap",
        "z": np.where(is_clear, shares, 0),
        "zmin": 0,
        "zmax": 1,
        "colorscale": [[0, faded(ROW, 0.04)], [1, faded(ROW, 0.7)]],
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
        "hoverinfo": "skip",
    }
    numbers = {
        "type": "scatter",
        "mode": "text",
        "x": across,
        "y": down,
        "text": [literal(percent(share, 0)) for share in shares.ravel()],
        "textfont": {"color": [INK if clear else MUTED for clear in is_clear.ravel()], "size": 15},
        "customdata": found.p_values[kept].ravel(),
        "hovertemplate": "p = %{customdata:.2~g}<extra></extra>",
    }
    plain = {"showgrid": False, "zeroline": False, "fixedrange": True}
    titles = [f"PC{index + 1}<br>{literal(percent(result.explained[index]))}" for index in range(k)]
    names = [_name(found.factors[index]) for index in kept]
    layout = {
        "xaxis": axis(
            tickvals=np.arange(k), ticktext=titles, side="top", tickangle=0, range=[-0.5, k - 0.5], **plain
        ),
        "yaxis": axis(
            tickvals=np.arange(m), ticktext=names, range=[m - 0.5, -0.5], ticklabelstandoff=8, **plain
        ),
    }
    return charts("drivers", figure([cells, numbers], margin={"t": 48}, **layout), height=60 + 36 * m)


def _name(factor: Factor) -> str:
    return literal(Factor(shorten(factor.name, 20), factor.levels).label)
