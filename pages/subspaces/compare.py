"""Two subspaces against each other."""

import re
from collections.abc import Mapping

import numpy as np
import streamlit as st

from fourspaces.core import Table
from fourspaces.core.limits import MAX_EXACT_CELLS
from fourspaces.core.linalg.angles import Comparison, compare, in_order_of
from fourspaces.core.linalg.subspaces import Subspaces, subspaces
from fourspaces.core.phrases import listing
from fourspaces.core.readers.typed.parameter import run_at
from fourspaces.core.readers.typed.script import Script
from fourspaces.core.readers.typed.spaces import NamedSpace, read_spaces
from fourspaces.figures import latex
from fourspaces.figures.comparison import comparison_scene
from fourspaces.figures.numbers import degrees, real_space
from fourspaces.figures.style import ACCENT, SPACE_COLOURS
from fourspaces.shell import algebra, controls, decomposition, scene, tables, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.session import session
from fourspaces.shell.settings import Choice, Number, Text

_MOST_LISTED = 8
_MOST_SHARED = 5
_SHAPES = {0: "only the vector 0", 1: "a line", 2: "a plane"}

LINE = Text("compare", "Two spaces", about="such as `N(A'A),N(A)` or `B=[1;1];C(AB),C(A)`")
OTHER = Choice[str]("other", "B is", about="another open matrix; such a view has no link")
ANGLE = Number("angle", "Angle drawn", 1, 1, about="which principal angle, from the smallest")


def render(dataset: Dataset, spaces: Subspaces) -> None:
    script = algebra.algebra_of(dataset) if dataset.text else None
    is_small = spaces.is_exact and spaces.table.shape[1] ** 2 <= MAX_EXACT_CELLS
    with st.container(horizontal=True, vertical_alignment="bottom"):
        line = controls.entry(LINE.given(default="N(A'A), N(A)" if is_small else "C(A'), N(A)"), width=420)
        whole = {"A": spaces} | _other(dataset, spaces)
    example = f" The line can define matrices first: “B = rand({spaces.table.shape[1]}, 1); C(AB), C(A)”."
    text.aside(f"N is a null space, C a column space and ' a transpose.{example if is_small else ''}")
    named, found = dataset.cached(_compared, line, whole, script, algebra.values_of(dataset))
    names = [_name(space, fallback) for space, fallback in zip(named, ("first", "second"), strict=True)]
    colours = [SPACE_COLOURS[space.name] for space in named]
    colours[1] = ACCENT if colours[0] == colours[1] else colours[1]
    words, picture = st.columns([2, 3], gap="medium")
    with words:
        _verdict(found, *zip(names, colours, strict=True))
        if script and "A" in script.names and script.statements[-1].name != "A":
            text.note("Here A is the matrix of that name in your text.")
        _facts(found, named)
        pair = _chosen_angle(found)
    with picture:
        scene.show(comparison_scene(found, names, colours, pair))


def _other(dataset: Dataset, spaces: Subspaces) -> dict[str, Subspaces]:
    """Another open matrix, as B."""
    workspace = session().workspace
    titles = {id: title for id, title in workspace.titles().items() if id != dataset.id}
    chosen = (
        controls.select(OTHER.given(options={"": "No other matrix"} | titles), width=260) if titles else ""
    )
    if not (other := workspace.find(chosen)):
        return {}
    theirs = decomposition.decomposed(other)
    if premise := algebra.premise(other):
        text.note(f"B is taken {premise[0].lower()}{premise[1:]}")
    ordered = dataset.cached(in_order_of, theirs.table, spaces.table)
    return {"B": theirs if ordered is theirs.table else dataset.cached(subspaces, ordered)}


def _compared(
    line: str, whole: Mapping[str, Subspaces], script: Script | None, values: dict[str, str]
) -> tuple[tuple[NamedSpace, NamedSpace], Comparison]:
    names = run_at(script, values) if script else {}
    if script and "A" in names and script.statements[-1].name != "A":
        whole = {name: spaces for name, spaces in whole.items() if name != "A"}
    names = {
        name or "A": matrix for name, matrix in sorted(names.items()) if name == "A" or name not in whole
    }
    first, second = read_spaces(line, whole, names)
    return (first, second), compare(first.spaces, first.name, second.spaces, second.name)


def _name(space: NamedSpace, fallback: str) -> str:
    is_plain = re.fullmatch(r"[\w'⁺^*+\-/(),. ]{1,24}", space.label)
    return space.label.replace("'", "ᵀ").replace("^T", "ᵀ") if is_plain else f"the {fallback} space"


def _verdict(found: Comparison, first: text.Words, second: text.Words) -> None:
    whole = real_space(found.spaces[0].ambient)
    sentences: dict[str, list[text.Words]] = {
        "same": [first, " and ", second, " are the same space."],
        "inside": [first, " lies inside ", second, "."],
        "contains": [second, " lies inside ", first, "."],
        "complements": [first, " and ", second, f" are perpendicular, and together they span {whole}."],
        "perpendicular": [first, " and ", second, " are perpendicular."],
        "oblique": [first, " and ", second, " are not perpendicular, and neither lies inside the other."],
    }
    text.verdict(*sentences[found.relation])


def _facts(found: Comparison, named: tuple[NamedSpace, NamedSpace]) -> None:
    first, second = found.spaces
    text.line(f"Dimensions: {first.dim:,} and {second.dim:,}, in {real_space(first.ambient)}.")
    if len(found.angles):
        text.line(f"Principal angles: {listing(list(map(degrees, found.angles)), _MOST_LISTED)}.")
    if len(found.angles) > 1:
        text.note("The first is the least angle between the spaces, and each next the least in what is left.")
    if len(found.angles) > _MOST_LISTED:
        tables.show("principal-angles", Table(np.degrees(found.angles)[:, None], column_labels=["degrees"]))
    text.line(
        f"They share {_SHAPES.get(found.shared, f'{found.shared:,} dimensions')}",
        ":" if found.shared else ".",
    )
    if found.intersection:
        text.formulas(latex.columns(found.intersection))
    elif found.shared:
        side = named[0].spaces.table
        labels = side.column_labels if named[0].name in ("row", "null") else side.row_labels
        shared = found.vectors[0]
        tables.show_leading(
            "intersection", lambda k: tables.of_vectors(shared[:, :k], "w", labels), found.shared
        )
    if found.intersection is None:
        text.note("An angle within rounding of 0° or 90° counts as that.")


def _chosen_angle(found: Comparison) -> int | None:
    """Which of the angles that are not 0 is drawn, from 0."""
    count = len(found.angles)
    if count - found.shared < 2:
        return count - 1 if count > found.shared else None
    return controls.number(ANGLE.given(default=count, low=found.shared + 1, high=count), width=160) - 1
