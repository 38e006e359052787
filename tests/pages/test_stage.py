"""x and b at every size, and the matrix on stage."""

import re
from fractions import Fraction

import numpy as np
import pytest
import sympy

from fourspaces.core import parse_cells, parse_matrix, subspaces
from fourspaces.core.linalg.eigen import eigen
from fourspaces.core.linalg.exact_eigen import exact_eigenspaces
from fourspaces.core.linalg.slices import default_directions, slice_through
from fourspaces.core.linalg.snapping import entries_in_span, freedoms, rounded_entries
from fourspaces.core.table import transpose
from tests.core.linalg.matrices import as_text, whole_matrix

from .harness import Page

LINE = "1,0;1,1;1,3;1,4"


def handle(page, name):
    marks = (mark for pane in page.scenes["subspaces"].panes for mark in pane.marks)
    return next(mark for mark in marks if mark.kind == "Handle" and mark.name == name)


def written(page, name):
    """The vectors under the picture, each a product of matrices with the handle."""

    def value(live):
        return (
            handle(page, name).value if live.op == "variable" else np.dot(live.args[0], value(live.args[1]))
        )

    terms = (term.value for line in page.scenes["subspaces"].readout for term in line)
    return [value(live).round(9).tolist() for live in terms if live and live.op == "map"]


def test_a_b_of_four_entries_is_solved_as_given():
    page = Page("subspaces", A=LINE, view="b", b="0,8,8,20")
    assert "No solution" in page.text
    assert handle(page, "b").entries == ["0", "8", "8", "20"]
    assert written(page, "b") == [[1, 5, 13, 17], [-1, 3, -5, 3], [1, 4]]
    assert "b=0,8,8,20" in page.link


def test_four_unknowns_are_all_written():
    A = "1,0,0,1;0,1,0,1;0,0,1,1"
    assert written(Page("subspaces", A=A, view="b", b="1,2,3"), "b")[-1] == [-0.5, 0.5, 1.5, 1.5]
    page = Page("subspaces", A=A, x="1,2,3,0")
    assert written(page, "x") == [[-0.5, 0.5, 1.5, 1.5], [1.5, 1.5, 1.5, -1.5], [1, 2, 3]]


def test_entries_stay_exact_but_printed_floats_do_not():
    assert "Infinitely many" in Page("subspaces", A="1,2;3,6", view="b", b="1/3,1").text
    assert "No solution" in Page("subspaces", A="1,2;3,6", view="b", b="0.333333333333,1").text
    assert "Infinitely many" in Page("subspaces", A="1,2;3,6", view="b", b="0.30000000000000004,0.9").text


def test_coordinates_in_a_slice_still_open():
    page = Page("subspaces", example="incidence", view="b", b="1,2,-1.5")
    assert handle(page, "b").value == pytest.approx([1, 2, -1.5])
    spaces = subspaces(page.dataset.table)
    b = spaces.column.basis(2) @ [1, 2] - 1.5 * spaces.left_null.basis(1)[:, 0]
    assert np.array(handle(page, "b").entries, float) == pytest.approx(b)


@pytest.mark.parametrize("link", [{"A": "1,-1;1,0;1,1", "b": "1,-1,3"}, {"example": "least-squares"}])
def test_b_is_not_replaced_when_the_matrix_grows(link):
    page = Page("subspaces", view="b", **link).type("1 -1; 1 0; 1 1; 1 2")
    assert "b has 3 entries, but A has 4 rows." in page.text
    assert "b=1;-1;3" in page.link
    assert handle(page.click("Fill up with zeros"), "b").entries == ["1", "-1", "3", "0"]


def test_a_vector_that_cannot_be_used_is_named():
    assert "b could not be read" in Page("subspaces", A="1,2;3,6", view="b", b="1,two").text
    assert "Your x has 3 entries, but A has 2 columns." in Page("subspaces", A="1,2;3,6", x="1,2,3").text


