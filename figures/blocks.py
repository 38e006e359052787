"""A = UΣVᵀ as blocks, in the colours of the four subspaces."""

from dataclasses import dataclass, replace

import numpy as np

from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.core.table import Array

from .numbers import number, shape_text, tidy
from .scene import Curves, Mark, Pane, Scene, Segments, Text
from .style import ACCENT, COLUMN, INK, LEFT_NULL, MUTED, NULL, ROW, axis, figure

# The numbers are written in up to this many rows and columns. A larger matrix is a sketch, not to scale.
_MOST_WRITTEN = 5
_CELL, _GAP = 1.75, 1.0
_CAPTIONS = 2.9


@dataclass(frozen=True)
class _Factor:
    """`parts` are (first row, last row, first column, last column, colour), and `captions` (text, colour)."""

    symbol: str
    shape: tuple[int, int]
    values: Array | None
    parts: list[tuple[int, int, int, int, str]]
    captions: list[tuple[str, str]]
    rows: int
    columns: int


def blocks_scene(spaces: Subspaces) -> Scene:
    factors = _factors(spaces)
    return replace(_laid_out([factors], 330), upright=_laid_out([factors[:2], factors[2:]], 440))


def _factors(spaces: Subspaces) -> list[_Factor]:
    (m, n), r = spaces.table.shape, spaces.rank
    values: list[Array | None] = [None] * 4
    if max(m, n) <= _MOST_WRITTEN:
        sigma = np.zeros((m, n))
        sigma[range(r), range(r)] = spaces.s[:r]
        u = np.hstack([spaces.column.basis(), spaces.left_null.basis()])
        v = np.hstack([spaces.row.basis(), spaces.null.basis()])
        values = [spaces.table.values, tidy(u), sigma, tidy(v.T)]
        rank, rows, columns = r, m, n
    else:
        rank = 3 * (r > 0)
        rows, columns = (rank + (size > r) * (1 + (size >= max(m, n))) for size in (m, n))

    def named(space: str, count: int, noun: str, colour: str) -> list[tuple[str, str]]:
        return [(f"{count:,} {noun}{'s' * (count > 1)}: {space}", colour)] if count else []

    return [
        _Factor("A", (m, n), values[0], [], [(f"rank {r:,}", INK)], rows, columns),
        _Factor(
            "U",
            (m, m),
            values[1],
            [(0, rows, 0, rank, COLUMN), (0, rows, rank, rows, LEFT_NULL)],
            named("column space", r, "column", COLUMN) + named("left null space", m - r, "column", LEFT_NULL),
            rows,
            rows,
        ),
        _Factor(
            "Σ",
            (m, n),
            values[2],
            [(0, rank, 0, rank, ACCENT)],
            [("the stretches σ", ACCENT)][:r],
            rows,
            columns,
        ),
        _Factor(
            "Vᵀ",
            (n, n),
            values[3],
            [(0, rank, 0, columns, ROW), (rank, columns, 0, columns, NULL)],
            named("row space", r, "row", ROW) + named("null space", n - r, "row", NULL),
            columns,
            columns,
        ),
    ]


def _laid_out(lines: list[list[_Factor]], height: int) -> Scene:
    marks: list[Mark] = []
    top = width = 0.0
    for line in lines:
        left, tallest = 0.0, max(factor.rows for factor in line)
        for factor in line:
            room = max(factor.columns * _CELL, 2 if factor.symbol in "AΣ" else 5.4)
            corner = np.array(
                [left + (room - factor.columns * _CELL) / 2, top - 1 - (tallest - factor.rows) / 2]
            )
            marks += _block(factor, corner)
            middle = left + room / 2
            marks.append(
                Text(
                    [middle, top - 0.4], f"{factor.symbol}  ({shape_text(factor.shape)})", INK, 0.6, 21, True
                )
            )
            for k, (words, colour) in enumerate(factor.captions):
                marks.append(Text([middle, top - tallest - 1.55 - 0.65 * k], words, colour, 0.5, 17, True))
            left += room + _GAP
            if factor.symbol == "A":
                marks.append(Text([left - _GAP / 2, top - 1 - tallest / 2], "=", INK, 0.9, 30))
        top, width = top - tallest - _CAPTIONS, max(width, left - _GAP)
    hidden = {"visible": False, "fixedrange": True}
    drawing = figure(
        [{"type": "scatter", "x": [], "y": []}],
        xaxis=axis(range=[-0.5, width + 0.5], **hidden),
        yaxis=axis(range=[top, 0.2], scaleanchor="x", **hidden),
        hovermode=False,
        dragmode=False,
        margin=dict.fromkeys("lrtb", 0),
    )
    return Scene("blocks", [Pane(drawing, marks, aspect=-top / max(width, 16))], height)


def _block(factor: _Factor, corner: Array) -> list[Mark]:
    def at(row: float, column: float) -> Array:
        return corner + np.array([column * _CELL, -row])

    marks: list[Mark] = []
    colours = np.full((factor.rows, factor.columns), MUTED if factor.symbol == "Σ" else INK)
    for first, last, start, stop, colour in factor.parts:
        if first < last and start < stop:
            outline = [at(first, start), at(first, stop), at(last, stop), at(last, start)]
            marks.append(Curves([outline], colour, width=0, fill=0.2))
            colours[first:last, start:stop] = INK
            if factor.symbol == "Σ" and factor.values is None:
                marks.append(Segments([at(0.2, 0.2)], [at(last - 0.2, stop - 0.2)], colour, width=5))
    for side, inward in ((0, 0.12), (factor.columns, -0.12)):
        ends = [at(0, side + inward), at(0, side), at(factor.rows, side), at(factor.rows, side + inward)]
        marks.append(Curves([ends], INK, width=2))
    if factor.values is not None:
        for (i, j), value in np.ndenumerate(factor.values):
            entry = number(value, digits=3)
            marks.append(
                Text(at(i + 0.5, j + 0.5), entry, str(colours[i, j]), min(0.56, 3.3 / len(entry)), 20)
            )
    return marks
