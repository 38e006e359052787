"""What the three linear-algebra pages share: the rows they use, the decomposition, and the slice drawn."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from fourspaces.core import InputError, Table, parse_cells, subspaces, svd_seconds
from fourspaces.core.linalg.layers import Layers, leading_layers
from fourspaces.core.linalg.slices import DRAWABLE, Directions, Slice, default_directions, slice_along
from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.core.phrases import counted
from fourspaces.core.stats.detection import known_values
from fourspaces.figures.numbers import indexed, number, shape_text

from . import controls
from .dataset import Dataset
from .session import session
from .settings import Number, Scope, Several, Switch

# Work expected to take longer than this is truncated or refused.
PATIENCE_SECONDS = 60
LEADING = 50
# A matrix is first shown from a few terms if both sides are this long and its whole SVD could take this long.
FIRST, _MORE = 20, 200
_LARGE_SIDE, _LARGE_SECONDS = 1_000, 4
_LISTED = 40

_SHARED: dict[str, Any] = {"scope": Scope.DATASET, "pages": ("subspaces", "svd")}
TOLERANCE = Number("tol", "Tolerance, as a power of ten times σ₁", 0.0, -20, 0, **_SHARED)
_OF_A_SLICE = "the numbers of those that a slice is drawn along, such as `2,3`"
PAIRS = Several[int]("pairs", "Singular pairs", about=_OF_A_SLICE, **_SHARED)
NULL_DIRECTIONS = Several[int]("null", "Null directions", about=_OF_A_SLICE, **_SHARED)
LEFT_NULL_DIRECTIONS = Several[int]("left-null", "Left null directions", about=_OF_A_SLICE, **_SHARED)
WHOLE = Switch(
    "whole",
    "Whole SVD",
    about="of a large matrix, which is otherwise shown from its leading terms",
    scope=Scope.DATASET,
    pages=("subspaces", "svd", "duality"),
)


def complete(dataset: Dataset) -> tuple[Table, str]:
    """The matrix without its rows that have gaps, and a sentence saying so if there were any."""
    table = dataset.cached(_complete, dataset.table)
    dropped = dataset.table.shape[0] - table.shape[0]
    notes = [f"Left out: {counted(dropped, 'row')} with gaps."] if dropped else []
    if dataset.table.below_limit is not None:
        notes.append("Entries below the limit count as half their column's smallest.")
    return table, " ".join(notes)


def _complete(table: Table) -> Table:
    if table.below_limit is not None:
        return replace(table, values=known_values(table), below_limit=None).complete_rows()
    kept = table.complete_rows()
    if kept is table or not kept.entries:
        return kept
    # A gap is no fraction, but the typed rows without one may all be.
    return replace(kept, exact=parse_cells(kept.entries).exact)


def is_slow(table: Table) -> bool:
    return svd_seconds(table.shape) > PATIENCE_SECONDS


def is_large(shape: tuple[int, int]) -> bool:
    return min(shape) >= _LARGE_SIDE and svd_seconds(shape) > _LARGE_SECONDS


def is_summarised(dataset: Dataset, needs_whole: bool = False) -> bool:
    """Whether to show the leading terms only. `needs_whole` says that the page's settings ask for more."""
    table, _ = complete(dataset)
    if is_slow(table):
        return True
    if not is_large(table.shape):
        return False
    is_asked = needs_whole or TOLERANCE.text or is_slice_chosen() or WHOLE.get()
    return not is_asked and not dataset.has(subspaces, table)


def most_leading(table: Table) -> int:
    """How many terms a summary can be asked for."""
    return min(*table.shape, _MORE if svd_seconds(table.shape, _MORE) <= PATIENCE_SECONDS else LEADING)


def leading(dataset: Dataset, wanted: int = 1) -> Layers:
    """The `wanted` leading terms or more, if the rank and `most_leading` allow. All pages share them."""
    table, _ = complete(dataset)
    most = most_leading(table)
    count = most if wanted > FIRST or dataset.has(leading_layers, table, most) else FIRST
    return dataset.cached(leading_layers, table, count, doing="Finding the leading terms…")


def asked(*names: str) -> int:
    """The highest term that the page's settings of these names refer to, before their controls are drawn."""
    stored = session().dataset.settings.get(session().page, {})
    parts = (part for name in names for part in stored.get(name, "").split(","))
    return max((int(part) for part in parts if re.fullmatch(r"\d{1,9}", part)), default=1)


