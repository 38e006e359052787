"""Tables as labs save them."""

import csv
import gzip
import io

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from fourspaces.core import InputError, open_source, read_table

NAN = np.nan
BODY = "s1,1.5,-2\ns2,1200,4\ns3,5,6\n"
PLAIN = "id,a,b\n" + BODY
VALUES = [[1.5, -2], [1200, 4], [5, 6]]


def read(text, **choices):
    return read_table(io.BytesIO(text.encode()), **choices)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(",", "|"),
        PLAIN.replace(",", "   "),
        PLAIN.replace(",", " , "),
        PLAIN.replace("\n", ",,\n"),
        PLAIN.replace(",", ",,"),
        "sep=:\n" + PLAIN.replace(",", ":"),
        "id,a,b\n" + BODY.replace("\n", ",\n"),
        "a,b\n" + BODY,
        "Run 7, plate 2\n\n" + PLAIN,
        "Results\n" + PLAIN,
        "Operator,Kim\nPlates,3\n\n" + PLAIN,
        "Operator,Kim,\nPlates,3,\n" + PLAIN,
        "Results of run 7 in 2024\n" + PLAIN.replace(",", " "),
        "# made by a tool, v2\n# 3 rows\n" + PLAIN + "# end\n",
        "# id a b\n" + BODY.replace(",", " "),
        "id,a,b\n,g,g\n" + BODY,
        "id,a,b\n,mg,mL\n" + BODY,
        "id,a,b\n,-,-\n" + BODY,
        "id,a,b\n,g,-\n" + BODY,
        "id,a,b\n-,g,-\n" + BODY,
        "id,a,b\nunit,(mg/L),\n" + BODY,
        "gain = 2\nslot= 0, 0\nlamp=on,3\n" + PLAIN,
        "name= a.sig\nslot= 0, 0\ndata= \n" + PLAIN.replace(",", " "),
        ">>>>>Begin Spectral Data<<<<<\n" + PLAIN + ">>>>>End Spectral Data<<<<<\n",
        PLAIN + "END\n",
        PLAIN.replace("1200", "1200 g"),
        "id,a,b\ns1,1.5 g,-2°C\ns2,1200 g,4°C\ns3,5 g,6°C\n",
        PLAIN.replace("1.5", "<3"),
        PLAIN.replace(",", ";").replace("1.5", "< 3,0"),
        PLAIN.replace("s3", "Mean A,600.75,1\ns3"),
        ",size,\nid,a,b\n" + BODY,
        ",size,mass\nid,a,b\n" + BODY,
        PLAIN + "Total,1206.5,8\n",
        PLAIN + ",1206.5,8\n",
        PLAIN + "\nMean,402,2.7\nSD,691,4.2\n* estimated, see text\n",
        PLAIN + "Mittelwert,402,2.7\n",
        PLAIN + "\nMean,402,2.7\nSD,691,4.2\nCV%,172,156\nn,3,3\n",
        PLAIN.replace("s3", "Mean,600.75,1\ns3") + "Mean,5,6\n",
        "id,a,b\nunit,mg/L,mg/L\n" + BODY,
        PLAIN + "Source: the lab,,\n",
        PLAIN + "\nx,y\n1,2\n",
        PLAIN.replace("s2", "\ns2"),
        PLAIN.replace("s2", "id,a,b\ns2"),
        PLAIN.replace("s2", "\nTreated samples,,\ns2"),
        PLAIN.replace("1200", '"1,200"'),
        PLAIN.replace("1200", "$1200").replace("-2", "(2)"),
        "id,a,b\ns1,150%,-2\ns2,120000%,4\ns3,500%,6\n",
        PLAIN.replace("1200", "1.2D+03").replace("-2", "−2"),
        PLAIN.replace(",", ";").replace("1.5", "1,5").replace("1200", "1.200"),
        PLAIN.replace(",", "\t").replace("1.5", "1,5").replace("1200", "1 200,0"),
        PLAIN.replace("1.5", '"1,5"'),
    ],
)
def test_ways_to_save_one_table(text):
    source = open_source(io.BytesIO(text.encode()))
    for table in source.table(), source.table(**source.guess().keywords()):
        assert table.values.tolist() == VALUES
        assert (table.row_labels, table.column_labels) == (["s1", "s2", "s3"], ["a", "b"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_encodings(encoding, pack):
    table = read_table(io.BytesIO(pack("µg,°C\n1,2\n3,4\n".encode(encoding))))
    assert table.column_labels == ["µg", "°C"]


@pytest.mark.parametrize(
    ("text", "names", "values"),
    [
        ("1,2,3\n4,5,6\n7,8,9", None, [[1, 2, 3], [4, 5, 6], [7, 8, 9]]),
        ("a,1,2,3\nb,4,5,6\nc,7,8,9", None, [[1, 2, 3], [4, 5, 6], [7, 8, 9]]),
        ("1,NA\n3,4", None, [[1, NAN], [3, 4]]),
        ("1,,\n4,5,6\n7,8,9", None, [[1, NAN, NAN], [4, 5, 6], [7, 8, 9]]),
        ("5\n6\n7", None, [[5], [6], [7]]),
        ("mass\n1,5\n2,25\n3", ["mass"], [[1.5], [2.25], [3]]),
        ("id,400,410,420\ns,.1,.5,.2\nt,.3,.1,.2", ["400", "410", "420"], [[0.1, 0.5, 0.2], [0.3, 0.1, 0.2]]),
        ("land,2019,2020\nA,5,3\nB,4,8", ["2019", "2020"], [[5, 3], [4, 8]]),
        ("t,400,450,470\n0,5,1,2\n1,3,1,2", ["t", "400", "450", "470"], [[0, 5, 1, 2], [1, 3, 1, 2]]),
        ("gene,101,87,140\nACTB,5,6,4\nTP53,1,2,9", ["101", "87", "140"], [[5, 6, 4], [1, 2, 9]]),
        ("sample,301.14,88.04\ns1,500,60\ns2,100,20", ["301.14", "88.04"], [[500, 60], [100, 20]]),
        (
            ",C,,T,\ngene,1,2,1,2\nA,5,6,7,8\nB,1,3,2,5",
            ["C 1", "C 2", "T 1", "T 2"],
            [[5, 6, 7, 8], [1, 3, 2, 5]],
        ),
        ("OTU1,0,1,2\nOTU2,9,0,4", None, [[0, 1, 2], [9, 0, 4]]),
        (",1,2\nA,5,3\nB,4,8\n\nPlate 2\n,1,2\nA,7,6", ["1", "2"], [[5, 3], [4, 8], [7, 6]]),
        ("part,a\nC,40\nH,6\nN,4\nTotal,50", ["a"], [[40], [6], [4]]),
        ("x,x,y\n1,2,3", ["x", "x (2)", "y"], [[1, 2, 3]]),
        (",L,,R,\nid,x,y,x,y\ns,1,2,3,4", ["L x", "L y", "R x", "R y"], [[1, 2, 3, 4]]),
        ("id,a,b\ns,n.d.,#N/A\nt,1,2\nu,,\nv,3,4", ["a", "b"], [[NAN, NAN], [1, 2], [NAN, NAN], [3, 4]]),
        ("id,a\n% fat,1\n#2,2\nash,3", ["a"], [[1], [2], [3]]),
        ("id,a\nAl,1\nBo,3\nMax,5", ["a"], [[1], [3], [5]]),
        ("id,a\nctrl A,1\nctrl B,3\nctrl C,", ["a"], [[1], [3], [NAN]]),
        ("1,2;3,4;\n5,6;7,8", None, [[1.2, 3.4], [5.6, 7.8]]),
        ("date,a\n45306,1\n45325,2", ["a"], [[1], [2]]),
        (
            "![i](x),<a href=x>,cost_%,=1+1\n1,2,3,4",
            ["![i](x)", "<a href=x>", "cost_%", "=1+1"],
            [[1, 2, 3, 4]],
        ),
        ('size,a,b\n5" disk,1,2\n"x, y",3,4\n8" disk,5,6', ["a", "b"], [[1, 2], [3, 4], [5, 6]]),
        ("id,a,b,c\ns,1,,\nt,2,,\nu,3,4,5", ["a", "b", "c"], [[1, NAN, NAN], [2, NAN, NAN], [3, 4, 5]]),
        ("a,b,c,d\n1,2,3,4\n5,6,7,8\n\n1,,,\n", ["a", "b", "c", "d"], [[1, 2, 3, 4], [5, 6, 7, 8]]),
    ],
)
def test_headers_and_gaps(text, names, values):
    table = read(text)
    assert table.column_labels == names
    assert_array_equal(table.values, np.array(values, float), strict=True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("a,b\nx,y\n", "No numbers"),
        (PLAIN.replace("1200", "oops"), "B3 .“oops”"),
        (PLAIN.replace("5,6", "5,lost"), "C4"),
        (PLAIN.replace("1.5", ">100"), "B2"),
        ("id,x\ns,>40\nt,Undetermined\nu,4", "B2"),
        ("id,x,y\ns,1 g,1\nt,2 kg,2\nu,4,3\nv,5,3", "B2"),
        (PLAIN.replace("1200", "-Inf"), "B3 .* infinite"),
        (PLAIN.replace("1200", "1e999"), "infinite"),
        (PLAIN.replace("1200", "1,200"), "row 3 has 4 cells"),
        (PLAIN[:-3], "row 4 has 2 cells"),
        ("1,2,3\n4,5,6\n7", "row 3 has 1 cell"),
        ("1 2 3\n4 5\n6 7 8", "row 2 has 2 cells"),
        ("a;b\n1.5;2,5\n3.5;4,5", "B2 .* decimal mark"),
        (PLAIN.replace("1.5,-2", "lost,lost"), "B2"),
        (PLAIN.replace("s1,1.5,-2", "Ann,failed,failed"), "B2"),
        ("id,a,b\ns1,1,5,2,25\ns2,3,1,5,75", "3 names.* 5 cells.* decimal marks"),
        ("id,a,b\ns1,1,5,2\ns2,3,1,5", "3 names.* 4 cells"),
        ("a,b\n1,5,2\n3,1,5\n2,2,2", "2 names.* 3 cells"),
        ("1,x,3\n4,5,6\n7,8,9", "B1"),
        ("a\tb\n1\t1,200\n2\t3,400", "B2 .* decimal mark"),
    ],
)
def test_refusals_name_the_cell(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_choices_settle_what_is_refused():
    open_comma = "a\tb\n1\t1,200\n2\t3,400"
    assert read(open_comma, decimal=",").values[:, 1].tolist() == [1.2, 3.4]
    assert read(open_comma, decimal=".").values[:, 1].tolist() == [1200, 3400]
    stray = PLAIN.replace("1200", "oops")
    assert_array_equal(read(stray, strays="missing").values[:, 0], [1.5, NAN, 5])
    assert read(stray, strays="text").annotations == {"a": ["1.5", "oops", "5"]}
    assert read(stray, columns=["b"]).values.tolist() == [[-2], [4], [6]]
    assert read(stray, rows="1, 3").row_labels == ["s1", "s3"]
    assert_array_equal(read(PLAIN[:-3], strays="missing").values[2], [5, NAN])


COUNTS = "A1BG,1,2,3\nACTB,50,62,48\nTP53,0,5,2"
FRACTIONS = "part,a,b\nnucleus,1,2\ncytosol,3,5\nTotal,7,1"
SIDE_BY_SIDE = "id,a,,id,c\ns1,1,,t1,5\ns2,3,,t2,7"


@pytest.mark.parametrize(
    ("text", "advice", "choice", "labels"),
    [
        (COUNTS, "header row 1", {"header_row": 1}, ["ACTB", "TP53"]),
        (COUNTS, "or 0", {"header_row": 0}, ["A1BG", "ACTB", "TP53"]),
        ("Mouse,0.02,0.4\nCow,465,423", "or 0", {"header_row": 0}, ["Mouse", "Cow"]),
        (FRACTIONS, "2:4 to keep", {"cells": "2:4"}, ["nucleus", "cytosol", "Total"]),
        (FRACTIONS, "2:3 to leave", {"cells": "2:3"}, ["nucleus", "cytosol"]),
        (SIDE_BY_SIDE, "A:B", {"cells": "A:B"}, ["s1", "s2"]),
        (SIDE_BY_SIDE, "D:E", {"cells": "D:E"}, ["t1", "t2"]),
    ],
)
def test_an_open_reading_names_the_choice_that_settles_it(text, advice, choice, labels):
    with pytest.raises(InputError, match=advice):
        read(text)
    assert read(text, **choice).row_labels == labels


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("Sample ID", ["412", "87", "33"]),
        ("Mouse", ["1", "2", "3a"]),
        ("Wavelength (nm)", ["400.5", "402", "404"]),
    ],
)
def test_numbers_that_name_the_rows(name, labels):
    text = f"{name},a\n" + "".join(f"{label},{value}\n" for value, label in enumerate(labels))
    table = read(text)
    assert (table.row_labels, table.values.tolist()) == (labels, [[0], [1], [2]])
    assert read(text, rows=labels[0]).values.tolist() == [[0]]


