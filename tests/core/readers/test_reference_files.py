"""Files written by other software, against the answers that came with them."""

import csv
import json
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from fourspaces.core import InputError, open_source, parse_matrix, read_array, read_table


def answers(path):
    return json.loads(path.read_text(encoding="utf-8"))


def test_pasted_cases(shared, subtests):
    cases = next(value for value in answers(shared / "pasted.json").values() if isinstance(value, list))
    for case in cases:
        with subtests.test(case["id"]):
            if case["expected"] is None or case["id"] == "octave_sparse":
                with pytest.raises(InputError):
                    parse_matrix(case["text"])
                continue
            table = parse_matrix(case["text"])
            assert_allclose(table.values, np.array(case["expected"], float), rtol=1e-12, strict=True)
            assert table.row_labels == case.get("row_labels")
            assert table.column_labels == case.get("column_labels")
            if "exact" in case:
                assert table.exact == [[Fraction(entry) for entry in row] for row in case["exact"]]
            again = parse_matrix(";".join(",".join(row) for row in table.entries))
            assert_array_equal(again.values, table.values)


def test_one_matrix_from_many_writers(shared, subtests):
    known = answers(shared / "files/expected.json")

    def value(key):
        return known[key] if isinstance(key, str) else key

    for name, case in known["files"].items():
        with subtests.test(name):
            source = open_source(shared / "files" / name)
            for variable, key in case.get("variables", {}).items():
                if key in ("rows", "cols"):
                    assert source.labels(variable) == value(key)
                else:
                    assert_allclose(source.array(variable), value(key), rtol=1e-14)
            if "matrix" in case:
                expected = np.array(value(case["matrix"]))
                for row, column in case.get("missing_0based", []):
                    expected[row, column] = np.nan
                assert_allclose(source.array(), expected, rtol=1e-14, strict=True)
                table = source.table()
                assert table.row_labels == value(case.get("row_labels"))
                assert table.column_labels == value(case.get("column_labels"))
                again = source.table(**source.guess().keywords())
                assert_array_equal(again.values, table.values)
                assert (again.row_labels, again.column_labels) == (table.row_labels, table.column_labels)


def test_files_written_by_matlab(shared, subtests):
    for name, case in answers(shared / "matlab/expected.json")["files"].items():
        with subtests.test(name):
            source = open_source(shared / "matlab" / name)
            shapes = {item.name: list(item.shape) for item in source.items}
            for variable, known in case["variables"].items():
                if "text" in known:
                    whole = variable if variable in shapes else variable.rpartition("{")[0]
                    assert known["text"] in source.labels(whole)
                    continue
                assert shapes[variable] == known["shape"]
                if "imag" in known or 0 in known["shape"]:
                    with pytest.raises(InputError, match="complex" if "imag" in known else "empty"):
                        source.array(variable)
                elif "sum" in known:
                    assert source.array(variable).sum() == pytest.approx(known["sum"], rel=1e-12)
                else:
                    assert_allclose(source.array(variable), known["values"], rtol=1e-14)


@pytest.mark.parametrize("version", ["v7", "v73"])
def test_matlab_table(shared, version):
    table = read_table(shared / f"matlab/matjl_{version}_struct_table_datetime.mat")
    assert table.values[:, table.column_labels.index("FlightNum")].tolist() == [1261, 547, 3489]


@pytest.mark.parametrize(
    ("file", "index", "item", "choices"),
    [
        ("Table_S1_to_S4.xlsx", 0, "Table S2. ICP-AES data", {"cells": "B4:W13", "transpose": True}),
        ("Table_S1_to_S4.xlsx", 0, "Table S2. ICP-AES data", {"columns": "1-10", "transpose": True}),
        ("Table_S1_to_S4.xlsx", 1, "Table S3. ICP-MS data", {"cells": "B4:X40", "transpose": True}),
        ("Table_S1_to_S4.xlsx", 1, None, {"transpose": True}),
        ("wheat.mat", 0, None, {"row_labels": "obs_l", "column_labels": "var_l", "annotations": ["time"]}),
    ],
)
def test_awkward_files(shared, file, index, item, choices):
    known = answers(shared / "awkward/expected.json")["files"][file]["tables"][index]
    table = read_table(shared / "awkward" / file, item, **choices)
    assert list(table.shape) == known["shape"]
    assert np.isnan(table.values).sum() == known["missing_cells"]
    assert np.nansum(table.values) == pytest.approx(known["sum_of_entries"], rel=1e-10)
    assert (table.row_labels, table.column_labels) == (known["row_labels"], known["column_labels"])
    assert list(table.annotations) == choices.get("annotations", ["Island", "Sample type"])


@pytest.mark.parametrize(
    ("name", "shape", "texts"),
    [
        ("penguins_raw", (344, 7), 10),
        ("decathlon", (41, 12), 1),
        ("food", (12, 7), 0),
        ("hald_ingredients", (13, 4), 0),
        ("longley", (16, 8), 0),
        ("coffee_spectra", (60, 1841), 0),
    ],
)
def test_public_tables_match_the_csv_module(shared, name, shape, texts):
    path = shared / f"tables/{name}.csv"
    table = read_table(path)
    with path.open(encoding="utf-8") as file:
        rows = [[row[label] for label in table.column_labels] for row in csv.DictReader(file)]
    assert (table.shape, len(table.annotations)) == (shape, texts)
    assert_array_equal(table.values, [[float(cell.replace("NA", "nan")) for cell in row] for row in rows])


def test_neural_files_open_as_they_are(shared):
    folder = shared / "neural"
    conditions = open_source(folder / "reach_chewie2013_struct.mat").arrays("Data(:).A")
    assert_allclose(np.transpose(conditions, (2, 0, 1)), np.load(folder / "reach_chewie2013.npz")["A"])
    golub = np.load(folder / "bci_neurons_golub2018.npz")
    clouds = read_array(folder / "golub2018_exampleData.mat", "beforeLearning.clouds.spikes{:}")
    assert_array_equal(clouds.transpose(1, 0, 2), golub["spikes"])
    table = read_table(folder / "bci_neurons_golub2018.npz")
    assert_array_equal(table.values, golub["spikes"].reshape(86, -1))
    assert "flattened" in " ".join(table.notes)
    assert read_table(folder / "semedo2019_sample_data.mat").shape == (4000, 79)


@pytest.mark.parametrize(
    "path",
    [
        *(f"lab/{name}" for name in ("p100.gct", "pbmc68k.h5ad", "survey.sav")),
        *(f"small/{name}" for name in ("annotation_rows.gct", "geo_series_matrix.txt", "weka.arff")),
        *(f"small/{name}" for name in ("r_frame.rds", "r_frame_bzip2.rda")),
    ],
)
def test_lab_formats(shared, path):
    folder, name = path.split("/")
    known = answers(shared / folder / "expected.json")
    known = known.get("files", known)[name]
    table = read_table(shared / path, transpose=name.endswith((".gct", ".txt")))
    assert list(table.shape) == known["shape"]
    if folder == "lab":
        assert np.nansum(table.values) == pytest.approx(known["sum_without_gaps"], rel=1e-7)
        assert np.isnan(table.values).sum() == known["gaps"]
        assert len(table.annotations) == {"p100.gct": 19, "pbmc68k.h5ad": 5, "survey.sav": 7}[name]
    else:
        assert_array_equal(table.values, known["values"])
        assert (table.row_labels, table.column_labels) == (known.get("row_labels"), known["column_labels"])
        assert known.get("groups", {}).items() <= table.annotations.items()
