"""SPSS, Stata and SAS, and what their value labels mean."""

import io

import pandas as pd
import pyreadstat
import pytest
from numpy import nan
from numpy.testing import assert_array_equal

from fourspaces.core import InputError, read_table
from fourspaces.core.decisions import Kind

FRAME = pd.DataFrame({"age": [20.5, 30, nan, 41], "sex": [1, 2, 2, 1]})
SEXES = {"sex": {1: "m", 2: "f"}}
AGREEMENT = dict(enumerate(["no", "rather not", "unsure", "rather", "yes"], 1))


@pytest.fixture
def write(tmp_path):
    def write(frame, writer=pyreadstat.write_sav, **options):
        writer(frame, tmp_path / "file", **options)
        return io.BytesIO((tmp_path / "file").read_bytes())

    return write


@pytest.mark.parametrize("options", [{}, {"compress": True}, {"row_compress": True}])
def test_spss(write, options):
    file = write(FRAME, variable_value_labels=SEXES, missing_ranges={"age": [41]}, **options)
    table = read_table(file)
    assert_array_equal(table.values.ravel(), [20.5, 30, nan, nan])
    assert table.annotations == {"sex": ["m", "f", "f", "m"]}
    assert Kind.VALUE_LABELS in [one.kind for one in table.decisions]
    assert read_table(file, "codes").values[:, 1].tolist() == [1, 2, 2, 1]


@pytest.mark.parametrize("version", [114, 117, 118, 119])
def test_stata_as_pandas_writes_it(version):
    FRAME.astype({"age": "float32"}).to_stata(
        file := io.BytesIO(), write_index=False, value_labels=SEXES, version=version
    )
    table = read_table(file)
    assert_array_equal(table.values.ravel(), FRAME["age"])
    assert (table.annotations, table.precision) == ({"sex": ["m", "f", "f", "m"]}, 2**-23)


@pytest.mark.parametrize("writer", [pyreadstat.write_sav, pyreadstat.write_dta, pyreadstat.write_xport])
def test_cut_short(write, writer):
    data = write(FRAME, writer).getvalue()
    assert_array_equal(read_table(io.BytesIO(data)).values, FRAME)
    for end in (-30, -50, 300):
        with pytest.raises(InputError, match="cut short"):
            read_table(io.BytesIO(data[:end]))


@pytest.mark.parametrize(
    ("values", "labels", "expected"),
    [
        ([1, 4, 6, 7], {1: "never", 7: "always"}, [1, 4, 6, 7]),
        ([1, 2, 4, 5], {1: "low", 3: "middle", 5: "high"}, [1, 2, 4, 5]),
        ([-3, 0, 2, 3], {-3: "cold", 3: "hot"}, [-3, 0, 2, 3]),
        ([1, 4, 7, 99], {1: "never", 7: "always", 99: "refused"}, [1, 4, 7, nan]),
        ([20, 35, -9, 89], {-9: "refused", 89: "or older"}, [20, 35, nan, 89]),
        ([1, 1, 5, 5], AGREEMENT, ["no", "no", "yes", "yes"]),
        ([1, 1, 1, 3], {1: "m", 2: "f"}, ["m", "m", "m", "3"]),
        ([1, 1, -9, nan], {1: "m", 2: "f", -9: "refused"}, ["m", "m", "refused", ""]),
    ],
)
def test_one_labelled_column(write, values, labels, expected):
    table = read_table(write(pd.DataFrame({"x": 0.5, "q": values}), variable_value_labels={"q": labels}))
    assert_array_equal(table.annotations.get("q") or table.values[:, 1], expected)


def test_items_that_share_a_scale_are_numbers(write):
    frame = pd.DataFrame({"q1": [1, 5, 8], "q2": [2, 2, 4], "q3": [-1, 3, 3]})
    labels = dict.fromkeys(frame, AGREEMENT | {8: "don't know", -1: "skipped"})
    table = read_table(write(frame, variable_value_labels=labels))
    assert_array_equal(table.values, [[1, 2, nan], [5, 2, 3], [nan, 4, 3]])
    assert [one.facts["count"] for one in table.decisions if one.changes_numbers] == [2]


def test_the_label_of_a_missing_code_is_no_step(write):
    labels = {"q": {1: "low", 5: "high", 9: "refused"}}
    file = write(pd.DataFrame({"q": [1, 3, 9]}), variable_value_labels=labels, missing_ranges={"q": [9]})
    assert_array_equal(read_table(file).values.ravel(), [1, 3, nan])
