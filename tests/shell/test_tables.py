import csv
import io

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from fourspaces.core import Table
from fourspaces.shell.tables import as_csv


def cells_of(text, delimiter=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))


@pytest.mark.parametrize("delimiter", [",", "\t"])
def test_any_float_and_any_label_come_back_from_the_csv(delimiter):
    random = np.random.default_rng(0)
    values = random.integers(2**64, size=(6_000, 3), dtype=np.uint64).view(np.float64)
    values[np.isnan(values)] = np.nan
    values[:3] = [np.inf, -np.inf, np.nan], [5e-324, 1e-5, 1e16], [np.finfo(float).max, 0.1, 7]
    labels = ["".join(["s", *random.choice([*',"\t\r\n é', "null", "],["], 3)]) for _ in values]
    text = as_csv(Table(values, labels, annotations={"note": labels}), "id", delimiter, leading=())
    header, *rows = cells_of(text, delimiter)
    assert header == ["id", "column 1", "column 2", "column 3", "note"]
    assert [row[0] for row in rows] == [row[-1] for row in rows] == labels
    assert_array_equal([[float(cell.replace("NA", "nan")) for cell in row[1:-1]] for row in rows], values)


def test_a_formula_far_down_a_long_table_is_text_too():
    labels = ["a"] * 20_000 + [" =A1", "-2", "-2+3", '=f("a",1)']
    rows = cells_of(as_csv(Table(np.ones((len(labels), 1)), labels)))
    assert [row[0] for row in rows[-5:]] == ["a", "' =A1", "-2", "'-2+3", '\'=f("a",1)']


def test_a_table_without_numbers_has_only_its_labels():
    assert as_csv(Table(np.empty((2, 0)), ["a", "b"]), "id") == "id\r\na\r\nb\r\n"
