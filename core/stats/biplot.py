"""Rows and variables in one picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from ..checks import check_choice
from ..labels import Labels
from ..linalg.lengths import lengths
from ..results import Layout, Result
from ..table import Array, Indices
from .pca import PCA
from .prepared import Prepared
from .supplementary import project_rows, project_variables

Scaling: TypeAlias = Literal["distance", "covariance", "symmetric"]

# The power of each component's standard deviation that moves from the scores to the arrows.
_SCALINGS = {
    "distance": (
        0.0,
        "Points are scores and arrows are directions: distances between points approximate the true ones.",
    ),
    "covariance": (
        1.0,
        "Points are standardised scores and arrows are loadings: angles between arrows approximate "
        "correlations, and their lengths standard deviations.",
    ),
    "symmetric": (
        0.5,
        "Points and arrows share each component's spread equally: only a point's projection on an arrow "
        "can be read.",
    ),
}
_REACH = 0.8


@dataclass(frozen=True, eq=False)
class Biplot(Result):
    """`points @ arrows.T` is the prepared data as the chosen components give it.

    Attributes:
        weights: what each component's scores are divided by.
        stretch: a factor for the arrows that makes the longest reach most of the way across the points.
        meaning: the scaling in a sentence.
    """

    points: Array
    arrows: Array
    supplementary_points: Array
    supplementary_arrows: Array
    weights: Array
    stretch: float
    meaning: str
    components: Indices
    prepared: Prepared

    _SHOWN = ("points", "arrows", "meaning")

    def _layouts(self) -> dict[str, Layout]:
        prepared, table = self.prepared, self.prepared.table
        components = Labels([f"PC{index + 1}" for index in self.components])
        return {
            "points": Layout(prepared.by_row, components),
            "arrows": Layout(prepared.by_variable, components),
            "supplementary_points": Layout(table.by_row.take(prepared.supplementary_rows), components),
            "supplementary_arrows": Layout(
                table.by_column.take(prepared.supplementary_variables), components
            ),
        }


def biplot(result: PCA, components: Sequence[int] = (0, 1), scaling: Scaling = "distance") -> Biplot:
    """Coordinates for rows and variables in one picture.

    Args:
        result: from `pca`, with k components of n rows and p variables.
        components: the c components to use, where 0 is PC1.
        scaling: "distance" gives scores and directions, "covariance" standardised scores and loadings, and
            "symmetric" is halfway.

    Returns:
        `points` (n×c) and `arrows` (p×c), whose product is the prepared data as those components give it.

    >>> plot = biplot(pca([[2, 1], [4, 5], [6, 3], [8, 7]]), scaling="covariance")
    >>> (plot.points @ plot.arrows.T)[0].round(9).tolist()
    [-3.0, -3.0]
    """
    power, meaning = _SCALINGS[check_choice(scaling, tuple(_SCALINGS), "scaling")]
    chosen = result.components(components)
    result = result.leading(int(chosen.max()) + 1)
    deviations = result.deviations[chosen]
    weights = deviations**power
    points, arrows = result.scores[:, chosen] / weights, result.directions[:, chosen] * weights
    extra_arrows = project_variables(result).loadings[:, chosen] / deviations * weights
    extra_points = project_rows(result).scores[:, chosen] / weights
    stretch = _REACH * float(lengths(points, axis=1).max()) / float(lengths(arrows, axis=1).max())
    return Biplot(
        points, arrows, extra_points, extra_arrows, weights, stretch, meaning, chosen, result.prepared
    )
