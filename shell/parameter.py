"""The slider for a typed matrix's free letter, with the values that drop the rank marked."""

import math
from decimal import Decimal

import streamlit as st
from msgspec.structs import replace

from fourspaces.core import InputError, parse_cells
from fourspaces.core.readers.typed.parameter import rank_drops
from fourspaces.core.table import finite_table
from fourspaces.figures.numbers import typeset
from fourspaces.figures.style import NULL

from . import controls, text
from .algebra import algebra_of
from .dataset import Dataset
from .origins import Typed
from .session import session

_LEAST_REACH = 4


def control(dataset: Dataset) -> None:
    origin = dataset.origin
    if not isinstance(origin, Typed) or not origin.letter:
        return
    letter, drops, remark = text.plain(origin.letter), {}, "No value drops the rank."
    try:
        if script := algebra_of(dataset):
            drops = {root.text: float(root.value) for root in dataset.cached(rank_drops, script)}
    except InputError as error:
        remark = str(error)

    def store(value: str | None) -> None:
        try:
            if value and isinstance(dataset.origin, Typed):
                dataset.origin = replace(dataset.origin, value=value if value in drops else _entry(value))
                session().notices = []
        except InputError as error:
            session().refuse(str(error))

    stops = _stops(origin.value, drops)
    with st.container(border=True, gap="xxsmall"):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{letter} =**", width="content")
            wiring = controls.tie("letter-value", origin.value, store)
            st.text_input(f"Value of {letter}", label_visibility="collapsed", **wiring)
        st.select_slider(
            f"Slide {letter}",
            stops,
            format_func=lambda value: text.plain(typeset(value)),
            label_visibility="collapsed",
            **controls.tie("letter-slider", origin.value, store, stops),
        )
        if not drops:
            text.aside(remark)
            return
        _marks([stops.index(stop) / (len(stops) - 1) for stop in stops if _float(stop) in drops.values()])
        chosen = next((drop for drop, at in drops.items() if at == _float(origin.value)), None)
        wiring = controls.tie("letter-drop", chosen, store, drops)
        st.pills("The rank drops at", list(drops), format_func=typeset, **wiring)


def _entry(typed: str) -> str:
    table = finite_table(parse_cells([[typed]]), "The value")
    return table.entries[0][0] if table.entries else typed


def _float(entry: str) -> float:
    try:
        return parse_cells([[entry]]).values.item()
    except InputError:  # A link may hold anything.
        return 0


def _stops(value: str, drops: dict[str, float]) -> list[str]:
    """Round numbers on both sides of 0, with the critical values and the present one among them."""
    reach = min(max([_LEAST_REACH, *map(abs, drops.values())]), 1e300) * 1.25
    step = Decimal(10) ** math.floor(math.log10(reach / 2.5) - 1)
    step *= 5 if reach > 100 * step else 1
    count = math.ceil(reach / float(step))
    stops = {float(k * step): f"{(k * step).normalize():f}" for k in range(-count, count + 1)}
    stops |= {at: drop for drop, at in drops.items()} | {_float(value): value}
    return [stops[at] for at in sorted(stops)]


def _marks(shares: list[float]) -> None:
    marks = "".join(
        f'<span style="position:absolute; left:{share:.2%}; translate:-50%; color:{NULL}">▲</span>'
        for share in shares
    )
    style = "position:relative; top:-1.5rem; height:0; margin:0 6px; font-size:11px; pointer-events:none"
    st.html(f'<div aria-hidden="true" style="{style}">{marks}</div>')
