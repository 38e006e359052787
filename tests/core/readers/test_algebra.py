"""Algebra in typed text, and one free letter, against sympy."""

import math
import random
import time
from contextlib import suppress
from fractions import Fraction as F

import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose

from fourspaces.core import InputError, parse_matrix, subspaces
from fourspaces.core.readers.typed.parameter import rank_drops
from fourspaces.core.readers.typed.pasted import algebra_in, critical_values
from tests.core.linalg.matrices import as_text, whole_matrix

A = "A = [1 2; 3 4]\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[(A + gram, "10 14; 14 20") for gram in ("A'*A", "A'A", "AᵀA", "A^T A", "A.T @ A", "G = A' * A;")],
        *[(A + inverse, "-2 1; 3/2 -1/2") for inverse in ("inv(A)", "A^-1", "A⁻¹", "pinv(A)", "A^+", "A⁺")],
        *[(A + square, "7 10; 15 22") for square in ("A^2", "A²", "AA", "A**2", "5A + 2I", "A - A + A A")],
        ("A = 1 2; 3 4; A'*A", "10 14; 14 20"),
        ("A = 1 2\n3 4\nB = 0 1\n1 0\nAB  % swaps the columns", "2 1; 4 3"),
        ("A = ones(2, 2)\nA - 2 * I", "-1 1; 1 -1"),
        ("A = eye(2)\nB = 2 * A\nC = 3 * B", "6 0; 0 6"),
        ("c = 2; 1 3; c -c", "1 3; 2 -2"),
        ("u = (1, 2); v = 3; 4; u v'", "3 4; 6 8"),
        ("u = [1; 1]; I - u*u'/(u'u)", "1/2 -1/2; -1/2 1/2"),
        (A + "b = [5; 6]\n[A b]", "1 2 5; 3 4 6"),
        (A + "[A I; -A' zeros(2)]", "1 2 1 0; 3 4 0 1; -1 -3 0 0; -2 -4 0 0"),
        (A + "[det(A) trace(A), 1 - 2 -2]", "-2 5 -1 -2"),
        ("[[1; 2] [3; 4]]", "1 3; 2 4"),
        ("[[1, 2], [3, 4]] @ [[1], [1]]", "3; 7"),
        ("[1 2\n 3 4]^0 + diag(1, 2) + diag([1; 1])", "3 0; 0 4"),
        ("diag([1 2; 3 4])", "1; 4"),
        ("rref([1 2 3; 4 5 6])", "1 0 -1; 0 1 2"),
        ("null([1 2 3; 4 5 6])", "1; -2; 1"),
        ("pinv([1 2])", "1/5; 2/5"),
    ],
)
def test_algebra_is_exact(text, expected):
    assert parse_matrix(text).exact == parse_matrix(expected).exact
    assert algebra_in(text)


@pytest.mark.parametrize("seed", range(15))
def test_random_expressions_equal_sympys(seed):
    rng = random.Random(seed)
    matrices = {"A": whole_matrix(3, 3, 2, seed), "B": whole_matrix(3, 3, 3, seed)}

    def expression(depth):
        if not depth:
            name = rng.choice("AB")
            return name, sympy.Matrix(matrices[name])
        (a, x), (b, y) = expression(depth - 1), expression(depth - 1)
        forms = [(f"{a}*{b}", x * y), (f"{a} - {b}/3", x - y / 3), (f"{a}' + 2I", x.T + 2 * sympy.eye(3))]
        text, value = rng.choice([*forms, (f"pinv({a})", x.pinv()), (f"{a}^2", x**2)])
        return f"({text})", value

    text, expected = expression(3)
    lines = [f"{name} = {as_text(matrix)}" for name, matrix in matrices.items()]
    assert sympy.Matrix(parse_matrix("\n".join([*lines, text])).exact) == expected


