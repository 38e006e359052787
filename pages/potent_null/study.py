"""From the row of controls to the finished analysis."""

from dataclasses import dataclass, replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fourspaces.core import InputError, NeuralAnalysis, NeuralSettings, analyse_activity
from fourspaces.core.neural.inputs import Inputs
from fourspaces.pages.data import recording
from fourspaces.shell import recordings
from fourspaces.shell.dataset import Dataset

from . import layout, options
from .form import Form, Places, Sources

_PANEL_WIDTH = 460


@dataclass(frozen=True)
class Request:
    """What the controls above the figure ask for."""

    sources: Sources
    settings: NeuralSettings
    inputs: Inputs


@dataclass(frozen=True)
class Study:
    """`timed` is `analysis` with both epochs, or else `epoch_problem` says why there is none."""

    dataset: Dataset
    sources: Sources
    analysis: NeuralAnalysis
    timed: NeuralAnalysis | None
    epoch_problem: str


class Bar:
    """The controls above the figure. Those that cannot fail are drawn first, so that bad input leaves them."""

    def __init__(self, dataset: Dataset) -> None:
        top = st.container(
            horizontal=True, horizontal_alignment="distribute", vertical_alignment="center", gap="xsmall"
        )
        mode, self.buttons = (
            top.container(width="content"),
            top.container(horizontal=True, width="content", gap="xsmall"),
        )
        st.space("xxsmall")
        row = st.container(horizontal=True, vertical_alignment="top", gap="xsmall")
        if recordings.has_spikes(dataset):
            with self._popover("Trials and bins"):
                recording.controls(dataset)
        self.offers, self.panel = st.container(gap="xxsmall"), self._popover("Inputs")
        if dataset.example_id == "reaching":  # Its parts are known, so there is no guess to check.
            row = self.panel.container(horizontal=True, vertical_alignment="top", gap="xsmall")
        self.form = Form(dataset, Places(mode, row, self.offers, self.panel))

    def request(self) -> Request:
        form, scaling = self.form, self._popover("Scaling")
        fitting: dict[str, Any] = {}
        is_preset = False
        if form.mode == "fit":
            with self._popover("Fit"):
                fitting, is_preset = options.fitting()
        with scaling:
            chosen = options.scaling(is_preset, may_keep_mean=form.mode != "compare") | fitting
        sources = form.sources()
        settings, inputs = layout.arranged(
            form.dataset, sources, self.panel, self.offers, form.mode != "compare"
        )
        return Request(sources, replace(settings, **chosen), inputs)

    def _popover(self, title: str) -> DeltaGenerator:
        return self.buttons.popover(title).container(width=_PANEL_WIDTH)


def carry_out(dataset: Dataset, asked: Request, timing: dict[str, Any]) -> Study:
    """`timing` holds the epochs. Only a fit depends on one of them, so moving them seldom starts afresh."""
    sources = asked.sources
    settings = replace(
        asked.settings, movement=timing.get("movement") if "output" in sources.values else None
    )
    analysis = dataset.cached(
        _analyse, sources.values, settings, doing="Analysing…", only_options=sources.is_task
    )
    try:
        timed = dataset.cached(_with_epochs, analysis, replace(settings, **timing), only_options=True)
    except InputError as error:
        return Study(dataset, sources, analysis, None, str(error))
    return Study(dataset, sources, analysis, timed, "")


def _analyse(values: dict[str, Any], settings: NeuralSettings) -> NeuralAnalysis:
    analysis = analyse_activity(**values, settings=settings)
    # The main figure's decompositions are lazy, and belong under this spinner.
    _ = analysis.variance.ceiling, analysis.trajectory
    return analysis


def _with_epochs(analysis: NeuralAnalysis, settings: NeuralSettings) -> NeuralAnalysis | None:
    timed = analysis.with_epochs(settings)
    return timed if timed.tuning else None
