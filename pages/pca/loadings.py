"""The Loadings tab: one component's variables, as a list to sort and search, and as a clustered heat map."""

import numpy as np
import streamlit as st

from fourspaces.core import PCA, Table
from fourspaces.core.phrases import counted, listing, shorten
from fourspaces.core.stats.top_variables import ClusterMap, Order, cluster_map, matching, ranked
from fourspaces.figures.pca.cloud import component_title
from fourspaces.figures.pca.cluster_map import cluster_scene
from fourspaces.figures.pca.look import Groups, sample
from fourspaces.shell import controls, scene, tables, text
from fourspaces.shell.settings import Choice, Text

from .column_setting import MOST_OPTIONS
from .fitted import Fitted, Flips, groups_for, signed

_MAPPED_VARIABLES, _MAPPED_ROWS = 25, 150

COMPONENT = Choice[int]("component", "Component", about="the number of the component in the Loadings tab")
ORDER = Choice[Order](
    "sort",
    "Sort",
    {
        "size": "Largest first",
        "positive": "Most positive first",
        "negative": "Most negative first",
        "name": "By name",
        "table": "As in the table",
    },
    about="the order of the variables in the Loadings tab",
)
SEARCH = Text("search", "Search", about="parts of variables' names, between commas, for the Loadings tab")


def render(fitted: Fitted, groups: Groups | None = None) -> None:
    result = fitted.result
    titles = {k + 1: component_title(result, k) for k in range(min(result.k, MOST_OPTIONS))}
    with st.container(horizontal=True, gap="xsmall"):
        component = (
            controls.select(COMPONENT.given(options=titles), label_visibility="collapsed", width=170) - 1
        )
        order = controls.select(ORDER, label_visibility="collapsed", width=200)
        search = controls.entry(
            SEARCH, label_visibility="collapsed", placeholder="Search the variables", width=260
        )
    table, absent = fitted.dataset.cached(_listed, result, fitted.flips, component, order, search)
    if table.shape[0]:
        tables.show(f"loadings-PC{component + 1}", table, corner="Variable")
    else:
        text.line(f"No analysed variable has “{shorten(search)}” in its name.")
    if absent:
        text.note(f"In the table, but not analysed: {listing(absent)}.")
    if not result.prepared.table.is_covariance:
        _heat_map(fitted, component, groups)


def _heat_map(fitted: Fitted, component: int, groups: Groups | None) -> None:
    found = fitted.dataset.cached(_clustered, fitted.result, component)
    text.note(
        f"The {counted(len(found.variables), 'variable')} with most weight in PC{component + 1}, each standardised. "
        "Rows and variables that are alike stand together (average linkage)."
    )
    strip = groups_for(fitted.result, groups, found.rows) if groups and groups.is_listed else None
    scene.show(cluster_scene(fitted.result, found, strip))


def _clustered(result: PCA, component: int) -> ClusterMap:
    return cluster_map(result, component, _MAPPED_VARIABLES, sample(len(result.rows), _MAPPED_ROWS))


def _listed(result: PCA, flips: Flips, component: int, order: Order, search: str) -> tuple[Table, list[str]]:
    """The variables that match, and the names that match among the table's other columns."""
    result, table = signed(result, flips, component + 1), result.prepared.table
    places = ranked(result, component, order)
    places = places[np.isin(places, matching(result.variable_names, search))]
    columns = {
        "direction": result.directions,
        "loading": result.loadings,
        "correlation": result.correlations,
        "contribution (%)": 100 * result.variable_contributions,
    }
    values = np.column_stack([column[places, component] for column in columns.values()])
    listed = Table(values, [result.variable_names[place] for place in places.tolist()], list(columns))
    if not search.strip(", "):
        return listed, []
    others = [table.column_name(k) for k in np.delete(np.arange(table.shape[1]), result.variables).tolist()]
    return listed, [others[place] for place in matching(others, search)]