def test_groups_have_one_spelling_but_genotypes_keep_theirs():
    table = read("group,locus,x\nCtrl,AA,1\nctrl,Aa,2\nctrl ,aa,3\nKO,AA,4\nko,AA,5")
    assert table.annotations == {
        "group": ["ctrl", "ctrl", "ctrl", "KO", "KO"],
        "locus": ["AA", "Aa", "aa", "AA", "AA"],
    }
    assert "“Ctrl” as “ctrl”" in table.notes[-1]


def test_merged_cells_give_their_group_to_all_they_cover():
    groups = ["wt", "wt", "ko", "ko"]
    down = read("genotype,id,note,a\nwt,s1,late,1\n,s2,,3\nko,s3,redone,2\n,s4,,4")
    assert down.annotations == {"genotype": groups, "note": ["late", "", "redone", ""]}
    across = read(",wt,,ko,\ngene,a,b,c,d\nX,1,2,3,4\nY,5,6,7,9", transpose=True)
    assert across.annotations == {"row 1": groups}


def test_guesses_survive_a_bad_choice():
    guess = open_source(io.BytesIO(PLAIN.encode())).guess(label_column="nope")
    assert (guess.cells, guess.header_row, guess.label_column) == ("A2:C4", 1, "nope")


def test_choices_override_guesses():
    numbers = "1,2,3\n4,5,6\n7,8,9"
    table = read(numbers, header_row=1, label_column="A")
    assert (table.values.tolist(), table.row_labels, table.column_labels) == (
        [[5, 6], [8, 9]],
        ["4", "7"],
        ["2", "3"],
    )
    assert read("land,2019,2020\nA,5,3\nB,4,8", header_row=0).shape == (3, 2)
    assert read(PLAIN, label_column="").annotations == {"id": ["s1", "s2", "s3"]}
    assert read(PLAIN + "Total,1206.5,8\n", cells="A1:C5").shape == (4, 2)
    assert read("1,5\n2,5", separator=";").values.tolist() == [[1.5], [2.5]]
    part = read(PLAIN, cells="c3:c4", transpose=True)
    assert (part.values.tolist(), part.row_labels, part.column_labels) == ([[4, 6]], ["b"], ["s2", "s3"])


