"""A component's variables: ranked, searched, and clustered with the rows."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from ..linalg.centring import column_means
from ..results import Frozen
from ..table import Array, Indices
from .moments import standardise
from .pca import PCA

Order: TypeAlias = Literal["size", "positive", "negative", "name", "table"]


@dataclass(frozen=True, eq=False)
class Tree(Frozen):
    """An average-linkage tree. `branches` is m×4×2: the corners of each join, as (place in `order`, height)."""

    order: Indices
    branches: Array


@dataclass(frozen=True, eq=False)
class ClusterMap(Frozen):
    """`values` is rows × variables, in standard deviations from each variable's mean, and in the trees' order.

    `rows` and `variables` are positions in `scores` and `directions`, in that order too.
    """

    values: Array
    rows: Indices
    variables: Indices
    row_tree: Tree
    variable_tree: Tree


def matching(names: list[str], search: str) -> Indices:
    """The names that contain any of the comma-separated terms, in any case. All, where there is no term."""
    terms = [term.strip() for term in search.casefold().split(",") if term.strip()] or [""]
    return np.flatnonzero([any(term in name for term in terms) for name in map(str.casefold, names)])


def ranked(result: PCA, component: int, order: Order = "size") -> Indices:
    """All positions in `directions`, sorted by their weights in a component (0 is PC1), or else by name."""
    weights = result.directions[:, component]
    if order == "name":
        names = [name.casefold() for name in result.variable_names]
        return np.array(sorted(range(len(names)), key=names.__getitem__), np.intp)
    keys = {"size": -np.abs(weights), "positive": -weights, "negative": weights, "table": result.variables}
    return np.argsort(keys[order], kind="stable")


def cluster_map(result: PCA, component: int, count: int, rows: Indices) -> ClusterMap:
    """The `count` variables that weigh most in a component, for these positions in `scores`.

    Each variable is standardised over all the analysed rows. Both sides are clustered by Euclidean distance.
    """
    variables = ranked(result, component)[:count]
    values = result.prepared.matrix.part(columns=variables)
    values = standardise(values, column_means(values), True, True)[0].part(rows)
    across, down = _tree(values), _tree(values.T)
    ordered = values[np.ix_(across.order, down.order)]
    return ClusterMap(ordered, rows[across.order], variables[down.order], across, down)


def _tree(points: Array) -> Tree:
    from scipy.cluster.hierarchy import dendrogram, linkage  # Slow to import.
    from scipy.spatial.distance import pdist

    if len(points) < 2:
        return Tree(np.arange(len(points)), np.empty((0, 4, 2)))
    drawn = dendrogram(linkage(pdist(points), "average", optimal_ordering=True), no_plot=True)
    # scipy puts the leaves at 5, 15, 25 and so on.
    places = (np.array(drawn["icoord"]) - 5) / 10
    return Tree(np.array(drawn["leaves"], np.intp), np.stack([places, np.array(drawn["dcoord"])], axis=-1))
