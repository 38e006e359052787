"""The matrix source, links and exports that all pages share."""

import csv
import html
import io
import re

import numpy as np
import pytest

from fourspaces.core import Table
from fourspaces.core.examples import EXAMPLES
from fourspaces.shell import saving, tables
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.origins import Typed
from tests.pages.harness import Page

PAGES = ["subspaces", "svd", "duality", "pca", "potent-null", "data"]


@pytest.mark.parametrize("path", PAGES)
def test_no_page_is_empty_and_the_matrix_follows(path):
    page = Page(path)
    assert page.scenes
    assert not page.errors
    page.type("1 2; 3 6; 4 1").go("subspaces")
    assert "Rank 2" in page.text


def test_a_bad_edit_names_its_cell_and_keeps_both_the_text_and_the_matrix():
    page = Page("subspaces", A="1,2;3,6").type("1 2; 3 1/0")
    assert "row 2" in page.errors[0].lower()
    assert "Rank 1" in page.text
    assert page.go("svd").app.sidebar.text_area[0].value == "1 2; 3 1/0"
    assert not page.type("1 2; 3 5").errors


def test_an_upload_is_read_once_and_leaves_the_field():
    page = Page("subspaces").upload("a.csv", b"a,b\n1,2\n3,6")
    first = page.dataset.table
    assert not page.app.sidebar.file_uploader[0].value
    assert page.run().dataset.table is first
    assert page.listed == ["a.csv"]


def test_a_bad_file_keeps_the_matrix():
    page = Page("subspaces", A="1,2;3,6").upload("empty.csv", b"")
    assert page.errors[0].startswith("empty.csv was not opened")
    assert "Rank 1" in page.text


def test_typed_work_survives_a_look_at_an_example():
    page = Page("subspaces").type("1 2; 3 6")
    assert "Rank 2" in page.example("Shear").text
    assert "Rank 1" in page.show("1 2; 3 6").text


@pytest.mark.parametrize(
    ("typed", "is_edit"),
    [
        ("1 2 3; 4 5 6; 7 8 10", True),
        ("1 2 3; 7 8 9", True),
        ("1 2 3 0; 4 5 6 0; 7 8 9 1", True),
        ("1 2 0; 4 5 1; 7 8 2", False),
        ("2 0; 0 1", False),
    ],
)
def test_a_small_change_is_an_edit_and_another_matrix_takes_only_the_view(typed, is_edit):
    page = Page("subspaces", A="1,2,3;4,5,6;7,8,9", tab="rank", tol=-9).type(typed)
    assert len(page.listed) == (1 if is_edit else 2)
    assert "tab=rank" in page.link and ("tol=-9" in page.link) == is_edit


def test_a_file_that_is_opened_again_is_the_same_dataset():
    page = Page("svd").upload("a.csv", b"1,2\n3,5").set(view="layers").upload("a.csv", b"1,2\n3,7")
    assert "2 perpendicular directions" in page.text
    assert "1 layer" in page.upload("a.csv", b"1,2\n3,5").text
    assert page.listed == ["a.csv", "a.csv (2)"]


def test_pages_share_their_results(monkeypatch):
    page = Page("subspaces", A="1,2;3,6").example("Shear").show("1,2;3,6")
    monkeypatch.setattr(np.linalg, "svd", None)
    assert "7.071" in page.go("svd").text
    assert "1 layer: 0% error" in page.set(view="layers").text
    assert "λ₁ = 50" in page.go("duality").text


def test_a_guess_that_changes_the_numbers_stands_beside_every_result():
    cells = "id\tmass\tlength\na\t1\t2\nb\t3\t5\nc\t4\t4\nTotal\t8\t11"
    for page in (Page("svd").type(cells), Page("svd").upload("a.tsv", cells.encode())):
        for path in ("subspaces", "duality", "pca"):
            assert "Total" in page.go(path).text and "Total" in page.report
    assert "separated" not in page.text


def test_the_report_has_the_question_and_says_which_rows_it_holds():
    written = Page("subspaces", example="shear").report
    assert html.escape(EXAMPLES["shear"].question) in written and "golden ratio" in written
    assert "<th>344</th>" in Page("data", tab="matrix").report
    long = Page("data").upload("long.csv", b"a,b\n" + b"1,2\n3,5\n" * 3_000).set(tab="matrix")
    assert "the first 5,000 of 6,000 rows" in long.report


def test_a_one_cell_change_to_a_large_file_changes_the_result():
    values, page = np.zeros((200_000, 3)), Page("subspaces")
    for rank in (1, 2):
        values[77_777 * rank, rank] = 1
        file = io.BytesIO()
        np.save(file, values)
        assert f"Rank {rank}:" in page.upload("same.npy", file.getvalue()).text


@pytest.mark.parametrize("link", [{"example": "nothing"}, {"A": "1,2;3"}, {"A": ""}])
def test_a_bad_link_says_so(link):
    assert "link's matrix could not be opened" in Page("svd", **link).errors[0]


@pytest.mark.parametrize("value", ["", "nan", "1e999", "-1", "x", "1,2,3,4,5", "1e308,1e308"])
@pytest.mark.parametrize("path", PAGES[:3])
def test_nonsense_settings_give_the_defaults(path, value):
    names = ["view", "tab", "x", "b", "y", "k", "t", "pairs", "null", "lock", "prepare", "subspaces-camera1"]
    page = Page(path, example="incidence", **dict.fromkeys(names, value))
    assert page.scenes
    assert not page.errors


