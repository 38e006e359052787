"""The size, type and title of the main figure's files, with the controls that go above their preview."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fourspaces.figures.pca.look import Groups
from fourspaces.figures.pca.paper import DPI, MILLIMETRES, POINTS, Paper
from fourspaces.shell import controls
from fourspaces.shell.settings import Number, Switch, Text

from . import group_settings

_TWO_COLUMNS = 180.0
_LONGEST_TITLE = 200

PREVIEW = Switch("preview", "Preview for print", about="shows the figure as its PNG and SVG will be")
WIDTH = Number("width", "Width (mm)", float(Paper.width), *MILLIMETRES)
HEIGHT = Number("height", "Height (mm)", 0.0, *MILLIMETRES, about="by default the data's shape gives it")
TYPE_SIZE = Number("type-size", "Type size (pt)", float(Paper.type_size), *POINTS)
RESOLUTION = Number("dpi", "Resolution (dpi)", Paper.dpi, *DPI)
TITLE = Text("title", "Title", about="of the saved figure")


def popover() -> DeltaGenerator:
    """The Figure popover. Opening the preview makes it a new one, which closes it."""
    is_open = PREVIEW.text == "1"
    box = st.popover("Figure", key=f"figure-{is_open}")
    if not is_open:
        about = "Set the saved figure's size, type, title and colours."
        box.button(PREVIEW.label, on_click=PREVIEW.set, args=(True,), help=about, width="stretch")
    return box


def paper(panes: int, groups: Groups | None) -> tuple[Paper, bool]:
    """The paper for a scene of this many panes, and whether it is previewed. If so, this draws the controls."""
    width = WIDTH.given(default=_TWO_COLUMNS) if panes > 1 else WIDTH
    if is_open := PREVIEW.text == "1":
        _controls(width, groups)
    title = TITLE.get()[:_LONGEST_TITLE]
    return Paper(width.get(), _height(), TYPE_SIZE.get(), RESOLUTION.get(), title), is_open


def _controls(width: Number[float], groups: Groups | None) -> None:
    # Wider than any toolbar, so that it takes a line of its own.
    panel = st.container(border=True, width=4_000, horizontal=True, vertical_alignment="bottom", gap="xsmall")
    with panel:
        journals = "In most journals one column is about 85 mm, and two are about 175 mm."
        controls.number(width, step=5.0, format="%g", width=110, help=journals)
        wiring = controls.tie(HEIGHT.name, _height(), HEIGHT.set)
        low, high = map(float, MILLIMETRES)
        st.number_input(HEIGHT.label, low, high, None, 5.0, "%g", placeholder="To fit", width=110, **wiring)
        controls.number(TYPE_SIZE, step=0.5, format="%g", width=110)
        controls.number(RESOLUTION, step=50, width=110)
        controls.entry(TITLE, placeholder="None", max_chars=_LONGEST_TITLE)
        if groups and groups.is_listed:
            with st.popover("Colours"):
                group_settings.colour_controls(groups)
        st.button("Close preview", on_click=PREVIEW.set, args=(None,))


def _height() -> float | None:
    return (HEIGHT.get() or None) if HEIGHT.text else None
