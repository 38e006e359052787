"""Controls for what is on the axes and how the rows look."""

from dataclasses import replace

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fourspaces.core import PCA, suggest_groups
from fourspaces.core.stats.codes import group_columns
from fourspaces.figures.pca.cloud import (
    ALL_DRAWN,
    LARGE_SAMPLE,
    MOST_LABELLED,
    Groups,
    Look,
    Shades,
    component_title,
    sample,
)
from fourspaces.shell import controls
from fourspaces.shell.settings import Choice, Several, Switch

from . import column_setting
from .column_setting import MOST_OPTIONS, Column
from .fitted import Fitted

_FEW_ROWS = 20
_AXES = (
    ("x", "Across", "horizontal axis"),
    ("y", "Up", "vertical axis"),
    ("z", "Third axis", "third axis, or `0` for none"),
)

COMPONENTS = tuple(
    Choice[int](name, label, about=f"the number of the component on the {axis}")
    for name, label, axis in _AXES
)
COLUMNS = tuple(
    Column(f"v{name}", label, about=f"in `overlay` and `turn`, the position of the column on the {axis}")
    for name, label, axis in _AXES
)
FLIP = Several[int](
    "flip", "Flip", about="components to reverse in figures, tables and the script, such as `1,3`"
)
COLOUR = Column(
    "colour", "Colour", "column ", about="a text column's name, a numeric one as `column 3`, or `none`"
)
SYMBOL = Choice[str](
    "symbol", "Symbol", about="a text column's name, `colour` to follow the colour, or `none`"
)
LABELS = Choice[str]("labels", "Labels", about="a text column's name, `names` for the row names, or `none`")
DENSE = Switch("dense", "Draw more rows", about=f"draws up to {LARGE_SAMPLE:,} rows of a long table")


def with_flips(fitted: Fitted) -> Fitted:
    """`fitted` with the signs that the Axes popover asks for."""
    return replace(fitted, flips=tuple(sorted(number - 1 for number in _flip_setting(fitted.result).get())))


def components(result: PCA) -> list[int]:
    """The Axes popover for one to three different components, which it gives from 0."""
    left = {k + 1: component_title(result, k) for k in range(min(result.k, MOST_OPTIONS))}
    chosen: list[int] = []
    with st.popover("Axes"):
        for setting, usual in zip(COMPONENTS[: result.k], (1, 2, 0), strict=False):
            options = {0: "None"} | left if setting is COMPONENTS[2] else left
            number = (
                controls.select(setting.given(options=options, default=usual))
                if len(options) > 1
                else min(left)
            )
            if left.pop(number, None):
                chosen.append(number - 1)
        _flip_control(result)
    return chosen


def variables(result: PCA, most: int) -> list[int]:
    """The Axes popover for two to `most` different variables, which it gives as positions in `directions`."""
    columns = result.variables.tolist()
    left, usual = list(columns), [columns[place] for place in top_loading_variables(result)]
    chosen: list[int] = []
    with st.popover("Axes"):
        for index, setting in enumerate(COLUMNS[: min(most, len(columns))]):
            others = {"0": "None"} if index == 2 else {}
            default = "0" if index >= len(usual) else usual[index]
            if default not in left:
                default = next(iter(others), left[0])
            setting = setting.given(others=others, columns=tuple(left), default=default)
            column = column_setting.select(setting) if others or len(left) > 1 else default
            if isinstance(column, int):
                left.remove(column)
                chosen.append(columns.index(column))
        _flip_control(result)
    return chosen


def colour_column(fitted: Fitted) -> str | int | None:
    """Draw the list of colourings. Gives a text column's name, or a numeric column's position."""
    table, texts = fitted.dataset.samples, _text_columns(fitted)
    usual = fitted.dataset.cached(suggest_groups, table)
    setting = COLOUR.given(
        others={"none": "No colour"} | texts,
        columns=[column for column in range(table.shape[1]) if table.column_name(column) not in texts],
        default=usual if usual in texts else "none",
    )
    key = column_setting.select(setting, "Colour: ", label_visibility="collapsed", width=190)
    return key if isinstance(key, int) or key in texts else None


def look(fitted: Fitted, colour: str | int | None, box: DeltaGenerator, is_busy: bool) -> Look:
    """The symbol and label controls go in `box`. A busy picture has room for fewer names."""
    prepared, table = fitted.result.prepared, fitted.dataset.samples
    total, texts = len(prepared.rows), _text_columns(fitted)
    with box:
        symbols = {"colour": "As the colour", "none": "One symbol"} | texts
        symbol = controls.select(SYMBOL.given(options=symbols)) if texts else None
        usual = "names" if table.row_labels and total <= (_FEW_ROWS if is_busy else MOST_LABELLED) else "none"
        wordings = {"none": "None", "names": "Row names"} | texts
        label = controls.select(LABELS.given(options=wordings, default=usual))
        more = "Draw every row" if total <= LARGE_SAMPLE else f"Draw {LARGE_SAMPLE:,} rows"
        is_dense = total > ALL_DRAWN and controls.toggle(DENSE.given(label=more))
    picks = sample(total, LARGE_SAMPLE if is_dense else None)
    rows = prepared.rows[picks].tolist()
    names = [table.row_name(row) for row in rows]
    symbol_column = colour if symbol == "colour" else symbol
    groups = {}
    for column in dict.fromkeys((colour, symbol_column)):
        if isinstance(column, str) and column in texts:
            levels, codes = prepared.groups(column)
            groups[column] = Groups(levels, codes[picks])
    columns = fitted.dataset.cached(group_columns, table)
    words = [
        [columns[name][row] for row in rows] for name in dict.fromkeys([*groups, label]) if name in texts
    ]
    labels = [columns[label][row] for row in rows] if label in texts else None
    return Look(
        picks,
        total,
        [" · ".join(parts) for parts in zip(names, *words, strict=True)],
        Shades(table.column_name(colour), table.values[rows, colour])
        if isinstance(colour, int)
        else groups.get(colour or ""),
        groups.get(str(symbol_column)),
        names if label == "names" else labels,
    )


def top_loading_variables(result: PCA) -> list[int]:
    """Positions in `directions`: all if they fit in a picture, and otherwise those that lead PC1 and PC2."""
    if len(result.variables) <= 3:
        return list(range(len(result.variables)))
    sizes = np.abs(result.directions[:, [0, min(1, result.k - 1)]])
    first = int(sizes[:, 0].argmax())
    sizes[first] = -1
    return [first, int(sizes[:, 1].argmax())]


def _text_columns(fitted: Fitted) -> dict[str, str]:
    names = list(fitted.dataset.cached(group_columns, fitted.dataset.samples))
    return {name: name for name in names[:MOST_OPTIONS]}


def _flip_setting(result: PCA) -> Several[int]:
    return FLIP.given(options={k: f"PC{k}" for k in range(1, min(result.k, MOST_OPTIONS) + 1)})


def _flip_control(result: PCA) -> None:
    meaning = "A component's sign is arbitrary. Tables and the script follow the flip."
    controls.multiselect(_flip_setting(result), placeholder="None", select_all=False, help=meaning)
