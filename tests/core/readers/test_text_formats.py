"""GCT, GEO's series matrix, ARFF and JSON."""

import gzip
import io

import pandas as pd
import pytest
from numpy import nan
from numpy.testing import assert_array_equal

from fourspaces.core import InputError, read_table

GCT = '#1.2\t\t\n2\t3\nName\tDescription\t1\t2\t3\n7\t5" cap\t1\t-666\t\n9\tna\t4\tNA\t6\n'
GCT3 = "#1.3\n2\t2\t0\t2\nid\ta\tb\nserum\t10%\t-666\ndose\t0\t5\ng1\t1\t2\ng2\t3\t4\n"
GEO = """!Series_title\t"A study"

!Sample_title\t"one"\t"two"\t"three"
!Sample_geo_accession\t"GSM1"\t"GSM2"\t"GSM3"
!Sample_organism_ch1\t"Mus"\t"Mus"\t"Mus"
!Sample_characteristics_ch1\t"age: 3"\t"time: 1:30"\t"age: 5"
!Sample_characteristics_ch1\t"time: 2:00"\t""\t"female"
!series_matrix_table_begin
"ID_REF"\t"GSM1"\t"GSM2"\t"GSM3"
1001\t1.5\tnull\t3
1002\t4\t5\t
!series_matrix_table_end
"""
ARFF = """% A comment, with 1, 2 and 3
@RELATION 'two words'
@ATTRIBUTE 'leaf width'\tREAL % cm
@attribute n integer
@attribute kind{ 'très, grand', none }
@attribute note string
@DATA
1.5, 2, 'très, grand', "it's 5%" % and a comment
% between rows

?,3,none,?
{1 4, 3 'it\\'s 5%'}
"""


def read(text, **choices):
    return read_table(io.BytesIO(text.encode()), **choices)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_gct_1_2(newline):
    table = read_table(io.BytesIO(gzip.compress(GCT.replace("\n", newline).encode("utf-8-sig"))))
    assert_array_equal(table.values, [[1, -666, nan], [4, nan, 6]])
    assert (table.row_labels, table.column_labels) == (["7", "9"], ["1", "2", "3"])
    assert table.annotations == {"Description": ['5" cap', ""]}


def test_gct_1_3():
    table = read(GCT3, transpose=True)
    assert (table.values.tolist(), table.notes) == ([[1, 3], [2, 4]], [])
    assert table.annotations == {"serum": ["10%", ""], "dose": ["0", "5"]}
    assert_array_equal(read(GCT3.replace("\t4", "\tlow"), strays="missing").values, [[1, 2], [3, nan]])


def test_geo_characteristics_go_by_their_keys():
    table = read(GEO, transpose=True)
    assert_array_equal(table.values, [[1.5, 4], [nan, 5], [3, nan]])
    assert (table.row_labels, table.column_labels) == (["GSM1", "GSM2", "GSM3"], ["1001", "1002"])
    assert table.annotations == {
        "age": ["3", "", "5"],
        "time": ["2:00", "1:30", ""],
        "characteristics (2)": ["", "", "female"],
        "title": ["one", "two", "three"],
    }


def test_arff():
    table = read(ARFF)
    assert_array_equal(table.values, [[1.5, 2], [nan, 3], [0, 4]])
    assert table.column_labels == ["leaf width", "n"]
    assert table.annotations == {
        "kind": ["très, grand", "none", "très, grand"],
        "note": ["it's 5%", "", "it's 5%"],
    }


@pytest.mark.parametrize("orient", ["records", "columns", "split", "values", "lines"])
def test_json_as_pandas_writes_it(orient):
    frame = pd.DataFrame({"mass": [1.5, nan, 7.25], "n": [2, 9, 3]})
    text = frame.to_json(orient=orient.replace("lines", "records"), lines=orient == "lines")
    assert_array_equal(read(text).values, frame)
    assert read(text).column_labels == (None if orient == "values" else ["mass", "n"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GCT3.removesuffix("g2\t3\t4\n"), "declares 2 rows of numbers, but the file has 1"),
        (GCT3[:-3], "Line 7 has 2 cells"),
        (GCT3 + "g3\t5\t6\n", "the file has 3"),
        (GCT3.replace("\tb", "\tb\tc"), "declares 2 samples, but line 3 names 3"),
        (GCT3.replace("\t4", "\tlow"), r"row 2 \(g2\), column 2 \(b\) is not a number"),
        (GEO[:-30], "cut short"),
        (GEO[: GEO.index("1001")] + "!series_matrix_table_end", "empty"),
        (ARFF + "1,2", "Line 13 has 2 values"),
        (ARFF + "1,x,none,a", "Line 13 has “x” for “n”"),
        (ARFF + "1,2,no,a", "Line 13 has “no” for “kind”"),
        (ARFF + "{0 1, 1", "Line 13 is cut short"),
        (ARFF[: ARFF.index("1.5")], "no rows"),
        ('{"run": {"settings": {"gain": 1}}}', "not one flat table"),
        ('{"a": 1, "b": 2}', "not one flat table"),
        ('[{"a": 1}, {"a"', "cut short"),
        ("[[1, 2], [3]]", "differ in length"),
    ],
    ids=lambda text: text[-12:],
)
def test_refusals(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
