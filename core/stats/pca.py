"""Principal component analysis."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..checks import check_count
from ..errors import InputError
from ..linalg.conventions import frobenius
from ..linalg.rounding import significant
from ..linalg.shifted import ALL, Shifted
from ..phrases import counted
from ..results import Layout, Result
from ..table import Array, Index, Indices, Keys, MatrixLike, Table, as_table
from .covariance_input import eigensystem
from .moments import Scale, ratio
from .normalisation import Normalise
from .options import Log, Missing, Options, locate
from .precision import carried_rounding
from .preparation import prepare
from .prepared import NoObservations, Prepared


@dataclass(frozen=True, eq=False)
class PCA(Result):
    """The components of n active rows and p active variables. Derived quantities are found on first use.

    Attributes:
        prepared: what was analysed, with the table and the options.
        singular_values: of the prepared matrix, one for each of the k components; √eigenvalue for a covariance.
        directions: p×k unit vectors.
        coordinates: as `scores`, but None for a covariance matrix.
        size: the Frobenius norm of the prepared matrix.
        tolerance: lengths up to this are rounding error, by the rank rule.
        is_complete: whether the k components hold all the variance.
        negative_eigenvalues: of a covariance matrix that no data can have, lowest first. They give no component.
    """

    prepared: Prepared
    singular_values: Array
    directions: Array
    coordinates: Array | None
    size: float
    tolerance: float
    is_complete: bool
    negative_eigenvalues: tuple[float, ...] = ()

    _SHOWN = ("k", "explained", "scores", "directions")

    @property
    def k(self) -> int:
        return len(self.singular_values)

    @property
    def scores(self) -> Array:
        """n×k coordinates of the rows."""
        if self.coordinates is None:
            raise NoObservations
        return self.coordinates

    @property
    def rows(self) -> Indices:
        """The table's rows that were analysed, in the order of `scores`."""
        return self.prepared.rows

    @property
    def variables(self) -> Indices:
        """The table's columns that were analysed, in the order of `directions`."""
        return self.prepared.variables

    @property
    def options(self) -> Options:
        return self.prepared.options

    @property
    def description(self) -> str:
        if count := len(self.negative_eigenvalues):
            return f"{self.prepared.description[:-1]}; {counted(count, 'negative eigenvalue')} left out."
        return self.prepared.description

    @property
    def row_names(self) -> list[str]:
        return self.prepared.row_names

    @property
    def variable_names(self) -> list[str]:
        return self.prepared.variable_names

    @property
    def deviations(self) -> Array:
        """√eigenvalue: the standard deviation of each component's scores."""
        return self.singular_values / np.sqrt(1 if self.coordinates is None else len(self.rows) - 1)

    @property
    def eigenvalues(self) -> Array:
        """σ²/(n − 1). Infinite or 0 where that is beyond a float; the other results are still right."""
        with np.errstate(over="ignore"):
            return self.deviations**2

    @property
    def explained(self) -> Array:
        """Each component's share of the whole variance, whatever k is."""
        return (self.singular_values / self.size) ** 2

    @property
    def cumulative(self) -> Array:
        return np.minimum(np.cumsum(self.explained), 1.0)

    @cached_property
    def loadings(self) -> Array:
        """Directions times √eigenvalue."""
        return self.directions * self.deviations

    @cached_property
    def correlations(self) -> Array:
        """Of variables with scores; 0 for a constant variable. Without centring they are cosines."""
        return np.clip(ratio(self.loadings, self.prepared.spreads[:, None]), -1, 1)

    @cached_property
    def variable_cos2(self) -> Array:
        """The share of each variable's variance that each component holds."""
        return self.correlations**2

    @cached_property
    def variable_contributions(self) -> Array:
        """The share of each component that each variable supplies. Columns sum to 1."""
        return self.directions**2

    @property
    def distances(self) -> Array:
        """Of each row from the centre, over all variables."""
        return self.prepared.distances

    @cached_property
    def row_cos2(self) -> Array:
        """The share of each row's squared distance that each component holds."""
        return self.cos2(self.scores, self.distances)

    @cached_property
    def row_contributions(self) -> Array:
        """The share of each component that each row supplies. Columns sum to 1."""
        return (self.scores / self.singular_values) ** 2

    @property
    def centre(self) -> Array:
        """The point that the principal axes pass through, in the variables' units."""
        return self.prepared.matrix.restore(np.zeros(len(self.variables)))

    @property
    def axes(self) -> Array:
        """p×k steps from `centre` of one standard deviation along each component, in the variables' units."""
        divisors = self.prepared.matrix.divisors
        return self.loadings if divisors is None else self.loadings * divisors[:, None]

    def leading(self, k: int) -> "PCA":
        """The first `k` components, or all if there are fewer. Nothing is copied or computed again."""
        if check_count(k, 10**9) >= self.k:
            return self
        s, directions = self.singular_values[:k], self.directions[:, :k]
        scores = None if self.coordinates is None else self.coordinates[:, :k]
        return replace(self, singular_values=s, directions=directions, coordinates=scores, is_complete=False)

    def flipped(self, components: Sequence[int]) -> "PCA":
        """The same analysis with the signs of these components reversed (0 is PC1)."""
        if not len(components):
            return self
        signs = np.ones(self.k)
        signs[self.components(components)] = -1
        scores = None if self.coordinates is None else self.coordinates * signs
        return replace(self, directions=self.directions * signs, coordinates=scores)

    def cos2(self, coordinates: Array, distances: Array) -> Array:
        """(coordinate / distance)², and 0 for a point at the centre, which has no direction."""
        at_centre = distances <= self.tolerance / np.sqrt(len(self.rows))
        return np.minimum(ratio(coordinates, np.where(at_centre, 0, distances)[:, None]) ** 2, 1.0)

    def top_contributors(self, components: Sequence[int] = (0,), count: int = 10) -> tuple[Indices, Array]:
        """The variables that supply most of these components' variance, and the share that each supplies."""
        chosen = self.components(components)
        weights = self.explained[chosen]
        shares = self.directions[:, chosen] ** 2 @ (weights / weights.sum())
        order = np.argsort(-shares, kind="stable")[: check_count(count, 10**9, "count")]
        return order, shares[order]

    def components(self, components: Sequence[int]) -> Indices:
        """Checked positions of components, where 0 is PC1."""
        chosen = locate(components, None, self.k, "component")
        if not len(chosen):
            raise InputError("No component is chosen; at least 1 is needed.")
        return chosen

    def data(self, rows: Keys | None = None, variables: Keys | None = None, *, unlog: bool = True) -> Array:
        """The analysed values with their gaps filled, chosen and measured as in `reconstruct`."""
        chosen_rows, chosen_variables = self._choose(rows, variables)
        values = Shifted(self.prepared.matrix.values).part(chosen_rows, chosen_variables)
        return self._unlogged(values) if unlog else values

    def reconstruct(
        self,
        k: int | None = None,
        rows: Keys | None = None,
        variables: Keys | None = None,
        *,
        unlog: bool = True,
    ) -> Array:
        """The data as the first `k` components give it, in the original units. Normalising is not undone.

        `rows` and `variables` are names, or positions in `scores` and `directions`; only those are formed.
        With `unlog=False` a logged analysis stays in logs, where its axes are straight.
        """
        k = self.k if k is None else check_count(k, self.k)
        chosen_rows, chosen_variables = self._choose(rows, variables)
        part = self.scores[chosen_rows, :k] @ self.directions[chosen_variables, :k].T
        part = self.prepared.matrix.restore(part, chosen_variables)
        return self._unlogged(part) if unlog else part

    def locate_variables(self, variables: Keys) -> Indices:
        """Positions in `directions` of variables given by name or position."""
        return locate(variables, self.variable_names, len(self.variables), "variable")

    def _choose(self, rows: Keys | None, variables: Keys | None) -> tuple[Index, Index]:
        return (
            ALL if rows is None else locate(rows, self.row_names, len(self.rows), "row"),
            ALL if variables is None else self.locate_variables(variables),
        )

    def _unlogged(self, values: Array) -> Array:
        if not self.options.log:
            return values
        with np.errstate(over="ignore"):
            return np.expm1(values) if self.options.log == "1+x" else np.exp(values)

    def _layouts(self) -> dict[str, Layout]:
        rows, variables = self.prepared.by_row, self.prepared.by_variable
        of_variables = (
            "directions",
            "loadings",
            "correlations",
            "variable_cos2",
            "variable_contributions",
            "axes",
        )
        of_components = ("eigenvalues", "deviations", "singular_values", "explained", "cumulative")
        return {
            **dict.fromkeys(("scores", "row_cos2", "row_contributions"), Layout(rows, "PC")),
            **dict.fromkeys(of_variables, Layout(variables, "PC")),
            **dict.fromkeys(of_components, Layout("PC")),
            "distances": Layout(rows),
            "centre": Layout(variables),
            "data": Layout(rows, variables, self.data),
            "reconstruction": Layout(rows, variables, self.reconstruct),
        }