def summary_note(table: Table, found: Layers) -> str:
    """What a summary rests on."""
    if found.is_complete:
        return f"Summarised from {counted(found.count, 'singular value')}; all the others are 0, within rounding."
    minutes = " All of them would take minutes." if is_slow(table) else ""
    return f"Summarised from the first {found.count} of {min(table.shape):,} singular values.{minutes}"


def whole_button(table: Table) -> None:
    if not is_slow(table):
        label = f"Compute the whole SVD (up to {svd_seconds(table.shape):.0f} s)"
        st.button(label, on_click=WHOLE.set, args=(True,))


def decomposed(dataset: Dataset) -> Subspaces:
    """The subspaces by the rank rule."""
    table, _ = complete(dataset)
    if is_slow(table):
        raise InputError(
            f"This needs the whole SVD of a {shape_text(table.shape)} matrix, which could take "
            f"{svd_seconds(table.shape) / 60:.1f} minutes. The Data page can cut it down."
        )
    return dataset.cached(subspaces, table, doing="Decomposing…")


def chosen_spaces(dataset: Dataset) -> Subspaces:
    """The subspaces at the user's tolerance, if the Rank tab has set one."""
    spaces = decomposed(dataset)
    power = TOLERANCE.given(default=1.0).get() if TOLERANCE.text else 1
    return (
        spaces if power > 0 else dataset.cached(Subspaces.with_tolerance, spaces, spaces.s.max() * 10**power)
    )


def chosen_directions(spaces: Subspaces) -> Directions:
    """Those that the Slice button has picked, if they can be drawn, and otherwise the usual ones."""
    picked = _picked(spaces, lambda setting: setting.get())
    return picked if picked.is_drawable else default_directions(spaces)


def is_slice_chosen() -> bool:
    return any(setting.text is not None for setting in (PAIRS, NULL_DIRECTIONS, LEFT_NULL_DIRECTIONS))


def slice_of(dataset: Dataset, spaces: Subspaces, directions: Directions) -> Slice:
    return dataset.cached(slice_along, spaces, directions)


def slice_button(spaces: Subspaces, remark: str = "") -> None:
    """The button that picks a slice, for a matrix that does not fit in three dimensions."""
    if max(spaces.table.shape) <= DRAWABLE:
        return
    with st.popover("Slice"):
        st.caption(f"Up to three directions on each side. A pair counts on both. {remark}")
        if not _picked(spaces, partial(controls.multiselect, select_all=False)).is_drawable:
            st.warning(f"Each side needs 1 to {DRAWABLE} directions. The usual slice is drawn.")


def _picked(spaces: Subspaces, read: Callable[[Several[int]], list[int]]) -> Directions:
    (rows, columns), rank, usual = spaces.table.shape, spaces.rank, default_directions(spaces)
    if max(rows, columns) <= DRAWABLE:
        return usual

    def pick(setting: Several[int], indices: range, default: Sequence[int], *symbols: str) -> tuple[int, ...]:
        if not indices:
            return ()
        listed = sorted({*indices[:_LISTED], *indices[-_LISTED:]})
        options = {index + 1: " → ".join(indexed(symbol, index) for symbol in symbols) for index in listed}
        numbers = read(setting.given(options=options, default=[index + 1 for index in default]))
        return tuple(sorted(number - 1 for number in numbers))

    return Directions(
        pick(PAIRS, range(rank), usual.pairs, "v", "u"),
        pick(NULL_DIRECTIONS, range(rank, columns), usual.null, "v"),
        pick(LEFT_NULL_DIRECTIONS, range(rank, rows), usual.left_null, "u"),
    )


def layer_count(setting: Number[int]) -> int:
    """A slider to sweep through the layers, and beside it a field for an exact count."""
    if setting.high > setting.low:
        with st.container(horizontal=True, vertical_alignment="bottom", width=440):
            controls.slider(setting, width=290)
            wiring = controls.tie(f"{setting.name}-field", setting.get(), setting.set, setting.high)
            st.number_input(
                setting.label, 1, int(setting.high), label_visibility="collapsed", width=130, **wiring
            )
    return setting.get()


def tolerance_note(dataset: Dataset, spaces: Subspaces) -> str:
    """That `spaces` is at the user's tolerance, or nothing if it follows the usual rule."""
    usual = decomposed(dataset)
    if spaces is usual:
        return ""
    return (
        f"At your tolerance of {number(spaces.tolerance, digits=2)}, any σ up to it counts as 0; "
        f"the usual rule gives rank {usual.rank:,}."
    )


def reset_button() -> None:
    st.button("Back to the usual rule", on_click=TOLERANCE.set, args=(None,))
