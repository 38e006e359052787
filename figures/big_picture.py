"""Strang's two diagrams of the four subspaces, filled in for one matrix."""

from dataclasses import replace
from typing import Any

import numpy as np

from fourspaces.core.linalg.subspaces import SpaceName, Subspaces
from fourspaces.core.table import Array

from .numbers import indexed, number, real_space
from .scene import Arrow, Curves, Dots, Label, Mark, Pane, Scene, Segments, subscript
from .style import (
    COLUMN,
    INK,
    LEFT_NULL,
    MUTED,
    NULL,
    ROW,
    SPACE_COLOURS,
    SPACE_TITLES,
    Trace,
    axis,
    faded,
    figure,
)

_SYMBOLS: dict[SpaceName, str] = {"row": "C(Aᵀ)", "null": "N(A)", "column": "C(A)", "left_null": "N(Aᵀ)"}
_DIMENSIONS: dict[SpaceName, str] = {"row": "r", "null": "n − r", "column": "r", "left_null": "m − r"}
_UP, _DOWN = np.array([[0.8, 0.6], [-0.6, 0.8]]), np.array([[0.6, -0.8], [-0.8, -0.6]])
_ORIGIN = np.array([-5.2, 0])
_MIRROR = np.array([-1, 1])
# The fields of marks that hold points.
_POINTS = ("tip", "tail", "at", "lines", "points", "starts", "ends")


def _at(name: SpaceName, inward: float, outward: float) -> Array:
    """A point of a space's rectangle, from 0 to 1 along each side. The two sides mirror each other."""
    sides = _UP * [[3.0], [3.9]] if name in ("row", "column") else _DOWN * [[2.8], [3.6]]
    point = _ORIGIN + np.array([inward, outward]) @ sides
    return point if name in ("row", "null") else point * _MIRROR


def _diagram(spaces: Subspaces, marks: list[Mark]) -> Scene:
    return replace(_turned(spaces, marks, False), upright=_turned(spaces, marks, True))


