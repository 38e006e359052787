"""The covariance view of PCA: a line turned through two variables, and the eigenvector route."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..errors import InputError
from ..labels import Labels
from ..linalg.conventions import frobenius
from ..linalg.svd import svd
from ..results import Layout, Result
from ..table import Array, Keys, as_array
from .pca import PCA
from .prepared import Prepared

MAX_COVARIANCE_VARIABLES = 2_000


@dataclass(frozen=True, eq=False)
class PairCovariance(Result):
    """Two prepared variables on their own. Angles are in radians from the first variable's axis.

    Attributes:
        points: n×2, centred and scaled as in the analysis.
        covariance: 2×2; `shares` is the same divided by its trace, which is finite at any scale.
        best_angle: in [0, π), where a line captures most: PC1 of these two variables.
    """

    names: list[str]
    points: Array
    covariance: Array
    shares: Array
    best_angle: float
    prepared: Prepared

    _SHOWN = ("names", "best_angle")

    def captured(self, angles: ArrayLike) -> Array:
        """The share of the two variables' variance along a line at each angle."""
        radians = as_array(angles, "The angle")
        if not np.isfinite(radians).all():
            raise InputError("The angle is not finite; it must be a number of radians.")
        line = np.stack([np.cos(radians), np.sin(radians)], axis=-1)
        return (line @ self.shares * line).sum(axis=-1)

    def _layouts(self) -> dict[str, Layout]:
        pair = Labels(self.names)
        return {"points": Layout(self.prepared.by_row, pair), "covariance": Layout(pair, pair)}


@dataclass(frozen=True, eq=False)
class CovarianceRoute(Result):
    """PCA from the covariance's eigenvectors. `gap` is the largest difference from the SVD's scores."""

    covariance: Array
    eigenvalues: Array
    directions: Array
    scores: Array
    gap: float
    prepared: Prepared

    _SHOWN = ("eigenvalues", "gap")

    def _layouts(self) -> dict[str, Layout]:
        variables = self.prepared.by_variable
        return {
            "covariance": Layout(variables, variables),
            "eigenvalues": Layout("PC"),
            "directions": Layout(variables, "PC"),
            "scores": Layout(self.prepared.by_row, "PC"),
        }


def pair_covariance(result: PCA, variables: Keys = (0, 1)) -> PairCovariance:
    """The covariance of two of the analysed variables, and the variance along any line through them.

    Args:
        result: from `pca`, with k components of n rows and p variables.
        variables: two, by name or by position in `directions`.

    Returns:
        `points` (n×2), `covariance` (2×2), `best_angle` in radians, and `captured(angles)`.

    >>> pair = pair_covariance(pca([[2, 1], [4, 5], [6, 3], [8, 7]]))
    >>> round(np.degrees(pair.best_angle)), pair.captured([0, pair.best_angle]).round(9).tolist()
    (45, [0.5, 0.9])
    """
    chosen = result.locate_variables(variables)
    if len(chosen) != 2:
        raise InputError(f"{len(chosen)} variables are chosen; turning a line needs 2.")
    names = [result.variable_names[index] for index in chosen]
    points = result.prepared.matrix.part(columns=chosen)
    size = frobenius(points)
    if size == 0:
        raise InputError(f"{names[0]} and {names[1]} are both constant; choose one that varies.")
    shares = _shares(points, size)
    x, y = svd(shares, 1).v[:, 0]
    covariance = _as_variance(shares, size, len(points))
    return PairCovariance(names, points, covariance, shares, float(np.arctan2(y, x) % np.pi), result.prepared)


def covariance_route(result: PCA) -> CovarianceRoute:
    """PCA again by the textbook route, from the covariance's eigenvectors and apart from the SVD.

    Args:
        result: from `pca`, with k components of n rows and p variables. p is at most 2,000.

    Returns:
        `covariance` (p×p), `eigenvalues` (k), `directions` (p×k), `scores` (n×k), and their largest `gap` from
        the SVD's scores. Directions of tied eigenvalues may differ.

    >>> route = covariance_route(pca([[2, 1], [4, 5], [6, 3], [8, 7]]))
    >>> route.eigenvalues.round(3).tolist(), route.gap < 1e-12
    ([12.0, 1.333], True)
    """
    n, p = result.prepared.matrix.shape
    if p > MAX_COVARIANCE_VARIABLES:
        raise InputError(
            f"There are {p:,} variables; the covariance is formed for up to {MAX_COVARIANCE_VARIABLES:,}."
        )
    values = result.prepared.matrix.part()
    shares = _shares(values, result.size)
    eigenvalues, vectors = np.linalg.eigh(shares)
    directions = vectors[:, ::-1][:, : result.k]
    # An eigenvector's sign is arbitrary, so each takes that of its partner.
    directions = directions * np.where((directions * result.directions).sum(axis=0) < 0, -1, 1)
    scores = values @ directions
    return CovarianceRoute(
        _as_variance(shares, result.size, n),
        _as_variance(eigenvalues[::-1][: result.k], result.size, n),
        directions,
        scores,
        float(np.abs(scores - result.scores).max()),
        result.prepared,
    )


def _shares(values: Array, size: float) -> Array:
    unit = values / size
    return unit.T @ unit


def _as_variance(shares: Array, size: float, n: int) -> Array:
    with np.errstate(over="ignore"):
        return shares * size / (n - 1) * size
