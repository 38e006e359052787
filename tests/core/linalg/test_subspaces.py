from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

from fourspaces.core import InputError, Table, parse_matrix, subspaces, svd
from fourspaces.core.linalg.rank import Relation, rank_within_rounding, relations, tied
from tests.core.linalg.matrices import SHAPES_AND_RANKS, whole_matrix

TENTHS = np.arange(1, 10).reshape(3, 3) / 10


def assert_along(basis, direction):
    assert basis.shape[1] == 1
    assert abs(basis[:, 0] @ direction) == pytest.approx(np.linalg.norm(direction), rel=1e-6)


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize(("m", "n", "r"), [*SHAPES_AND_RANKS, (70, 40, 33), (9, 80, 5)])
def test_the_fundamental_theorem(m, n, r, exact):
    A = whole_matrix(m, n, r)
    spaces = subspaces(A if exact else A.astype(float))
    assert [space.dim for space in (spaces.row, spaces.null, spaces.column, spaces.left_null)] == [
        r,
        n - r,
        r,
        m - r,
    ]
    V = np.hstack([spaces.row.basis(), spaces.null.basis()])
    U = np.hstack([spaces.column.basis(), spaces.left_null.basis()])
    sigma = np.zeros((m, n))
    sigma[range(r), range(r)] = spaces.s[:r]
    assert_allclose(V.T @ V, np.eye(n), atol=1e-13)
    assert_allclose(U.T @ U, np.eye(m), atol=1e-13)
    assert_allclose(A @ V, U @ sigma, atol=1e-11)
    x, b = np.arange(1.0, n + 1), np.arange(1.0, m + 1)
    assert_allclose(spaces.row.project(x) + spaces.null.project(x), x)
    assert_allclose(spaces.row.project(x), np.linalg.pinv(A, 1e-10) @ A @ x, atol=1e-9)
    assert_allclose(spaces.left_null.project(b), b - A @ np.linalg.pinv(A, 1e-10) @ b, atol=1e-9)


@pytest.mark.parametrize("shape", [(7, 3), (3, 7), (4, 4)])
def test_bases_are_the_singular_vectors_with_their_signs(shape):
    A = np.random.default_rng(1).normal(size=shape)
    spaces, triples = subspaces(A), svd(A)
    assert_allclose(spaces.row.basis(), triples.v, atol=1e-12)
    assert_allclose(spaces.column.basis(), triples.u, atol=1e-12)
    assert_allclose(spaces.column.basis(1, skip=1), triples.u[:, 1:2], atol=1e-12)


@pytest.mark.parametrize(
    "A", [parse_matrix(".1 .2 .3; .4 .5 .6; .7 .8 .9"), TENTHS, TENTHS.astype(np.float32)]
)
def test_tenths_have_rank_two_however_they_came(A):
    assert_along(subspaces(A).null.basis(), [1, -2, 1])


@pytest.mark.parametrize("scale", [1e-12, 1e-200, 1e200])
def test_rank_does_not_depend_on_scale(scale):
    assert subspaces(scale * np.array([[2, 1], [1, 3]])).rank == 2
    assert subspaces(scale * TENTHS).rank == 2


def test_padding_float32_with_zeros_keeps_the_rank_and_forms_nothing_huge():
    A = np.zeros((100_000, 2), np.float32)
    A[0, 0], A[1, 1] = 1, 0.01
    spaces = subspaces(A)
    assert spaces.rank == 2
    assert_allclose(A.T @ spaces.left_null.basis(3), 0)
    with pytest.raises(InputError, match="past the limit"):
        spaces.left_null.basis()


def test_rank_is_not_read_from_the_gram_matrix():
    spaces = subspaces([[1, 1], [1e-9, 0], [0, 1e-9]])
    assert spaces.rank == 2
    assert spaces.s[1] == pytest.approx(1e-9, rel=1e-6)


def test_column_space_of_a_rank_one_matrix():
    assert_along(subspaces([[1, 2], [3, 6]]).column.basis(), [1, 3])