def _turned(spaces: Subspaces, marks: list[Mark], is_upright: bool) -> Scene:
    """Upright, the input side is above the output side."""

    def placed(points: Any) -> Array:
        return np.asarray(points)[..., ::-1] * -1 if is_upright else np.asarray(points)

    traces: list[Trace] = []
    words = []
    for space, colour in SPACE_COLOURS.items():
        dim = spaces.space(space).dim
        x, y = placed([_at(space, *corner) for corner in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))]).T
        line = {"color": colour, "width": 2 if dim else 1, "dash": "solid" if dim else "dot"}
        fill = {"fill": "toself", "fillcolor": faded(colour, 0.13 if dim else 0)}
        traces.append(
            {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": line, "name": space, **fill}
        )
        size = f"dim {_DIMENSIONS[space]} = {dim:,}" + ("" if dim else "<br>the point 0")
        text = f"<b>{SPACE_TITLES[space]}</b><br>{_SYMBOLS[space]}<br>{size}"
        x, y = placed(_at(space, 0.5, 0.66))
        words.append(
            {
                "x": x,
                "y": y,
                "text": text,
                "font": {"color": colour, "size": 14 if is_upright else 16},
                "showarrow": False,
            }
        )
    rows, columns = spaces.table.shape
    for side, count in ((-1, columns), (1, rows)):
        x, y = placed([7.6 * side, 0.3])
        words.append({"x": x, "y": y, "text": real_space(count), "font": {"size": 26}, "showarrow": False})
    corner = _ORIGIN + 0.6 * np.array([_UP[1], _UP[1] + _DOWN[1], _DOWN[1]])
    frame: list[Mark] = [
        Curves([corner, corner * _MIRROR], INK, width=2.5),
        Dots([_ORIGIN, _ORIGIN * _MIRROR]),
    ]
    hidden = {"visible": False, "fixedrange": True}
    across, up = ([-4.9, 4.5], [-8.3, 8.3]) if is_upright else ([-8.3, 8.3], [-4.6, 5.1])
    drawing = figure(
        traces,
        xaxis=axis(range=across, **hidden),
        yaxis=axis(range=up, scaleanchor="x", **hidden),
        annotations=words,
        hovermode=False,
        dragmode=False,
        margin=dict.fromkeys("lrtb", 8),
    )
    moved = []
    for mark in frame + marks:
        points: dict[str, Any] = {
            name: placed(value) for name, value in vars(mark).items() if name in _POINTS and value is not None
        }
        moved.append(replace(mark, **points))
    return Scene("big-picture", [Pane(drawing, moved)], 620 if is_upright else 470)


def _sent(tail: Array, tip: Array, colour: str, words: str, share: float = 0.5) -> list[Mark]:
    return [Arrow(tip, colour, tail=tail, width=2), Label(tail + share * (tip - tail), words, colour)]


def action_diagram(spaces: Subspaces, is_solvable: bool) -> Scene:
    """x = x_row + x_null, with x_row going to the column space and x_null to 0.

    A b that is not `is_solvable` stands outside the column space, as p + e.
    """
    zero, name = _ORIGIN * _MIRROR, "b" if is_solvable else "p"
    row, image = (_at("row", 0.85, 0.12), _at("column", 0.85, 0.12)) if spaces.rank else (_ORIGIN, zero)
    null = _at("null", 0.85, 0.12) if spaces.null.dim else _ORIGIN
    x_row, x_null = "x" + subscript("row"), "x" + subscript("null")
    marks: list[Mark] = []
    if spaces.rank:
        marks += [*_dot(row, x_row, ROW), *_dot(image, name, COLUMN)]
        marks += _sent(row, image, ROW, f"A{x_row} = {name}")
    if spaces.null.dim:
        marks += [
            *_dot(null, x_null, NULL),
            *_sent(null, zero, NULL, f"A{x_null} = 0", 0.35),
            Label(zero, "0"),
        ]
    if spaces.rank and spaces.null.dim:
        x = row + null - _ORIGIN
        marks += [Segments([row, null], [x, x], MUTED, "dash"), *_dot(x, "x", INK)]
        marks += _sent(x, image, INK, f"Ax = {name}", 0.35)
    if not is_solvable:
        e = _at("left_null", 0.85, 0.12)
        b = image + e - zero
        marks += _dot(e, "e" if spaces.rank else "b = e", LEFT_NULL)
        if spaces.rank:
            marks += [Segments([image, e], [b, b], MUTED, "dash"), *_dot(b, "b = p + e", INK)]
    return _diagram(spaces, marks)


def _dot(point: Array, name: str, colour: str) -> list[Mark]:
    return [Dots([point], colour, 5), Label(point, name, colour, 18)]


def bases_diagram(spaces: Subspaces) -> Scene:
    """The orthonormal bases, with Avᵢ = σᵢuᵢ in numbers for the first and last pair, Av = 0 and Aᵀu = 0."""
    rank, (rows, columns) = spaces.rank, spaces.table.shape
    zero = _ORIGIN * _MIRROR
    marks: list[Mark] = []

    def basis(space: SpaceName, letter: str, first: int, stop: int) -> list[tuple[int, Array]]:
        ends = list(dict.fromkeys((first, stop - 1))) if first < stop else []
        tips = [(k, _at(space, *place)) for k, place in zip(ends, ((0.95, 0.3), (0.6, 0.04)), strict=False)]
        for k, tip in tips:
            more = " …" if k == first and stop - first > 2 else ""
            marks.append(Arrow(tip, SPACE_COLOURS[space], indexed(letter, k) + more, tail=_at(space, 0, 0)))
        return tips

    for (k, v), (_, u) in zip(basis("row", "v", 0, rank), basis("column", "u", 0, rank), strict=True):
        words = f"A{indexed('v', k)} = {number(spaces.s[k])} {indexed('u', k)}"
        marks += _sent(v, u, INK, words)
    for k, v in basis("null", "v", rank, columns)[:1]:
        marks += _sent(v, zero, NULL, f"A{indexed('v', k)} = 0", 0.25)
    for k, u in basis("left_null", "u", rank, rows)[:1]:
        marks += _sent(u, _ORIGIN, LEFT_NULL, f"Aᵀ{indexed('u', k)} = 0", 0.25)
    return _diagram(spaces, marks)
