"""Exact work is right on long fractions, and finishes or refuses quickly on any."""

import random
import time
from contextlib import suppress
from fractions import Fraction

import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose

from fourspaces.core import parse_matrix, row_reduce, solve, subspaces
from fourspaces.core.errors import InputError
from fourspaces.core.linalg.by_hand import svd_by_hand
from fourspaces.core.linalg.eigen import eigen
from fourspaces.core.linalg.exact import echelon_form, eliminate, exact_rank, project
from fourspaces.core.linalg.polynomials import characteristic, repeated_factors
from fourspaces.core.linalg.vectors import dot, orthogonalise, whole_numbers
from tests.core.linalg.matrices import whole_matrix


def hilbert(rows, columns):
    return [[Fraction(1, i + j + 1) for j in range(columns)] for i in range(rows)]


def powers(rows, columns, exponent):
    """Entries like (1 + 1/501)^400, all different."""
    bases = iter(random.Random(0).sample(range(500, 3_100), rows * columns))
    return [[(1 + Fraction(1, next(bases))) ** exponent for _ in range(columns)] for _ in range(rows)]


def with_sum(rows):
    return [*rows, [a + b for a, b in zip(rows[0], rows[1], strict=True)]]


def test_hilbert_and_vandermonde_have_full_rank():
    typed = parse_matrix(";".join(" ".join(map(str, row)) for row in hilbert(45, 45)))
    vandermonde = [[i**j for j in range(34)] for i in range(1, 35)]
    for A, rank in ((typed, 45), (vandermonde, 34), (powers(20, 20, 400), 20)):
        spaces = subspaces(A)
        assert (spaces.rank, spaces.is_exact, spaces.is_past_limit) == (rank, True, False)
    assert solve(typed, [sum(row) for row in typed.exact]).x.tolist() == [1] * 45


@pytest.mark.parametrize("weights", [(1, 0), (1, 1)])
def test_hilbert_with_a_dependent_row(weights):
    rows = hilbert(44, 45)
    A = [*rows, [weights[0] * a + weights[1] * b for a, b in zip(rows[0], rows[1], strict=True)]]
    spaces = subspaces(A)
    assert (spaces.rank, spaces.is_exact, spaces.is_past_limit) == (44, True, False)
    (null,) = sympy.Matrix(A).to_DM().nullspace(divide_last=True).to_Matrix().tolist()
    for space, vector in ((spaces.null, null), (spaces.left_null, [*weights, *[0] * 42, -1])):
        unit = np.array(vector, float) / np.linalg.norm(np.array(vector, float))
        assert_allclose(space.project(unit), unit, atol=1e-14)
    assert_allclose(
        np.array(A, float) @ spaces.row.basis(), spaces.column.basis() * spaces.s[:44], atol=1e-14
    )
    assert not solve(A, [*A[0][:44], 0]).consistent
    assert solve(A, [row[0] for row in A]).consistent


@pytest.mark.parametrize(("m", "n", "r"), [(3, 3, 2), (6, 3, 2), (3, 6, 2), (5, 5, 4), (4, 4, 4)])
def test_solutions_beyond_floating_point_equal_sympys(m, n, r):
    A = [
        [Fraction(int(entry), 10 ** (20 * j)) for j, entry in enumerate(row)] for row in whole_matrix(m, n, r)
    ]
    b = sympy.Matrix(range(1, m + 1))
    found, x = solve(A, list(range(1, m + 1))), sympy.Matrix(A).pinv() * b
    assert found.is_exact
    assert_allclose(found.x, np.array(x, float)[:, 0], rtol=1e-15)
    assert_allclose(found.residual, np.array(b - sympy.Matrix(A) * x, float)[:, 0], rtol=1e-15)


def test_a_rank_past_the_limit_says_so():
    A = with_sum(powers(19, 20, 400))
    spaces = subspaces(A)
    assert (spaces.is_exact, spaces.is_past_limit, spaces.rank) == (False, True, spaces.numerical_rank)
    assert not solve(A, [1] * 20).is_exact


def test_a_denominator_that_the_prime_divides():
    assert exact_rank([[Fraction(1, 2**31 - 1), Fraction(1)], [Fraction(1), Fraction(2**31 - 1)]]) == 1


def test_fifty_by_fifty_integers_are_within_the_limit():
    A = whole_matrix(50, 50, 49)
    reduction = row_reduce(A)
    assert not any(dot(row, reduction.null[0]) for row in reduction.matrix)
    assert (len(reduction.left_null), subspaces(A).is_exact) == (1, True)
    assert solve(A, A[:, 0]).is_exact


def test_eigenvalues_past_the_limit_are_grouped_numerically():
    block = powers(4, 4, 400)
    A = [[block[i % 4][j % 4] * (i // 4 == j // 4) for j in range(8)] for i in range(8)]
    assert [(space.multiplicity, space.dim) for space in eigen(A).spaces] == [(2, 2)] * 4


def test_eigenvalues_of_floats_far_apart_in_size():
    A = np.triu(np.random.default_rng(0).random((8, 8)) * 1e-300, 1) + np.diag([1.0, 1, 2, 3, 4, 5, 6, 7])
    assert [space.multiplicity for space in eigen(A).spaces] == [1] * 6 + [2]


JOBS = {
    "rank": lambda size: subspaces(with_sum(powers(19, 20, size))),
    "eliminate": lambda size: eliminate(powers(20, 20, size)),
    "echelon form": lambda size: echelon_form(powers(20, 20, size)),
    "project": lambda size: project(powers(1, 50, size)[0], powers(20, 50, size)),
    "null": lambda size: eliminate(powers(1, 2_500, size)).null,
    "left null": lambda size: eliminate(powers(2_500, 1, size)).left_null,
    "orthogonalise": lambda size: orthogonalise(powers(20, 20, size)),
    "whole numbers": lambda size: whole_numbers(powers(1, 2_500, size)[0]),
    "null vectors": lambda size: subspaces(
        [[1] * 3 * size, [1 + Fraction(j, 10**30) for j in range(3 * size)]]
    ),
    "solve": lambda size: solve(
        [[entry / 10**i for entry in row] for i, row in enumerate(powers(20, 20, size))], [1] * 20
    ),
    "characteristic": lambda size: characteristic(powers(8, 8, size)),
    "repeated factors": lambda size: repeated_factors(powers(1, 50, size)[0]),
    "by hand": lambda size: svd_by_hand(powers(8, 8, size // 12)),
    "eigen": lambda size: eigen(powers(8, 8, size)),
}


@pytest.mark.parametrize("size", [40, 400])
@pytest.mark.parametrize("job", JOBS)
def test_exact_work_finishes_or_refuses_as_its_input_grows_tenfold(job, size):
    start = time.process_time()
    with suppress(InputError):
        JOBS[job](size)
    assert time.process_time() - start < 10
