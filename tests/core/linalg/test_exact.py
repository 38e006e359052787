from fractions import Fraction

import numpy as np
import pytest
import sympy

from fourspaces.core import InputError, parse_matrix, row_reduce, subspaces
from fourspaces.core.linalg.answers import check_basis, read_answer
from fourspaces.core.linalg.by_hand import Surd, svd_by_hand
from fourspaces.core.linalg.exact import echelon_form, exact_rank
from tests.core.linalg.matrices import SHAPES_AND_RANKS, whole_matrix


def fractions(m, n, r):
    return [
        [Fraction(int(entry), (i + 1) * (j % 3 + 1)) for j, entry in enumerate(row)]
        for i, row in enumerate(whole_matrix(m, n, r))
    ]


@pytest.mark.parametrize(("m", "n", "r"), [*SHAPES_AND_RANKS, (6, 9, 4), (9, 6, 5), (30, 30, 27)])
def test_elimination_equals_sympy(m, n, r):
    A = fractions(m, n, r)
    ours, theirs = row_reduce(A), sympy.Matrix(A)
    rref, pivots = theirs.rref()
    assert (sympy.Matrix(ours.rref), tuple(ours.pivots)) == (rref, pivots)
    assert ours.null == [list(vector) for vector in theirs.nullspace()]
    assert ours.left_null == [list(vector) for vector in theirs.T.nullspace()]
    assert ours.column == [list(theirs[:, pivot]) for pivot in pivots]
    assert ours.row == rref.tolist()[:r]
    assert ours.after(len(ours.steps)) == ours.rref
    assert exact_rank(A) == r


def test_a_multiple_of_the_prime_is_not_zero():
    assert subspaces([[2**31 - 1, 1], [0, 1]]).rank == 2


def test_floats_count_as_the_decimals_they_print_as():
    assert row_reduce(np.arange(1, 10, dtype=np.float32).reshape(3, 3) / 10).null == [[1, -2, 1]]


@pytest.mark.parametrize(
    ("A", "cause"),
    [
        (parse_matrix("sqrt(2) 1"), "rational"),
        (np.ones((60, 60)), "limited to"),
        (10.0 ** np.random.default_rng(0).integers(-200, 200, (20, 20)), "digits"),
    ],
)
def test_exact_work_is_refused_with_its_cause(A, cause):
    with pytest.raises(InputError, match=cause):
        row_reduce(A)


def test_strangs_example_by_hand():
    first, second = svd_by_hand([[3, 0], [4, 5]]).triples
    assert (first.sigma, second.sigma) == (Surd(3, 5), Surd(1, 5))
    assert (first.v.direction, first.u.direction, first.u.length) == ([1, 1], [1, 3], Surd(1, 10))


@pytest.mark.parametrize(("m", "n", "r"), SHAPES_AND_RANKS)
@pytest.mark.parametrize("divisor", [1, 6])
def test_hand_work_equals_sympy(m, n, r, divisor):
    A = [[Fraction(int(entry), divisor) for entry in row] for row in whole_matrix(m, n, r)]
    work, polynomial = svd_by_hand(A), (sympy.Matrix(A).T * sympy.Matrix(A)).charpoly()
    assert work.polynomial == polynomial.all_coeffs()
    roots = sorted(
        (root for root, times in polynomial.ground_roots().items() for _ in range(times)), reverse=True
    )
    if len(roots) < n:
        assert work.triples is None
        return
    assert [triple.eigenvalue for triple in work.triples] == roots
    V = np.array([np.array(triple.v.direction) / float(triple.v.length) for triple in work.triples])
    assert np.allclose(V @ V.T, np.eye(n))
    for v, triple in zip(V, work.triples[:r], strict=False):
        u = np.array(triple.u.direction) / float(triple.u.length)
        assert np.allclose(np.array(A, float) @ v, float(triple.sigma) * u)


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize(
    ("space", "answer", "kind"),
    [
        ("null", "-3 6 -3", "right"),
        ("null", "1; -2; 1", "right"),
        ("null", "1/sqrt(6) -2/sqrt(6) 1/sqrt(6)", "right"),
        ("null", "0.4082 -0.8165 0.4082", "right"),
        ("null", "1 -2 1.1", "outside"),
        ("null", "1 -2 1; 2 -4 2", "dependent"),
        ("null", "0 0 0", "dependent"),
        ("null", "1 -2", "length"),
        ("null", None, "too few"),
        ("row", "1 1 1; 0 1 2", "right"),
        ("row", "1 2 3", "too few"),
        ("row", "1 2 3; 4 5 6; 7 8 9", "dependent"),
        ("column", "1 0 0; 0 1 0", "outside"),
        ("column", "1 2; 4 5; 7 8", "right"),
        ("left_null", "1/2 -1 1/2", "right"),
    ],
)
def test_checking_a_basis(space, answer, kind, exact):
    spaces = subspaces(np.arange(1, 10, dtype=int if exact else float).reshape(3, 3))
    assert check_basis(spaces, space, answer and parse_matrix(answer)).kind == kind


def test_the_basis_of_zero_is_empty():
    assert check_basis(subspaces(np.eye(2)), "null", None).kind == "right"


@pytest.mark.parametrize(
    "text",
    ["1 0 2\n0 1 -3", "(1, 0, 2), (0, 1, −3)", "span{(1,0,sqrt(4)) and (0,1,-3)}", "(1,0,2)\n(0,1,-3)"],
)
def test_an_answer_may_be_written_as_on_paper(text):
    assert read_answer(text).values.tolist() == [[1, 0, 2], [0, 1, -3]]


def test_long_rows_of_unlike_fractions_stay_within_the_limit():
    denominators = np.random.default_rng(0).integers(1, 10**6, (2, 1_250)).tolist()
    assert echelon_form([[Fraction(1, entry) for entry in row] for row in denominators]).rank == 2


@pytest.mark.parametrize("seed", range(20))
def test_elimination_in_whole_numbers_agrees_with_sympy(seed):
    rng = np.random.default_rng(seed)
    m, n, r = rng.integers(1, 8, 3)
    whole = rng.integers(-2, 3, (m, r)) @ rng.integers(-2, 3, (r, n))
    A = [
        [Fraction(int(entry), (i + 1) * (j + 2)) for j, entry in enumerate(row)]
        for i, row in enumerate(whole)
    ]
    found, (rref, pivots) = echelon_form(A), sympy.Matrix(A).rref()
    assert (sympy.Matrix(found.rref), tuple(found.pivots)) == (rref, pivots)
    assert found.after(len(found.steps)) == found.rref
