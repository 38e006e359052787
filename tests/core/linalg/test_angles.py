import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose
from scipy.linalg import subspace_angles

from fourspaces.core import InputError, parse_matrix, subspaces
from fourspaces.core.linalg.angles import compare, principal_angles
from tests.core.linalg.matrices import whole_matrix


@pytest.mark.parametrize(("n", "p", "q"), [(2, 1, 1), (3, 2, 2), (5, 2, 3), (9, 4, 2), (40, 7, 7), (4, 4, 2)])
def test_angles_equal_scipys_and_lie_between_their_vectors(n, p, q):
    rng = np.random.default_rng([n, p, q])
    A, B = rng.normal(size=(n, p)), rng.normal(size=(n, q))
    angles = principal_angles(A, B)
    assert_allclose(angles, subspace_angles(A, B)[::-1], atol=1e-7)
    found = compare(subspaces(A), "column", subspaces(B.T), "row")
    assert found.shared == max(0, p + q - n)
    assert_allclose(found.vectors[0].T @ found.vectors[1], np.diag(np.cos(angles)), atol=1e-13)
    for space, vectors in zip(found.spaces, found.vectors, strict=True):
        assert_allclose(space.project(vectors), vectors, atol=1e-13)


def test_tiny_angles_beside_large_ones_keep_their_digits():
    angles = np.array([0, 1e-12, 1e-9, 1, np.pi / 2 - 1e-9])
    B = np.vstack([np.diag(np.cos(angles)), np.diag(np.sin(angles))])
    assert_allclose(principal_angles(np.eye(10, 5), B), angles, atol=2e-15, rtol=0)


def test_arguments_may_be_subspaces_vectors_or_rank_deficient():
    A = np.array([[1, 2, 3], [4, 5, 6], [7, 8, 9]])
    assert_allclose(principal_angles(subspaces(A.T @ A).null, subspaces(A).null), [0], atol=1e-12)
    assert_allclose(principal_angles(A, [1, -2, 1]), [np.pi / 2])
    assert principal_angles(A, np.zeros((3, 2))).shape == (0,)
    with pytest.raises(InputError, match="3 entries and the second of 2"):
        principal_angles(A, np.eye(2))


@pytest.mark.parametrize("seed", range(12))
def test_intersections_equal_sympys(seed):
    A, B = whole_matrix(5, 4, 3, seed), whole_matrix(5, 5, 2 + seed % 3, seed)
    B[:, 0] = A[:, 0]
    exact, rough = (
        compare(subspaces(A.astype(kind)), "column", subspaces(B.astype(kind)), "column")
        for kind in (int, float)
    )
    shared = sympy.Matrix(A).rank() + sympy.Matrix(B).rank() - sympy.Matrix(np.hstack([A, B])).rank()
    assert exact.shared == rough.shared == shared == sympy.Matrix(exact.intersection).rank()
    for side in map(sympy.Matrix, (A, B)):
        assert side.row_join(sympy.Matrix(exact.intersection).T).rank() == side.rank()


def test_rational_spaces_are_told_apart_below_rounding():
    first, second = subspaces(parse_matrix("1; 0")), subspaces(parse_matrix("1; 1e-30"))
    assert compare(first, "column", second, "column").relation == "oblique"
