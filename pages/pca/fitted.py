"""The analysis on show, which every view and tab takes."""

from dataclasses import dataclass

from fourspaces.core import PCA
from fourspaces.core.stats.kinds import Kind, column_positions, spectral_axis
from fourspaces.core.table import Array, Indices
from fourspaces.figures.pca.look import Groups, groups_of
from fourspaces.shell.dataset import Dataset

Flips = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Fitted:
    """`result` has the usual signs, and stays the same object until the preparation changes.

    `k` is the number of components that was asked for, or None for all. `flips` are those to reverse, from 0.
    `kind` is what the data is taken to be.
    """

    dataset: Dataset
    k: int | None
    notes: tuple[str, ...]
    result: PCA
    kind: Kind = "measurements"
    flips: Flips = ()

    @property
    def is_bare(self) -> bool:
        """Whether this is a typed matrix or an example with no names, which is no table of samples."""
        return not self.dataset.is_private and not self.result.prepared.table.column_labels

    @property
    def positions(self) -> Array | None:
        """Of the variables along a spectrum; None where they are separate things, such as genes."""
        return self.dataset.cached(_positions, self.result, self.kind)

    def signed(self, k: int) -> PCA:
        """A new object on each call, so a cached function takes `result` and `flips` instead."""
        return signed(self.result, self.flips, k)


def signed(result: PCA, flips: Flips, k: int) -> PCA:
    """The first `k` components, flipped. Flipping copies the scores, so ask for no more than are needed."""
    return result.leading(k).flipped([index for index in flips if index < k])


def groups_for(result: PCA, groups: Groups, rows: Indices) -> Groups:
    """The picture's groups, with their colours, for other positions in `scores`."""
    return groups_of(
        result, groups.column, rows, dict(zip(groups.levels, groups.colours, strict=True)), groups.hidden
    )


def _positions(result: PCA, kind: Kind) -> Array | None:
    table, variables = result.prepared.table, result.variables
    if kind in ("counts", "concentrations") or len(variables) < len(result.prepared.candidates):
        return None
    if kind == "measurements":
        return spectral_axis(table, variables)
    named = column_positions(table, variables)
    return variables.astype(float) + 1 if named is None else named