def test_irrational_entries_cancel_without_noise():
    turn = "R = [cos(1) -sin(1); sin(1) cos(1)]; "
    assert not parse_matrix(turn + "R'R - I").values.any()
    assert parse_matrix(turn + "R^3").values[1, 0] == math.sin(3)
    assert_allclose(parse_matrix("pinv([1 sqrt(2); sqrt(2) 2])").values * 9, [[1, 2**0.5], [2**0.5, 2]])


def test_rand_is_seeded():
    assert parse_matrix("rand(1, 2)").entries == [["0.8444", "0.7579"]]
    assert parse_matrix("rand(2) - rand(2)").values.all()
    assert not parse_matrix("rand(2, 3, 7) - rand(2, 3, 7)").values.any()
    assert subspaces(parse_matrix("rand(9, 2) * rand(2, 7)")).rank == 2
    assert set(parse_matrix("randi(3, 9)").values.flat) == {1, 2, 3}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[1 2; 3 4] + 1", "adds a number to a matrix"),
        ("[1 2] * [3 4]", "multiplies a 1 × 2 matrix by a 1 × 2"),
        ("inv([1 2; 2 4])", "of rank 1"),
        ("[1 2]^2", "not square"),
        ("A'*A", "uses “A”, which is not defined"),
        ("A = ones(2)\nA - 2 * Q", "uses “Q”"),
        (A + "A*A\nA'", "has no name"),
        (A + "1/A", "divides by a matrix"),
        (A + "A .* A", "not understood at “.”"),
        (A + "sqrt(A)", "for numbers only"),
        ("A = 1 2; 3 4; 5; A'", "differ in length"),
        ("1 a; b 4", "Only one letter"),
        ("1 2; 3 o", "“o” in row 2, column 2 is not a number. If o is a parameter"),
        ("1 2; 3 O", "not a number"),
        ("eye(10^9)", "whole number from 1 to 2,500"),
        ("ones(2000, 1) * ones(1, 2000)", "limited to matrices of 2,500"),
        (A + "A^999999", "too large"),
        ("inv(__import__('os'))", "not understood"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_matrix(text)


@pytest.mark.parametrize(
    "text",
    [
        "1 0 c\n0 1 c\n1 1 c",
        "n = 3\nn\tx\n1\t2\n3\t4\n5\t6",
        "A = [1 2; 3 4]'",
        "I rand\n1 2\n3 4",
        "X =\nX y\n1 2\n3 4",
    ],
)
def test_tables_and_plain_matrices_are_no_algebra(text):
    assert parse_matrix(text).shape[1] == 2
    assert algebra_in(text) is None


@pytest.mark.parametrize(
    "text",
    [
        *[
            "1 c; c 4",
            "1 c\nc 4",
            "1,c;c,4",
            "1\tc\nc\t4",
            "A = [1 c; c 4]",
            "[1 c]\n[c 4]",
            "{{1, c}, {c, 4}}",
        ],
        *[
            "Matrix([[1, c], [c, 4]])",
            r"\begin{bmatrix} 1 & c \\ c & 4 \end{bmatrix}",
            "diag(1, 4) + c[0 1; 1 0]",
        ],
    ],
)
def test_a_letter_in_any_notation(text):
    assert parse_matrix(text, c=F(1, 3)).exact == [[1, F(1, 3)], [F(1, 3), 4]]
    assert critical_values(text) == [-2, 2]


def test_values_of_every_kind():
    for value in (0.1, np.float64(0.1), "1/10", F(1, 10)):
        assert parse_matrix("2c c^2", c=value).exact == [[F(1, 5), F(1, 100)]]
    assert parse_matrix("a b", a=np.int64(1), b="sqrt(2)^2").values.tolist() == [[1, 2]]
    for values, cause in [
        ({"d": 1}, "no free letter “d”"),
        ({"c": math.nan}, "real"),
        ({"c": "1 2"}, "one number"),
    ]:
        with pytest.raises(InputError, match=cause):
            parse_matrix("1 c", **values)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("c 1; 2 c", ["-sqrt(2)", "sqrt(2)"]),
        ("1 2 c; 2 c 8", ["4"]),
        ("A = [1 1; 1 0]; A - λI", ["(1-sqrt(5))/2", "(1+sqrt(5))/2"]),
        ("1 3c; 1 1", ["1/3"]),
        ("c -1; 1 c", []),
        ("1 c; 2 2c", []),
        ("c c; c c", ["0"]),
        ("1/c 1; 1 1", ["1"]),
        ("inv([1 c; c 4])", []),
        ("A = [1 c; c 4]; A pinv(A)", ["-2", "2"]),
        ("c^3-2", ["1.2599210498948732"]),
        ("c 1; 1e-60 c", [f"-1/{10**30}", f"1/{10**30}"]),
    ],
)
def test_the_rank_drops_at_each_critical_value_however_it_is_given(text, expected):
    script = algebra_in(text)
    assert [root.text for root in rank_drops(script)] == expected

    def rank(value):
        return subspaces(parse_matrix(text, **{script.letters[0]: value})).rank

    for value in [*expected, *critical_values(text), *map(float, critical_values(text))]:
        assert rank(value) < rank(17)


