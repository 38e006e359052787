"""Rows, variables and categories placed on components that they did not help to fit."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from ..errors import InputError
from ..labels import Labels
from ..linalg.centring import column_means
from ..linalg.lengths import lengths
from ..results import Layout, Result
from ..table import Array, Indices
from .detection import known_values
from .moments import Scale, ratio, standardise
from .pca import PCA
from .preparation import find_gaps


@dataclass(frozen=True, eq=False)
class ProjectedRows(Result):
    """Supplementary rows. `rows` are positions in the table, and `distances` are from the centre."""

    rows: Indices
    names: list[str]
    scores: Array
    distances: Array
    cos2: Array
    labels: Labels

    _SHOWN = ("names", "scores")

    def _layouts(self) -> dict[str, Layout]:
        return {
            **dict.fromkeys(("scores", "cos2"), Layout(self.labels, "PC")),
            "distances": Layout(self.labels),
        }


@dataclass(frozen=True, eq=False)
class ProjectedVariables(Result):
    """Supplementary variables. Each uses the active rows where it has a value, `counts` of them."""

    variables: Indices
    names: list[str]
    loadings: Array
    correlations: Array
    counts: Indices
    labels: Labels

    _SHOWN = ("names", "correlations")

    @property
    def cos2(self) -> Array:
        return self.correlations**2

    def _layouts(self) -> dict[str, Layout]:
        each = dict.fromkeys(("loadings", "correlations", "cos2"), Layout(self.labels, "PC"))
        return {**each, "counts": Layout(self.labels)}


@dataclass(frozen=True, eq=False)
class ProjectedCategories(Result):
    """The mean active row of each level of a text column.

    Attributes:
        v_test: each mean score in standard errors of a random group of that size.
        eta2: the share of each component's variance that lies between the levels.
    """

    column: str
    names: list[str]
    counts: Indices
    scores: Array
    distances: Array
    cos2: Array
    v_test: Array
    eta2: Array

    _SHOWN = ("column", "names", "eta2")

    def _layouts(self) -> dict[str, Layout]:
        levels = Labels(self.names)
        return {
            **dict.fromkeys(("scores", "cos2", "v_test"), Layout(levels, "PC")),
            **dict.fromkeys(("counts", "distances"), Layout(levels)),
            "eta2": Layout("PC"),
        }


def project_rows(result: PCA) -> ProjectedRows:
    """Place the `supplementary_rows`, prepared as the active rows were. Their gaps sit at the column's mean.

    Args:
        result: from `pca`, with k components and s supplementary rows.

    Returns:
        `scores` and `cos2` (s×k), and `distances` from the centre (s).

    >>> result = pca([[0, 0], [6, 8], [9, 12]], supplementary_rows=[2])
    >>> project_rows(result).scores.round(9).tolist()
    [[10.0]]
    """
    prepared = result.prepared
    rows = prepared.supplementary_rows
    values = prepared.matrix.values[:0] if prepared.supplementary is None else prepared.supplementary
    points = replace(prepared.matrix, values=values).part().copy()
    points[:, prepared.constant] = 0
    with np.errstate(over="ignore", invalid="ignore"):
        scores, distances = points @ result.directions, lengths(points, axis=1)
    if not np.isfinite(distances).all():
        raise InputError("A supplementary row is too far from the active rows: past 1.8e308.")
    names = [prepared.table.row_name(index) for index in rows]
    labels = prepared.table.by_row.take(rows)
    return ProjectedRows(rows, names, scores, distances, result.cos2(scores, distances), labels)


def project_variables(result: PCA) -> ProjectedVariables:
    """Place the `supplementary_variables`, centred and scaled as the active ones were, with no other step.

    Args:
        result: from `pca`, with k components and s supplementary variables.

    Returns:
        `loadings`, `correlations` and `cos2` (s×k), and the `counts` of rows that each variable has (s).

    >>> result = pca([[2, 1], [4, 5], [6, 3], [8, 7]], supplementary_variables=[1])
    >>> project_variables(result).correlations.round(9).tolist()
    [[0.8]]
    """
    table, options = result.prepared.table, result.options
    variables = result.prepared.supplementary_variables
    values = known_values(table)[np.ix_(result.rows, variables)]
    present = ~find_gaps(table, result.rows, variables, values, allowed=True)
    loadings, correlations = np.zeros((2, len(variables), result.k))
    for index, (column, has) in enumerate(zip(values.T, present.T, strict=True)):
        if (count := np.count_nonzero(has)) < 2:
            continue
        variable = _prepared(column[has, None], options.centre, options.scale)
        length = lengths(variable, axis=0)
        scores = _prepared(result.scores[has], options.centre, False)
        correlations[index] = np.clip(ratio(ratio(variable, length).T @ scores, lengths(scores, 0)), -1, 1)
        loadings[index] = correlations[index] * length / np.sqrt(count - 1)
    names = [table.column_name(index) for index in variables]
    labels = table.by_column.take(variables)
    return ProjectedVariables(variables, names, loadings, correlations, present.sum(axis=0), labels)


def project_category(result: PCA, column: str) -> ProjectedCategories:
    """Place the mean row of each level of a text column.

    Args:
        result: from `pca`, with k components.
        column: the name of a text column or group code, with g levels.

    Returns:
        The sorted `names` and `counts` (g); `scores`, `cos2` and `v_test` (g×k); and `eta2` (k).

    >>> table = Table(np.array([[0.0], [2], [4], [6]]), annotations={"diet": ["x", "x", "y", "y"]})
    >>> diets = project_category(pca(table), "diet")
    >>> diets.scores.round(9).tolist(), diets.eta2.round(9).tolist()
    ([[-2.0], [2.0]], [0.8])
    """
    names, codes = result.prepared.groups(column)
    n, counts = len(codes), np.bincount(codes)
    averaging = csr_array((1 / counts[codes], (codes, np.arange(n))))
    means = np.zeros((len(names), len(result.variables)))
    for rows, columns, block in result.prepared.matrix.blocks():
        means[:, columns] += np.asarray(averaging[:, rows] @ block)
    scores, distances = np.asarray(averaging @ result.scores), lengths(means, axis=1)
    offsets = np.asarray(averaging @ _prepared(result.scores, True, True))
    v_test = ratio(offsets, np.sqrt((n - counts) / (n * counts))[:, None])
    eta2 = counts @ offsets**2 / (n - 1)
    return ProjectedCategories(
        column, names, counts, scores, distances, result.cos2(scores, distances), v_test, eta2
    )


def _prepared(values: Array, centre: bool, scale: Scale) -> Array:
    return standardise(values, column_means(values), centre, scale)[0].part()
