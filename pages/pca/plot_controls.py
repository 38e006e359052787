"""Controls for what is on the axes and how the rows look."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fourspaces.core import PCA, suggest_groups
from fourspaces.core.readers.tables.headings import is_group
from fourspaces.core.spikes.arranged import CONDITION
from fourspaces.core.stats.codes import annotation_numbers, group_columns
from fourspaces.figures.pca.cloud import MOST_IN_A_LINE, component_title
from fourspaces.figures.pca.look import ALL_DRAWN, LARGE_SAMPLE, MOST_LISTED, Look, row_look
from fourspaces.shell import controls
from fourspaces.shell.settings import Choice, Several, Switch

from . import column_setting, group_settings
from .column_setting import MOST_OPTIONS, Column
from .fitted import Fitted

# The most rows that are named unasked, in a busy picture and in a plain one.
_FEW_ROWS, _MOST_NAMED = 20, 50
_FEW_LEVELS = 12
_AXES = (
    ("x", "Across", "horizontal axis"),
    ("y", "Up", "vertical axis"),
    ("z", "Third axis", "third axis, or `0` for none"),
)


@dataclass(frozen=True)
class _Colour(Column):
    def choose(self, value: str | int) -> None:
        """Whether numbers are groups was said of the last column, and does not pass to this one."""
        COLOUR_AS.set(None)
        super().choose(value)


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
COLOUR = _Colour(
    "colour", "Colour", "column ", about="a text column's name, a numeric one as `column 3`, or `none`"
)
COLOUR_AS = Choice(
    "colour-as",
    "Colour as",
    {"number": "A number", "groups": "Groups"},
    about="for an annotation that holds numbers",
)
SYMBOL = Choice[str](
    "symbol", "Symbol", about="a text column's name, `colour` to follow the colour, or `none`"
)
LABELS = Choice[str]("labels", "Labels", about="a text column's name, `names` for the row names, or `none`")
GROUP_NAMES = Switch("group-names", "Name the groups", about="writes each group's name among its points")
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
    if recording := fitted.dataset.arranged:
        usual = CONDITION if len(recording.conditions) > 1 else recording.clock
    setting = COLOUR.given(
        others={"none": "No colour"} | texts,
        columns=[column for column in range(table.shape[1]) if table.column_name(column) not in texts],
        default=usual if usual in texts else "none",
    )
    key = column_setting.select(setting, "Colour: ", label_visibility="collapsed", width=190)
    return key if isinstance(key, int) or key in texts else None


def look(
    fitted: Fitted, colour: str | int | None, box: DeltaGenerator, is_busy: bool
) -> tuple[Look, dict[str, Any]]:
    """The look, and the keywords of `row_look` that give it. Its controls go in `box`.

    A busy picture has room for fewer names.
    """
    result, table = fitted.result, fitted.dataset.samples
    total, texts, recording = len(result.rows), _text_columns(fitted), fitted.dataset.arranged
    with box:
        grouping = colour if isinstance(colour, str) and _colours_as_groups(fitted, colour) else None
        symbols = {"colour": "As the colour", "none": "One symbol"} | texts
        symbol = controls.select(SYMBOL.given(options=symbols)) if texts else None
        is_few = total <= (_FEW_ROWS if is_busy else _MOST_NAMED)
        usual = "names" if table.row_labels and is_few and not recording else "none"
        wordings = {"none": "None", "names": "Row names"} | texts
        label = controls.select(LABELS.given(options=wordings, default=usual))
        count = len(result.prepared.groups(grouping)[0]) if grouping else 0
        is_hard_to_tell = count > MOST_IN_A_LINE and label == "none"
        names_groups = 0 < count <= MOST_LISTED and controls.toggle(
            GROUP_NAMES.given(default=is_hard_to_tell)
        )
        more = "Draw every row" if total <= LARGE_SAMPLE else f"Draw {LARGE_SAMPLE:,} rows"
        is_dense = total > ALL_DRAWN and controls.toggle(DENSE.given(label=more))
    keywords: dict[str, Any] = {
        "colour": grouping,
        "symbol": grouping if symbol == "colour" else symbol if symbol in texts else None,
        "labels": label == "names" or (label in texts and label),
        "group_names": names_groups,
        "colours": grouping and group_settings.chosen_colours(grouping),
        "hidden": grouping and list(group_settings.HIDDEN.get(grouping)),
        "most": is_dense and LARGE_SAMPLE,
        "path": recording and recording.path,
    }
    keywords = {name: value for name, value in keywords.items() if value}
    if colour is not None and not grouping:
        keywords["shade"] = colour
    found = fitted.dataset.cached(
        row_look, result, only_options=not keywords.keys() & {"colours", "hidden"}, **keywords
    )
    if found.groups and found.groups.is_listed:
        with box:
            group_settings.hidden_control(found.groups)
    return found, keywords


def top_loading_variables(result: PCA) -> list[int]:
    """Positions in `directions`: all if they fit in a picture, and otherwise those that lead PC1 and PC2."""
    if len(result.variables) <= 3:
        return list(range(len(result.variables)))
    sizes = np.abs(result.directions[:, [0, min(1, result.k - 1)]])
    first = int(sizes[:, 0].argmax())
    sizes[first] = -1
    return [first, int(sizes[:, 1].argmax())]


def _colours_as_groups(fitted: Fitted, column: str) -> bool:
    """Words are groups. For numbers this draws the choice."""
    usual = fitted.dataset.cached(_usual_colouring, fitted.result, column, only_options=True)
    return usual is None or controls.buttons(COLOUR_AS.given(default=usual)) == "groups"


def _usual_colouring(result: PCA, column: str) -> str | None:
    """A few numbers that repeat are groups, as are those under a name such as `batch`. None for words."""
    levels = result.prepared.groups(column)[0]
    if annotation_numbers(levels) is None:
        return None
    is_repeated = len(levels) <= min(_FEW_LEVELS, (len(result.rows) + 1) // 2)
    return "groups" if is_repeated or is_group(column) else "number"


def _text_columns(fitted: Fitted) -> dict[str, str]:
    names = list(fitted.dataset.cached(group_columns, fitted.dataset.samples))
    return {name: name for name in names[:MOST_OPTIONS]}


def _flip_setting(result: PCA) -> Several[int]:
    return FLIP.given(options={k: f"PC{k}" for k in range(1, min(result.k, MOST_OPTIONS) + 1)})


def _flip_control(result: PCA) -> None:
    meaning = "A component's sign is arbitrary. Tables and the script follow the flip."
    controls.multiselect(_flip_setting(result), placeholder="None", select_all=False, help=meaning)