def pca(
    X: MatrixLike,
    k: int | None = None,
    *,
    scale: Scale = False,
    missing: Missing = None,
    centre: bool = True,
    log: Log = False,
    variables: Keys | None = None,
    exclude_rows: Keys = (),
    supplementary_rows: Keys = (),
    supplementary_variables: Keys = (),
    fill_rank: int = 2,
    normalise: Normalise = None,
    top: int | None = None,
) -> PCA:
    """Principal component analysis.

    Rows and variables are given by label or by position from 0. The result refers to X without copying it.

    Args:
        X: n observations × p variables. A DataFrame's text columns go with its rows. A `Table` with
            `is_covariance` gives its own eigenvalues and directions, and no scores.
        k: the most components; by default all. There are never more than the rank.
        scale: True divides each variable by its standard deviation, "pareto" by the square root of that.
        missing: "drop" rows with gaps, fill with the "mean", or fill by an "iterative" fit of rank
            `fill_rank`. None refuses gaps.
        centre: False keeps each variable's mean.
        log: True takes ln x first, and "1+x" takes ln(1 + x).
        variables: the active columns; by default all that are not supplementary.
        exclude_rows: rows that take no part.
        supplementary_rows, supplementary_variables: projected without affecting the fit.
        normalise: before any log, rescale each row to the mean "total", divide it by its "median_ratio" to
            the variables' geometric means, or give it mean 0 and standard deviation 1 ("snv").
        top: keep this many of the most variable columns, after logs and filling and before scaling.

    Returns:
        `eigenvalues` and `explained` (k), `scores` (n×k), and `directions`, `loadings` and `correlations` (p×k),
        where n and p count the active rows and variables.

    >>> result = pca([[2, 1], [4, 5], [6, 3], [8, 7]])
    >>> result.explained.round(9).tolist(), result.loadings[:, 0].round(3).tolist()
    ([0.9, 0.1], [2.449, 2.449])
    """
    options = Options(
        scale=scale,
        missing=missing,
        centre=centre,
        log=log,
        variables=variables,
        exclude_rows=exclude_rows,
        supplementary_rows=supplementary_rows,
        supplementary_variables=supplementary_variables,
        fill_rank=fill_rank,
        normalise=normalise,
        top=top,
    )
    table = as_table(X)
    wanted = min(table.shape) if k is None else check_count(k, min(table.shape))
    if table.is_covariance:
        return _of_covariance(table, options).leading(wanted)
    prepared = prepare(table, options)
    n, p = prepared.matrix.shape
    most = min(n - options.centre, p - len(prepared.constant))
    if not most:
        raise InputError("Every chosen variable is constant, so there is no variance to analyse.")
    found = significant(prepared.matrix, min(wanted, most), most, carried_rounding(prepared))
    scores, s, directions = found.u, found.s, found.v
    if not len(s):
        raise InputError("The variables differ only by rounding error, so there is no variance to analyse.")
    scores *= s
    directions[prepared.constant] = 0
    return PCA(prepared, s, directions, scores, found.size, found.tolerance, found.is_complete)


def _of_covariance(table: Table, options: Options) -> PCA:
    found = eigensystem(table, options)
    s, negative = np.sqrt(found.positive), tuple(found.negative.tolist())
    return PCA(found.prepared, s, found.vectors, None, frobenius(s), found.tolerance**0.5, True, negative)