@pytest.mark.parametrize(
    "choices",
    [
        {"cells": "B"},
        {"cells": "X9:Y10"},
        {"header_row": 99},
        {"label_column": "nope"},
        {"columns": []},
        {"columns": ["nope"]},
        {"rows": "2-9"},
        {"decimal": ";"},
        {"separator": "ab"},
        {"row_labels": "nope"},
    ],
)
def test_impossible_choices_are_refused(choices):
    with pytest.raises(InputError):
        read(PLAIN, **choices)


def test_guesses_and_preview_survive_a_refusal():
    source = open_source(io.BytesIO(b"Title\nid;a\ns1;1,5\ns2;oops\ns3;2\n"))
    with pytest.raises(InputError):
        source.table()
    assert source.guess().keywords() == {
        "cells": "A3:B5",
        "header_row": 2,
        "label_column": "A",
        "separator": ";",
        "decimal": ",",
    }
    preview = source.preview(top=3, size=2)
    assert (preview.cells, preview.rows, preview.columns) == (
        [["s1", "1,5"], ["s2", "oops"]],
        [3, 4],
        ["A", "B"],
    )


def test_what_is_left_out_is_said():
    notes = " ".join(read("Title\nid,a,b,c\ns1,1,x,\ns2,2,y,\ns3,3,4,\nTotal,6,,\n").notes)
    for fact in (
        "table: row 1.",
        "others: Total",
        "Row 2 holds the column names",
        "C3 (“x”)",
        "no values: c",
    ):
        assert fact in notes


