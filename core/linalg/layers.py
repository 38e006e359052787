"""A matrix as a sum of rank-one layers σₖuₖvₖᵀ."""

from dataclasses import dataclass, replace

import numpy as np

from ..results import Frozen
from ..table import Array, Index, Table, finite_table
from .conventions import frobenius, leading_signs
from .rounding import Rounding, significant
from .shifted import Shifted
from .subspaces import Subspaces
from .svd import SVD


@dataclass(frozen=True, eq=False)
class Layers(Frozen):
    """The leading layers of a matrix. `remainder` is the Frobenius norm of all the later ones."""

    triples: SVD
    remainder: float

    @property
    def count(self) -> int:
        return len(self.triples.s)

    @property
    def is_complete(self) -> bool:
        return not self.remainder

    def leading(self, k: int) -> SVD:
        return replace(self.triples, u=self.triples.u[:, :k], s=self.triples.s[:k], v=self.triples.v[:, :k])

    def between(
        self, start: int, stop: int, rows: Index = slice(None), columns: Index = slice(None)
    ) -> Array:
        """The sum of layers `start` to `stop`, on some rows and columns."""
        u, s, v = self.triples.u, self.triples.s, self.triples.v
        return u[rows, start:stop] * s[start:stop] @ v[columns, start:stop].T

    @property
    def errors(self) -> Array:
        """‖A − Aₖ‖_F / ‖A‖_F for k = 0, 1, …; by Eckart–Young no matrix of rank k does better."""
        norms = np.hypot.accumulate(np.append(self.triples.s, self.remainder)[::-1])[::-1]
        return norms / (norms[0] or 1)

    @property
    def kept(self) -> Array:
        """τ_q for q = 0, 1, …: the share of the sum of squares that q layers keep."""
        return 1 - self.errors**2

    def numbers_stored(self, k: int) -> int:
        return k * (len(self.triples.u) + len(self.triples.v) + 1)


def significant_layers(values: Array, k: int, rounding: Rounding) -> Layers:
    """Up to `k` layers that pass the rank rule. They are complete if all that follows is proven to be rounding."""
    found = significant(Shifted(values), k, min(values.shape), rounding)
    triples = SVD(found.u, found.s, found.v)
    return Layers(triples, 0.0) if found.is_complete else layers_of(values, triples)


def leading_layers(table: Table, k: int) -> Layers:
    """`significant_layers` of a table as it stands. Its rank is at least their count."""
    values = finite_table(table).values
    rounding = Rounding.of(Shifted(values), table.entry_precisions)
    return significant_layers(values, min(k, *table.shape), rounding)


def layers_from(spaces: Subspaces) -> Layers:
    """All the layers of a matrix that is decomposed already."""
    v = spaces.right.columns(0, len(spaces.s))
    signs = leading_signs(v)
    return Layers(SVD(spaces.left.columns(0, len(spaces.s)) * signs, spaces.s, v * signs), 0.0)


def layers_of(values: Array, triples: SVD) -> Layers:
    """Some singular triples of `values`, with the norm of what they leave."""
    if len(triples.s) == min(values.shape):
        return Layers(triples, 0.0)
    # Measured directly, because ‖A‖² − Σσ² cancels when the leading layers hold nearly everything.
    leading, band = Layers(triples, 0.0), max(1, 2**20 // values.shape[1])
    bands = (slice(start, start + band) for start in range(0, len(values), band))
    rests = [frobenius(values[rows] - leading.between(0, leading.count, rows)) for rows in bands]
    return Layers(triples, frobenius(np.array(rests)))
