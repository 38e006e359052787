"""What a page picks before the user has chosen, and when it suggests standardising."""

from dataclasses import dataclass, replace

import numpy as np

from ..linalg.centring import column_means, constant_columns
from ..linalg.conventions import frobenius
from ..linalg.cost import svd_seconds
from ..phrases import counted, listing
from ..readers.samples.codes import code_columns, identifier_columns
from ..readers.tables.headings import mentions_group, names_rows
from ..results import Frozen
from ..table import Indices, Keys, MatrixLike, Table, as_table
from .codes import group_columns
from .detection import known_values
from .imputation import most_rounds
from .kinds import Kind, usual_steps
from .normalisation import blank_rows
from .options import Missing, Options, locate
from .pca import PCA

# A shorter count from 0 or 1 may well be a typed variable.
_LEAST_COUNTING_ROWS = 12
_LEAST_PRESENT_SHARE = 0.5
_LEAST_COMPLETE_SHARE = 0.8
_TYPICAL_ROUNDS = 50
_MOST_FILLING_SECONDS = 5
_DOMINANT_SHARE = 0.9
_MOST_GROUPS = 12
_MOST_NAMED = 5


@dataclass(frozen=True)
class Suggestion(Frozen):
    """A first preparation. The left-out columns are positions in the table; `notes` names them."""

    options: Options
    identifiers: tuple[int, ...]
    constant: tuple[int, ...]
    mostly_missing: tuple[int, ...]
    notes: tuple[str, ...]

    _SHOWN = ("identifiers", "constant", "mostly_missing")


@dataclass(frozen=True)
class Dominance:
    """One variable holds `share` of all the variance. `variable` is its position in `directions`."""

    variable: int
    name: str
    share: float

    @property
    def message(self) -> str:
        return f"{self.name} holds {self.share:.2%} of the variance on its own. If the units differ, standardise."


def suggest_preparation(
    X: MatrixLike, kind: Kind = "measurements", *, identifiers: bool = True
) -> Suggestion:
    """Leave out identifier, constant and mostly missing columns, and pick a way to deal with gaps.

    Args:
        X: n observations × p variables.
        kind: "counts", "concentrations" or "spectra" adds the steps that such data gets as a rule. Where those
            normalise the rows, constant columns stay and blank rows are excluded.
        identifiers: whether to look for them. A table from `read_samples` has had its own set aside.

    Returns:
        `options`, whose `keywords()` suit `pca`; the left-out columns by position; and `notes` that name them.

    >>> suggest_preparation([[2, 7, 1], [4, 7, 5], [6, 7, 3]]).options.keywords()
    {'variables': (0, 2)}
    >>> suggest_preparation([[2, 7, 1], [4, 7, 5], [6, 7, 3]], "spectra").options.keywords()
    {'normalise': 'snv'}
    """
    table = as_table(X)
    if table.is_covariance:
        return Suggestion(Options(), (), (), (), ())
    values = known_values(table)
    constant, sparse = constant_columns(values), np.array([], dtype=np.intp)
    if not np.isfinite(column_means(values)).all():
        constant = np.flatnonzero(np.fmax.reduce(values, axis=0) == np.fmin.reduce(values, axis=0))
        sparse = np.flatnonzero(np.isnan(values).mean(axis=0) > 1 - _LEAST_PRESENT_SHARE)
    if kind in ("counts", "spectra"):
        # Such a column is part of its row's total, and varies once the rows are normalised.
        constant = constant[:0]
    kept = np.ones(table.shape[1], dtype=bool)
    left_out, notes = [], []
    for columns, reason in (
        (_identifiers(table) if identifiers else constant[:0], "identifiers"),
        (constant, "constant"),
        (sparse, "mostly missing"),
    ):
        columns = columns[kept[columns]]
        if len(columns) == kept.sum():  # Something has to be left to analyse.
            columns = columns[:0]
        kept[columns] = False
        left_out.append(tuple(columns.tolist()))
        if len(columns):
            names = listing([table.column_name(index) for index in columns[:_MOST_NAMED]])
            notes.append(
                f"Left out as {reason}: {names if len(columns) <= _MOST_NAMED else counted(len(columns), 'column')}."
            )
    variables = None if kept.all() else np.flatnonzero(kept).tolist()
    chosen = values if variables is None or kind == "measurements" else values[:, kept]
    steps = usual_steps(chosen, kind)
    options = replace(
        steps,
        variables=variables and column_keys(table, variables),
        exclude_rows=blank_rows(chosen, steps.normalise).tolist(),
        missing=suggest_missing(table, variables),
    )
    return Suggestion(options, left_out[0], left_out[1], left_out[2], tuple(notes))


