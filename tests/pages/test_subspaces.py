from urllib.parse import parse_qsl

import numpy as np
import pytest

from fourspaces.core import parse_matrix
from fourspaces.figures.space import Space

from .harness import Page


def test_a_plane_and_a_perpendicular_line_on_each_side():
    page = Page("subspaces").type("1 2 3; 4 5 6; 7 8 9")
    assert "Rank 2: a line of inputs goes to 0, and the outputs fill a plane." in page.text
    for pane in page.scenes["subspaces"].panes:
        plane, _, line = (np.array([trace[axis] for axis in "xyz"]).T for trace in pane.figure["data"])
        assert np.linalg.matrix_rank(plane, 1e-9) == 2
        assert np.allclose(plane @ line.T, 0)


@pytest.mark.parametrize("seed", range(20))
def test_planes_are_clipped_to_the_box(seed):
    spanning = np.random.default_rng(seed).integers(-1, 2, (3, 2)) + 1e-13 * np.eye(3, 2)
    space = Space("", "xyz", 2)
    space.add_subspace(np.linalg.qr(spanning).Q, "#000000", "plane")
    corners = np.array([space.traces[0][axis] for axis in "xyz"]).T
    assert len(np.unique(corners.round(6), axis=0)) >= 4
    assert np.allclose(np.sort(np.abs(corners))[:, 1:], 2, rtol=2e-3)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({"A": "1,2;3,6", "b": "1,3"}, "Infinitely many solutions: a line"),
        ({"A": "1,2;3,6", "b": "1,2"}, "No solution"),
        (
            {"A": "1,2;3,6", "b": "1,2", "transpose": 1},
            "Infinitely many solutions: a line parallel to the left null",
        ),
        ({"A": "1,2;3,7"}, "One solution"),
        ({"example": "least-squares"}, "No solution"),
    ],
)
def test_the_number_of_solutions(link, words):
    assert words in Page("subspaces", view="b", **link).text


def labels(pane):
    """As they are before any drag, which for a live one is its first case."""
    found = [mark.label for mark in pane.marks if mark.kind == "Label"]
    return {label if isinstance(label, str) else label.args[0] for label in found}


@pytest.mark.parametrize(("b", "name"), [("1,3", "solutions"), ("1,2", "least-squares solutions")])
def test_the_dashed_line_is_called_the_solutions_only_if_it_solves(b, name):
    inputs, _ = Page("subspaces", A="1,2;3,6", view="b", b=b).scenes["subspaces"].panes
    assert labels(inputs) == {"row space", "null space", name}


def test_a_slice_says_which_spaces_it_shows_only_in_part():
    inputs, outputs = Page("subspaces", example="incidence").scenes["subspaces"].panes
    assert labels(inputs) == {"row space (part)", "null space"}
    assert labels(outputs) == {"column space (part)", "left null space (part)"}


def test_rounding_and_exact_rank_are_explained():
    assert "could have rank 1" in Page("subspaces", A="1,0.333;3,1").text
    assert (
        "exact rank is 2, but floating-point arithmetic finds 1"
        in Page("subspaces", A="1,1;1,1.00000000000000000001").text
    )


def test_the_tolerance_moves_the_rank_on_every_page_until_the_matrix_changes():
    page = Page("subspaces", A="1,0.333;3,1", tab="rank")
    page.app.slider[0].set_value(-3.0)
    assert "Rank 1" in page.run().text
    assert "sends one other to 0" in page.go("svd").text
    assert "Rank 2" in page.type("2 0.6667; 9 3").go("subspaces").text


def test_null_vectors_are_read_with_column_names():
    page = Page("subspaces").type("alpha beta total\n1 2 3\n2.5 1 3.5\n0 4 4\n7 1 8").set(tab="rank")
    assert "total = alpha + beta" in page.text


def copied(page):
    return page._components("copy")[-1]["text"]


def test_elimination_shows_each_operation_and_copies_as_code():
    page = Page("subspaces", A="0,2;1/2,3", tab="elimination", copy="matlab")
    assert r"R_{1} \leftrightarrow R_{2}" in page.latex
    assert r"R_{2} \leftarrow \frac{1}{2}\,R_{2}" in page.latex
    assert copied(page).splitlines()[:2] == ["A = [0, 2; 1/2, 3];", "rref_A = [1, 0; 0, 1];"]
    names = {}
    exec(copied(Page("subspaces", A="1,2;3,6", tab="elimination", copy="numpy")), names)
    assert names["null_space"].tolist() == [[-2], [1]]


def test_thirty_by_thirty_is_worked_exactly():
    matrix = np.random.default_rng(0).integers(-9, 10, (30, 30))
    page = (
        Page("subspaces")
        .type("\n".join(" ".join(map(str, row)) for row in matrix))
        .set(tab="elimination", step=500)
    )
    assert "Free variables: none" in page.text
    assert r"\xrightarrow" in page.latex


@pytest.mark.parametrize(("answer", "verdict"), [("-4 2", "Right"), ("1 2", "outside"), ("{0}", "Too few")])
def test_check_my_answer(answer, verdict):
    page = Page("subspaces", A="1,2;3,6", tab="answer", space="null")
    page.app.main.text_area[0].set_value(answer)
    page.click("Check").set(tab="bases").go("svd").go("subspaces").set(tab="answer")
    assert page.app.main.text_area[0].value == answer
    for shown in (page, Page("subspaces", **dict(parse_qsl(page.link[1:])))):
        assert verdict in (shown.app.success or shown.app.warning)[0].value


def test_a_slice_can_be_picked_and_a_bad_one_is_explained():
    page = Page("subspaces", example="incidence", pairs="3", null="4", left_null="4,5")
    outputs = page.scenes["subspaces"].panes[1].figure["layout"]
    assert "slice" in outputs["title"]["text"]
    assert [outputs["scene"][f"{letter}axis"]["title"]["text"] for letter in "xyz"] == ["u₃", "u₄", "u₅"]
    assert "needs 1 to 3" in page.set(pairs="1,2,3").app.warning[0].value


def test_rows_with_gaps_are_left_out_openly():
    assert "Left out: 2 rows with gaps" in Page("subspaces", example="penguins").text
    page = Page("subspaces").type("1 NA; NA 2")
    assert "Every row has a gap" in page.errors[0]
    assert np.array_equal(page.dataset.table.values, parse_matrix("1 NA; NA 2").values, equal_nan=True)


def test_a_typed_rank_is_exact_or_says_why_not():
    def hilbert(side):
        return "; ".join(" ".join(f"1/{i + j + 1}" for j in range(side)) for i in range(side))

    page = Page("subspaces").type(hilbert(45))
    assert "Rank 45:" in page.text
    assert "Only up to 2,500 typed entries are kept exact" in page.type(hilbert(51)).text


@pytest.mark.parametrize("typed", ["-11/2 1", "-11/2 1.0", "-5.5 1"])
def test_a_wrong_vector_is_wrong_however_it_is_written(typed):
    page = Page("subspaces", A="3,16;6,32", tab="answer", space="null")
    page.app.main.text_area[0].set_value(typed)
    assert "outside" in page.click("Check").app.warning[0].value
    assert page.type("1 0 2").app.main.text_area[0].value == "", "the answer stays with its matrix"