def test_a_question_can_hold_the_picture_back():
    page = Page("subspaces", example="shear", ask=1)
    assert not page.scenes
    assert "Are both singular values 1?" in page.player.captions[0].question
    assert not page.player.slide.heading and not page.player.slide.figure
    page.session.revealed = page.dataset.id
    assert page.run().scenes
    assert "golden ratio" in page.app.success[0].value


def test_csv_keeps_every_digit_and_runs_no_formula():
    table = Table(np.array([[1 / 3, -0.0, np.nan]]), ["@row"], ["=1+1", "-1.5", 'a,"b"'], {"kind": ["+x"]})
    assert list(csv.reader(io.StringIO(tables.as_csv(table)))) == [
        ["", "kind", "'=1+1", "-1.5", 'a,"b"'],
        ["'@row", "'+x", repr(1 / 3), "0.0", "NA"],
    ]


@pytest.mark.parametrize(
    ("path", "link"),
    [
        ("subspaces", {"tab": "elimination"}),
        ("subspaces", {"tab": "bases"}),
        ("svd", {"tab": "hand", "view": "motion"}),
        ("svd", {"view": "layers"}),
        ("duality", {"tab": "signs"}),
    ],
)
def test_the_report_holds_every_formula_and_the_typed_matrix(path, link):
    page = Page(path, A="1/2,77;1,154", **link)
    written = page.report
    _beside_the_figure, *formulas, matrix = re.findall(r"<math xmlns.*?</math>", written)
    assert len(formulas) == len(page.app.latex) > 0
    assert not re.search(r"\\|>&<|<mi>p</mi><mi>t</mi>|<mi>e</mi><mi>m</mi>", "".join(formulas))
    assert re.findall(r"<mn>(\d+)", matrix) == ["1", "2", "77", "1", "154"]


def test_names_stay_text_in_the_report():
    page = Page("duality").upload("x.csv", b"</script><b>,<a href=x>\n1,2\n3,5\n").set(tab="coordinates")
    written = page.report
    assert "<a href=x>" not in written
    assert "</script><b>" not in written
    assert "&lt;a href=x&gt;" in written


ROWS = "1 2 9; 3 5 1; 4 4 4; 100 3 2; 5 1 1; 2 8 3"


def fill(page, label, value):
    next(field for field in page.go("data").app.main.text_input if field.label == label).set_value(value)
    return page.run().go("pca")


def test_an_excluded_row_without_a_name_stays_excluded_when_the_rows_are_numbered_anew():
    assert "Excluded: row 3." in fill(Page("pca", A=ROWS, exclude=4), "Rows to use", "2-6").text
    assert "Excluded: row 3." in Page("pca", A=ROWS, exclude=4).type(ROWS.partition("; ")[2]).text
    file = Page("pca").upload("bare.txt", ROWS.replace("; ", "\n").encode()).set(exclude="4")
    assert fill(file, "Cell range", "soon").errors
    assert "Excluded: row 2." in fill(file, "Cell range", "A3:C6").text
    assert "this was cleared: Excluded rows" in fill(file, "Cell range", "A1:B6").errors[0]


def test_a_row_number_is_told_from_an_id():
    lines = [f"{'ab'[k % 2]},{id},{k * k % 7},{k % 3}.5" for k, id in enumerate([1, 3, 4, 7, 12, 16])]
    typed = "\n".join(["Group,Sample ID,x,y", *lines])
    assert "Excluded: row 4 (Sample ID 7)." in Page("pca", A=typed, exclude="4").text
    page = Page("pca").upload("a.csv", typed.encode()).set(exclude="7")
    assert "Excluded: 7." in page.text and page.dataset.samples.row_labels[3] == "7"


def test_each_sheet_has_its_own_reading_and_settings():
    def show(title):
        next(box for box in page.go("data").app.main.selectbox if box.label == "Variable").set_value(title)
        return page.run().go("pca")

    file, rng = io.BytesIO(), np.random.default_rng(0)
    np.savez(file, males=rng.normal(size=(9, 3)), females=rng.normal(size=(8, 3)))
    page = Page("pca").upload("two.npz", file.getvalue()).set(exclude="3")
    assert "8 rows × 3" in show("females (8 × 3)").text and "Excluded" not in page.text
    assert "two.npz: females" in page.report
    assert "Excluded: row 3" in show("males (9 × 3)").text
    saved = saving.to_bytes(page.session.workspace, "pca", page.dataset)
    assert saved.count(file.getvalue()) == 1
    other = Page("pca").upload("w.fourspaces", saved)
    assert "Excluded: row 3" in other.text and "8 rows × 3" in other.show("two.npz: females").text


def test_what_another_tab_does_leaves_the_report_true_and_no_ghost():
    page = Page("subspaces", A="5,0;0,7").type("1 2 3; 4 5 6; 7 8 9")
    page.dataset.rewrite(Dataset(Typed("1 2 3; 4 5 6; 7 8 10")))
    assert "Subspaces: 1 2 3; 4 5 6; 7 8 9" in page.report and "Rank 2" in page.report
    page.app.sidebar.radio[0].set_value((first := page.session.workspace.datasets[0]).id)
    page.session.workspace.remove(first)
    assert page.run().listed == ["1 2 3; 4 5 6; 7 8 10"]
