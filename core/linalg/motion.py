"""A = UΣVᵀ as a continuous motion: turn, stretch, turn."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import block_diag, schur

from ..table import Array
from .slices import Slice

FRAMES_PER_STAGE = 30
# A stretch outside this range would hide either the unit sphere or its image.
_VISIBLE_STRETCH = (0.4, 4.0)


@dataclass(frozen=True, eq=False)
class Motion:
    """`frames` runs from rest to `u @ sigma @ v.T / shrink`, in the larger of the two spaces.

    The `negated` columns of `v` depart from the sign rule, so that only a matrix that mirrors shows a mirror.
    """

    u: Array
    sigma: Array
    v: Array
    frames: Array
    shrink: float
    negated: list[int]

    @property
    def u_reflects(self) -> bool:
        return bool(np.linalg.det(self.u) < 0)


def motion(view: Slice) -> Motion:
    usual = np.hstack([view.inputs.paired, view.inputs.lost])
    u, v = _without_needless_mirrors(
        np.hstack([view.outputs.paired, view.outputs.lost]), usual.copy(), len(view.s)
    )
    rows, columns = len(u), len(v)
    size = max(rows, columns)
    sigma = np.zeros((rows, columns))
    sigma[range(len(view.s)), range(len(view.s))] = view.s
    largest = view.s.max(initial=0)
    visible = not largest or _VISIBLE_STRETCH[0] <= largest <= _VISIBLE_STRETCH[1]
    shrink = 1.0 if visible else float(f"{largest / 3.5:.0e}")

    def widened(turn: Array) -> Array:
        return block_diag(turn, np.eye(size - len(turn)))

    rest = np.eye(size, columns)
    turned = rest @ v.T
    stretched = np.eye(size, rows) @ (sigma / shrink) @ v.T
    times = np.linspace(0, 1, FRAMES_PER_STAGE + 1)[1:]
    frames = [
        rest,
        *(widened(part_of_turn(v.T, t)) @ rest for t in times),
        *((1 - t) * turned + t * stretched for t in times),
        *(widened(part_of_turn(u, t)) @ stretched for t in times),
    ]
    return Motion(u, sigma, v, np.array(frames), shrink, np.flatnonzero((v != usual).any(axis=0)).tolist())


def _without_needless_mirrors(u: Array, v: Array, rank: int) -> tuple[Array, Array]:
    """A pair may change sign together, and a null vector on its own."""
    tied_to_pairs = u if len(v) > rank else v
    if rank and len(tied_to_pairs) == rank and np.linalg.det(tied_to_pairs) < 0:
        u[:, rank - 1] *= -1
        v[:, rank - 1] *= -1
    for turn in (u, v):
        if len(turn) > rank and np.linalg.det(turn) < 0:
            turn[:, -1] *= -1
    return u, v


def part_of_turn(turn: Array, t: float) -> Array:
    """The orthogonal matrix `turn`, done to the fraction t.

    No rotation reaches a reflection, so a mirrored direction passes through zero.
    """
    blocks, axes = schur(turn)
    part = np.eye(len(turn))
    planes = [(k, k + 1) for k in range(len(turn) - 1) if blocks[k + 1, k] != 0]
    in_planes = {k for plane in planes for k in plane}
    mirrored = [k for k in range(len(turn)) if k not in in_planes and blocks[k, k] < 0]
    # Two mirrored directions are half a turn.
    for i, j in [*planes, *zip(mirrored[::2], mirrored[1::2], strict=False)]:
        angle = t * np.arctan2(blocks[j, i], blocks[i, i])
        part[np.ix_([i, j], [i, j])] = [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]
    if len(mirrored) % 2:
        part[mirrored[-1], mirrored[-1]] = 1 - 2 * t
    return axes @ part @ axes.T
