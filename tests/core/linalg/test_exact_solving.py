"""Solutions, projections and pseudoinverses in fractions, against sympy and the textbook."""

from fractions import Fraction as F

import numpy as np
import pytest
import sympy

from fourspaces.core import InputError, parse_matrix, row_reduce, solve, subspaces
from fourspaces.core.linalg.construction import matrix_with
from fourspaces.core.linalg.matrices import normal_equations, projection_matrix, pseudoinverse
from tests.core.linalg.matrices import SHAPES_AND_RANKS, whole_matrix


def exact(A, b):
    return solve(parse_matrix(A), parse_matrix(b)).exact


def test_the_textbook_cases():
    line = exact("1 0; 1 1; 1 3; 1 4", "0 8 8 20")
    assert (line.shortest, line.projection, line.residual) == ([1, 4], [1, 5, 13, 17], [-1, 3, -5, 3])
    wide = exact("1 0 0 1; 0 1 0 1; 0 0 1 1", "1 2 3")
    assert (wide.particular, wide.special) == ([1, 2, 3, 0], [[-1, -1, -1, 1]])
    assert wide.shortest == [F(-1, 2), F(1, 2), F(3, 2), F(3, 2)]
    thirds = exact("1 2; 3 6", "1/3 1")
    assert thirds.shortest == [F(1, 15), F(2, 15)]
    assert [(one.y, one.value) for one in thirds.conditions()] == [([-3, 1], 0)]
    assert exact("1 1; 1 1.00001", "1 2").particular == [-99_999, 100_000]


@pytest.mark.parametrize(("m", "n", "r"), [*SHAPES_AND_RANKS, (7, 5, 3), (5, 8, 4)])
def test_random_problems_equal_sympys(m, n, r):
    rng = np.random.default_rng([m, n, r])
    A = sympy.Matrix(whole_matrix(m, n, r)) * sympy.diag(*(F(1, int(k)) for k in rng.integers(1, 6, n)))
    inverse, reduction = A.pinv(), row_reduce(A.tolist())
    assert sympy.Matrix(pseudoinverse(reduction)) == inverse
    assert sympy.Matrix(projection_matrix(reduction)) == A * inverse
    for b in (sympy.Matrix(rng.integers(-9, 9, m)) / 7, A * sympy.Matrix(rng.integers(-9, 9, n))):
        found = solve(A.tolist(), list(b)).exact
        general, free = A.gauss_jordan_solve(A * inverse * b)
        assert sympy.Matrix(found.particular) == general.subs(dict.fromkeys(free, 0))
        assert list(map(sympy.Matrix, found.special)) == A.nullspace()
        assert sympy.Matrix(found.shortest) == inverse * b
        assert sympy.Matrix(found.projection) == A * inverse * b == b - sympy.Matrix(found.residual)
        conditions = found.conditions()
        assert len(conditions) == m - r
        assert found.consistent == (A.row_join(b).rank() == r) == all(not one.value for one in conditions)
        normal = normal_equations(reduction.matrix, found.b)
        assert (sympy.Matrix(normal.gram), sympy.Matrix(normal.right)) == (A.T * A, A.T * b)


def test_only_rational_problems_have_an_exact_solution():
    assert solve([[1.5, 2]], [1]).exact is None
    assert solve([[1, 2]], [0.1]).exact is None
    assert exact("1 sqrt(2)", "1") is None


@pytest.mark.parametrize(("m", "n", "r"), [shape for shape in SHAPES_AND_RANKS if shape[0] > 2])
def test_a_built_matrix_has_the_wanted_spaces(m, n, r):
    wanted = sympy.Matrix(whole_matrix(m, n, r))
    null = [[0] * n, *map(list, wanted.nullspace())]
    for given in ({"null": null}, {"column": wanted.T.tolist()}, {"null": null, "column": wanted.T.tolist()}):
        A = sympy.Matrix(matrix_with(**given))
        assert subspaces(A.tolist()).rank == r
        assert "null" not in given or A.nullspace() == wanted.nullspace()
        assert "column" not in given or A.row_join(wanted).rank() == r


def test_spaces_whose_dimensions_do_not_add_up_are_refused():
    with pytest.raises(InputError, match="add up to its 3 columns"):
        matrix_with(null=[[1, 0, 1], [0, 0, 1]], column=[[1, 1, 0], [0, 1, 1]])
