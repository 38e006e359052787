import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose

from fourspaces.core import InputError, parse_matrix, subspaces
from fourspaces.core.linalg.eigen import eigen
from fourspaces.core.linalg.motion import FRAMES_PER_STAGE, motion, part_of_turn
from fourspaces.core.linalg.slices import Directions, slice_along
from tests.core.linalg.matrices import SHAPES_AND_RANKS, whole_matrix


def lift(side, paired, lost):
    """From a side's drawn coordinates to the whole space."""
    if side.axes is None:
        return np.eye(side.dim)
    return np.hstack([paired.basis(), lost.basis()])[:, list(side.axes)]


@pytest.mark.parametrize(("m", "n", "r"), [*SHAPES_AND_RANKS, (50, 7, 5), (7, 7, 7)])
def test_a_slice_is_the_true_map(m, n, r):
    A = whole_matrix(m, n, r)
    spaces = subspaces(A)
    view = slice_along(spaces)
    inputs, outputs = (
        lift(view.inputs, spaces.row, spaces.null),
        lift(view.outputs, spaces.column, spaces.left_null),
    )
    assert view.is_whole == (max(m, n) <= 3)
    assert_allclose(A @ inputs, outputs @ view.matrix, atol=1e-11)
    assert_allclose(np.linalg.pinv(A, 1e-10) @ outputs, inputs @ view.pseudoinverse, atol=1e-11)
    assert_allclose(A.T @ outputs, inputs @ view.transposed().matrix, atol=1e-11)


def test_the_usual_slice_has_row_and_null_directions_and_no_slice_has_four():
    spaces = subspaces(whole_matrix(6, 5, 4))
    assert slice_along(spaces).directions == Directions((0, 1), (4,), (4,))
    with pytest.raises(InputError, match="input slice has 4"):
        slice_along(spaces, Directions((0, 1, 2), (4,), ()))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("m", "n", "r"), [case for case in SHAPES_AND_RANKS if max(case) <= 3])
def test_the_motion_ends_at_the_matrix_with_the_signs_of_the_svd(m, n, r, seed):
    A = whole_matrix(m, n, r, seed)
    spaces = subspaces(A)
    steps = motion(slice_along(spaces))
    assert_allclose(steps.frames[-1], np.eye(max(m, n), m) @ A, atol=1e-11)
    assert_allclose(steps.v, np.hstack([spaces.row.basis(), spaces.null.basis()]))
    assert_allclose(steps.u, np.hstack([spaces.column.basis(), spaces.left_null.basis()]))
    assert np.abs(np.diff(steps.frames, axis=0)).max() < 0.15 * max(1, spaces.s[0])
    turned = steps.frames[FRAMES_PER_STAGE]
    assert_allclose(turned.T @ turned, np.eye(n), atol=1e-12)
    if m == n == r:
        assert (steps.mirrors[0] != steps.mirrors[1]) == (np.linalg.det(A) < 0)


def test_half_a_turn_is_a_rotation_and_a_mirror_passes_through_flat():
    assert np.linalg.det(part_of_turn(-np.eye(2), 0.5)) == pytest.approx(1)
    assert_allclose(part_of_turn(np.diag([1.0, -1]), 0.5), np.diag([1, 0]))


def disguised(*rows):
    change = sympy.Matrix([[1, 2, 0], [1, 3, 1], [2, 1, -2]])
    return (change * sympy.Matrix(rows) * change.inv()).tolist()


@pytest.mark.parametrize("irrational", [False, True])
@pytest.mark.parametrize(
    "A",
    [
        [[1, 1], [0, 1]],
        [[1, -1], [1, -1]],
        [[0, -1], [1, 0]],
        [[0, 0], [0, 0]],
        [[2, 1, 1], [1, 2, 1], [1, 1, 2]],
        [[0, -1, 1, 0], [1, 0, 0, 1], [0, 0, 0, -1], [0, 0, 1, 0]],
        disguised([0, 1, 0], [0, 0, 1], [0, 0, 0]),
        disguised([2, 1, 0], [0, 2, 0], [0, 0, 2]),
        disguised([2, 0, 0], [0, 2, 0], [0, 0, 5]),
        disguised([1, -2, 0], [2, 1, 0], [0, 0, 3]),
    ],
)
def test_eigenspaces_equal_sympys(A, irrational):
    factor = "*sqrt(2)" * irrational
    table = parse_matrix(";".join(",".join(f"{entry}{factor}" for entry in row) for row in A))
    ours, theirs = eigen(table), sympy.Matrix(A).eigenvects()
    assert len(ours.spaces) == len(theirs)
    for value, multiplicity, vectors in theirs:
        (space,) = [s for s in ours.spaces if abs(s.value - complex(value) * 2 ** (irrational / 2)) < 1e-9]
        assert (space.multiplicity, space.dim) == (multiplicity, len(vectors))
        assert (space.basis is None) == (not value.is_real)
        if value.is_real:
            assert_allclose(table.values @ space.basis, space.value.real * space.basis, atol=1e-9)


def test_close_eigenvalues_stay_two():
    assert [space.multiplicity for space in eigen(parse_matrix("1 1; 0 1.000000001")).spaces] == [1, 1]


def test_only_square_matrices_have_eigenvectors():
    with pytest.raises(InputError, match="no eigenvectors"):
        eigen(np.ones((2, 3)))