def suggest_missing(X: MatrixLike, variables: Keys | None = None) -> Missing:
    """A value for the `missing` option of `pca`.

    Args:
        X: n observations × p variables.
        variables: the columns that count, by label or position; by default all.

    Returns:
        None without gaps; "drop" if that keeps 80% of the rows; otherwise "iterative", or "mean" if that is slow.

    >>> suggest_missing([[1, 2], [2, 4], [3, 6], [4, np.nan]])
    'iterative'
    """
    table = as_table(X)
    gaps = np.isnan(table.values)
    if table.below_limit is not None:
        gaps &= ~table.below_limit
    if variables is not None:
        gaps = gaps[:, locate(variables, table.column_labels, table.shape[1], "column")]
    complete = 1 - gaps.any(axis=1).mean()
    if complete == 1 or table.is_covariance:
        return None
    if complete >= _LEAST_COMPLETE_SHARE:
        return "drop"
    quick = filling_seconds((len(gaps), gaps.shape[1])) <= _MOST_FILLING_SECONDS
    return "iterative" if quick else "mean"


def suggest_groups(table: MatrixLike) -> str | None:
    """The text column or group code to colour the rows by.

    Args:
        table: a `Table` or a DataFrame, with observations in rows.

    Returns:
        The name of the first with 2 to 12 repeated levels, preferring a name like "group" to one like "ID".
        None if none has.

    >>> suggest_groups(Table(np.eye(3), annotations={"id": ["a", "b", "c"], "diet": ["x", "x", "y"]}))
    'diet'
    """
    table = as_table(table)
    most = min(_MOST_GROUPS, table.shape[0] - 1)
    groups = group_columns(table)
    names = sorted(groups, key=lambda name: (not mentions_group(name), names_rows(name)))
    return next((name for name in names if 2 <= len(set(groups[name])) <= most), None)


def filling_seconds(shape: tuple[int, int], fill_rank: int = Options.fill_rank) -> float:
    """About how long `missing="iterative"` adds to `svd_seconds`.

    Args:
        shape: rows and columns.
        fill_rank: as in `pca`.

    Returns:
        Seconds on two cores.

    >>> filling_seconds((300, 6)) < 1 < filling_seconds((100_000, 100))
    True
    """
    return min(_TYPICAL_ROUNDS, most_rounds(shape, fill_rank)) * svd_seconds(shape, fill_rank)


def column_keys(table: Table, columns: list[int]) -> Keys:
    """Columns by name where names are unique, so that a snippet is readable; otherwise by position."""
    labels = table.column_labels
    return [labels[index] for index in columns] if labels and len(set(labels)) == len(labels) else columns


def dominant_variable(result: PCA) -> Dominance | None:
    """The variable that holds over 90% of the variance on its own, as a rule because of its units.

    Args:
        result: from `pca`, with k components of n rows and p variables.

    Returns:
        Its position `variable`, its `name` and its `share`; None if there is none, or the analysis is standardised.

    >>> found = dominant_variable(pca([[2, 10], [4, 50], [6, 30], [8, 70]]))
    >>> found.name, round(found.share, 2)
    ('column 2', 0.99)
    """
    varying = len(result.variables) - len(result.prepared.constant)
    if result.options.scale is True or varying < 2 or result.explained[0] < _DOMINANT_SHARE:
        return None
    index = int(np.abs(result.directions[:, 0]).argmax())
    share = (result.prepared.spreads[index] / frobenius(result.prepared.spreads)) ** 2
    return Dominance(index, result.variable_names[index], float(share)) if share > _DOMINANT_SHARE else None


def _identifiers(table: Table) -> Indices:
    """Group codes, whole-numbered columns with an identifier's name, and a first column that counts the rows."""
    found = code_columns(table) + identifier_columns(table)
    first, (rows, columns) = table.values[:, 0], table.shape
    counts = first[0] in (0, 1) and np.array_equal(first, first[0] + np.arange(rows))
    if counts and rows >= _LEAST_COUNTING_ROWS and columns > 2:
        found.append(0)
    return np.unique(np.array(found, dtype=np.intp))
