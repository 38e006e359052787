"""The labelled matrix that readers produce and analyses accept."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from numbers import Rational
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .dataframes import index_names, is_pandas, make_frame, numpy_dtypes, split_frame
from .decisions import Decision
from .errors import InputError
from .labels import Labels
from .limits import MAX_EXACT_CELLS
from .phrases import listing
from .results import read_only

if TYPE_CHECKING:
    from pandas import DataFrame

Array: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Index: TypeAlias = slice | Indices
# Rows or columns, each by its label or by its position from 0.
Keys: TypeAlias = Sequence[int | str]
Side: TypeAlias = Literal["rows", "columns"]
ExactMatrix: TypeAlias = list[list[Fraction]]
# Called with the fraction of the work that is done.
Progress: TypeAlias = Callable[[float], object] | None

OTHER_SIDE: dict[Side, Side] = {"rows": "columns", "columns": "rows"}
EPS = float(np.finfo(np.float64).eps)


@dataclass(frozen=True, eq=False)
class Table:
    """A matrix with what its source said about it.

    Attributes:
        values: m×n float64, NaN where an entry is missing.
        row_labels, column_labels: None where the source has none.
        annotations: text columns by name, one entry per row.
        decisions: what the reader decided. `notes` has their sentences.
        precision: the relative precision that the numbers came in, such as float32's epsilon; the
            coarsest, where they differ.
        exact: the entries as fractions, for a small typed matrix whose entries are all rational.
        entries: for a small typed matrix, each entry as text without spaces or commas
            ("1/3", "0.25", "sqrt(2)/2") that `parse_matrix` reads back to the same number.
        precisions: where the source tells more than `precision`, that of each column as 1×n (0 for
            integers), of each row as m×1 once transposed, or of all as 1×1. Set it by `with_precisions`.
        row_keys, column_keys: the index and columns of the DataFrame that the table came from, so that results
            line up with it whatever the labels' type.
        below_limit: where an entry is NaN because it lies below a detection limit that the source does not
            state, as `bdl` does. Such an entry is small, not unknown. None if there is none.
        column_annotations: text rows by name, one entry per column.
        is_covariance: the matrix holds the covariances or correlations of its columns, and no observations.
    """

    values: Array
    row_labels: list[str] | None = None
    column_labels: list[str] | None = None
    annotations: dict[str, list[str]] = field(default_factory=dict)
    decisions: list[Decision] = field(default_factory=list)
    precision: float = EPS
    exact: ExactMatrix | None = None
    entries: list[list[str]] | None = None
    precisions: Array | None = None
    row_keys: Any = None
    column_keys: Any = None
    below_limit: Mask | None = None
    column_annotations: dict[str, list[str]] = field(default_factory=dict)
    is_covariance: bool = False

    def __repr__(self) -> str:
        named = {"rows": self.row_labels, "columns": self.column_labels, "text": list(self.annotations)}
        parts = [f"; {side}: {listing(names, 3)}" for side, names in named.items() if names]
        return f"<Table {self.shape[0]:,} × {self.shape[1]:,}{''.join(parts)}>"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype, copy=copy)

    def to_frame(self) -> "DataFrame":
        """A new DataFrame of the numbers under their labels, followed by the text columns."""
        return make_frame(self.values, self.by_row, self.by_column)

    @property
    def by_row(self) -> Labels:
        return Labels(self.row_labels, self.annotations, self.row_keys)

    @property
    def by_column(self) -> Labels:
        return Labels(self.column_labels, keys=self.column_keys)

    @property
    def shape(self) -> tuple[int, int]:
        return self.values.shape[0], self.values.shape[1]

    @property
    def notes(self) -> list[str]:
        return [decision.sentence for decision in self.decisions]

    @property
    def entry_precisions(self) -> Array:
        """The precision of each entry, as a 1×1, 1×n or m×1 array that broadcasts against `values`."""
        # A `precision` that was replaced since holds for every entry.
        if self.precisions is None or self.precisions.max(initial=EPS) != self.precision:
            return np.array([[self.precision]])
        return self.precisions

    def precisions_at(self, rows: Index = slice(None), columns: Index = slice(None)) -> Array:
        """`entry_precisions` of some rows and columns."""
        every = self.entry_precisions
        if every.size == 1:
            return every
        return _shortest(every[rows] if len(every) > 1 else every[:, columns])

    def with_precisions(self, precisions: ArrayLike) -> "Table":
        """The table with these `entry_precisions`. A flat list has one for each column."""
        every = _shortest(np.array(precisions, np.float64, ndmin=2))
        return replace(self, precision=float(every.max(initial=EPS)), precisions=every)

    def row_name(self, index: int) -> str:
        return self.row_labels[index] if self.row_labels else f"row {index + 1}"

    def column_name(self, index: int) -> str:
        return self.column_labels[index] if self.column_labels else f"column {index + 1}"

    def cell_name(self, row: int, column: int) -> str:
        """Where an entry is, for messages: `row 2, column 3 (mass)`."""
        row_label = f" ({self.row_labels[row]})" if self.row_labels else ""
        column_label = f" ({self.column_labels[column]})" if self.column_labels else ""
        return f"row {row + 1}{row_label}, column {column + 1}{column_label}"

    def complete_rows(self) -> "Table":
        """The rows that have no gap. They keep their numbers as labels if they had none."""
        gaps = np.isnan(self.values).any(axis=1)
        if not gaps.any():
            return self
        if gaps.all():
            column = int(np.isnan(self.values[0]).argmax())
            raise InputError(
                f"Every row has a gap, the first at {self.cell_name(0, column)}. "
                "Leave out the columns with gaps, or use PCA, which can fill them."
            )
        kept = np.flatnonzero(~gaps)
        return replace(self.take(kept), row_labels=[self.row_name(row) for row in kept.tolist()])

    def take(self, rows: Indices) -> "Table":
        """These rows, with everything that describes them."""

        def pick(items: list[Any]) -> list[Any]:
            return [items[row] for row in rows.tolist()]

        return replace(
            self,
            values=self.values[rows],
            row_labels=self.row_labels and pick(self.row_labels),
            annotations={name: pick(texts) for name, texts in self.annotations.items()},
            exact=self.exact and pick(self.exact),
            entries=self.entries and pick(self.entries),
            row_keys=None if self.row_keys is None else self.row_keys[rows],
            below_limit=None if self.below_limit is None else self.below_limit[rows],
            is_covariance=False,
        ).with_precisions(self.precisions_at(rows))

    def take_columns(self, columns: Indices) -> "Table":
        """These columns, with everything that describes them."""
        return self.transposed().take(columns).transposed()

    def transposed(self) -> "Table":
        """Rows become columns, and their annotations become `column_annotations`."""
        return Table(
            self.values.T,
            self.column_labels,
            self.row_labels,
            self.column_annotations,
            column_annotations=self.annotations,
            decisions=self.decisions,
            precision=self.precision,
            exact=self.exact and transpose(self.exact),
            entries=self.entries and transpose(self.entries),
            precisions=None if self.precisions is None else self.precisions.T,
            row_keys=self.column_keys,
            column_keys=self.row_keys,
            below_limit=None if self.below_limit is None else self.below_limit.T,
        )


MatrixLike: TypeAlias = Table | ArrayLike | ExactMatrix


def transpose(rows: list[list[Any]]) -> list[list[Any]]:
    return [list(column) for column in zip(*rows, strict=True)]


def precision_of(dtype: np.dtype[Any]) -> float:
    """The relative precision of numbers of this type once they are held as float64."""
    return max(EPS, float(np.finfo(dtype).eps)) if dtype.kind == "f" else EPS


def column_precisions(values: Array, dtypes: Sequence[np.dtype[Any]]) -> Array:
    """`precision_of` the type that each column came in, or that all did, but 0 for integers held exactly."""
    by_type = {dtype: precision_of(dtype) for dtype in set(dtypes)}
    precisions = np.array([by_type[dtype] for dtype in dtypes])
    is_exact = np.array([dtype.kind in "biu" for dtype in dtypes])
    is_wide = any(dtype.kind in "iu" and dtype.itemsize == 8 for dtype in by_type)
    if is_wide and not -(2**53) < values.min(initial=0) <= values.max(initial=0) < 2**53:
        is_exact = is_exact & ~((values >= 2**53) | (values <= -(2**53))).any(axis=0)
    return np.where(is_exact, 0, precisions)


def as_array(data: MatrixLike, what: str = "The matrix") -> Array:
    """Real numbers of any shape as float64, without a copy where they are that already."""
    if is_pandas(data):
        values = _pandas_table(data, what).values
        return values[0] if getattr(data, "ndim", 2) == 1 else values
    return data.values if isinstance(data, Table) else _to_float(_to_numpy(data, what), what)


def with_labels(data: Any, what: str) -> Any:
    """A DataFrame as a `Table`, and anything else as it is, for arguments that may have 1 to 3 axes."""
    return as_table(data, what) if is_pandas(data) and data.ndim == 2 else data


def as_table(data: MatrixLike, what: str = "The matrix") -> Table:
    """Any matrix argument as a non-empty `Table`. A vector is one row. Entries are not checked."""
    if isinstance(data, Table):
        table = data
    elif is_pandas(data):
        table = _pandas_table(data, what)
    else:
        raw = np.atleast_2d(_to_numpy(data, what))
        if raw.ndim != 2:
            raise InputError(f"{what} has {raw.ndim} dimensions, {raw.shape}; it needs 2.")
        values = read_only(_to_float(raw, what))
        table = Table(values, exact=_rationals(raw)).with_precisions(column_precisions(values, [raw.dtype]))
    if table.values.size == 0:
        raise InputError(f"{what} is empty.")
    return table


def finite_table(data: MatrixLike, what: str = "The matrix") -> Table:
    """`as_table`, refusing gaps and infinities by naming the first."""
    table = as_table(data, what)
    finite = np.isfinite(table.values)
    if not finite.all():
        row, column = divmod(int(finite.argmin()), table.shape[1])
        count = finite.size - np.count_nonzero(finite)
        cause = "a missing value" if np.isnan(table.values[row, column]) else "an infinite value"
        others = f", and {count - 1:,} more such cells" if count > 1 else ""
        raise InputError(f"{what} has {cause} at {table.cell_name(row, column)}{others}.")
    return table


def _pandas_table(data: Any, what: str) -> Table:
    """A DataFrame, or a Series as one row."""
    if data.ndim == 1:
        return _pandas_table(data.to_frame(), what).transposed()
    numbers, texts = split_frame(data)
    dtypes = numpy_dtypes(numbers)
    if texts and not dtypes:
        raise InputError(f"{what} has no column of numbers, only text: {listing(list(texts))}.")
    if any(dtype.kind == "c" for dtype in dtypes):
        raise InputError(f"{what} has complex entries; only real numbers are supported.")
    has_objects = any(dtype.kind == "O" for dtype in dtypes)
    values = _to_float(numbers.to_numpy(object if has_objects else np.float64, na_value=np.nan), what)
    return Table(
        read_only(values),
        index_names(data.index),
        index_names(data.columns) and index_names(numbers.columns),
        texts,
        exact=_rationals(np.asarray(numbers)) if values.size <= MAX_EXACT_CELLS else None,
        row_keys=data.index,
        column_keys=numbers.columns,
    ).with_precisions(column_precisions(values, dtypes))


def _shortest(precisions: Array) -> Array:
    return precisions[:1, :1] if (precisions == precisions[:1, :1]).all() else precisions


def _to_numpy(data: MatrixLike, what: str) -> NDArray[Any]:
    if np.ma.isMaskedArray(data):
        return np.where(np.ma.getmaskarray(data), np.nan, np.ma.getdata(data))
    try:
        return np.asarray(data)
    except ValueError:
        raise InputError(f"{what} has rows of different lengths.") from None


def _to_float(raw: NDArray[Any], what: str) -> Array:
    if raw.dtype.kind == "c":
        raise InputError(f"{what} has complex entries; only real numbers are supported.")
    try:
        if raw.dtype.kind in "biufO":
            return raw.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{what} has entries that are not real numbers.")


def _rationals(raw: NDArray[Any]) -> ExactMatrix | None:
    if raw.size > MAX_EXACT_CELLS or raw.dtype.kind not in "iuO":
        return None
    rows = raw.tolist()
    if not all(isinstance(entry, Rational) for row in rows for entry in row):
        return None
    return [[Fraction(int(entry.numerator), int(entry.denominator)) for entry in row] for row in rows]
