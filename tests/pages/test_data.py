import io
import re

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat

from fourspaces import core
from fourspaces.core.readers.isolated import IsolatedSource
from fourspaces.pages.data import reading
from fourspaces.shell import saving, snippet, text
from fourspaces.shell.tables import as_csv

from .harness import Page

LAB = b"Weights, spring\n\nid,site,mass,length\na,north,1.5,10\nb,north,2.5,NA\nc,south,3.5,30\nd,south,4.5,40\n"
GENES = (
    b"gene\tStart\tLength\twt_1\twt_2\tko_1\tko_2\nabc\t90\t900\t12\t13\t41\t39\ndef\t2400\t400\t30\t28\t4\t5\n"
    b"ghi\t7000\t750\t1\t2\t2\t1\njkl\t9100\t1200\t8\t6\t9\t14\n"
)
SHEET = b"sample,day\nwt_1,Mon\nwt_2,Tue\nko_1,Mon\n"
AMBIGUOUS = "a\tb\n1,234\t2,345\n3,456\t4,567\n"


def field(page, kind, label):
    return next(widget for widget in getattr(page.app.main, kind) if widget.label == label)


def put(page, kind, label, value):
    field(page, kind, label).set_value(value)
    return page.run()


def press(page, label):
    field(page, "button", label).click()
    return page.run()


def labels(page):
    main = page.app.main
    return {
        widget.label for widget in [*main.selectbox, *main.text_input, *main.number_input, *main.multiselect]
    }


def table(page):
    return page.dataset.table


def saved(save, *arguments, **variables):
    file = io.BytesIO()
    save(file, *arguments, **variables)
    return file.getvalue()


def test_the_example_has_a_summary_and_shows_its_gaps():
    page = Page("data")
    assert "344 samples (rows) × 4 measurements; 8 gaps." in page.text
    colours, gaps, _ = page.scenes["data"].panes[0].figure["data"]
    assert np.nansum(np.array(gaps["z"], float)) == 8
    # Grams and millimetres each use the whole colour scale.
    assert np.nanmax(np.array(colours["z"], float), axis=0).tolist() == [1] * 4
    assert colours["customdata"][0] == [39.1, 18.7, 181, 3750]
    assert "Torgersen" in page.set(tab="text").text


def roles(page):
    """The role that the table shows for each row and column, by its number or letter."""
    markup = page._components("roles")[0]["table"]
    return {key: role for role, key in re.findall(r'<select class="fs-(\w+)" data-key="([\w:]+)"', markup)}


def assign(page, key, role):
    """As the table's lists do. AppTest cannot work a component, so the change is made inside a run."""
    page.app.session_state["before"] = lambda: reading.assign(key, role)
    return page.run()


def test_roles_are_shown_and_changed_and_hold_until_taken_back():
    page = Page("data").upload("lab.csv", LAB)
    assert field(page, "text_input", "Cell range").placeholder == "A4:D7"
    assert field(page, "selectbox", "Separator").placeholder == "commas"
    assert [roles(page)[key] for key in "134AB"] == ["ignored", "name", "measurement", "name", "annotation"]
    assign(assign(page, "B", "name"), "7", "ignored")
    assert table(page).row_labels == ["north", "north", "south"]
    assert roles(page)["A"] == "annotation"
    assert "3 rows × 2 columns; set aside: d." in page.go("svd").text
    assert table(press(page.go("data"), "Back to the guesses")).row_labels == list("abcd")


def test_a_range_gets_one_role_and_a_typo_changes_nothing():
    page = Page("data").upload("genes.tsv", GENES)
    field(page, "selectbox", "Their role").set_value("ignored")
    for typed, samples in (("d - e", 4), (" d:e", 2)):
        field(page, "text_input", "Several columns or rows").set_value(typed)
        assert press(page, "Set").dataset.samples.shape[0] == samples
        assert bool(page.errors) == (samples == 4)


def test_another_sheet_of_the_workbook_can_be_the_sample_sheet():
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        pd.read_table(io.BytesIO(GENES)).to_excel(book, sheet_name="Counts", index=False)
        pd.read_csv(io.BytesIO(SHEET)).to_excel(book, sheet_name="Mice", index=False)
    page = Page("data").upload("study.xlsx", file.getvalue())
    put(page, "selectbox", "Sample sheet", "Sample sheet: study.xlsx: Mice")
    assert page.dataset.samples.annotations["day"][:2] == ["Mon", "Tue"]
    assert page.listed == ["study.xlsx", "study.xlsx: Mice"]


def test_a_role_that_leaves_no_table_is_refused():
    page = assign(assign(Page("data").upload("lab.csv", LAB), "C", "ignored"), "D", "ignored")
    assert "That was not changed" in page.errors[0] and table(page).column_labels == ["length"]


def test_one_change_moves_no_other_guess():
    page = Page("pca").upload("genes.tsv", GENES)
    assert "4 samples (columns) × 4 genes; set aside: Start, Length." in page.text
    assert "4 rows × 4 columns; set aside: Start, Length." in page.go("svd").text
    assign(page.go("data"), "C", "measurement")
    assert "5 samples (columns) × 4 genes; set aside: Start." in page.go("pca").text


