"""x and b at every size, and the matrix on stage."""

from fractions import Fraction

import numpy as np
import pytest

from fourspaces.core import parse_cells, parse_matrix, subspaces
from fourspaces.core.linalg.slices import default_directions, slice_through
from fourspaces.core.linalg.snapping import entries_in_span
from tests.core.linalg.matrices import whole_matrix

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
