"""From a table and options to the matrix that PCA decomposes."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from ..linalg.centring import column_means
from ..linalg.lengths import lengths
from ..phrases import counted, listing
from ..table import Array, Indices, Keys, Mask, Table
from .description import NORMALISED
from .detection import known_values
from .imputation import fill_with_means, refine_filling, supported_rank
from .moments import standardise
from .normalisation import Normaliser, blank_rows, fit_normaliser, snap_constant_columns
from .options import Options, locate
from .prepared import Prepared, take

# A band of this many cells stays in the processor's cache through several steps.
_BAND_CELLS = 2**16
_LEAST_BAND_COLUMNS = 16


@dataclass(frozen=True, eq=False)
class _Cells:
    """Some rows and variables of a table, with the entries that they have before any step."""

    table: Table
    rows: Indices
    variables: Indices
    values: Array

    def first(self, mask: Mask) -> str:
        return _first_cell(self.table, self.rows, self.variables, mask)

    def columns(self, places: Indices | slice) -> "_Cells":
        return _Cells(self.table, self.rows, self.variables[places], self.values[:, places])


def prepare(table: Table, options: Options) -> Prepared:
    """Choose, normalise, log, fill gaps, keep the most variable, centre and scale. A plain analysis copies nothing."""
    excluded = np.unique(_rows(table, options.exclude_rows))
    extra_rows = np.setdiff1d(_rows(table, options.supplementary_rows), excluded)
    rows = np.delete(np.arange(table.shape[0]), np.concatenate([excluded, extra_rows]))
    candidates, extra_variables = choose_variables(table, options)
    _check_rows(len(rows), "after leaving rows out" if len(rows) < table.shape[0] else "in the table")

    known = known_values(table)
    active, means, gaps = _choose(table, known, rows, candidates, options)
    _check_rows(len(active.rows), "without gaps; fill the gaps or choose fewer variables")
    extra = _choose(table, known, extra_rows, candidates, options)[0] if len(extra_rows) else None
    used = np.concatenate([active.rows, extra.rows]) if extra else active.rows

    normaliser = _normaliser(active, active, options)
    top, kept = options.top or len(candidates), np.arange(len(candidates))
    if top < len(kept) and gaps is None:
        # Band by band, so that the columns that are not kept are never held in their new form.
        kept = _most_variable(active, top, lambda band: _transformed(band, normaliser, options))
        values = _transformed(active.columns(kept), normaliser, options, snap=True)
    else:
        values = _transformed(active, normaliser, options, snap=True)
    fill_rank, settled = 0, True
    if gaps is not None:
        values = values.copy() if values is table.values else values
        fill_rank, settled = _fill(active, values, gaps, options)
        if top < len(kept):
            kept = _most_variable(_Cells(table, rows, candidates, values), top, lambda band: band.values)
            values = values[:, kept]
    if means is None or values is not active.values:
        means = column_means(values)

    supplementary, extra_filled = None, 0
    if extra and len(extra.rows):
        supplementary = _transformed(extra.columns(kept), _normaliser(extra, active, options), options)
        extra_filled = int(np.count_nonzero(np.isnan(supplementary)))
        supplementary = np.where(np.isnan(supplementary), means, supplementary)

    matrix, constant = standardise(values, means, options.centre, options.scale)
    below = table.below_limit
    return Prepared(
        table=table,
        options=options,
        observations=matrix,
        variables=candidates[kept],
        candidates=candidates,
        constant=constant,
        rows=active.rows,
        dropped_rows=np.delete(np.arange(table.shape[0]), np.concatenate([excluded, used])),
        excluded_rows=excluded,
        supplementary_rows=extra.rows if extra else extra_rows,
        supplementary_variables=extra_variables,
        normaliser=normaliser,
        below_limit=0 if below is None else int(np.count_nonzero(below[np.ix_(used, candidates)])),
        filled=0 if gaps is None else int(np.count_nonzero(gaps)),
        fill_rank=fill_rank,
        settled=settled,
        supplementary=supplementary,
        supplementary_filled=extra_filled,
    )


def find_gaps(table: Table, rows: Indices, variables: Indices, values: Array, allowed: bool) -> Mask:
    """Where the chosen cells are missing. Infinities are refused, and so are gaps unless `allowed`."""
    if (infinite := np.isinf(values)).any():
        cell = _first_cell(table, rows, variables, infinite)
        raise InputError(f"The matrix has an infinite value at {cell}.")
    gaps = np.isnan(values)
    if not allowed and gaps.any():
        raise InputError(
            f"The matrix has {counted(int(gaps.sum()), 'missing value')}, the first at "
            f"{_first_cell(table, rows, variables, gaps)}. Set missing to 'drop', 'mean' or 'iterative'."
        )
    return gaps


def choose_variables(table: Table, options: Options) -> tuple[Indices, Indices]:
    """The positions of the active and of the supplementary variables."""
    labels, count = table.column_labels, table.shape[1]
    extra = locate(options.supplementary_variables, labels, count, "column")
    if options.variables is None:
        active = np.delete(np.arange(count), extra)
    else:
        active = locate(options.variables, labels, count, "column")
    if not len(active):
        raise InputError("No variable is chosen; PCA needs at least 1.")
    uses = np.bincount(np.concatenate([active, extra]))
    if uses.max() > 1:
        name = table.column_name(int(uses.argmax()))
        raise InputError(f"{name} is chosen {uses.max()} times; it can be active or supplementary, once.")
    return active, extra


def largest(sizes: Array, count: int) -> Indices:
    """The positions of the `count` largest, in their own order. Among equals the first are taken."""
    return np.sort(np.argsort(-sizes, kind="stable")[:count])


def _choose(
    table: Table, known: Array, rows: Indices, variables: Indices, options: Options
) -> tuple[_Cells, Array | None, Mask | None]:
    """The cells less any dropped rows; their column means, if those came free; and the gaps that are left."""
    values = take(known, rows, variables)
    if np.isfinite(means := column_means(values)).all():
        return _Cells(table, rows, variables, values), means, None
    gaps = find_gaps(table, rows, variables, values, options.missing is not None)
    if options.missing != "drop":
        return _Cells(table, rows, variables, values), None, gaps
    complete = ~gaps.any(axis=1)
    return _Cells(table, rows[complete], variables, values[complete]), None, None


def _normaliser(cells: _Cells, reference: _Cells, options: Options) -> Normaliser | None:
    if not (method := options.normalise):
        return None
    if method != "snv" and np.fmin.reduce(cells.values, axis=None) < 0:
        negative = cells.values < 0
        raise InputError(
            f"Rows can be {NORMALISED[method]} only if no value is negative, but {cells.first(negative)} is "
            f"{cells.values[negative][0]:g}."
        )
    if len(blank := blank_rows(cells.values, method)):
        raise _unfit(cells, blank, method, "no spread" if method == "snv" else "nothing but zeros")
    normaliser = fit_normaliser(cells.values, reference.values, method)
    if len(unfit := np.flatnonzero(~((normaliser.divisors > 0) & np.isfinite(normaliser.divisors)))):
        raise _unfit(cells, unfit, method, "no finite size factor")
    return normaliser


def _unfit(cells: _Cells, rows: Indices, method: str, cause: str) -> InputError:
    names = listing([cells.table.row_name(row) for row in cells.rows[rows]])
    return InputError(f"A row with {cause} cannot be {NORMALISED[method]}. Exclude {names}.")


def _transformed(cells: _Cells, normaliser: Normaliser | None, options: Options, snap: bool = False) -> Array:
    """The cells normalised and logged: `cells.values` itself if neither is asked for, or else a fresh array."""
    values = normaliser.apply(cells.values) if normaliser else cells.values
    if normaliser and snap:
        snap_constant_columns(values, normaliser)
    if not options.log:
        return values
    logarithm, floor = (np.log1p, -1) if options.log == "1+x" else (np.log, 0)
    if (outside := values <= floor).any():
        raise InputError(
            f"The logarithm needs values above {floor}, but {cells.first(outside)} is {values[outside][0]:g}"
            + (" once normalised." if normaliser else ".")
        )
    return logarithm(values, out=values if normaliser else None)


def _most_variable(cells: _Cells, count: int, transform: Callable[[_Cells], Array]) -> Indices:
    """Positions among the cells' variables of the `count` that vary most after `transform`."""
    spreads = np.empty(len(cells.variables))
    width = max(_LEAST_BAND_COLUMNS, _BAND_CELLS // len(cells.rows))
    for start in range(0, len(spreads), width):
        band = slice(start, start + width)
        values = transform(cells.columns(band))
        with np.errstate(over="ignore", invalid="ignore"):
            spreads[band] = lengths(values - column_means(values), axis=0)
    return largest(spreads, count)


def _fill(cells: _Cells, values: Array, gaps: Mask, options: Options) -> tuple[int, bool]:
    """Fill `values` in place. Gives the rank of the fit that did so, and whether it settled."""
    if (empty := cells.variables[gaps.all(axis=0)]).size:
        names = listing([cells.table.column_name(index) for index in empty])
        raise InputError(f"There are no values to fill the gaps from in {names}.")
    fill_with_means(values, gaps)
    wanted = options.fill_rank if options.missing == "iterative" else 0
    rank = supported_rank((len(values), values.shape[1]), int(np.count_nonzero(gaps)), wanted)
    return rank, not rank or refine_filling(values, gaps, rank, options.scale)


def _rows(table: Table, keys: Keys) -> Indices:
    return locate(keys, table.row_labels, table.shape[0], "row")


def _check_rows(count: int, where: str) -> None:
    if count < 2:
        raise InputError(f"PCA needs at least 2 rows, and finds {count} {where}.")


def _first_cell(table: Table, rows: Indices, variables: Indices, mask: Mask) -> str:
    row, column = divmod(int(mask.argmax()), len(variables))
    return table.cell_name(int(rows[row]), int(variables[column]))
