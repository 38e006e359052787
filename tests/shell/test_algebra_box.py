"""Algebra and a free letter in the text box."""

import io
from urllib.parse import parse_qsl

import pytest

from fourspaces.shell import saving
from tests.pages.harness import Page


def drops(page):
    return next(group for group in page.app.main.button_group if group.label == "The rank drops at")


@pytest.mark.parametrize(
    ("typed", "marked", "value", "headline"),
    [
        ("1 c; c 4", ["−2", "2"], "-2", "With c = −2. Rank 1"),
        ("c 1; 2 c", ["−√2", "√2"], "sqrt(2)", "With c = √2. Rank 1"),
        ("1 2 c; 2 c 8", ["4"], "4", "With c = 4. Rank 1"),
        ("c^3 2; 1 1", ["1.25992…"], "1.2599210498948732", "With c = 1.25992…. Rank 1"),
    ],
)
def test_the_rank_drops_at_the_marked_values(typed, marked, value, headline):
    page = Page("subspaces").type(typed)
    assert "With c = 1. Rank 2" in page.text
    assert drops(page).options == marked
    drops(page).set_value(value)
    assert headline in page.run().text
    assert headline in Page("subspaces", **dict(parse_qsl(page.link[1:]))).text


def test_a_typo_is_named_in_the_headline_of_every_page():
    page = Page("subspaces").type("1 2; 3 o; 5 1")
    for path in ("subspaces", "svd", "duality", "pca", "data"):
        assert "With o = 1. " in page.go(path).text


def test_the_value_stays_through_an_edit_and_a_saved_workspace():
    page = Page("svd", A="1 c; c 4")
    page.app.main.text_input[0].set_value("1/3")
    page.run().type("1 c; c 5")
    state = page.session
    file = saving.to_bytes(state.workspace, state.page, state.dataset)
    assert saving.from_file(io.BytesIO(file), int)[0].datasets[0].origin.value == "1/3"
    assert "With c = 1/3. " in Page("svd").upload("saved.fourspaces", file).text


def test_a_value_that_gives_no_matrix_keeps_the_slider():
    page = Page("subspaces", A="1/(c-1) 1; 1 1", at="1/2")
    page.app.main.text_input[0].set_value("x")
    assert page.run().errors[0].startswith("“x” is not a number that c can take.")
    page.app.main.text_input[0].set_value("1")
    assert "divides by zero" in page.run().errors[0]
    assert "With c = 3. " in page.type("1 0; 0 1").type("1/(c-1) 1; 1 1").text


def test_algebra_travels_as_typed_and_survives_the_grid():
    typed = "A = [1 2; 3 6]\nA'*A + I"
    page = Page("subspaces").type(typed)
    assert "your last line, A'*A + I" in page.text
    assert dict(parse_qsl(page.link[1:])) == {"A": typed}
    next(toggle for toggle in page.app.sidebar.toggle if toggle.label == "Grid").set_value(True)
    page.run().click("Add row")
    assert [one.table.shape for one in page.session.workspace.datasets] == [(2, 2), (3, 2)]


def test_a_matrix_is_built_from_its_spaces():
    page = Page("subspaces")

    def build(null, column):
        page.app.session_state["algebra"] = True
        for field, typed in zip(page.run().app.sidebar.text_input, (null, column), strict=True):
            field.set_value(typed)
        page.app.session_state["algebra"] = True
        return page.click("Build")

    assert "No matrix has both" in build("(1, 0, 1), (0, 0, 1)", "(1, 1, 0), (0, 1, 1)").errors[0]
    assert build("(2, -1)", "(1, 3, 0)").dataset.table.exact == [[1, 2], [3, 6], [0, 0]]
