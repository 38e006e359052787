"""Seeded matrices of every small shape and rank."""

import numpy as np

SHAPES_AND_RANKS = [(m, n, r) for m in range(1, 5) for n in range(1, 5) for r in range(min(m, n) + 1)]


def whole_matrix(rows, columns, rank, seed=0):
    """Small whole numbers, of exactly this rank."""
    random = np.random.default_rng([rows, columns, rank, seed])
    while True:
        matrix = random.integers(-3, 4, (rows, rank)) @ random.integers(-3, 4, (rank, columns))
        if np.linalg.matrix_rank(matrix) == rank:
            return matrix


def as_text(matrix):
    return ";".join(",".join(map(str, row)) for row in matrix.tolist())
