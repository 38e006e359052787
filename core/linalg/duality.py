"""The duality of XᵀX and XXᵀ, after Härdle & Simar, Applied Multivariate Statistical Analysis, §8.4."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, get_args

import numpy as np

from ..checks import check_choice, check_count
from ..errors import InputError
from ..results import Frozen, Layout, Result, read_only
from ..table import Array, Index, MatrixLike, Table, finite_table
from .centring import centred, constant_columns
from .conventions import frobenius, leading_signs
from .layers import Layers, significant_layers
from .lengths import TOO_LARGE, lengths
from .rounding import Rounding
from .shifted import Shifted
from .subspaces import Subspaces
from .svd import SVD

Preparation: TypeAlias = Literal["raw", "centred", "standardised"]


@dataclass(frozen=True, eq=False)
class Duality(Result):
    """What XᵀX and XXᵀ share. Only nonzero eigenvalues are kept, and neither product is formed.

    `table` is X as analysed. `is_truncated` says that more nonzero eigenvalues may follow.
    """

    table: Table
    layers: Layers
    is_truncated: bool

    _SHOWN = ("eigenvalues", "tau")

    @property
    def u(self) -> Array:
        """Eigenvectors of XXᵀ."""
        return self.layers.triples.u

    @property
    def v(self) -> Array:
        """Eigenvectors of XᵀX."""
        return self.layers.triples.v

    @property
    def s(self) -> Array:
        return self.layers.triples.s

    @property
    def eigenvalues(self) -> Array:
        return self.s**2

    @property
    def row_coordinates(self) -> Array:
        """zₖ = Xvₖ = √λₖ uₖ."""
        return self.u * self.s

    @property
    def column_coordinates(self) -> Array:
        """wₖ = Xᵀuₖ = √λₖ vₖ."""
        return self.v * self.s

    @property
    def shares(self) -> Array:
        """Each λₖ over Σλ."""
        return np.diff(self.layers.kept)

    @property
    def tau(self) -> Array:
        """τ₁, τ₂, …: the share of Σλ that the first terms keep."""
        return self.layers.kept[1:]

    def column_gram(self, columns: Index) -> Array:
        """The entries of XᵀX among some columns."""
        chosen = self.table.values[:, columns]
        return chosen.T @ chosen

    def row_gram(self, rows: Index) -> Array:
        """The entries of XXᵀ among some rows."""
        chosen = self.table.values[rows]
        return chosen @ chosen.T

    def v_from_u(self, k: int) -> Array:
        return self.table.values.T @ self.u[:, k] / self.s[k]

    def u_from_v(self, k: int) -> Array:
        return self.table.values @ self.v[:, k] / self.s[k]

    def sign_trap(self) -> "SignTrap":
        """What comes of giving each u its sign on its own, as a separate eigen-solver call does."""
        signs = leading_signs(self.u)
        wrong = replace(self.layers, triples=SVD(self.u * signs, self.s, self.v))
        flipped = np.flatnonzero(signs < 0)
        whole = frobenius(np.append(self.s, self.layers.remainder))
        return SignTrap(
            flipped.tolist(), wrong, 2 * frobenius(self.s[flipped]) / whole if flipped.size else 0.0
        )

    def _layouts(self) -> dict[str, Layout]:
        rows, columns = self.table.by_row, self.table.by_column
        return {
            "row_coordinates": Layout(rows, "z"),
            "column_coordinates": Layout(columns, "w"),
            "u": Layout(rows, "u"),
            "v": Layout(columns, "v"),
            **dict.fromkeys(("eigenvalues", "shares", "tau"), Layout("λ")),
        }


@dataclass(frozen=True, eq=False)
class SignTrap(Frozen):
    """The terms whose u came out negated, the layers that result, and their relative error."""

    flipped: list[int]
    layers: Layers
    error: float


def duality(X: MatrixLike, k: int | None = None, *, prepare: Preparation = "raw") -> Duality:
    """The nonzero eigenvalues that XᵀX and XXᵀ share, with the coordinates of rows and columns.

    Args:
        X: n×p.
        k: the most eigenvalues to find; by default all.
        prepare: "centred" removes each column's mean. "standardised" also gives each column length 1, so that
            XᵀX is the correlation matrix; a constant column becomes zero.

    Returns:
        `eigenvalues` and their cumulative shares `tau` (k), `row_coordinates` (n×k), `column_coordinates` (p×k).

    >>> result = duality([[1, 0], [0, -2]])
    >>> result.eigenvalues.tolist(), result.tau.round(9).tolist()
    ([4.0, 1.0], [0.8, 1.0])
    """
    table = finite_table(X, "X")
    check_choice(prepare, get_args(Preparation), "prepare")
    values, rounding = _prepared(table, prepare)
    most = min(table.shape)
    kept = significant_layers(values, most if k is None else check_count(k, most), rounding)
    analysed = (
        table if prepare == "raw" else replace(table, values=read_only(values), exact=None, entries=None)
    )
    return duality_of_layers(analysed, kept)


def duality_from(spaces: Subspaces) -> Duality:
    """`duality` of a raw matrix that is decomposed already."""
    return duality_of_layers(spaces.table, Layers(spaces.leading(spaces.numerical_rank), 0.0))


def duality_of_layers(table: Table, layers: Layers) -> Duality:
    """The same, from those of its leading layers that pass the rank rule."""
    if len(s := layers.triples.s) and not 1e-150 < s[0] < 1e150:
        raise InputError(f"σ₁ is {s[0]:.3g}, so λ₁ = σ₁² is out of range. Rescale X or standardise it.")
    return Duality(table, layers, not layers.is_complete)


def _prepared(table: Table, prepare: Preparation) -> tuple[Array, Rounding]:
    """The values to analyse, and the rounding that they bring from before centring."""
    values, precisions = table.values, table.entry_precisions
    if prepare == "raw":
        return values, Rounding.of(Shifted(values), precisions)
    constant = constant_columns(values)
    matrix = centred(values, constant=constant, refine=True)
    result = matrix.part(out=np.empty_like(values))
    divisors = lengths(result, axis=0) if prepare == "standardised" else np.ones(table.shape[1])
    if not np.isfinite(divisors).all():
        raise InputError(TOO_LARGE)
    # A constant column centres to exact zeros, so it brings no rounding error.
    divisors[constant] = np.inf
    if prepare == "standardised":
        result /= divisors
    removed = len(values) ** 0.5 * frobenius(matrix.offsets[0] / divisors)
    return result, Rounding.of(Shifted(values, (), divisors), precisions, removed)
