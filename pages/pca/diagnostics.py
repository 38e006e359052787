"""The Scree, Variables and Outliers tabs."""

import numpy as np
import streamlit as st

from fourspaces.core import PCA, outliers, parallel_analysis, parallel_seconds
from fourspaces.core.phrases import counted
from fourspaces.core.stats.parallel import DRAWS, ParallelAnalysis
from fourspaces.figures.pca.diagnostics import outliers_scene, scree_scene
from fourspaces.figures.pca.profiles import directions_scene
from fourspaces.figures.pca.variables import MOST_NAMED, variables_scene
from fourspaces.figures.scene import Scene
from fourspaces.shell import controls, scene, tables, text
from fourspaces.shell.decomposition import LEADING, PATIENCE_SECONDS
from fourspaces.shell.settings import Number

from . import preprocessing, results
from .fitted import Fitted

_UNASKED_SECONDS = 1
# With fewer shuffles, their 95th percentile is past the largest.
_LEAST_DRAWS = 20

MODEL = Number(
    "model", "Components in the model", 2, 1, LEADING, about="how many components outliers are judged against"
)


def scree(fitted: Fitted) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        parallel = _suggest_components(fitted)
    eigenvalues(fitted.result, parallel)


def eigenvalues(result: PCA, parallel: ParallelAnalysis | None) -> None:
    plot, numbers = st.columns([3, 2], gap="medium")
    with plot:
        scene.show(scree_scene(result, parallel))
    with numbers:
        tables.show("eigenvalues", results.eigenvalues(result))


def scree_for_saved_page(fitted: Fitted) -> list[str | Scene]:
    """With parallel analysis if it is quick or has been asked for."""
    result = fitted.result.leading(LEADING)
    if fitted.dataset.has(_parallel_analysis, fitted.result):
        found = fitted.dataset.cached(_parallel_analysis, fitted.result)
    elif len(result.variables) > 1 and parallel_seconds(result, DRAWS) <= _UNASKED_SECONDS:
        found = parallel_analysis(result)
    else:
        return [scree_scene(fitted.result, None)]
    verdict, method = _parallel_words(fitted, found)
    return [
        f'<p class="fs-line">{verdict}</p>',
        f'<p class="fs-note">{method}</p>',
        scree_scene(fitted.result, found),
    ]


def variables(fitted: Fitted, components: list[int]) -> None:
    for picture in variable_scenes(fitted, components):
        scene.show(picture)
    if len(components) > 1:
        text.note("A variable that reaches the circle lies wholly in this plane.")
    if len(fitted.result.variables) <= MOST_NAMED:
        results.show("directions", fitted)


def outlier_map(fitted: Fitted) -> None:
    result = fitted.result
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        words = st.container(gap=None)
        most = min(result.k, LEADING)
        k = controls.slider(MODEL.given(high=most, default=2 if most > 2 else 1), width=220)
    found = fitted.dataset.cached(outliers, result, k, only_options=True)
    count, gone = len(found.flagged), len(result.prepared.excluded_rows)
    with words:
        text.line(
            f"{counted(count, 'row')} past a limit, where chance alone gives about {found.expected:,.0f}."
        )
        text.note("To the right a row is extreme within the model; higher up, the model misses it.")
        text.aside("Click a point to exclude its row.")
    scene.show(outliers_scene(result, found), lambda pick: preprocessing.exclude([pick["clicked"]]))
    with st.container(horizontal=True):
        if count:
            st.button(
                f"Exclude the {counted(count, 'row')} past a limit",
                on_click=preprocessing.exclude,
                args=(found.flagged_rows,),
            )
        if gone:
            st.button(
                f"Restore the {counted(gone, 'excluded row')}",
                on_click=preprocessing.EXCLUDE.set,
                args=(None,),
            )
    if count:
        values = np.column_stack([found.t2[found.flagged], found.residuals[found.flagged]])
        table = results.of_rows(result, found.flagged, values, ["T²", "residual distance"])
        tables.show("outliers", table, corner="Worst first")


def variable_scenes(fitted: Fitted, components: list[int]) -> list[Scene]:
    result, positions = fitted.signed(max(components) + 1), fitted.positions
    curves = [] if positions is None else [directions_scene(result, components, positions)]
    return [*curves, variables_scene(result, components[:2])]


def _suggest_components(fitted: Fitted) -> ParallelAnalysis | None:
    """Parallel analysis: at once if it is quick, on a click if it is slow, and never if it takes minutes."""
    if len(fitted.result.variables) < 2:
        return None
    draws, each = _shuffle_plan(fitted.result)
    if draws < _LEAST_DRAWS:
        minutes = _LEAST_DRAWS * each / 60
        text.note(
            f"No number of components is suggested: parallel analysis could take {minutes:.1f} minutes."
        )
        return None
    place = st.empty()
    is_slow = draws * each > _UNASKED_SECONDS and not fitted.dataset.has(_parallel_analysis, fitted.result)
    if is_slow and not place.button(f"Suggest how many to keep (up to {draws * each:.0f} s)"):
        return None
    with place.container():
        found = fitted.dataset.cached(_parallel_analysis, fitted.result, doing="Shuffling…")
    verdict, method = _parallel_words(fitted, found)
    with place.container(gap=None):
        text.line(verdict)
        text.note(method)
    return found


def _shuffle_plan(result: PCA) -> tuple[int, float]:
    """How many shuffles there is time for, and the seconds that each takes."""
    each = parallel_seconds(result.leading(LEADING), 1)
    return min(DRAWS, int(PATIENCE_SECONDS / each)), each


def _parallel_analysis(result: PCA) -> ParallelAnalysis:
    return parallel_analysis(result.leading(LEADING), _shuffle_plan(result)[0])


def _parallel_words(fitted: Fitted, found: ParallelAnalysis) -> tuple[str, str]:
    keep = counted(found.k, "component") if found.k else "no component"
    if found.is_lower_bound:
        keep = f"at least {keep}"
    caveat = "" if fitted.result.options.scale is True else " It is most reliable on standardised data."
    return (
        f"Parallel analysis suggests keeping {keep}.",
        f"Each must beat {found.level:.0%} of {found.draws} seeded shuffles of the variables.{caveat}",
    )
