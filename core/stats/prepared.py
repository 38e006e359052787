"""A table as PCA sees it, with a record of what was done to it."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..errors import InputError
from ..labels import Labels
from ..linalg.centring import column_means
from ..linalg.lengths import matrix_lengths
from ..linalg.shifted import Shifted
from ..phrases import listing
from ..results import Frozen, read_only
from ..table import Array, Indices, Table
from .codes import group_columns
from .description import describe
from .detection import known_values
from .moments import column_spreads
from .normalisation import Normaliser, relative_totals
from .options import Options


def _none() -> Indices:
    return np.empty(0, np.intp)


class NoObservations(InputError, AttributeError):
    """Something about the rows was asked of a covariance matrix, which has none. `hasattr` is false for it."""

    def __init__(self, *_: object) -> None:
        super().__init__(
            "A correlation or covariance matrix holds no observations, so there are no scores. "
            "They need the table that it was computed from."
        )


@dataclass(frozen=True, eq=False)
class Prepared(Frozen):
    """What is analysed. Every index is a position in `table`, except `constant`.

    Attributes:
        observations: as `matrix`, but None for a covariance matrix.
        candidates: the chosen variables, before `top` kept the most variable.
        constant: positions in `variables` of the columns that count for nothing.
        dropped_rows: rows left out for their gaps.
        normaliser: what was done to each active row, if they were normalised.
        below_limit: the number of entries below an unstated detection limit.
        filled: the number of gaps that were filled.
        fill_rank: the rank of the fit that filled them; 0 for column means.
        settled: false where iterative filling stopped at its cap on rounds.
        supplementary: the supplementary rows, normalised, logged and filled.
        supplementary_filled: the number of gaps in those, which take column means.
        deviations: of the variables of a covariance matrix, after scaling.
    """

    table: Table
    options: Options
    observations: Shifted | None
    variables: Indices
    candidates: Indices
    constant: Indices
    rows: Indices = field(default_factory=_none)
    dropped_rows: Indices = field(default_factory=_none)
    excluded_rows: Indices = field(default_factory=_none)
    supplementary_rows: Indices = field(default_factory=_none)
    supplementary_variables: Indices = field(default_factory=_none)
    normaliser: Normaliser | None = None
    below_limit: int = 0
    filled: int = 0
    fill_rank: int = 0
    settled: bool = True
    supplementary: Array | None = None
    supplementary_filled: int = 0
    deviations: Array | None = None
    _groups: dict[str, tuple[list[str], Indices]] = field(default_factory=dict)

    _SHOWN = ("description",)

    @property
    def matrix(self) -> Shifted:
        """The active rows and variables after every step."""
        if self.observations is None:
            raise NoObservations
        return self.observations

    @property
    def is_correlation(self) -> bool:
        """Whether the table is a covariance matrix with ones on its diagonal."""
        return self.table.is_covariance and bool(np.allclose(self.table.values.diagonal(), 1))

    @property
    def size_factors(self) -> Array | None:
        """What each active row was divided by, if they were normalised."""
        return self.normaliser.divisors if self.normaliser else None

    @cached_property
    def row_names(self) -> list[str]:
        return [self.table.row_name(index) for index in self.rows.tolist()]

    @cached_property
    def variable_names(self) -> list[str]:
        return [self.table.column_name(index) for index in self.variables.tolist()]

    @property
    def by_row(self) -> Labels:
        return self.table.by_row.take(self.rows)

    @property
    def by_variable(self) -> Labels:
        return self.table.by_column.take(self.variables)

    @cached_property
    def annotations(self) -> dict[str, list[str]]:
        """The table's text columns and group codes, for the active rows."""
        rows = self.rows.tolist()
        return {name: [labels[row] for row in rows] for name, labels in group_columns(self.table).items()}

    @cached_property
    def spreads(self) -> Array:
        """The standard deviation of each variable after scaling (without centring, its root mean square)."""
        return column_spreads(self.matrix) if self.deviations is None else self.deviations

    @cached_property
    def distances(self) -> Array:
        return matrix_lengths(self.matrix, axis=1)

    @cached_property
    def totals(self) -> Array | None:
        """Each active row's total over the candidates, before any step, as a multiple of the mean total.

        None where adding up means little: with a negative entry, or a variable that makes half of the sum.
        """
        values = take(known_values(self.table), self.rows, self.candidates)
        if np.fmin.reduce(values, axis=None) < 0:
            return None
        with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
            means = column_means(np.nan_to_num(values) if self.filled else values)
            return relative_totals(values, values) if means.max() < means.sum() / 2 < np.inf else None

    def groups(self, column: str | None) -> tuple[list[str], Indices]:
        """The sorted levels of a text column among the active rows, and each row's level. None is one group."""
        if column is None:
            return ["all rows"], np.zeros(len(self.rows), dtype=np.intp)
        if not isinstance(column, str) or column not in self.annotations:
            known = listing(list(self.annotations)) or "none"
            raise InputError(f"No text column is named {column!r}; the table has {known}.")
        if column not in self._groups:
            active = self.annotations[column]
            places = {name: place for place, name in enumerate(sorted(set(active)))}
            self._groups[column] = list(places), read_only(np.array([places[x] for x in active], np.intp))
        return self._groups[column]

    @property
    def description(self) -> str:
        return describe(self)


def take(values: Array, rows: Indices, variables: Indices) -> Array:
    """The chosen cells: `values` itself, or else a fresh array. `rows` ascend."""
    whole = len(rows) == len(values) and np.array_equal(variables, np.arange(values.shape[1]))
    return values if whole else values[np.ix_(rows, variables)]
