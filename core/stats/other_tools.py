"""The same analysis in the conventions of R, MATLAB, scikit-learn and FactoMineR."""

from dataclasses import dataclass

from ..results import Frozen
from ..table import Array
from .pca import PCA

_ANY_SIGN = "A component may have the opposite sign."


@dataclass(frozen=True, eq=False)
class ToolResult(Frozen):
    """What one tool gives for the prepared data. Each `*_name` is where that tool keeps the quantity."""

    tool: str
    call: str
    reason: str
    variances_name: str
    variances: Array
    variables_name: str
    scores_name: str
    # Factors and shared arrays, so that a comparison of a few numbers copies nothing large.
    unscaled_variables: Array
    unscaled_scores: Array
    variable_factor: float = 1.0
    score_factor: float = 1.0

    _SHOWN = ("tool", "variances_name", "variances")

    @property
    def variables(self) -> Array:
        return self.unscaled_variables * self.variable_factor

    @property
    def scores(self) -> Array:
        return self.unscaled_scores * self.score_factor


def other_tools(result: PCA) -> list[ToolResult]:
    """The same analysis as R, MATLAB, scikit-learn and FactoMineR report it.

    Args:
        result: from `pca`, with k components of n rows and p variables.

    Returns:
        For each tool, its `call` on X, the chosen data after every step but centring and
        standardising, and its `variances` (k), `variables` (p×k) and `scores` (n×k). Without centring only R is
        listed: scikit-learn and FactoMineR always centre.

    >>> {tool.tool: round(float(tool.variances[0]), 3) for tool in other_tools(pca([[2, 1], [4, 5], [6, 3], [8, 7]]))}
    {'R prcomp': 3.464, 'MATLAB': 12.0, 'scikit-learn': 12.0, 'FactoMineR': 9.0}
    """
    n, standardised = len(result.rows), result.options.scale is True
    directions, scores, eigenvalues = result.directions, result.scores, result.eigenvalues
    r = ToolResult(
        "R prcomp",
        f"prcomp(X, center={_in_r(result.options.centre)}, scale.={_in_r(standardised)})",
        f"It prints standard deviations, the square roots of the eigenvalues. {_ANY_SIGN}",
        "sdev",
        result.deviations,
        "rotation",
        "x",
        directions,
        scores,
    )
    if not result.options.centre:
        return [r]
    matlab = ToolResult(
        "MATLAB",
        "pca(zscore(X))" if standardised else "pca(X)",
        "The same numbers and signs.",
        "latent",
        eigenvalues,
        "coeff",
        "score",
        directions,
        scores,
    )
    # Dividing by n makes standard deviations smaller, and so standardised values larger.
    inflation = n / (n - 1) if standardised else 1.0
    sklearn = ToolResult(
        "scikit-learn",
        "PCA().fit_transform(StandardScaler().fit_transform(X))"
        if standardised
        else "PCA().fit_transform(X)",
        "StandardScaler divides by n but PCA by n − 1, so eigenvalues are n/(n − 1) times these and scores "
        "√(n/(n − 1)) times."
        if standardised
        else "The same numbers and signs, with the directions as rows.",
        "explained_variance_",
        eigenvalues * inflation,
        "components_.T",
        "fit_transform(X)",
        directions,
        scores,
        score_factor=inflation**0.5,
    )
    deflation = 1.0 if standardised else (n - 1) / n
    effect = "scores are √(n/(n − 1))" if standardised else "eigenvalues are (n − 1)/n"
    factominer = ToolResult(
        "FactoMineR",
        f"PCA(X, scale.unit={_in_r(standardised)})",
        f"It divides by n, so {effect} times these. Its variable coordinates are loadings, not directions. "
        + _ANY_SIGN,
        "eig",
        eigenvalues * deflation,
        "var$coord",
        "ind$coord",
        result.loadings,
        scores,
        variable_factor=deflation**0.5,
        score_factor=inflation**0.5,
    )
    return [r, matlab, sklearn, factominer]


def _in_r(flag: bool) -> str:
    return str(flag).upper()
