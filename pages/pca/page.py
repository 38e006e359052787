"""Principal component analysis, from a raw table to a figure."""

from functools import partial

import streamlit as st

from fourspaces.core import PCA, InputError, dominant_variable
from fourspaces.core.phrases import shorten
from fourspaces.figures.pca.variables import MOST_NAMED
from fourspaces.figures.scene import Scene
from fourspaces.shell import controls, scene, snippet, tables, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.session import session
from fourspaces.shell.settings import Choice, Scope, tab_setting

from . import diagnostics, export, plot_controls, preprocessing, results, selection
from .fitted import Fitted
from .views import VIEWS, View

EXAMPLE = "penguins"

_MOST_IN_A_BIPLOT = 12
_LEAST_FEATURES = 200

VIEW = Choice("view", "View", {name: view.title for name, view in VIEWS.items()}, scope=Scope.PLACE)
TAB = tab_setting(
    scree="Scree",
    variables="Variables",
    outliers="Outliers",
    tables="Tables",
    tools="Other tools",
    python="Python",
)


def render(dataset: Dataset) -> None:
    heading = st.container(gap=None)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        fitted, checks = preprocessing.analyse(dataset)
        fitted, result = plot_controls.with_flips(fitted), fitted.result
        picture = _choose_view(result).draw(fitted)
        warning = _offer_standardising(fitted)
    with heading:
        try:
            for check in checks:
                check()
        except InputError as typo:
            # Above the toolbar, where the open popover does not cover it.
            text.problem(str(typo))
            return
        text.finding(*picture.finding, note=" ".join([result.description, *fitted.notes]))
        if warning:
            text.line(warning)
        _suggest_transposing(dataset, picture.colour)
    scene.show(picture.scene, picture.on_pick)
    components = picture.components or list(range(min(2, result.k)))
    with st.container():
        text.note(" ".join(picture.notes))
        if picture.scene.pick:
            selection.render(fitted, components)
    session().shown.extras.append(partial(_for_report, fitted, components))
    is_wide = len(result.variables) > max(MOST_NAMED, len(result.rows))
    controls.tabs(
        TAB.given(default="variables" if is_wide else "scree"),
        {
            "scree": partial(diagnostics.scree, fitted),
            "variables": partial(diagnostics.variables, fitted, components),
            "outliers": partial(diagnostics.outlier_map, fitted),
            "tables": partial(results.render, fitted, picture.colour),
            "tools": partial(export.in_other_tools, fitted),
            "python": partial(export.in_python, fitted),
        },
    )


def _choose_view(result: PCA) -> View:
    """Only the views that this analysis can fill are offered. The usual one goes by the table's width."""
    offered = {name: view.title for name, view in VIEWS.items() if view.is_offered(result)}
    table = result.prepared.table
    is_drawable = table.shape[1] <= 3 and not table.annotations
    usual = "overlay" if is_drawable else "biplot" if table.shape[1] <= _MOST_IN_A_BIPLOT else "scores"
    setting = VIEW.given(options=offered, default=usual)
    return VIEWS[
        controls.buttons(setting, label_visibility="collapsed") if len(offered) > 1 else setting.get()
    ]


def _offer_standardising(fitted: Fitted) -> str:
    """A button, and the reason for it, if one variable swamps the rest. An example knows its own units."""
    example = fitted.dataset.example
    dominant = fitted.dataset.cached(dominant_variable, fitted.result)
    if not dominant or (example and not example.standardise):
        return ""
    st.button("Standardise", type="primary", on_click=preprocessing.SCALE.set, args=("standardise",))
    return dominant.message


def _suggest_transposing(dataset: Dataset, colour: str | int | None) -> None:
    """Expression tables and spectra are usually saved with a column for each sample."""
    table = dataset.samples
    is_long = table.shape[0] >= max(_LEAST_FEATURES, 2 * table.shape[1])
    if dataset.is_file and is_long and table.row_labels and not colour and "transpose" not in dataset.choices:
        text.aside(
            f"Each point is a row, such as “{shorten(table.row_name(0))}”. "
            "If the samples are the columns, transpose on the Data page."
        )


def _for_report(fitted: Fitted, components: list[int]) -> list[str | Scene]:
    return [
        *diagnostics.scree_for_report(fitted),
        tables.for_report(results.eigenvalues(fitted.result)),
        *diagnostics.variable_scenes(fitted, components),
        *results.for_report(fitted),
        tables.for_report(export.comparison(fitted.result), corner=export.TOOL),
        snippet.as_html(export.script(fitted)),
    ]
