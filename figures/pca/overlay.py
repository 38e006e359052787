"""The data in its own variables, under the principal axes, the rank-k fit and the scores."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np

from fourspaces.core import PCA
from fourspaces.core.stats.covariance import CovarianceRoute
from fourspaces.core.table import Array

from ..scene import Arrow, Scene
from ..style import COLUMN, INK, MUTED, NULL, ROW, literal
from .cloud import HEIGHT, Cloud, component_title
from .look import Look, sample
from .names import distinct_names

Fit: TypeAlias = Literal["residuals", "points", "none"]
Place: TypeAlias = Literal["same", "beside", "none"]

_MOST_FITTED = 400
_BY_SVD = "SVD scores"
_LAST = {"showlegend": True, "legendrank": 1003}
_LOGS = {False: "{}", True: "ln {}", "1+x": "ln(1 + {})"}


def overlay_scene(
    result: PCA,
    variables: list[int],
    look: Look,
    route: CovarianceRoute | None = None,
    *,
    rank: int = 1,
    fit: Fit = "residuals",
    scores: Place = "none",
) -> Scene:
    """The rows in two or three `variables`, which are positions in `directions`.

    `fit` is how the fit of this `rank` is drawn, and `scores` is where the scores are. `route` rings them.
    """
    cloud = _data_cloud(result, variables, look)
    if fit != "none":
        _add_fit(cloud, result, variables, look, rank, fit == "residuals")
    _add_axes(cloud, result, variables, look)
    clouds = [cloud, _scores_beside(result, look)] if scores == "beside" else [cloud]
    if scores == "same":
        _add_scores(cloud, result.scores, look)
    if route:
        _add_rings(clouds[-1], route.scores, look)
    panes = [each.pane(share, is_cropped=True) for each, share in zip(clouds, (1.4, 1), strict=False)]
    return Scene("overlay", panes, HEIGHT)


def _data_cloud(result: PCA, variables: list[int], look: Look) -> Cloud:
    """Each axis is drawn in the units that PCA saw, so that right angles look right."""
    divisors = result.prepared.matrix.divisors
    units = np.ones(len(variables)) if divisors is None else divisors[variables]
    names = distinct_names([result.variable_names[index] for index in variables], 36)
    cloud = Cloud([_LOGS[result.options.log].format(literal(name)) for name in names], units)
    cloud.add_rows(result.data(look.picks.tolist(), variables, unlog=False), look, MUTED, "data", True)
    return cloud


def _add_axes(cloud: Cloud, result: PCA, variables: list[int], look: Look) -> None:
    """Each axis as far as its scores go, with an arrow of two standard deviations."""
    result = result.leading(cloud.dim)
    centre, steps = result.centre[variables], result.axes[variables].T
    standard = result.scores[look.picks] / result.deviations
    for index, step in enumerate(steps):
        ends = centre + np.outer([standard[:, index].min(), standard[:, index].max()], step)
        cloud.add(ends, f"PC{index + 1}", mode="lines", line={"color": ROW, "width": cloud.dim - 0.5})
        tip = centre + 2 * step
        # An unseen arrow carries the name out past the points.
        far = centre + max(2, standard[:, index].max()) * step
        name = Arrow(far, ROW, component_title(result, index), centre, opacity=0)
        cloud.marks[:0] = [Arrow(tip, ROW, tail=centre, width=2.5), name]
        cloud.hold(far[None])


def _add_fit(
    cloud: Cloud, result: PCA, variables: list[int], look: Look, k: int, has_residuals: bool
) -> None:
    shown = look.picks[look.is_shown]
    if not len(shown):
        return
    rows = shown[sample(len(shown), _MOST_FITTED)].tolist()
    fit = result.reconstruct(k, rows, variables, unlog=False)
    if has_residuals:
        data = result.data(rows, variables, unlog=False)
        segments = np.stack([data, fit, np.full_like(fit, np.nan)], axis=1).reshape(-1, cloud.dim)
        line = {"color": NULL, "width": (cloud.dim - 1) * (1.5 if len(rows) <= 100 else 0.6)}
        cloud.add(segments, "residuals", mode="lines", line=line, showlegend=True, legendrank=1002)
        cloud.traces.insert(0, cloud.traces.pop())
    name = f"rank-{k} fit of {len(rows)} rows" if len(rows) < len(shown) else f"rank-{k} fit"
    marker = {"color": ROW, "size": 0.6 * cloud.dot_size(len(rows))}
    cloud.add(fit, name, marker=marker, showlegend=True, legendrank=1001)


def _add_scores(cloud: Cloud, scores: Array, look: Look) -> None:
    """The scores among the data, in a colour that no group has."""
    marker = {"color": INK if look.colour else COLUMN, "size": 0.8 * cloud.dot_size(len(look.picks))}
    names = [look.names[index] for index in np.flatnonzero(look.is_shown)]
    cloud.add_named(_drawn(cloud, scores, look)[look.is_shown], names, _BY_SVD, marker=marker, **_LAST)


def _add_rings(cloud: Cloud, scores: Array, look: Look) -> None:
    """The scores from the covariance's eigenvectors. The SVD's should sit inside them."""
    ring = {
        "color": INK,
        "symbol": "circle-open",
        "size": 1.6 * cloud.dot_size(len(look.picks)),
        "opacity": 0.7,
    }
    cloud.add(
        _drawn(cloud, scores, look)[look.is_shown], "covariance-eigenvector scores", marker=ring, **_LAST
    )


def _scores_beside(result: PCA, look: Look) -> Cloud:
    titles = [component_title(result, index) if index < result.k else "" for index in range(2)]
    cloud = Cloud(titles, np.ones(2))
    cloud.add_rows(_drawn(cloud, result.scores, look), look, COLUMN, _BY_SVD)
    # The data's pane has the legend and the colour bar.
    cloud.traces = [trace for trace in cloud.traces if "text" in trace]
    for trace in cloud.traces:
        trace["showlegend"] = False
        trace["marker"] = {name: value for name, value in trace["marker"].items() if name != "colorbar"}
    cloud.add_key(_BY_SVD, marker={"color": MUTED if look.colour else COLUMN, "size": 8})
    return cloud


def _drawn(cloud: Cloud, scores: Array, look: Look) -> Array:
    part = scores[look.picks, : cloud.dim]
    return np.pad(part, ((0, 0), (0, cloud.dim - part.shape[1])))


def is_near_origin(result: PCA, variables: Sequence[int]) -> bool:
    """Whether the data and the scores, which lie round 0, would both be legible in one box."""
    return bool(np.abs(result.centre[list(variables)]).max() <= 4 * result.deviations[0])
