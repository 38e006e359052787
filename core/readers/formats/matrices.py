"""Matrices that come with names and annotations on both sides, or are stored sparse."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np

from ...decisions import Decision, Kind, decide
from ...errors import InputError
from ...labels import UNLABELLED, Labels
from ...limits import MAX_CELLS, check_cells
from ...table import OTHER_SIDE, Indices, Mask, Side
from ..choices import Choices
from ..tables.labels import number_repeats
from ..tables.shaping import flatten, row_axes
from ..tables.tabulate import Draft
from .items import Numeric, RawCells, Standing, Stored
from .sparse import check_indices, feature_side, most_variable
from .stored import stored_array, unpacking

# Past the limit on cells, a matrix opens if it has at most this many features and room to keep this few.
_MOST_FEATURES = 2_000_000
_FEWEST_KEPT = 100
# Enough that their totals still stand for each sample's depth, and few enough to analyse at once.
_MOST_KEPT = 5_000


class Labelled(NamedTuple):
    """`values` is an array or a sparse matrix. `strays` marks the entries that were words."""

    values: Any
    rows: Labels = UNLABELLED
    columns: Labels = UNLABELLED
    strays: Mask | None = None


@dataclass(eq=False)
class Matrix(Numeric):
    """`load` gives a `Labelled`. `samples_in` is set where the format says which side holds the samples."""

    samples_in: Side | None = None

    def numbers(self) -> Any:
        check_cells(self.shape, f"“{self.name}”")
        return self._dense.values

    def draft(self, choices: Choices) -> Draft:
        values, rows, columns, strays = self._dense
        table = flatten(values, self.name, choices)
        if choices.slices or row_axes(2, choices) != [1]:
            return Draft(table)
        decisions: list[Decision] = []
        row_names, column_names = (
            one.names and number_repeats(one.names, decisions) for one in (rows, columns)
        )
        table = replace(
            table,
            row_labels=row_names,
            column_labels=column_names,
            annotations=dict(rows.annotations),
            column_annotations=dict(columns.annotations),
            decisions=decisions[:1],
        )
        return Draft(table, strays, samples_in=self.samples_in)

    def column_names(self) -> list[str] | None:
        return self._dense.columns.names

    def cells(self, choices: Choices) -> RawCells:
        table = self.draft(choices).table
        return RawCells.of(table.values)._replace(names=table.column_labels)

    @cached_property
    def _dense(self) -> Labelled:
        return self._as_dense(self.load())

    def _as_dense(self, whole: Labelled) -> Labelled:
        return (
            whole if isinstance(whole.values, np.ndarray) else whole._replace(values=whole.values.toarray())
        )


@dataclass(eq=False)
class MostVariable(Matrix):
    """A sparse matrix past the limit on cells, whose table keeps only its most variable features.

    Attributes:
        usual_features: the side taken for the features where neither `samples_in` nor the entries tell.
        others: by side, the item that takes that side for the features.
    """

    usual_features: Side = "columns"
    others: dict[Side, str] = field(default_factory=dict)

    def draft(self, choices: Choices) -> Draft:
        draft, (side, kept) = super().draft(choices), self._selection
        other = self.others.get(OTHER_SIDE[side])
        cut = decide(
            Kind.MOST_VARIABLE,
            options=[{"item": other}] if other else [],
            shape=self.shape,
            count=len(kept),
            side=side,
        )
        table = replace(draft.table, decisions=[cut, *draft.table.decisions])
        return replace(draft, table=table, samples_in=OTHER_SIDE[side])

    def kept(self, labels: list[str]) -> list[str]:
        side, kept = self._selection
        return (
            [labels[at] for at in kept.tolist()] if len(labels) == self.shape[side == "columns"] else labels
        )

    @cached_property
    def _selection(self) -> tuple[Side, Indices]:
        """The side that holds the features, and those that are kept."""
        matrix = self.load().values
        side = OTHER_SIDE[self.samples_in] if self.samples_in else feature_side(matrix, self.usual_features)
        if not _can_cut(self.shape, side):
            check_cells(self.shape, f"“{self.name}”")
        by_sample = (matrix if side == "columns" else matrix.T).tocsr()
        kept = most_variable(by_sample, min(_MOST_KEPT, MAX_CELLS // by_sample.shape[0]))
        if not kept.size:
            raise InputError(f"“{self.name}” is past the limit of {MAX_CELLS:,} cells, and holds only zeros.")
        return side, kept

    def _as_dense(self, whole: Labelled) -> Labelled:
        side, kept = self._selection
        if side == "rows":
            return Labelled(whole.values[kept].toarray(), _take(whole.rows, kept, "row"), whole.columns)
        return Labelled(whole.values[:, kept].toarray(), whole.rows, _take(whole.columns, kept, "column"))


def stored_matrix(
    name: str,
    shape: Sequence[int],
    dtype: np.dtype[Any],
    load: Callable[[], Labelled],
    *,
    samples_in: Side | None = None,
    usual_features: Side = "columns",
    standing: Standing = Standing.ORDINARY,
) -> list[Stored]:
    """A matrix's item, judged by its declared shape and type before any of it is read.

    Where the features of a matrix past the limit have to be guessed, an item for each side follows it.
    """
    size = height, width = tuple(map(int, shape))

    @cache
    @unpacking(f"file's “{name}”")
    def checked() -> Labelled:
        from scipy.sparse import csr_array

        whole = load()
        if whole.values.shape != size or not (_fits(whole.rows, height) and _fits(whole.columns, width)):
            raise InputError(f"“{name}” is damaged: its names do not match its size.")
        if isinstance(whole.values, np.ndarray):
            check_cells(size, f"“{name}”")
            return whole
        check_indices(whole.values, name)
        if math.prod(size) > MAX_CELLS:
            whole = whole._replace(values=csr_array(whole.values))
            whole.values.sum_duplicates()
        return whole

    sides = [side for side in OTHER_SIDE if side != samples_in and _can_cut(size, side)]
    # A square matrix that is not said to hold samples is a graph or an operator, and has no features.
    if math.prod(size) > MAX_CELLS and dtype.kind in "biuf" and sides and (samples_in or height != width):
        others = {} if samples_in else {side: f"{name}, most variable {side}" for side in sides}
        whole = MostVariable(name, size, checked, (), False, standing, samples_in, usual_features, others)
        alternatives = [
            replace(whole, name=other, samples_in=OTHER_SIDE[side], standing=Standing.AUXILIARY)
            for side, other in others.items()
        ]
        return [whole, *alternatives]
    item = stored_array(name, size, dtype, lambda: checked().values)
    if isinstance(item, Numeric):
        item = Matrix(name, size, checked, samples_in=samples_in)
    item.standing = standing
    return [item]


def _fits(labels: Labels, size: int) -> bool:
    return all(
        len(texts) == size for texts in [labels.names, *labels.annotations.values()] if texts is not None
    )


def _take(labels: Labels, kept: Indices, noun: str) -> Labels:
    """Lines without names keep their numbers in the file as names."""
    taken = labels.take(kept)
    return replace(taken, names=taken.names or [f"{noun} {at + 1}" for at in kept.tolist()])


def _can_cut(shape: Sequence[int], side: Side) -> bool:
    features, samples = shape if side == "rows" else shape[::-1]
    return features <= _MOST_FEATURES and samples * _FEWEST_KEPT <= MAX_CELLS
