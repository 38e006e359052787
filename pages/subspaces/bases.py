"""The four bases: from elimination, and orthonormal."""

from functools import partial

import streamlit as st

from fourspaces.core import InputError, Table
from fourspaces.core.linalg.exact import Reduction
from fourspaces.core.linalg.subspaces import SpaceName, Subspaces
from fourspaces.figures import latex
from fourspaces.figures.charts import heat_map, names_at, sampling_note, spread
from fourspaces.figures.numbers import real_space
from fourspaces.figures.style import SPACE_COLOURS, SPACE_TITLES, tinted
from fourspaces.shell import scene, tables, text
from fourspaces.shell.dataset import Dataset

from . import elimination

_MAPPED = 20
# Up to this many entries, a table shows a vector at a glance.
_MOST_WITHOUT_MAPS = 12
_EXACT_NAMES: dict[SpaceName, str] = {
    "row": "Nonzero rows of the RREF",
    "null": "Special solutions",
    "column": "Pivot columns of A",
    "left_null": "Special solutions of Aᵀ",
}


def render(dataset: Dataset, spaces: Subspaces) -> None:
    try:
        reduction = elimination.reduced(dataset) if spaces.is_exact else None
    except InputError:
        reduction = None
    pairs: list[tuple[SpaceName, SpaceName]] = [("row", "column"), ("null", "left_null")]
    for pair in pairs:
        for name, column in zip(pair, st.columns(2, gap="medium"), strict=True):
            with column, text.input_errors():
                _space(spaces, name, reduction)
    if max(spaces.table.shape) > _MOST_WITHOUT_MAPS:
        _heat_maps(spaces)


def basis_table(spaces: Subspaces, name: SpaceName, limit: int) -> Table:
    space, is_input = spaces.space(name), name in ("row", "null")
    labels = spaces.table.column_labels if is_input else spaces.table.row_labels
    return tables.of_vectors(space.basis(limit), "v" if is_input else "u", labels, space.start)


def _space(spaces: Subspaces, name: SpaceName, reduction: Reduction | None) -> None:
    space, colour = spaces.space(name), SPACE_COLOURS[name]
    text.line(
        (SPACE_TITLES[name].capitalize(), colour),
        f": dimension {space.dim:,} in {real_space(space.ambient)}",
    )
    if not space.dim:
        text.note("It is {0}, a single point, and its basis is empty.")
        return
    if reduction:
        is_cut = space.ambient > latex.MOST_SHOWN
        rest = " (the start; the Elimination tab has all as a file)" if is_cut else ""
        text.note(f"{_EXACT_NAMES[name]}, exactly{rest}:")
        text.formulas(latex.coloured(latex.columns(getattr(reduction, name)), colour))
    text.note("An orthonormal basis:")
    tables.show_leading(
        f"{name.replace('_', '-')}-space", partial(basis_table, spaces, name), space.dim, colour
    )


def _heat_maps(spaces: Subspaces) -> None:
    maps = []
    for name, colour in SPACE_COLOURS.items():
        space = spaces.space(name)
        if space.dim:
            table = basis_table(spaces, name, min(_MAPPED, max(1, 2_000_000 // space.ambient)))
            picks = spread(space.ambient)
            part = f" (first {table.shape[1]})" if space.dim > table.shape[1] else ""
            title = tinted(SPACE_TITLES[name] + part, colour)
            rows = names_at(table.row_labels, picks)
            maps.append(heat_map(table.values[picks], title, rows, table.column_labels))
            # Four maps side by side have room for only a few names.
            names = maps[-1]["layout"]["xaxis"]
            named = spread(table.shape[1], 4)
            names |= {"tickvals": named, "ticktext": names_at(table.column_labels, named)}
    scene.show_charts("bases", *maps, height=320)
    text.note(sampling_note(spaces.table.shape))
