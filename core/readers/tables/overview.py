"""A sheet of any size at a glance: its cells beside each row's and column's role, with long runs folded."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ...phrases import shorten
from ...table import Side
from .roles import ROLES, Lines, Places, Role, key_of

_ALL_SHOWN = 40
_LONGEST_OPEN_RUN = 8
_MOST_SPANS = 100


@dataclass(frozen=True)
class Span:
    """One row or column, or `count` folded ones. `key` is as `roles` takes it, and `role` None where they differ."""

    key: str
    count: int
    role: Role | None


@dataclass(frozen=True)
class Overview:
    """`cells` has the first cell of each row span and column span. `shape` is the whole sheet's."""

    rows: list[Span]
    columns: list[Span]
    cells: list[list[str]]
    shape: tuple[int, ...]


def overview(
    places: Places, text: Callable[[Sequence[int], Sequence[int]], list[list[str]]], top: int, left: int
) -> Overview:
    """`text` gives the cells at some rows and columns. Those from `top` and `left` on, from 0, are not folded."""
    down, rows = _spans(places.rows, "rows", places.shape[0], top)
    across, columns = _spans(places.columns, "columns", places.shape[1], left)
    cells = [[shorten(cell, 300) for cell in row] for row in text(down, across)]
    return Overview(rows, columns, cells, places.shape)


def _spans(lines: Lines, side: Side, size: int, opened: int) -> tuple[list[int], list[Span]]:
    codes = lines.roles(size)
    edges = [0, *(np.flatnonzero(np.diff(codes))[: _MOST_SPANS // 4] + 1).tolist()]
    starts = {*range(min(size, _ALL_SHOWN + 1))} if size <= _ALL_SHOWN else {size - 1}
    for start, stop in zip(edges, [*edges[1:], size], strict=True):
        is_first = lines.measurements.size and start == lines.measurements[0]
        shown = _LONGEST_OPEN_RUN if is_first or stop - start <= _LONGEST_OPEN_RUN else 2
        if len(starts) < _MOST_SPANS:
            starts |= {*range(start, min(stop, start + shown + 1))}
    if opened:
        starts |= {*range(opened, min(size, opened + _ALL_SHOWN + 1))}
    ordered = sorted(starts)
    return ordered, [
        Span(
            key_of(run, side),
            len(run),
            None if np.ptp(codes[run.start : run.stop]) else ROLES[codes[run.start]],
        )
        for run in map(range, ordered, [*ordered[1:], size])
    ]
