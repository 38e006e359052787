from fractions import Fraction

import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose, assert_array_equal

from fourspaces.core import InputError, parse_cells, parse_matrix


@pytest.mark.parametrize(
    "text",
    [
        "1 -2; 3 4",
        "1,-2;3,4",
        "1, -2\n3, 4\n",
        "1,-2\n3,4",
        "1 -2;\n3 4;",
        "1;-2\n3;4",
        "1\t-2\r\n3\t4",
        "  1\xa0−2\n\n  3 4",
        "```\n1 -2\n3 4\n```",
        "% my matrix\n1 -2\n3 4",
        ">> A\n\nA =\n\n     1    -2\n     3     4\n\n>> ",
        ">> A = [1 -2; 3 4]\n\nA =\n\n     1    -2\n     3     4\n",
        "A = 2×2\n  1 -2\n  3 4",
        "ans =\n\n  2×2 int32 matrix\n\n   1   -2\n   3   4",
        "[1 3; -2 4]'",
        "1,0 -2,0\n3,0 4,0",
        "[[0.5, -1], [1.5, 2]] * 2",
        "[1, 1 - 3; 3, 2 * 2]",
        "[1 -2\n 3 4]",
        "[1, -2], [3, 4]",
        "[[1, -2]; [3, 4]]",
        "[2 -4; 6 8] / 2",
        "-[-1 2; -3 -4]",
        "1/2 * [2 -4; 6 8]",
        "((1, -2), (3, 4))",
        "A = np.array([[1, -2],  # first\n              [3, 4]], dtype=np.int64)",
        "np.array([[1, 3], [-2, 4]]).T",
        "tensor([[ 1., -2.],\n        [ 3.,  4.]])",
        "Matrix([\n[1, -2],\n[3,  4]])",
        "Matrix([[Rational(2, 2), -2], [3, 4]])",
        "{{1, -Sqrt[4]}, {3, 2 Sqrt[4]}}",
        "m <- matrix(c(1, 3, -2, 4), nrow = 2)",
        "matrix(c(1, -2, 3, 4), 2, 2, byrow = TRUE)",
        "rbind(c(1, -2), c(3, 4))",
        "cbind(c(1L, 3L), c(-2, 4))",
        "> m\n     [,1] [,2]\n[1,]    1   -2\n[2,]    3    4",
        r"\left(\begin{array}{c|c} 1 & -2 \\ \hline 3 & \sqrt{2^{4}} \end{array}\right)",
        r"\begin{bmatrix} 1 & 3 \\ -2 & 4 \end{bmatrix}^T",
        "| 1 | -2 |\n|---|---|\n| 3 | 4 |",
        "a b\n1 -2\n3 4",
        "x 1 -2\ny 3 4",
        "   0  1\n0  1 -2\n1  3  4",
        "mass [g],size [m]\n1,-2\n3,4",
        "     [,1] [,2]\na    1   -2\nb    3    4",
        "      a  b\n[1,]  1 -2\n[2,]  3  4",
        "  a\nx 1\ny 3\n   b\nx -2\ny 4",
        "day\ta\tb\n2024-01-15\t1\t-2\n2024-01-16\t3\t4",
        "2024-01-15 1 -2\n2024-01-16 3 4",
    ],
)
def test_ways_to_write_one_matrix(text):
    table = parse_matrix(text)
    assert table.values.tolist() == table.exact == [[1, -2], [3, 4]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("[]", "empty"),
        ("1 2\n3", "differ in length"),
        ("1 2 3\n4 5 6 7\n8 9 1 2", "differ in length"),
        ("a b c\n1 2 3\n4 5\n6 7 8", "differ in length"),
        ("1 2; 3 x", "“x” in row 2, column 2 is not a number"),
        ("1 x\n3 4", "“x” in row 1, column 2"),
        ("1 2i; 3 4", "complex"),
        ("[[1.+2.j 3.+0.j]]", "complex"),
        ("sqrt(-1)", "complex"),
        ("1 Inf; 2 3", "infinite"),
        ("1/0", "divides by zero"),
        ("9^9^9", "too large"),
        ("1e999999999", "too large"),
        ("1e-400", "too close to 0"),
        ("(" * 200 + "1" + ")" * 200, "nested"),
        ("[" * 9_000 + "1" + "]" * 9_000, "two dimensions"),
        ("[1,000, 2]", "one number or two"),
        ("1/2pi", "two ways"),
        ("matrix(@, 2)", "not understood"),
        ("1 - 2\n3 - 4", "stands alone"),
        ("1,000\t2,000\n3,000\t4,000", "cell A1"),
        ("[1 2; 3 4", "cut short"),
        ("[[[1, 2], [3, 4]], [[5, 6], [7, 8]]]", "two dimensions"),
        ("np.array([[1, 2], [3, 4]]).reshape(4, 1)", "not understood"),
        ("Columns 3 through 4\n1 2\n3 4", "missing"),
        ("a\tb\t...\tz\n1\t2\t...\t3\n4\t5\t...\t6", "hidden"),
        ("__import__('os').getcwd()", "not a number"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_matrix(text)


def test_entries_keep_their_spelling():
    table = parse_matrix("0.10 1/3; 2^-1 sqrt(4)")
    assert table.exact == [[Fraction(1, 10), Fraction(1, 3)], [Fraction(1, 2), 2]]
    assert table.entries == [["0.10", "1/3"], ["2^-1", "sqrt(4)"]]
    assert parse_matrix("a;b\n0,50;1/3").entries == [["0.50", "1/3"]]
    assert parse_matrix("1.0e+03 *\n 1.0050 0").entries == [["1.0050e3", "0e3"]]


def test_irrational_entries_and_gaps_are_not_exact():
    table = parse_matrix("√2/2 2π; sin(pi) NA")
    assert_array_equal(table.values, [[np.sqrt(2) / 2, 2 * np.pi], [0, np.nan]])
    assert table.exact is None
    assert_array_equal(parse_cells(table.entries).values, table.values)


def test_float32_output_keeps_its_precision():
    assert parse_matrix("array([[0.1, 0.2]], dtype=float32)").precision == np.finfo("f4").eps


def test_grid_cells():
    assert parse_cells([["1 + 1", " -1/2 "]]).entries == [["1+1", "-1/2"]]
    for cell, cause in [("", "is empty"), ("1 2", "is not a number"), ("1,5", "is not a number")]:
        with pytest.raises(InputError, match=f"row 2, column 1 {cause}"):
            parse_cells([["1"], [cell]])


@pytest.mark.parametrize(
    "write", [str, sympy.latex, sympy.mathematica_code, sympy.octave_code, sympy.julia_code]
)
def test_what_sympy_writes_reads_back(write):
    rng = np.random.default_rng(1)
    atoms = [1, 1, sympy.sqrt(2), sympy.pi, 1 + sympy.sqrt(5), 1 / sympy.pi]

    def entry(*_):
        return sympy.Rational(*map(int, rng.integers([-9, 1], 9))) * atoms[rng.integers(len(atoms))]

    for _ in range(20):
        matrix = sympy.Matrix(2, 3, entry)
        table = parse_matrix(write(matrix))
        assert_allclose(table.values, np.array(matrix.evalf(20), float), rtol=1e-14)
        assert_array_equal(parse_matrix(";".join(map(" ".join, table.entries))).values, table.values)


@pytest.mark.parametrize("between", [" ", ",", "\t", ", "])
def test_large_pastes_are_read_to_the_last_digit(between):
    values = np.random.default_rng(2).normal(size=(300, 20))
    for text in ("\n".join(between.join(map(repr, row)) for row in values.tolist()), str(values.tolist())):
        table = parse_matrix(text)
        assert_array_equal(table.values, values)
        assert table.entries is None