@pytest.mark.parametrize("seed", range(12))
def test_critical_values_equal_sympys(seed):
    c, (m, n) = sympy.Symbol("c"), [(3, 3), (4, 4), (2, 3), (4, 3)][seed % 4]
    first, second = whole_matrix(m, n, 2, seed), whole_matrix(m, n, min(m, n), seed + 50)
    matrix = sympy.Matrix(first) + (c - F(seed, 3)) * sympy.Matrix(second)
    gram = (matrix.T * matrix if m > n else matrix * matrix.T).to_DM()
    roots = sorted(set(sympy.real_roots(gram.domain.to_sympy(gram.det()))))
    assert list(map(float, critical_values(str(matrix)))) == [float(root.evalf(30)) for root in roots]


def test_critical_values_where_pivots_cancel_and_where_their_product_is_too_long():
    assert critical_values("c 1; 1 0") == []
    assert critical_values("c 0; 0 1/c") == []
    assert critical_values("c^20 0; 0 (c-1)^20") == [0, 1]


def test_a_letter_inside_a_function_has_values_but_no_critical_ones():
    assert parse_matrix("cos(t) sin(t)", t=0).values.tolist() == [[1, 0]]
    for text in ("cos(t) sin(t)", "t sqrt(2); 1 t"):
        with pytest.raises(InputError, match="ratios of polynomials"):
            critical_values(text)


@pytest.mark.parametrize(
    "text",
    [
        "A = rand(50)\n" + "A = inv(A'A + cI)\n" * 500,
        "A = sqrt(2) ones(50)\n" + "A = A A\n" * 900,
        "A = zeros(50)\n" + "A = A A\n" * 3_000,
        "A = [c 1]\n" + "A = [A A]\n" * 60,
        "A = ones(50)\n[" + "A " * 9_000 + "]",
        "A = eye(50)\nA" + "'" * 20_000,
        "rand(12) - cI",
        "(1 + c)^1000000",
        "eye(1)" + "+sin(1e300)" * 2_500,
        "1 c;" * 7_000,
        "(" * 9_000 + "c",
    ],
    ids=range(11),
)
def test_work_is_bounded(text):
    start = time.process_time()
    for read in (
        lambda: parse_matrix(text, **({"c": 2} if "c" in text else {})),
        lambda: critical_values(text),
    ):
        with suppress(InputError):
            read()
    assert time.process_time() - start < 10


@pytest.mark.parametrize("text", ["(1, 1/2, 3)", "b = (1,0.5,3)"])
def test_a_tuple_alone_is_a_column(text):
    assert parse_matrix(text).values.tolist() == [[1], [0.5], [3]]
