"""The Profiles tab: the rows themselves, as spectra or across their leading variables."""

from dataclasses import replace

import numpy as np
import streamlit as st

from fourspaces.core import PCA
from fourspaces.core.stats.detection import known_values
from fourspaces.core.table import Array, Indices
from fourspaces.figures.pca.look import Groups, Look, row_look
from fourspaces.figures.pca.profiles import profiles_scene
from fourspaces.figures.pca.variables import MOST_NAMED
from fourspaces.shell import controls, scene, text
from fourspaces.shell.settings import Choice

from .fitted import Fitted, groups_for

_MOST_ROWS = 100

STAGE = Choice(
    "profiles",
    "Values",
    {"read": "As read", "prepared": "Before centring", "analysed": "As analysed"},
    about="what the Profiles tab draws: the table, its values before centring and scaling, or those that PCA sees",
)
_TITLES = {"read": "value in the table", "prepared": "value before centring", "analysed": "value as analysed"}


def render(fitted: Fitted, colour: str | int | None, groups: Groups | None, components: list[int]) -> None:
    result, options, positions = fitted.result, fitted.result.options, fitted.positions
    stages = dict(STAGE.options)
    if not (options.normalise or options.log):
        del stages["prepared"]
    # Separate variables have separate levels, which would hide how the rows differ.
    usual = "analysed" if positions is None else "prepared"
    with st.container(horizontal=True, vertical_alignment="center"):
        stage = controls.buttons(STAGE.given(options=stages, default=usual), label_visibility="collapsed")
        words = st.container()
    look = fitted.dataset.cached(_look, result, None if groups else colour)
    if groups:
        look = replace(look, colour=groups_for(result, groups, look.picks))
    notes = ["Each line is a row."]
    variables = np.arange(len(result.variables))
    if positions is None and len(variables) > MOST_NAMED:
        variables = result.top_contributors(components, MOST_NAMED)[0]
        variables = variables[np.argsort(result.directions[variables, components[0]])]
        names = " and ".join(f"PC{index + 1}" for index in components)
        notes.append(
            f"These {MOST_NAMED} of the {len(result.variables):,} variables contribute most to {names}."
        )
    if len(look.picks) < look.total:
        notes.append(f"{len(look.picks)} of {look.total:,} rows are drawn, at random.")
    values = fitted.dataset.cached(_values, result, stage, look.picks, variables)
    across = [result.variable_names[place] for place in variables] if positions is None else positions
    with words:
        text.note(" ".join(notes))
    scene.show(profiles_scene(result, values, across, look, _TITLES[stage]))


def _look(result: PCA, shade: str | int | None) -> Look:
    return row_look(result, shade=shade, most=_MOST_ROWS)


def _values(result: PCA, stage: str, rows: Indices, variables: Indices) -> Array:
    if stage == "read":
        return known_values(result.prepared.table)[np.ix_(result.rows[rows], result.variables[variables])]
    if stage == "prepared":
        return result.data(rows.tolist(), variables.tolist(), unlog=False)
    return result.prepared.matrix.part(rows, variables)
