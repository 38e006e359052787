"""Principal component analysis, from a raw table to a figure."""

from dataclasses import replace
from functools import partial

import streamlit as st

from fourspaces.core import PCA, InputError
from fourspaces.figures.pca.variables import MOST_NAMED
from fourspaces.figures.scene import Scene
from fourspaces.pages.data import recording
from fourspaces.shell import controls, recordings, scene, snippet, tables, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.session import session
from fourspaces.shell.settings import Choice, Scope, tab_setting

from . import (
    covariance_input,
    diagnostics,
    drivers,
    export,
    findings,
    loadings,
    plot_controls,
    preprocessing,
    profiles,
    results,
    selection,
    subspaces,
)
from .fitted import Fitted
from .views import VIEWS, Picture, View

EXAMPLE = "penguins"

_ADVICE_PIXELS = 50
_MOST_IN_A_BIPLOT = 12
_LEAST_IN_A_PROFILE = 4

VIEW = Choice("view", "View", {name: view.title for name, view in VIEWS.items()}, scope=Scope.PLACE)
TAB = tab_setting(
    scree="Scree",
    drivers="Drivers",
    variables="Variables",
    loadings="Loadings",
    profiles="Profiles",
    outliers="Outliers",
    neurons="Neurons",
    tables="Tables",
    tools="Other tools",
    python="Python",
)


def render(dataset: Dataset) -> None:
    if recording.asks_for_axes(dataset):
        session().shown.decisions = []
        return
    session().shown.decisions = dataset.samples.decisions
    if dataset.samples.is_covariance:
        covariance_input.render(dataset, TAB)
        return
    # Words that come and go stand below the toolbar, so that they never move an open popover.
    heading = st.container(gap=None)
    teaches, arranged = not dataset.is_private, dataset.arranged
    try:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            if arranged or recordings.array(dataset):
                with st.popover("Arrange"):
                    recording.controls(dataset)
                    recording.axes_control(dataset)
            fitted, checks = preprocessing.analyse(dataset)
            fitted, result = plot_controls.with_flips(fitted), fitted.result
            view = _choose_view(result, bool(arranged))
            picture = view.draw(fitted)
            if teaches:
                with st.container(horizontal_alignment="right"):
                    text.formula(subspaces.FORMULA, width="content")
        for check in checks:
            check()
    except InputError as refusal:
        # Above the toolbar, where the open popover does not cover it.
        with heading:
            text.problem(str(refusal))
        return
    components = picture.components or list(range(min(2, result.k)))
    # Neurons share one unit, and their total rate is signal.
    driver = None if arranged else findings.find_driver(fitted)
    with heading:
        # The turned line has a PC1 of its own.
        about = [] if view is VIEWS["turn"] else components
        text.finding(*findings.headline(fitted, picture.finding, driver, about), note=result.description)
    findings.advise(driver, fitted.notes)
    # The advice takes its room from the picture, whose axis would otherwise leave a small screen.
    height = picture.scene.height - (_ADVICE_PIXELS if driver and dataset.is_file else 0)
    scene.show(replace(picture.scene, height=height), picture.on_pick)
    with st.container():
        text.note(" ".join(picture.notes))
        if teaches:
            subspaces.explain(result)
        if picture.scene.pick:
            selection.render(fitted, components)
    session().shown.extras.append(partial(_for_saved_page, fitted, components))
    _tabs(fitted, picture, components)


def _tabs(fitted: Fitted, picture: Picture, components: list[int]) -> None:
    result = fitted.result
    panels = {
        "scree": partial(diagnostics.scree, fitted),
        "drivers": partial(drivers.render, fitted),
        "variables": partial(diagnostics.variables, fitted, components),
        "loadings": partial(loadings.render, fitted, picture.groups),
        "profiles": partial(profiles.render, fitted, picture.colour, picture.groups, components),
        "outliers": partial(diagnostics.outlier_map, fitted),
        "tables": partial(results.render, fitted, picture.colour),
        "tools": partial(export.in_other_tools, fitted),
        "python": partial(export.in_python, fitted),
    }
    if fitted.is_bare:
        del panels["drivers"], panels["loadings"]
    if len(result.variables) < _LEAST_IN_A_PROFILE:
        del panels["profiles"]
    usual = "variables" if len(result.variables) > max(MOST_NAMED, len(result.rows)) else "scree"
    if fitted.dataset.is_private and drivers.has_annotations(fitted):
        usual = "drivers"
    if fitted.dataset.arranged:
        usual = "scree"
    if binned := recordings.binned(fitted.dataset):
        panels["neurons"] = partial(recording.neurons, fitted.dataset, binned)
    controls.tabs(TAB.given(default=usual), panels)


def _choose_view(result: PCA, has_trajectories: bool) -> View:
    """Only the views that this analysis can fill are offered. The usual one goes by the table's width."""
    offered = {name: view.title for name, view in VIEWS.items() if view.is_offered(result)}
    table = result.prepared.table
    is_drawable = table.shape[1] <= 3 and not table.annotations
    usual = "overlay" if is_drawable else "biplot" if table.shape[1] <= _MOST_IN_A_BIPLOT else "scores"
    setting = VIEW.given(options=offered, default="scores" if has_trajectories else usual)
    return VIEWS[
        controls.buttons(setting, label_visibility="collapsed") if len(offered) > 1 else setting.get()
    ]


def _for_saved_page(fitted: Fitted, components: list[int]) -> list[str | Scene]:
    return [
        *diagnostics.scree_for_saved_page(fitted),
        tables.for_saved_page(results.eigenvalues(fitted.result)),
        *drivers.for_saved_page(fitted),
        *diagnostics.variable_scenes(fitted, components),
        *results.for_saved_page(fitted),
        tables.for_saved_page(export.comparison(fitted.result), corner=export.TOOL),
        snippet.as_html(export.script(fitted)),
    ]