def test_exact_rank_wins_and_keeps_the_true_null_space():
    tiny = Fraction(1, 10**30)
    spaces = subspaces([[1, 1, 2], [1, 1 + tiny, 2 + tiny], [2, 2 + tiny, 4 + tiny]])
    assert (spaces.rank, spaces.numerical_rank) == (2, 1)
    assert_along(spaces.null.basis(), [1, 1, -1])
    assert_along(spaces.left_null.basis(), [1, 1, -1])
    assert_allclose(spaces.row.basis().T @ spaces.null.basis(), 0, atol=1e-14)


def test_a_tolerance_overrides_the_exact_rank():
    assert subspaces(parse_matrix("1 0.333; 3 1"), tol=1e-3).rank == 1


@pytest.mark.parametrize(
    ("A", "cause"),
    [
        ([[1, 2], [3]], "different lengths"),
        ([[1, np.nan]], "missing value at row 1, column 2"),
        ([[np.inf]], "infinite"),
        ([[1j]], "complex"),
        ([["a"]], "not real numbers"),
        (np.zeros((0, 3)), "empty"),
        (np.zeros((2, 2, 2)), "3 dimensions"),
        (np.full((2, 2), 1.5e308), "too large"),
    ],
)
def test_bad_input_names_its_cause(A, cause):
    with pytest.raises(InputError, match=cause):
        subspaces(A)


@pytest.mark.parametrize(
    ("text", "rank"), [("1 0.333; 3 1", 1), ("1 0.25; 3 1", 2), ("1 1; 1e-9 0; 0 1e-9", 2), ("2 1; 1 3", 2)]
)
def test_rank_within_the_digits_rounding(text, rank):
    spaces = subspaces(parse_matrix(text))
    assert (spaces.rank, rank_within_rounding(spaces)) == (2, rank)


def test_a_rounded_total_column_is_noticed_and_independent_columns_are_not():
    parts = np.random.default_rng(0).normal(5, 1, (300, 3))
    assert rank_within_rounding(subspaces(np.round(np.column_stack([parts, parts.sum(axis=1)]), 2))) == 3
    assert rank_within_rounding(subspaces(np.round(parts, 1))) == 3


@pytest.mark.parametrize("other_unit", [1e-4, 1, 1e5])
def test_relations_name_only_the_columns_involved(other_unit):
    a, b, other = np.random.default_rng(2).normal(size=(3, 20))
    total, zero = relations(subspaces(np.column_stack([a, b, other_unit * other, a + 2 * b, 0 * a])))
    assert (total.column, total.terms) == (3, pytest.approx({0: 1, 1: 2}))
    assert zero == Relation(4, {})


def test_ties():
    assert tied(np.array([2.0, 1, 1, 0, 0])) == [1]


def test_complete_rows_keep_their_numbers():
    table = Table(np.array([[1, np.nan], [3, 4]]), annotations={"kind": ["a", "b"]}).complete_rows()
    assert (table.values.tolist(), table.row_labels, table.annotations) == (
        [[3, 4]],
        ["row 2"],
        {"kind": ["b"]},
    )


@pytest.mark.parametrize("rows", [3_276, 3_277, 3_281, 12_000])
def test_a_tall_matrix_is_factored_in_bands(rows):
    rng = np.random.default_rng(0)
    A = rng.normal(size=(rows, 7)) * np.geomspace(1, 1e-6, 7) @ rng.normal(size=(7, 10))
    A[3_276:7_000] = 0
    spaces, b = subspaces(A), rng.normal(size=rows)
    assert spaces.rank == 7 and spaces.left_null.dim == rows - 7
    assert_allclose(spaces.s, np.linalg.svd(A, compute_uv=False), atol=1e-12)
    pairs = spaces.leading(7)
    assert_allclose(pairs.u * pairs.s @ pairs.v.T, A, atol=1e-12)
    some = np.column_stack([pairs.u, spaces.left_null.basis(4), spaces.left_null.basis(skip=rows - 10)])
    assert_allclose(some.T @ some, np.eye(14), atol=1e-13)
    assert_allclose(spaces.left_null.project(b), b - pairs.u @ (pairs.u.T @ b), atol=1e-12)
