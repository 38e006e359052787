"""The Tables tab: each quantity under its own name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import streamlit as st

from fourspaces.core import PCA, Table, project_category, project_rows, project_variables
from fourspaces.core.readers.samples.codes import is_whole
from fourspaces.core.readers.tables.headings import is_identifier
from fourspaces.core.table import Array, Indices
from fourspaces.shell import controls, tables, text
from fourspaces.shell.settings import Choice

from .fitted import Fitted, Flips, signed

_LISTED = 5
_MOST_GROUPS = 100
# Of the columns that are not analysed. Identifiers come early, and tens of thousands of genes may follow.
_MOST_SEARCHED = 200


@dataclass(frozen=True)
class Quantity:
    title: str
    meaning: str
    values: Callable[[PCA], Array]
    is_of_rows: bool = False

    def table(self, fitted: Fitted, k: int, is_annotated: bool = False) -> Table:
        """Rows keep their IDs. Other annotations would push the numbers out of sight, so they are for files."""
        result = fitted.signed(k)
        if not self.is_of_rows:
            return Table(self.values(result), result.variable_names, _names(k))
        texts = _identifiers(result) | (result.prepared.annotations if is_annotated else {})
        return Table(self.values(result), result.row_names, _names(k), texts)


QUANTITIES = {
    "directions": Quantity(
        "Directions",
        "The unit vectors v: each component's weights. Some tools call these loadings.",
        lambda result: result.directions,
    ),
    "loadings": Quantity("Loadings", "Directions × √eigenvalue.", lambda result: result.loadings),
    "correlations": Quantity(
        "Correlations", "Of each variable with each component's scores.", lambda result: result.correlations
    ),
    "variable-cos2": Quantity(
        "cos² of variables",
        "The share of a variable's variance that a component holds.",
        lambda result: result.variable_cos2,
    ),
    "variable-contributions": Quantity(
        "Contributions of variables (%)",
        "The share of a component that a variable supplies.",
        lambda result: 100 * result.variable_contributions,
    ),
    "scores": Quantity("Scores", "The rows' coordinates, XV.", lambda result: result.scores, True),
    "row-cos2": Quantity(
        "cos² of rows",
        "The share of a row's squared distance from the centre that a component holds.",
        lambda result: result.row_cos2,
        True,
    ),
    "row-contributions": Quantity(
        "Contributions of rows (%)",
        "The share of a component that a row supplies.",
        lambda result: 100 * result.row_contributions,
        True,
    ),
}
# The title and the meaning of each table of things that are placed on the components afterwards.
_PROJECTED = {
    "extra-rows": ("Supplementary rows", "Centred and scaled as the active rows are, then projected."),
    "extra-variables": ("Supplementary variables", "Compared with the scores over the active rows."),
    "groups": (
        "Group means",
        "Each colour's mean row. A v-test past ±2 sets a group apart on that component.",
    ),
}

TABLE = Choice(
    "table",
    "Table",
    {name: quantity.title for name, quantity in QUANTITIES.items()}
    | {name: title for name, (title, _) in _PROJECTED.items()},
    "scores",
    about="what the Tables tab shows",
)


def render(fitted: Fitted, colour: str | int | None) -> None:
    result, prepared = fitted.result, fitted.result.prepared
    is_offered = {
        "extra-rows": len(prepared.supplementary_rows) > 0,
        "extra-variables": len(prepared.supplementary_variables) > 0,
        "groups": isinstance(colour, str) and len(prepared.groups(colour)[0]) <= _MOST_GROUPS,
    }
    titles = {name: title for name, title in TABLE.options.items() if is_offered.get(name, True)}
    with st.container(horizontal=True, vertical_alignment="center"):
        name = controls.select(TABLE.given(options=titles), label_visibility="collapsed", width=270)
        meaning = st.container()
    if name in QUANTITIES:
        words = QUANTITIES[name].meaning
        show(name, fitted)
    else:
        title, words = _PROJECTED[name]
        arguments = (result, fitted.flips, name, str(colour) if name == "groups" else "")
        shown = fitted.dataset.cached(_projected, *arguments, _LISTED)
        tables.show(name, shown, lambda: _projected(*arguments, result.k), corner=title)
    with meaning:
        text.note(words)


def show(name: str, fitted: Fitted) -> None:
    quantity, count = QUANTITIES[name], fitted.result.k
    if not quantity.is_of_rows:
        tables.show_leading(name, partial(quantity.table, fitted), count, corner=quantity.title)
        return
    listed = min(count, _LISTED)
    most = min(count, max(listed, tables.MOST_DOWNLOADED // len(fitted.result.rows)))
    whole = partial(quantity.table, fitted, most, is_annotated=True)
    tables.show(name, quantity.table(fitted, listed), whole, corner=quantity.title)
    extra = " and the rows' annotations" if fitted.result.prepared.annotations else ""
    if count > listed or extra:
        text.aside(
            f"The file has {most:,} of the {count:,} components{extra}."
            if most < count
            else f"The file has every component{extra}."
        )


def for_saved_page(fitted: Fitted) -> list[str]:
    k = min(fitted.result.k, _LISTED)
    quantities = (QUANTITIES[name] for name in ("directions", "loadings", "correlations", "scores"))
    return [
        tables.for_saved_page(quantity.table(fitted, k), corner=quantity.title) for quantity in quantities
    ]


def eigenvalues(result: PCA) -> Table:
    values = np.column_stack([result.eigenvalues, 100 * result.explained, 100 * result.cumulative])
    return Table(values, _names(result.k), ["eigenvalue", "%", "cumulative %"])


def of_rows(result: PCA, rows: Indices, values: Array, names: list[str]) -> Table:
    """`values` for these positions in `scores`, with the rows' names and text columns."""
    chosen, columns = rows.tolist(), _identifiers(result) | result.prepared.annotations
    texts = {name: [column[row] for row in chosen] for name, column in columns.items()}
    return Table(values, [result.row_names[row] for row in chosen], names, texts)


def _identifiers(result: PCA) -> dict[str, list[str]]:
    """For the analysed rows, the annotations and unanalysed whole numbers under a name such as `ID`, as text."""
    table = result.prepared.table
    found = {name: texts for name, texts in result.prepared.annotations.items() if is_identifier(name)}
    for column in np.setdiff1d(np.arange(table.shape[1]), result.variables)[:_MOST_SEARCHED].tolist():
        name = table.column_name(column)
        if is_identifier(name) and is_whole(numbers := table.values[result.rows, column]):
            found[name] = [f"{number:.0f}".replace("nan", "") for number in numbers.tolist()]
    return found


def _names(k: int) -> list[str]:
    return [f"PC{index}" for index in range(1, k + 1)]


def _side_by_side(labels: list[str], **blocks: Array) -> Table:
    names = [
        f"{name} {title}".replace("cos2", "cos²").replace("_", "-")
        for title, block in blocks.items()
        for name in _names(block.shape[1])
    ]
    return Table(np.hstack(list(blocks.values())), labels, names)


def _projected(result: PCA, flips: Flips, name: str, column: str, k: int) -> Table:
    """One of `_PROJECTED` on the first `k` components. `column` holds the groups."""
    result = signed(result, flips, k)
    if name == "extra-rows":
        rows = project_rows(result)
        return _side_by_side(rows.names, score=rows.scores, cos2=rows.cos2)
    if name == "groups":
        means = project_category(result, column)
        return _side_by_side(means.names, score=means.scores, v_test=means.v_test, cos2=means.cos2)
    found = project_variables(result)
    return _side_by_side(found.names, correlation=found.correlations, loading=found.loadings, cos2=found.cos2)
