"""The slider for a typed matrix's free letter, with the values that drop the rank marked."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal

import streamlit as st

from fourspaces.core import InputError, parse_cells
from fourspaces.core.phrases import shorten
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


@dataclass(frozen=True)
class Stops:
    """The values that a letter slides through, as entries. `drops` are those that drop the rank, with their numbers.

    `remark` says why there are none.
    """

    letter: str
    values: list[str]
    drops: dict[str, float]
    remark: str
    value: str

    @property
    def place(self) -> int:
        return self.values.index(self.value)

    @property
    def drop_places(self) -> list[int]:
        return [place for place, value in enumerate(self.values) if _float(value) in self.drops.values()]

    def thinned(self, most: int) -> "Stops":
        """At most that many round ones, with the drops and the present value among them."""
        return replace(self, values=_stops(self.value, self.drops, most))


def stops_of(dataset: Dataset) -> Stops | None:
    """None unless the matrix has a free letter."""
    origin = dataset.origin
    if not isinstance(origin, Typed) or not origin.letter:
        return None
    drops, remark = {}, "No value drops the rank."
    try:
        if script := algebra_of(dataset):
            drops = {root.text: float(root.value) for root in dataset.cached(rank_drops, script)}
    except InputError as error:
        remark = str(error)
    return Stops(origin.letter, _stops(origin.value, drops), drops, remark, origin.value)


def set_value(dataset: Dataset, entry: str) -> None:
    if isinstance(dataset.origin, Typed):
        dataset.origin = Typed(dataset.origin.text, dataset.origin.letter, entry)


def control(dataset: Dataset) -> None:
    """A row above the picture. In the sidebar, a phone would hide what the slider changes."""
    if not (stops := stops_of(dataset)):
        return
    letter, drops = text.plain(stops.letter), stops.drops

    def store(value: str | None) -> None:
        try:
            if value:
                set_value(dataset, value if value in drops else _entry(value))
                session().notices = []
        except InputError:  # Its own message speaks of a matrix's row and column.
            session().refuse(
                f"“{shorten(value or '')}” is not a number that {stops.letter} can take. "
                "Type one such as 2, -1/3 or sqrt(2)."
            )

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="parameter"):
        st.markdown(f"**{letter} =**", width="content")
        wiring = controls.tie("letter-value", stops.value, store)
        st.text_input(f"Value of {letter}", label_visibility="collapsed", width=80, **wiring)
        with st.container(gap=None, width=230):
            st.select_slider(
                f"Slide {letter}",
                stops.values,
                format_func=lambda value: text.plain(typeset(value)),
                label_visibility="collapsed",
                **controls.tie("letter-slider", stops.value, store, stops.values),
            )
            _marks([place / (len(stops.values) - 1) for place in stops.drop_places])
        if not drops:
            text.aside(stops.remark)
            return
        chosen = next((drop for drop, at in drops.items() if at == _float(stops.value)), None)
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


def _stops(value: str, drops: dict[str, float], most: int = 201) -> list[str]:
    """At most that many round numbers on both sides of 0, and the critical values and the present one."""
    reach = min(max([_LEAST_REACH, *map(abs, drops.values())]), 1e300) * 1.25
    unit = Decimal(10) ** math.floor(math.log10(reach / 2.5) - 1)
    step = next(unit * size for size in (1, 5, 10, 20, 50) if 2 * reach <= (most - 1) * float(unit * size))
    count = math.ceil(reach / float(step))
    stops = {float(k * step): f"{(k * step).normalize():f}" for k in range(-count, count + 1)}
    stops |= {at: drop for drop, at in drops.items()} | {_float(value): value}
    return [stops[at] for at in sorted(stops)]


def _marks(shares: list[float]) -> None:
    marks = "".join(
        f'<span style="position:absolute; left:{share:.2%}; translate:-50%; color:{NULL}">▲</span>'
        for share in shares
    )
    style = "position:relative; top:-1.1rem; height:0; margin:0 6px; font-size:11px; pointer-events:none"
    st.html(f'<div aria-hidden="true" style="{style}">{marks}</div>')
