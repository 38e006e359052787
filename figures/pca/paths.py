"""Rows that follow one another in time, as trajectories."""

from dataclasses import dataclass

import numpy as np

from fourspaces.core.table import Array, Indices, Mask


@dataclass(frozen=True, eq=False)
class Paths:
    """For each drawn row, its unbroken stretch of a trajectory, and whether it is the trajectory's first.

    `note` says what is drawn, where that is not everything.
    """

    stretches: Indices
    is_start: Mask
    note: str = ""

    def line(self, points: Array, part: Mask) -> Array:
        """These points, with a row of NaN wherever the line breaks."""
        breaks = np.flatnonzero(np.diff(self.stretches[part])) + 1
        return np.insert(points[part], breaks, np.nan, axis=0)

    def are_alike(self, codes: Indices) -> bool:
        """Whether each stretch has one code throughout."""
        return not np.diff(codes)[np.diff(self.stretches) == 0].any()


def paths_of(codes: Indices, rows: Indices, most: int) -> tuple[Indices, Paths]:
    """Up to about `most` positions to draw, and their paths. `codes` says which trajectory each of `rows` is on.

    A row that is missing breaks the line. Too many rows are cut to whole trajectories, and long ones are thinned.
    """
    is_start = np.r_[True, np.diff(codes) != 0]
    stretches = np.cumsum(is_start | np.r_[True, np.diff(rows) != 1])
    firsts, of_row = np.flatnonzero(is_start), np.cumsum(is_start) - 1
    is_drawn, notes = np.ones(len(rows), bool), []
    if (count := max(min(len(firsts), 8), len(firsts) * most // len(rows))) < len(firsts):
        is_drawn = np.isin(of_row, np.random.default_rng(0).choice(len(firsts), count, replace=False))
        notes.append(f"{count:,} of {len(firsts):,} trajectories, at random")
    if (step := round(np.count_nonzero(is_drawn) / most)) > 1:
        is_drawn &= (np.arange(len(rows)) - firsts[of_row]) % step == 0
        notes.append(f"one bin in {step:,}")
    picks = np.flatnonzero(is_drawn)
    return picks, Paths(stretches[picks], is_start[picks], "; ".join(notes))