@pytest.mark.parametrize("is_transposed", [False, True])
@pytest.mark.parametrize("is_output", [False, True])
@pytest.mark.parametrize(("m", "n", "r"), [(4, 2, 2), (4, 3, 3), (5, 5, 5), (7, 6, 4), (2, 6, 1), (4, 5, 0)])
def test_a_slice_holds_the_vector_and_maps_it_truly(m, n, r, is_output, is_transposed):
    spaces = subspaces(whole_matrix(m, n, r))
    A = spaces.table.values.T if is_transposed else spaces.table.values
    vector = np.random.default_rng(0).normal(size=A.shape[not is_output])
    view = slice_through(spaces, default_directions(spaces), vector, is_output, is_transposed)
    own, other = (view.outputs, view.inputs) if is_output else (view.inputs, view.outputs)
    point = own.coordinates(vector)
    assert own.embed(point) == pytest.approx(vector)
    drawn, true = (view.pseudoinverse, np.linalg.pinv(A)) if is_output else (view.matrix, A)
    assert other.embed(drawn @ point) == pytest.approx(true @ vector)
    for side in (own, other):
        frame = side.embed(np.eye(side.dim))
        assert frame.T @ frame == pytest.approx(np.eye(side.dim))


def test_a_dropped_point_lies_exactly_in_the_span():
    columns = parse_matrix("1/3 1 4/3; 2 0 2; 1/7 -1 -6/7")
    point = columns.values[:, :2] @ [0.6183, -1.2719]
    entries = entries_in_span(point, columns, 2, 0.1)
    assert [float(Fraction(entry)) for entry in entries] == pytest.approx(point, abs=0.3)
    both = parse_cells([[*row, entry] for row, entry in zip(columns.entries, entries, strict=True)])
    assert subspaces(both).rank == 2


@pytest.mark.parametrize(("m", "n", "r"), [(2, 2, 1), (2, 3, 2), (3, 3, 3), (3, 3, 2), (3, 4, 1), (3, 2, 0)])
def test_the_rank_foretold_for_a_drag_is_the_rank_after_it(m, n, r):
    table, random = parse_matrix(as_text(whole_matrix(m, n, r))), np.random.default_rng(0)
    for index, freedom in enumerate(freedoms(table)):
        drops = [(rounded_entries(random.normal(size=m), 0.001), freedom.when_free)]
        for target in freedom.targets:
            dim = target.basis.shape[1]
            point = target.basis @ random.normal(size=dim)
            drops.append((entries_in_span(point, target.columns, dim, 0.1), freedom.when_snapped))
        for entries, basis in drops:
            columns = transpose(table.entries)
            columns[index] = entries
            moved = parse_cells(transpose(columns))
            assert subspaces(moved).rank == len(basis)
            assert not basis or np.linalg.matrix_rank(moved.values[:, basis]) == len(basis)


def test_the_matrix_stands_between_the_panes_as_it_was_typed():
    page = Page("subspaces", A="1/3,sqrt(2);-1,0", transpose=1)
    assert page.scenes["subspaces"].bridge.cells == [["1/3", "−1"], ["√2", "0"]]


def test_a_stretch_is_drawn_on_one_scale_or_says_that_it_is_not():
    def panes(A):
        layouts = [
            pane.figure["layout"] for pane in Page("subspaces", A=A, x="1,1").scenes["subspaces"].panes
        ]
        return [(layout["xaxis"]["range"][1], layout["title"]["text"]) for layout in layouts]

    (inner, _), (outer, _) = panes("2,0;0,2")
    assert inner == outer
    (inner, _), (outer, remark) = panes("12,0;0,12")
    assert 12 / outer > 1 / inner
    assert "zoomed out 5×" in remark


