"""A course's problems, worked on the Subspaces page."""

import json
import re

import numpy as np
import pytest

from .harness import Page

LINE = "1,0;1,1;1,3;1,4"


def formulas(page):
    """The LaTeX as plain text: [1 2; 3 4] and 1/2."""
    plain = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"\1/\2", page.latex)
    plain = re.sub(r"\\left\[\\begin\{array\}\{.*?\} |\\begin\{bmatrix\} ", "[", plain)
    plain = re.sub(r" \\end\{(?:array\}\\right\]|bmatrix\})", "]", plain)
    plain = re.sub(r" \\\\(?:\[4pt\])?", ";", plain).replace(" &", "")
    return re.sub(r"\\textcolor\{#\w+\}|\\boxed|\\[;,]|[{}]", "", plain)


@pytest.mark.parametrize(
    ("link", "expected"),
    [
        (
            {"A": LINE, "b": "0,8,8,20", "solve": "projection"},
            [
                r"[4 8; 8 26] \hat x = [36; 112]",
                r"\hat x = [1; 4]",
                "[1; 5; 13; 17]",
                "[-1; 3; -5; 3]",
                "= 44",
            ],
        ),
        ({"A": LINE, "b": "0,8,8,20"}, [r"\hat x = [1; 4]", "2b_1 - 3b_2 + b_3 = 0", "giving  -16"]),
        (
            {"A": "1,0,0,1;0,1,0,1;0,0,1,1", "b": "1,2,3"},
            ["x = [1; 2; 3; 0]", "x_4 [-1; -1; -1; 1]", "[-1/2; 1/2; 3/2; 3/2]"],
        ),
        ({"A": "1,2;3,6", "b": "1/3,1"}, ["[1 2 1/3; 0 0 0]", "- 3b_1 + b_2 = 0", "holds", "[1/15; 2/15]"]),
        ({"A": "1,1;1,1.00001", "b": "1,2"}, ["x = [-99999; 100000]"]),
        ({"A": "1,0;1,1;1,2", "solve": "projection"}, ["1/6 [5 2 -1; 2 2 2; -1 2 5]"]),
        ({"A": "1,2", "solve": "projection"}, ["A^+ = 1/5 [1; 2]"]),
        ({"A": "1,2;3,6", "b": "1,2", "transpose": 1}, ["[1 3 1; 2 6 2]", "x = [1; 0]"]),
        ({"A": "1,2,3;4,5,6;7,8,9", "tab": "elimination"}, ["C = [1 2; 4 5; 7 8]", "R = [1 0 -1; 0 1 2]"]),
    ],
)
def test_the_textbook_cases(link, expected):
    page = Page("subspaces", **{"tab": "solve"} | link)
    assert [part for part in expected if part not in formulas(page)] == []
    assert "<math" in page.report


def test_b_is_typed_beside_its_solution_and_a_misfit_is_refused():
    page = Page("subspaces", A="2,0;0,4", tab="solve")
    assert "This b is an example" in page.text
    page.app.main.text_input[0].set_value("(1, 1/3)")
    assert "x = [1/2; 1/12]" in formulas(page.run())
    page.app.main.text_input[0].set_value("1 2 3")
    assert "b has 3 entries" in page.run().errors[0]


def test_b_has_no_second_field_under_its_picture():
    assert not Page("subspaces", A="2,0;0,4", b="1,1", view="b", tab="solve").app.main.text_input


def test_the_typed_rows_without_gaps_are_worked_exactly():
    page = Page("subspaces", A="1,NA;1/3,1;1,3", tab="elimination")
    assert not page.errors
    assert "Left out: 1 row with gaps" in page.text
    assert "[-3; 1]" in formulas(page)
    assert "irrational" in Page("subspaces", A="1,NA;pi,1", tab="elimination").errors[0]


def test_irrational_entries_and_a_tolerance_give_decimals():
    assert "0.7071067812" in Page("subspaces", A="sqrt(2)", b="1", tab="solve", solve="projection").text
    page = Page("subspaces", A="1,0;0,1e-6", b="1,1", tol=-3, tab="solve")
    assert "No solution. The least-squares" in page.text