def test_a_pasted_lab_table_gets_roles_and_a_link_is_taken_as_written():
    page = Page("pca").type(GENES.decode())
    assert "4 samples (columns) × 4 genes; set aside: Start, Length." in page.text and not page.link
    assert "4 rows × 6 variables" in Page("pca", A=GENES.decode()).text
    assert Page("pca").type("id,a,b\nx,1,2\ny,3,5\nz,4,4").link


def test_an_entry_below_a_limit_costs_no_row_on_the_matrix_pages():
    page = Page("svd").upload("soil.csv", b"Cu,Cd\n3,0\n0,8\n0,bdl\n").set(tab="spectrum")
    assert "Left out" not in page.text and f"{np.hypot(8, 4):.4g}" in page.text


def test_a_question_holds_back_the_headline_and_previews_each_answer():
    page = Page("pca").upload("mir.csv", b"ARN,x1,y1,x2,y2\np,12,13,41,2\nq,30,28,4,9\nr,1,2,2,30")
    assert "Are the samples in the rows or in the columns?" in page.text and not page.scenes
    assert "3 samples (rows) × 4" in page.text and "4 samples (columns) × 3" in page.text
    assert page.go("svd").scenes, "a matrix needs no samples"
    assert page.go("pca").click("Columns").dataset.samples.row_labels == ["x1", "y1", "x2", "y2"]
    reopened = Page("pca").upload(
        "w.fourspaces", saving.to_bytes(page.session.workspace, "pca", page.dataset)
    )
    assert "4 samples (columns)" in reopened.text and reopened.scenes


@pytest.mark.parametrize("order", ["together", "sheet first", "sheet last"])
def test_a_sample_sheet_joins_at_once_and_is_saved(order):
    files, page = [("genes.tsv", GENES), ("sheet.csv", SHEET)], Page("pca")
    if order == "together":
        page.upload(*files[0], *files[1])
    for file in {"together": [], "sheet first": files[::-1], "sheet last": files}[order]:
        page.upload(*file)
    assert page.dataset.samples.annotations["day"] == ["Mon", "Tue", "Mon", ""]
    assert "Samples that the sample sheet lacks: ko_2." in page.text
    reopened = Page("pca").upload(
        "w.fourspaces", saving.to_bytes(page.session.workspace, "pca", page.dataset)
    )
    assert "Tue" in repr(reopened.scenes)
    assert "is a sample sheet" in page.show("sheet.csv").text
    page.session.workspace.remove(page.dataset)
    assert "day" not in page.run().dataset.samples.annotations


def test_a_second_table_of_the_same_samples_is_no_sheet_and_one_that_does_not_fit_says_why():
    page = Page("pca").upload("lab.csv", LAB).upload("lab2.csv", LAB.replace(b"1.5", b"1.6"))
    assert page.dataset.name == "lab2.csv" and not any(one.sheet for one in page.session.workspace.datasets)
    assert "sheet.csv was not joined to lab2.csv" in page.upload("sheet.csv", SHEET).errors[0]
    page.click("Use it as the sample sheet of " + text.plain("lab.csv"))
    assert "names like wt_1, wt_2 and 1 more, but the samples are a, b and 2 more" in page.errors[0]


def test_the_script_reads_the_same_samples(tmp_path, monkeypatch):
    page = assign(Page("data").upload("genes.tsv", GENES, "sheet.csv", SHEET), "3", "ignored")
    (tmp_path / "genes.tsv").write_bytes(GENES)
    (tmp_path / "sheet.csv").write_bytes(SHEET)
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(page.set(tab="python").app.code[0].value, names)
    assert page.dataset.samples.to_frame().equals(names["table"].to_frame())


def test_a_file_with_no_matrix_shows_no_other_and_can_be_settled():
    page = Page("data", A="1 2; 3 4").upload("open.tsv", AMBIGUOUS.encode())
    assert "a decimal mark or a thousands separator?" in page.text and not page.go("svd").scenes
    assert "4,567" in page.go("data")._components("roles")[0]["table"]
    page.click("Decimal mark")
    assert not page.errors
    assert table(page).values[0].tolist() == [1.234, 2.345]


@pytest.mark.parametrize(
    ("label", "value", "cause"),
    [("Cell range", "soon", "not a cell range"), ("Rows to use", "9", "no row “9”")],
)
def test_a_bad_choice_stays_in_its_field(label, value, cause):
    page = put(Page("data").upload("lab.csv", LAB), "text_input", label, value)
    assert len(page.errors) == 1 and cause in page.errors[0]
    assert field(page, "text_input", label).value == value
    assert not put(page, "text_input", label, "").errors


def test_a_stray_word_can_become_a_gap_or_be_left_out():
    page = Page("data").upload("lab.csv", LAB.replace(b"NA", b"lost"))
    assert "D5" in page.text
    assert table(put(page, "multiselect", "Columns left out", ["2: length"])).column_labels == ["mass"]
    press(page, "Back to the guesses")
    assert "1 gap." in put(page, "selectbox", "Stray words", "as gaps").text


