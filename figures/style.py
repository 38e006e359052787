"""The colours and look that all figures share. A figure is a plain dict in plotly's own schema."""

import html
from typing import Any, TypeAlias

from fourspaces.core.linalg.subspaces import SpaceName
from fourspaces.core.phrases import shorten

Figure: TypeAlias = dict[str, Any]
Trace: TypeAlias = dict[str, Any]

# Okabe–Ito hues. Potent shares the row space's colour, and output-null the null space's.
ROW = "#0a7fc2"
NULL = "#d55e00"
COLUMN = "#009e73"
LEFT_NULL = "#cc79a7"
ACCENT = "#e69f00"
MUTED = "#8a8f98"
GRID = "rgba(128,128,128,0.18)"
# The browser swaps these two for the theme's text and background colours.
INK = "#1a1b1f"
PAPER = "#fefefd"

# Violet and brown stand in for the two hues that mean potent and null.
GROUP_COLOURS = ("#e69f00", "#56b4e9", "#009e73", "#cc79a7", "#8a6fdf", "#a9744f", "#b8a900", MUTED)
DASHES = ("solid", "dash", "dot")
DIVERGING = [[0, "#5e3c99"], [0.5, "#f2f0ec"], [1, "#b36b00"]]

SPACE_COLOURS: dict[SpaceName, str] = {"row": ROW, "null": NULL, "column": COLUMN, "left_null": LEFT_NULL}
SPACE_TITLES: dict[SpaceName, str] = {
    "row": "row space",
    "null": "null space",
    "column": "column space",
    "left_null": "left null space",
}

_AXIS = {
    "gridcolor": GRID,
    "zerolinecolor": MUTED,
    "linecolor": GRID,
    "automargin": True,
    "exponentformat": "e",
    # Otherwise an axis that reaches 10,000 writes 5,000 as 0.5e+4.
    "minexponent": 7,
    "title": {"standoff": 6},
}
_SCENE_AXIS = {
    "gridcolor": MUTED,
    "showgrid": False,
    "zeroline": False,
    "showline": True,
    "linecolor": MUTED,
    "showspikes": False,
    "showbackground": True,
    # WebGL takes this as already multiplied by its opacity; it is mid grey at 7%.
    "backgroundcolor": "rgba(9,9,9,0.07)",
    "exponentformat": "e",
    "tickfont": {"size": 12, "color": MUTED},
}
TEMPLATE = {
    "layout": {
        "font": {
            "color": INK,
            "size": 15,
            "family": '"Source Sans", "Segoe UI", Helvetica, Arial, sans-serif',
        },
        "title": {"x": 0.5, "xref": "paper", "y": 1, "yanchor": "top", "pad": {"t": 8}, "font": {"size": 17}},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "margin": {"l": 10, "r": 10, "t": 34, "b": 10},
        "colorway": GROUP_COLOURS,
        "showlegend": False,
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": PAPER, "font": {"color": INK}},
        "modebar": {"bgcolor": "rgba(0,0,0,0)", "color": MUTED, "activecolor": INK},
        "xaxis": _AXIS,
        "yaxis": _AXIS,
        "scene": {
            "xaxis": _SCENE_AXIS,
            "yaxis": _SCENE_AXIS,
            "zaxis": _SCENE_AXIS,
            "dragmode": "turntable",
        },
    }
}


def literal(text: str, most: int = 60) -> str:
    """A user's text for plotly, which would otherwise render tags and fill in %{…}."""
    return html.escape(shorten(text, most), quote=False).replace("%{", "%&#123;")


def tinted(text: str, colour: str) -> str:
    return f'<span style="color:{colour}">{text}</span>'


def faded(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def figure(traces: list[Trace], title: str = "", /, **layout: Any) -> Figure:
    return {"data": traces, "layout": {"title": {"text": title}, **layout}}


def axis(title: str = "", /, **options: Any) -> dict[str, Any]:
    return {"title": {"text": title}, **options}