def test_the_columns_tip_to_tail_end_at_ax():
    _, outputs = Page("subspaces", A="1,2,0,1;3,4,1,0", x="1,-1,2,3", columns=1).scenes["subspaces"].panes
    x = handle(Page("subspaces", A="1,2,0,1;3,4,1,0", x="1,-1,2,3"), "x").value
    tips = [np.dot(mark.tip.args[0], x) for mark in outputs.marks if mark.kind == "Arrow" and mark.tail]
    assert np.allclose(tips, [[1, 3], [-1, -1], [-1, 1], [2, 1]])


@pytest.mark.parametrize(("b", "is_outside"), [("1,3", False), ("1,2", True)])
def test_strangs_diagram_puts_b_where_it_is(b, is_outside):
    (pane,) = Page("subspaces", A="1,2;3,6", view="b", b=b, tab="picture").scenes["big-picture"].panes
    assert ("b = p + e" in {mark.label for mark in pane.marks if mark.kind == "Label"}) == is_outside


@pytest.mark.parametrize(
    ("A", "words"),
    [
        ("1,-1;1,-1", "is the same line as the null space, so applying A twice gives 0"),
        ("0,1,0;0,0,1;0,0,0", "contains the null space."),
        ("1,1;0,0", "is at 45° to the null space"),
    ],
)
def test_the_column_and_null_spaces_on_one_plot(A, words):
    assert words in Page("subspaces", A=A, view="spaces", overlay=1).text


def test_the_blocks_multiply_back_to_the_matrix():
    (pane,) = Page("svd", A="1,2,3;2,4,6").scenes["blocks"].panes
    texts = [mark.text.replace("−", "-") for mark in pane.marks if mark.kind == "Text"]
    numbers = np.array([text for text in texts if re.fullmatch(r"[-\d.]+", text)], float)
    A, U, sigma, Vt = np.split(numbers, [6, 10, 16])
    assert U.reshape(2, 2) @ sigma.reshape(2, 3) @ Vt.reshape(3, 3) == pytest.approx(
        A.reshape(2, 3), rel=0.01
    )
    assert {"1 column: left null space", "2 rows: null space"} <= set(texts)


@pytest.mark.parametrize("seed", range(30))
def test_exact_eigenvectors_are_sympys(seed):
    size = 2 + seed % 3
    matrix = sympy.Matrix(np.random.default_rng(seed).integers(-1, 2, (size, size))) / (1 + seed % 2)
    table = parse_cells([[str(entry) for entry in row] for row in matrix.tolist()])
    factors = sympy.factor_list(matrix.charpoly().as_expr())[1]
    expected = {root for factor, _ in factors if sympy.degree(factor) <= 2 for root in sympy.roots(factor)}

    def symbolic(number):
        return sympy.Rational(number.whole) + sympy.Rational(number.factor) * sympy.sqrt(number.radicand)

    found = list(filter(None, exact_eigenspaces(table.exact, eigen(table))))
    assert {symbolic(space.value) for space in found} == {sympy.expand(root) for root in expected}
    for space in found:
        shifted = matrix - symbolic(space.value) * sympy.eye(size)
        vectors = sympy.Matrix([[symbolic(entry) for entry in vector] for vector in space.vectors]).T
        assert (shifted * vectors).expand().is_zero_matrix
        assert vectors.cols == size - np.linalg.matrix_rank(np.array(shifted, complex), 1e-9)


def test_eigenvectors_are_printed():
    assert r"\lambda = \frac{1+\sqrt{5}}{2}" in Page("svd", A="1,1;1,0", tab="eigen").latex
    assert r"\lambda = \frac{3+4\,i}{5}" in Page("svd", example="rotation", tab="eigen").latex
    assert r"\lambda \approx 1.26" in Page("svd", A="0,1,0;0,0,1;2,0,0", tab="eigen").latex


def test_a_multiple_of_a_column_keeps_its_root():
    column = parse_matrix("sqrt(2); 1/3")
    assert entries_in_span(-1.52 * column.values[:, 0], column, 1, 0.1) == ["-1.5*(sqrt(2))", "-0.5"]
