"""What the readers decide, which of it changes the numbers, and that each other option can be taken."""

import io
import pickle

import numpy as np
import openpyxl
import pytest

from fourspaces.core import InputError, open_source, parse_matrix, read_table
from fourspaces.core.decisions import Kind
from fourspaces.core.readers.isolated import IsolatedSource

NAN = np.nan
BODY = "id,a,b\nx,3,2\ny,1,5\nz,8,4\n"
ROWS = [[3, 2], [1, 5], [8, 4]]


def read(text, **choices):
    return read_table(io.BytesIO(text.encode()), **choices)


def shown(table):
    return {decision.kind: decision for decision in table.decisions if decision.changes_numbers}


def saved(save, **arrays):
    save(file := io.BytesIO(), **arrays)
    return file


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        "3,2\n1,5\n",
        "id;group;a;b\nx;u;1,5;2\ny;u;3;4,25\n",
        ",a,b\n0,3,2\n1,1,5\n2,8,4\n",
        "id,a\n7,1\nx,2\ny,3\n",
    ],
)
def test_a_clean_file_has_only_routine_decisions(text):
    assert read(text).decisions and not shown(read(text))


@pytest.mark.parametrize(
    ("text", "kind", "cells", "others"),
    [
        ("Title\n" + BODY, Kind.ROWS_LEFT_OUT, ("1",), []),
        (BODY + "Total,12,11\n", Kind.SUMMARY_ROWS, ("5",), [[*ROWS, [12, 11]]]),
        (BODY + "Total,12\n", Kind.SUMMARY_ROWS, ("5",), []),
        (BODY + "Median,7,7\n", Kind.SUMMARY_NAMES_AS_DATA, ("5",), [ROWS]),
        (",2020,2021\nx,3,2\ny,1,5\n", Kind.NUMERIC_HEADER, ("1",), [[[2020, 2021], [3, 2], [1, 5]]]),
        (
            "t,4,5,6\n1,3,2,9\n2,1,5,0\n",
            Kind.NUMERIC_HEADER,
            ("1",),
            [[[NAN, 4, 5, 6], [1, 3, 2, 9], [2, 1, 5, 0]]],
        ),
        (",2020,2021\nx,3%,2%\ny,1%,5%\n", Kind.NUMERIC_HEADER, ("1",), []),
        ("1,2,3\n9,1,4\n2,7,1\n", Kind.FIRST_ROW_AS_DATA, ("1",), [[[9, 1, 4], [2, 7, 1]]]),
        ("id,a,b\n,g,cm\nx,3,2\ny,1,5\n", Kind.MORE_HEADER_ROWS, ("2",), []),
        ("a;b\n1,234;2\n", Kind.COMMA_AS_DECIMAL, (), [[[1234, 2]]]),
        ('a,b\n"1,234",2\n', Kind.COMMA_AS_THOUSANDS, (), [[[1.234, 2]]]),
        ("a;b\n1.234;2\n", Kind.POINT_AS_DECIMAL, (), [[[1234, 2]]]),
        ("a,b\n12%,2\n", Kind.PERCENTAGES, (), []),
        ("id,a\n12,3\n7,1\n", Kind.NUMERIC_LABELS, ("A",), [[[12, 3], [7, 1]]]),
        ("t,a\n1,3\n2,1\n3,8\n4,2\n5,6\n", Kind.ROW_COUNTER, ("A",), [[[3], [1], [8], [2], [6]]]),
        ("a,date\n3,45000\n1,45003\n", Kind.DATE_COLUMNS, ("B",), []),
        ("id,a,b\nx,3,u\ny,1,v\nz,8,4\n", Kind.MIXED_COLUMN, ("C",), []),
        ("a,b,c\n3,,2\n1,,5\n", Kind.EMPTY_COLUMNS, ("B",), []),
    ],
)
def test_a_guess_is_shown_and_its_options_give_the_other_numbers(text, kind, cells, others):
    decision = shown(read(text))[kind]
    assert decision.cells == cells
    for option, values in zip(decision.options, others, strict=True):
        np.testing.assert_array_equal(read(text, **option).values, values)


def test_what_the_user_chose_is_routine():
    assert not shown(read(",2020,2021\nx,3,2\ny,1,5\n", header_row=1))
    assert not shown(read("id,a\n12,3\n7,1\n", label_column="A"))
    assert not shown(read("a;b\n1,234;2\n", decimal=","))
    (factor,) = parse_matrix(r"\frac{1}{2}\begin{bmatrix}1&2\end{bmatrix}").decisions
    assert (factor.kind, factor.changes_numbers) == (Kind.COMMON_FACTOR, False)


def test_the_item_and_the_axes_offer_the_others():
    file = saved(np.savez, small=np.eye(2), cube=np.ones((2, 3, 4)), names=np.array(["a", "b"]))
    item, axes = shown(read_table(file)).values()
    assert (item.facts, item.options) == ({"item": "cube"}, ({"item": "small"},))
    assert read_table(file, **item.options[0]).values.tolist() == [[1, 0], [0, 1]]
    assert (
        axes.sentence
        == "The 2 × 3 × 4 array is flattened, with axis 1 down the rows and axes 2 and 3 across."
    )
    assert [read_table(file, **option).shape for option in axes.options] == [(3, 8), (4, 6)]
    assert not shown(read_table(file, "cube", row_axes=[1, 2]))


def test_an_empty_sheet_is_no_rival_but_a_hidden_row_is_shown():
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.create_sheet("empty")
    assert not shown(read_table(saved(book.save)))
    book.active.row_dimensions[2].hidden = True
    assert shown(read_table(saved(book.save)))[Kind.HIDDEN_ROWS].cells == ("2",)


def test_pasted_cells_and_a_child_process_give_the_decisions_of_a_file():
    text = "Title\n\t2020\t2021\nx\t30%\t2\ny\t10%\t5\nTotal\t40%\t7\n"
    table = read(text)
    assert set(shown(table)) == {Kind.PERCENTAGES, Kind.ROWS_LEFT_OUT, Kind.SUMMARY_ROWS, Kind.NUMERIC_HEADER}
    assert parse_matrix(text).decisions == table.decisions == IsolatedSource(text.encode()).table().decisions
    assert table.transposed().notes == [decision.sentence for decision in table.decisions]


@pytest.mark.parametrize(
    ("cell", "one", "two"),
    [
        ("<4", "is 2. It is the only one.", "is 2. There are 2 of these."),
        ("oops", "The only one is in cell B3 (“oops”).", "There are 2, starting with cell B3 (“oops”)."),
    ],
)
def test_one_odd_cell_is_told_in_the_singular(cell, one, two):
    for last, ending in (("9", one), (cell, two)):
        source = open_source(io.BytesIO(f"a,b\n1,5\n7,{cell}\n2,8\n4,6\n3,{last}\n".encode()))
        assert any(note.endswith(ending) for note in source.table(strays="missing").notes)


def test_every_kind_is_its_own_and_is_pickled_without_a_function():
    assert len(Kind.__members__) == len(Kind)
    assert pickle.loads(data := pickle.dumps(list(Kind))) == list(Kind) and b"getattr" not in data


def test_every_option_of_every_reference_file_gives_another_matrix(shared):
    tried = 0
    for path in sorted(shared.rglob("*.*")):
        try:
            source = open_source(path)
            table = source.table()
        except InputError:
            continue
        for decision in table.decisions:
            assert decision.sentence.endswith(".")
            for option in decision.options:
                other, tried = source.table(**option), tried + 1
                assert "item" in option or not np.array_equal(other.values, table.values, equal_nan=True)
    assert tried > 20