def test_points_set_the_matrix_and_b_for_the_whole_page():
    page = Page("subspaces", tab="solve", solve="fit").click("Or start from four points to drag")
    assert r"b \approx 1 + 4t" in formulas(page)
    next(group for group in page.app.main.button_group if group.label == "Curve").set_value(2)
    assert "2 + 4/3t + 2/3t^2" in formulas(page.run())
    page.app.main.text_input[0].set_value("(0, 1), (1/2, 2), (2, 5)")
    assert "1 + 2t\n" in formulas(page.run())
    assert page.dataset.table.values.tolist() == [[1, 0, 0], [1, 0.5, 0.25], [1, 2, 4]]
    assert "One solution" in page.text


def test_longley_gives_nists_coefficients(shared):
    certified = json.loads((shared / "answers/longley_nist.json").read_text())["certified_coefficients"]
    page = Page("subspaces").upload("longley.csv", (shared / "tables/longley.csv").read_bytes())
    page.set(tab="solve", solve="fit")
    assert "fit" not in page.scenes
    page.app.main.selectbox[0].set_value("TOTEMP")
    names = ["GNPDEFL", "GNP", "UNEMP", "ARMED", "POP", "YEAR"]
    if "Obs" in page.dataset.table.column_labels:
        assert "intercept, Obs, YEAR" in page.run().app.warning[0].value.replace("\\", "")
    shown = page.run().set(predictors=",".join(names)).text.replace("−", "-")
    found = [float(re.search(rf"\b{name} (-?[\d.]+) ", shown)[1]) for name in ["intercept", *names]]
    np.testing.assert_allclose(found, certified, rtol=1e-9)
    assert "99.55% of the variance of TOTEMP" in shown


def test_a_fit_skips_only_its_own_gaps_and_bears_any_units():
    rows = [f"{1.7e9 + 86_400 * day},{3.5 + day**2},{'NA' if day % 2 else day / 7}" for day in range(30)]
    page = Page("subspaces").upload("log.csv", "\n".join(["seconds,y,other", *rows]).encode())
    page.set(tab="solve", solve="fit", response="y", predictors="seconds", degree=2)
    assert "Here A is 30 × 3" in page.text
    assert "100% of the variance" in page.text
    assert f"seconds² {86_400**-2:.6e}"[:16] in page.text
    assert not page.app.warning


@pytest.mark.parametrize(
    ("matrix", "line", "words"),
    [
        ("1 2 3; 4 5 6; 7 8 9", None, "N(AᵀA) and N(A) are the same space"),
        ("1 2 3; 4 5 6; 7 8 9", "B = 1; 1; 0; C(AB) against C(A)", "C(AB) lies inside C(A)"),
        ("1 2 3; 4 5 6; 7 8 9", "C(Aᵀ), N(A)", "perpendicular, and together they span ℝ³"),
        ("1 2 3; 4 5 6; 7 8 9", "N(A), span(1, 1, 1)", "are perpendicular."),
        ("1 0; 0 1; 0 0", "C(A), span((1, 0, 0), (0, 1, 1))", "0°, 45°"),
        ("A = [1 1; 0 0]; B = [1 0; -1 0]; A B", "N(A) vs C(B)", "are the same space"),
        ("1 c; c 4", "C(A), N(A)", "span ℝ²"),
        ("1 sqrt(2); sqrt(2) 2", "N(A'A), N(A)", "are the same space"),
        ("rand(6, 3)", "C(A), C(rand(6, 4, 1))", "They share a line"),
        ("rand(6, 3)", "C(A), C([A ones(6, 1)])", "lies inside"),
        ("rand(6, 3)", "N(A'), N(A')", "They share 3 dimensions"),
        ("zeros(5)", "C(A), N(A)", "They share only the vector 0"),
    ],
)
def test_two_spaces_are_compared_in_one_line(matrix, line, words):
    page = Page("subspaces", A=matrix, tab="compare").set(compare=line)
    assert words in page.text
    assert not page.errors


@pytest.mark.parametrize(
    ("line", "cause"),
    [("N(A)", "Name two spaces"), ("C(A), N(A)", "2 entries and the second of 3"), ("C(AB), C(A)", "“AB”")],
)
def test_a_comparison_that_cannot_be_made(line, cause):
    assert cause in Page("subspaces", A="1,2,3;4,5,6", tab="compare", compare=line).errors[0]


def test_two_files_are_compared_by_their_columns_names():
    page = Page("subspaces").upload("first.csv", b"a,b,c\n1.5,2,0\n3,4,0\n")
    first = page.dataset.id
    page.upload("second.csv", b"c,b,a\n0,2,1.5\n0,4,3\n").set(
        tab="compare", other=first, compare="N(A), N(B)"
    )
    assert "are the same space" in page.text