@pytest.mark.parametrize("seed", range(40))
def test_what_the_csv_module_writes_reads_back(seed):
    rng = np.random.default_rng(seed)
    height, width = (40_000, 4) if seed < 2 else rng.integers(2, 9, 2)
    values = rng.normal(size=(height, width)) * 10.0 ** rng.integers(-30, 30, (height, width))
    labels = [f"s{row}" + rng.choice(["", ', "b"', ";c d", "\nx", " µ"]) for row in range(height)]
    separator = ",;\t|"[seed % 4]
    decimal = "," if seed % 3 == 1 else "."
    file = io.StringIO()
    writer = csv.writer(
        file, delimiter=separator, quoting=csv.QUOTE_ALL if seed % 5 == 4 else csv.QUOTE_MINIMAL
    )
    writer.writerow(["id", "day", *(f"v{column}" for column in range(width))])
    for label, row in zip(labels, values.tolist(), strict=True):
        writer.writerow([label, "2024-01-15", *(repr(value).replace(".", decimal) for value in row)])
    table = read(file.getvalue())
    assert_array_equal(table.values, values)
    assert table.row_labels == [label.replace("\n", " ") for label in labels]


def test_one_long_line_cannot_stretch_a_small_text():
    with pytest.raises(InputError, match=r"Line 7,002 has 7,000 cells.* 7,002 × 7,000"):
        read("a b\n" + "1 2\n" * 7000 + "1 " * 7000)
    assert read("# " + "word " * 60 + "\n" + "1.5 2.5\n" * 40_000).shape == (40_000, 2)