def test_ambiguous_pasted_text_is_settled_and_its_script_runs():
    page = press(Page("data").type(AMBIGUOUS), "Read the text as cells")
    put(page, "selectbox", "Decimal mark", "point")
    assert table(page).values[0].tolist() == [1234, 2345]
    assert page.app.sidebar.text_area[0].value == AMBIGUOUS
    names = {"core": core}
    exec("\n".join(snippet.table_of(page.dataset)), names)
    assert names["table"].values.tolist() == table(page).values.tolist()


def test_a_typed_matrix_is_cut_and_transposed_exactly():
    page = put(Page("data", A="1/3 2 3; 4 5 6"), "text_input", "Columns to use", "3, 1")
    put(page, "toggle", "Transpose", True)
    assert table(page).entries == [["3", "6"], ["1/3", "4"]]
    assert "1/3" in page.set(tab="matrix").text
    assert table(page).exact[1][0] * 3 == 1
    assert table(press(page, "Back to the original")).shape == (2, 3)


def test_an_array_is_sliced_or_flattened():
    cube = np.arange(24.0).reshape(2, 3, 4)
    page = Page("data").upload("cube.npy", saved(np.save, cube))
    assert labels(page) - {"Several columns or rows", "Their role"} == {
        "Axis 1 (2)",
        "Axis 2 (3)",
        "Axis 3 (4)",
        "Rows to use",
        "Columns to use",
    }
    assert np.array_equal(table(put(page, "selectbox", "Axis 2 (3)", "rows")).values, cube.reshape(6, 4))
    put(page, "selectbox", "Axis 1 (2)", "one slice")
    assert np.array_equal(table(put(page, "number_input", "Slice of axis 1", 2)).values, cube[1])


def test_nested_variables_are_listed_and_lend_their_labels():
    variables = {"big": np.ones((5, 5)), "S": {"X": np.eye(3, 2), "who": np.array(["p", "q", "r"], object)}}
    content = saved(savemat, variables)
    page = Page("svd").upload("nested.mat", content)
    put(page.go("data"), "selectbox", "Variable", "S.X (3 × 2)")
    assert "Column labels" not in labels(page)
    put(page, "selectbox", "Row labels", "S.who")
    put(page, "multiselect", "Groups", ["S.who"])
    upload = page.dataset
    assert core.read_table(io.BytesIO(content), upload.item, **upload.choices).annotations == {
        "S.who": list("pqr")
    }
    assert table(put(page, "toggle", "Transpose", True)).column_labels == list("pqr")
    assert "text, for labels" in page.set(tab="contents").text


def test_a_wide_file_has_small_controls_and_tabs_read_nothing_again(monkeypatch):
    lines = [[f"g{column}" for column in range(50_000)], *np.arange(150_000).reshape(3, -1).astype(str)]
    page = Page("data").upload("wide.csv", "\n".join(map(",".join, lines)).encode())
    assert "of 50,000 columns" in page.text and len(roles(page)) < 20
    assert max(len(box.options) for box in [*page.app.main.selectbox, *page.app.main.multiselect]) < 100
    monkeypatch.delattr(IsolatedSource, "_ask")
    assert "g29" in page.set(tab="matrix").text
    monkeypatch.undo()
    assert "BUYA" in roles(page.set(cell="BUXZ1"))
    assert "no cell" in page.set(cell="A9").errors[0]


def test_names_are_plain_text_on_the_page_and_in_the_csv():
    page = Page("data").upload("<b>.csv", b"![i](x),<a href=x>,cost_%,=1+1\n1,2,3,4\n5,6,7,9\n")
    assert "<a " not in repr(page.scenes["data"]) + page._components("roles")[0]["table"]
    assert "![i](x) <a href=x> cost_% =1+1" in page.set(tab="matrix").text
    assert as_csv(table(page)).startswith("![i](x),<a href=x>,cost_%,'=1+1")


def test_a_column_that_is_set_aside_can_still_be_fitted(shared):
    page = Page("subspaces").upload("longley.csv", (shared / "tables/longley.csv").read_bytes())
    assert "−3482258.635" in page.set(tab="solve", solve="fit", response="TOTEMP").text
    lines = [
        ",".join(str(k**power % 11) for power in range(1, 7)) + f",{2 * k + 1}"
        for k in (3, 1, 4, 7, 5, 9, 2, 8)
    ]
    page.upload("xy.csv", "\n".join(["x1,x2,x3,x4,x5,x6,y", *lines]).encode())
    assert "set aside: y" in page.text
    assert "100% of the variance of y" in page.set(tab="solve", solve="fit", response="y").text


@pytest.mark.parametrize("names", ["a,b,c,total", "x1,x2,x3,total"])
def test_a_total_among_measurements_stays_in_the_matrix(names):
    lines = [f"{a},{b},{c},{a + b + c}" for a, b, c in np.random.default_rng(0).integers(1, 90, (9, 3))]
    page = Page("subspaces").upload("sums.csv", "\n".join([names, *lines]).encode()).set(tab="rank")
    assert "9 rows × 4 columns." in page.text and "total = " + " + ".join(names.split(",")[:3]) in page.text
