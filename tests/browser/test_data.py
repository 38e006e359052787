import csv
import json
import re

import numpy as np
import pandas as pd
import pytest

NAMES = ["![i](x)", "<a href=x>", "cost_%", "=1+1"]


@pytest.fixture
def expected(shared):
    return json.loads((shared / "awkward" / "expected.json").read_text())["files"]


def fill(user, label, value):
    user.page.get_by_label(label, exact=True).fill(value)
    user.page.get_by_label(label, exact=True).press("Enter")
    return user.settle()


def assign(user, line, role):
    user.page.get_by_label(f"Role of {line}", exact=True).select_option(role)
    return user.settle()


def downloaded(user):
    path = user.click("The numbers").export()
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def assert_matrix(user, answer):
    head, *rows = downloaded(user)
    width = answer["shape"][1]
    values = np.array([[cell.replace("NA", "nan") for cell in row[1 : 1 + width]] for row in rows], float)
    assert re.match(r"{} samples \(\w+\) × {} ".format(*answer["shape"]), user.finding)
    assert head[1 : 1 + width] == answer["column_labels"]
    assert [row[0] for row in rows] == answer["row_labels"]
    assert np.isnan(values).sum() == answer["missing_cells"]
    assert np.nansum(values) == pytest.approx(answer["sum_of_entries"])


def test_the_workbook_reaches_both_of_its_matrices(visit, shared, expected):
    oxides, traces = expected["Table_S1_to_S4.xlsx"]["tables"]
    user = visit("/svd").upload(shared / "awkward" / "Table_S1_to_S4.xlsx")
    assert "is taken, as the largest table" in user.text and "holds the column names" not in user.text
    user.click("Check the reading")
    assert_matrix(user, traces)
    user.choose("Sheet", "Table S2").click(
        "All columns"
    )  # Two reference standards are named unlike the rocks.
    for row in ("14", "15"):  # Loss on ignition, and the total
        assign(user, f"row {row}", "ignored")
    assert_matrix(user, oxides)


def test_a_click_changes_a_role_and_a_reload_keeps_it(visit, shared):
    user = visit("/pca").upload(shared / "lab" / "featureCounts.txt")
    assert "6 samples (columns) × 1,378 genes; set aside: Length." in user.text
    user.click("Check the reading").click("1,369 more")
    assign(assign(user, "row 30", "ignored"), "column G", "ignored")
    assert "5 samples (columns) × 1,377 genes" in user.reload().go("PCA").text


def test_airway_and_its_sheet_are_coloured_at_once_and_a_question_comes_before_a_headline(visit, shared):
    lab = shared / "lab"
    user = visit("/pca").upload(lab / "airway_rawcounts.csv").upload(lab / "airway_metadata.csv")
    assert "30.9% and 27.7%" in user.finding and "treated" in user.text
    head = user.click("Tables").export().read_text("utf-8-sig").splitlines()[0].split(",")
    assert head.index("PC1") < head.index("dex") and head[0] == "Scores"
    user.click("Scree")
    assert "Which should be analysed?" in user.upload(lab / "proteinGroups.txt").finding
    assert "16 samples (columns) × 1,054 proteins" in user.click("Reporter intensity corrected …").text


def test_the_mat_file_takes_its_labels_from_other_variables(visit, shared, expected):
    user = visit("/data").upload(shared / "awkward" / "wheat.mat")
    user.click("More").choose("Row labels", "obs_l").choose("Column labels", "var_l").click("More")
    assert_matrix(user, expected["wheat.mat"]["tables"][0])


def test_an_ambiguous_file_links_to_where_it_is_settled(visit, tmp_path):
    path = tmp_path / "open.tsv"
    path.write_text("a\tb\n1,234\t2,345\n3,456\t4,567\n")
    user = visit("/svd").upload(path).click("See the cells, on the Data page")
    assert "4,567" in user.text
    assert downloaded(user.click("Decimal mark"))[1] == ["1.234", "2.345"]


def test_names_of_columns_sheets_and_files_are_plain_text(visit, tmp_path):
    path = tmp_path / "![i](x) <a href=x>.xlsx"
    frame = pd.DataFrame(np.arange(12).reshape(3, 4), columns=[f" {name}" for name in NAMES])
    with pd.ExcelWriter(path) as book:
        for sheet in NAMES[1:]:  # A sheet's name cannot hold brackets.
            frame.to_excel(book, sheet_name=sheet, index=False)
    user = visit("/data").upload(path)
    assert downloaded(user)[0] == [*NAMES[:3], "'=1+1"]
    assert user.click("Heat map").scene("data").locator(".xtick text").all_text_contents() == NAMES
    markup = user.page.locator("img[src=x], a[href=x]")
    for place, names in [(".fs-roles", NAMES), (".fs-table", NAMES[1:])]:
        shown = user.click("In the file").page.locator(place).inner_text()
        assert all(name in shown for name in names)
        assert markup.count() == 0
    assert path.name in fill(user.click("More"), "Cell range", "<a href=x>").text
    assert markup.count() == 0
