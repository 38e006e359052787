"""Filling gaps, with column means or from a low-rank fit."""

from collections.abc import Callable
from functools import partial
from itertools import count

import numpy as np

from ..linalg.centring import column_means
from ..linalg.conventions import frobenius
from ..linalg.cost import svd_seconds
from ..linalg.svd import decompose
from ..progress import stage
from ..table import Array, Indices, Mask
from .moments import Scale, column_spreads, standardise

# The filling has settled when no entry moves by more than this many of its column's standard deviations.
_SETTLED = 1e-7
_ROUNDS = (20, 1000)
_BUDGET_SECONDS = 30
# A gap that the rest leaves undecided drifts for ever. Each new attempt draws the gaps further to their means.
_PULLS = (0, 0.001, 0.01, 0.1)


def fill_with_means(values: Array, gaps: Mask) -> None:
    """Fill in place. Every column needs one entry that is present."""
    # Measured from an entry that is present, the mean of a constant column is exact.
    anchors = np.fmax.reduce(values, axis=0)
    np.copyto(values, anchors, where=gaps)
    with np.errstate(over="ignore", invalid="ignore"):
        shifts = column_means(values - anchors) * (len(values) / np.count_nonzero(~gaps, axis=0))
    np.copyto(values, anchors + shifts, where=gaps)


def most_rounds(shape: tuple[int, int], rank: int) -> int:
    """The cap on rounds of filling. It depends on the shape alone, so that results repeat."""
    return int(np.clip(_BUDGET_SECONDS / svd_seconds(shape, rank), *_ROUNDS))


def supported_rank(shape: tuple[int, int], gaps: int, rank: int) -> int:
    """The highest rank up to `rank` that the entries present can decide. A higher one fits many fillings exactly."""
    n, p = shape
    return next((r for r in range(min(rank, n - 2, p - 1), 0, -1) if (n - 1 - r) * (p - r) >= gaps), 0)


def refine_filling(values: Array, gaps: Mask, rank: int, scale: Scale) -> bool:
    """From column means, refit and refill in place until the filled entries settle; say whether they did."""
    spreads = column_spreads(standardise(values, column_means(values), True, False)[0])
    # A constant column has been filled exactly.
    rows, columns = np.nonzero(gaps & (spreads > 0))
    means = values[rows, columns]
    most, made = most_rounds((len(values), values.shape[1]), rank), count()

    def refilled(pull: float, filling: Array) -> Array:
        values[rows, columns] = filling
        with stage((done := next(made)) / most, (done + 1) / most):
            fitted = _fitted(values, rows, columns, rank, scale)
        return fitted + pull * (means - fitted)

    left = most
    for pull in _PULLS:
        rounds = min(left, _ROUNDS[1] // len(_PULLS))
        values[rows, columns], settled = _fixed_point(
            partial(refilled, pull), means, spreads[columns], rounds
        )
        left -= rounds
        # Starting again needs the rounds for a whole attempt.
        if settled or left < rounds:
            break
    return settled


def _fixed_point(
    advance: Callable[[Array], Array], x: Array, units: Array, rounds: int
) -> tuple[Array, bool]:
    """The x that `advance` leaves as it is, and whether it was reached.

    Plain repetition crawls where the other entries say little about a gap. So every two rounds are followed by
    a leap to where they are heading, and a third to steady it: the SQUAREM scheme.
    """
    longest = 1.0
    for _ in range(rounds // 3):
        once = advance(x)
        if (np.abs(once - x) <= _SETTLED * units + 2 * np.spacing(np.abs(once))).all():
            return once, True
        step = (once - x) / units
        bend = (advance(once) - once) / units - step
        size, curve = frobenius(step), frobenius(bend)
        if size >= longest * curve:
            leap, longest = longest, 4 * longest
        else:
            leap = max(1.0, size / curve)
        x = advance(x + (2 * leap * step + leap**2 * bend) * units)
    return x, False


def _fitted(values: Array, rows: Indices, columns: Indices, rank: int, scale: Scale) -> Array:
    """These entries of the rank-`rank` fit.

    Each component is shrunk by the mean variance of those left out, so that the fit does not chase noise.
    """
    matrix, _ = standardise(values, column_means(values), True, scale)
    fit = decompose(matrix, rank)
    shares = (fit.s / (fit.size or 1.0)) ** 2
    noise = max(0.0, 1 - shares.sum()) / (min(len(values) - 1, values.shape[1]) - rank)
    weights = fit.s * (1 - noise / np.maximum(shares, noise or 1.0))
    fitted = np.zeros(len(rows))
    for u, weight, v in zip(fit.u.T, weights, fit.v.T, strict=True):
        fitted += u[rows] * (weight * v)[columns]
    return matrix.restore(fitted, columns)
