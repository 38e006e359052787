"""What the components follow: an annotation, the rows' totals, or a single variable."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from ..checks import check_count
from ..labels import Labels
from ..linalg.centring import column_means
from ..linalg.lengths import lengths
from ..readers.samples.codes import is_whole
from ..readers.tables.headings import mentions_group
from ..results import Layout, Result
from ..table import Array, Indices
from .codes import annotation_numbers
from .moments import ratio, standardise
from .pca import PCA

# Groups of one row explain their rows perfectly, whatever the data.
_MOST_LEVELS_PER_ROW = 0.75
_MOST_CODES = 12
_LEAST_ROWS = 3
_LEAST_VARIANCE_RATIO = 3
_LEAST_CORRELATION = 0.9
_LEAST_TOTAL_RATIO = 1.2
_LEAST_TOTALLED = 4


@dataclass(frozen=True)
class Factor:
    """Something known about each row. `levels` is its number of groups, or None where it counts as a number."""

    name: str
    levels: int | None = None
    source: Literal["annotation", "totals"] = "annotation"

    @property
    def label(self) -> str:
        return self.name if self.levels is None else f"{self.name} ({self.levels:,} groups)"


# A factor, its share of each component, and the number of rows that have it.
_Test: TypeAlias = tuple[Factor, Array, int]


@dataclass(frozen=True, eq=False)
class Drivers(Result):
    """How far each of m factors explains each of k components.

    Attributes:
        shares: m×k; η² for groups, and r² for a number.
        p_values: m×k; the chance of so large a share from an unrelated factor, by the F test.
        unique: annotations left out because nearly every row has a level of its own.
    """

    factors: list[Factor]
    shares: Array
    p_values: Array
    unique: list[str]

    _SHOWN = ("names", "shares")

    @property
    def names(self) -> list[str]:
        return [factor.label for factor in self.factors]

    def clearest(self, chance: float = 0.05) -> dict[int, int]:
        """By component, the factor least like chance, where any of the m would reach it less often than `chance`."""
        best = self.p_values.argmin(axis=0).tolist() if self.factors else []
        return {
            k: index for k, index in enumerate(best) if self.p_values[index, k] < chance / len(self.factors)
        }

    def _layouts(self) -> dict[str, Layout]:
        return dict.fromkeys(("shares", "p_values"), Layout(Labels(self.names), "PC"))


@dataclass(frozen=True)
class LoneVariable:
    """PC1 is little more than one variable, which supplies `share` of it. `variable` is its place in `directions`."""

    variable: int
    name: str
    share: float


def drivers(result: PCA, k: int = 5) -> Drivers:
    """Relate the leading components to every annotation, and to the rows' totals.

    Args:
        result: from `pca`.
        k: the most components.

    Returns:
        The m `factors` and their `names`, with `shares` and `p_values` (m×k). Each annotation uses the rows where it
        is not blank. A few whole numbers that repeat appear as groups, and also as a number unless they are named
        like `batch`.

    >>> table = Table(np.array([[0.0], [2], [4], [6]]), annotations={"diet": ["x", "x", "y", "y"]})
    >>> found = drivers(pca(table))
    >>> found.names, found.shares.round(9).tolist()
    (['diet (2 groups)'], [[0.8]])
    """
    from scipy.special import betainc  # Slow to import.

    scores = result.scores[:, : check_count(k, 10**9)]
    tests: list[_Test] = []
    unique = []
    for name in result.prepared.annotations:
        found = _annotation_tests(name, *result.prepared.groups(name), scores)
        tests += found or []
        if found is None:
            unique.append(name)
    if (totals := _totals(result)) is not None:
        tests.append(
            (Factor("sample totals", source="totals"), _correlations(totals, scores) ** 2, len(scores))
        )

    shares, p_values = np.empty((2, len(tests), scores.shape[1]))
    for index, (factor, share, count) in enumerate(tests):
        fitted = factor.levels or 2
        shares[index] = np.minimum(share, 1)
        p_values[index] = betainc((count - fitted) / 2, (fitted - 1) / 2, 1 - shares[index])
    return Drivers([factor for factor, _, _ in tests], shares, p_values, unique)


def lone_variable(result: PCA) -> LoneVariable | None:
    """The variable that supplies most of PC1 by being far larger than the rest, if there is one."""
    varying = len(result.variables) - len(result.prepared.constant)
    index = int(np.abs(result.directions[:, 0]).argmax())
    share = float(result.directions[index, 0] ** 2)
    # Among few variables one has a large share anyway.
    if varying < 2 or share <= min(0.9, 0.5 + 1 / varying):
        return None
    spreads = result.prepared.spreads
    if spreads[index] / _LEAST_VARIANCE_RATIO**0.5 < np.delete(spreads, index).max():
        return None
    return LoneVariable(index, result.variable_names[index], share)


def correlation_with_totals(result: PCA) -> float | None:
    """The size of PC1's correlation with the rows' totals, where those differ and it follows them closely."""
    if (totals := _totals(result)) is None or (sizes := result.prepared.totals) is None:
        return None
    r = abs(float(_correlations(totals, result.scores[:, :1])[0]))
    return r if r >= _LEAST_CORRELATION and sizes.max() >= _LEAST_TOTAL_RATIO * sizes.min() else None


def _annotation_tests(name: str, levels: list[str], codes: Indices, scores: Array) -> list[_Test] | None:
    """As a number, as groups or as both. Empty if it does not vary, and None if nearly every text is unique."""
    is_filled = np.array([bool(level.strip()) for level in levels])
    present, count = is_filled[codes], int(is_filled.sum())
    codes, scores, n = codes[present], scores[present], int(present.sum())
    if count < 2 or n < _LEAST_ROWS:
        return []
    is_group = count <= _MOST_LEVELS_PER_ROW * n
    tests = []
    if (numbers := annotation_numbers(levels)) is not None:
        is_coded = is_group and is_whole(numbers)
        is_only_group = is_coded and (count == 2 or mentions_group(name))
        is_group = is_only_group or (is_coded and count <= _MOST_CODES)
        if not is_only_group:
            tests.append((Factor(name), _correlations(numbers[codes], scores) ** 2, n))
    if is_group:
        tests.append((Factor(name, count), _eta_squared(codes, scores), n))
    return tests or None


def _totals(result: PCA) -> Array | None:
    """The totals as the analysis feels them: in logs, if it is. None unless they mean something and differ."""
    prepared = result.prepared
    if len(prepared.rows) < _LEAST_ROWS or len(prepared.candidates) < _LEAST_TOTALLED:
        return None
    totals = prepared.totals
    if totals is None or not np.ptp(totals) > 1e-9:
        return None
    return np.log(totals) if result.options.log and totals.min() > 0 else totals


def _unit_columns(values: Array) -> Array:
    """Centred, and of length 1 unless constant."""
    centred = standardise(values, column_means(values), True, False)[0].part()
    return ratio(centred, lengths(centred, axis=0))


def _correlations(numbers: Array, scores: Array) -> Array:
    return np.clip(_unit_columns(numbers[:, None])[:, 0] @ _unit_columns(scores), -1, 1)


def _eta_squared(codes: Indices, scores: Array) -> Array:
    counts = np.maximum(np.bincount(codes), 1)
    return np.array([(np.bincount(codes, column) ** 2 / counts).sum() for column in _unit_columns(scores).T])
