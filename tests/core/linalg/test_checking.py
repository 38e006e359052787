"""What counts as exact in a student's answer, and what gets an allowance."""

import time

import numpy as np
import pytest

from fourspaces.core import parse_matrix, subspaces
from fourspaces.core.linalg.answers import check_basis, read_answer


def verdict(matrix, space, answer):
    return check_basis(subspaces(parse_matrix(matrix)), space, read_answer(answer))


@pytest.mark.parametrize(
    ("matrix", "space"),
    [
        ("3 16; 6 32", "null"),
        ("3pi 16pi", "null"),
        ("3; 16", "left_null"),
        ("-16 3", "row"),
        ("16; -3", "column"),
    ],
)
@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        *[(right, "right") for right in ("-16/3 1", "-5.33 1", "-5.3; 1", "-5.333e2 100", "-1 0.19")],
        *[(wrong, "outside") for wrong in ("-11/2 1", "-533/100 1", "-533 100", "-5.5 1", "-5.30 1")],
        ("-5.334 1", "outside"),
        ("-53/10 1.000", "outside"),
        ("-5.3*sqrt(2) sqrt(2)", "outside"),
    ],
)
def test_only_decimals_get_an_allowance(matrix, space, answer, kind):
    assert verdict(matrix, space, answer).kind == kind


def test_a_decimal_does_not_excuse_the_exact_entries_beside_it():
    matrix = "3 16 0; 0 1 -3"
    assert "to the digits you gave" in verdict(matrix, "null", "-16/3 1 0.3").reason
    assert verdict(matrix, "null", "-533/100 1 0.3").kind == "outside"


def test_rounded_vectors_are_independent_whatever_their_lengths():
    assert verdict("1 3 0", "null", "100 -33.3 0; 0 0 0.001").kind == "right"
    assert "vector 2 is a combination" in verdict("1 3 0", "null", "1 -0.333 0; 2 -0.667 0").reason


@pytest.mark.parametrize("space", ["row", "null", "column", "left_null"])
@pytest.mark.parametrize("form", ["{:.3f}", "{:.8f}", "{:.4e}"])
def test_a_rounded_orthonormal_basis_is_right(space, form):
    rng = np.random.default_rng(0)
    for _ in range(10):
        spaces = subspaces(rng.integers(-9, 9, (5, 3)) @ rng.integers(-9, 9, (3, 6)))
        answer = "\n".join(" ".join(map(form.format, row)) for row in spaces.space(space).basis().T)
        assert check_basis(spaces, space, read_answer(answer)).kind == "right"


def test_long_answers_are_judged_quickly():
    start = time.process_time()
    assert "vector 2 is a combination" in verdict("3 16", "null", "-16 3\n" * 50_000).reason
    vectors = np.eye(300)
    vectors[290] = vectors[0]
    assert "vector 291 is a combination" in check_basis(subspaces(np.eye(300)), "row", vectors).reason
    rng = np.random.default_rng(1)
    matrix = rng.integers(-9, 9, (50, 20)) @ rng.integers(-9, 9, (20, 50))
    assert "vector 21 is a combination" in check_basis(subspaces(matrix), "row", matrix).reason
    assert time.process_time() - start < 15


@pytest.mark.parametrize(
    "answer",
    [
        *["(3 0 -1 0) (0 1 0 2)", "(3 0 -1 0)\n(0 1 0 2)", "(3, 0, -1, 0)^T, (0, 1, 0, 2)^T"],
        *["v1 = (3 0 -1 0)ᵀ and v₂ = (0 1 0 2)ᵀ", "v1 = 3 0 -1 0\nv2 = 0 1 0 2", "v_1=3,0,-1,0, v_2=0,1,0,2"],
        *[
            "s1 = [3; 0; -1; 0], s2 = [0; 1; 0; 2]",
            "[3 0 -1 0]', [0 1 0 2]'",
            "N(A) = span{<3,0,-1,0>, <0,1,0,2>}",
        ],
        *["[3 0 -1 0; 0 1 0 2]", "[[3, 0, -1, 0], [0, 1, 0, 2]]", "(1 + 2, 0, -1, 0); (0, 1, 0, sqrt(4))"],
    ],
)
def test_ways_to_write_two_vectors(answer):
    assert read_answer(answer).exact == [[3, 0, -1, 0], [0, 1, 0, 2]]


@pytest.mark.parametrize("answer", ["", "{0}", "{ 0 }", "{}", "∅", "N(A) = {0}", "{(0, 0)}"])
def test_ways_to_write_the_zero_space(answer):
    assert verdict("1 0; 0 1", "null", answer).kind == "right"
    assert verdict("1 1", "null", answer).kind == "too few"
