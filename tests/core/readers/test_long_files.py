"""Files that are read in several pieces and batches."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from fourspaces.core import Source
from fourspaces.core.readers.tables.long import Key
from fourspaces.core.readers.tables.row_profile import count


@pytest.mark.parametrize(
    ("separator", "mark", "ending"), [(",", ".", "\n"), (";", ",", "\r\n"), ("\t", ",", "\r")]
)
def test_every_digit_and_odd_cell_is_read_wherever_it_lies(separator, mark, ending):
    values = np.random.default_rng(0).normal(size=(60_000, 3)) * [1, 1e-30, 1e9]
    cells = [
        [f"s{at}", *(repr(value).replace(".", mark) for value in row)]
        for at, row in enumerate(values.tolist())
    ]
    cells[100][1], cells[30_000][2], cells[-1][3] = "(2)", "n/a", "(7)"
    values[100, 0], values[30_000, 1], values[-1, 2] = -2, np.nan, -7
    table = Source(ending.join(map(separator.join, [["id", "a", "b", "c"], *cells])).encode()).table()
    assert_array_equal(table.values, values)
    assert table.row_labels == [row[0] for row in cells]
    assert any("“(2)” is -2" in note for note in table.notes)


@pytest.mark.parametrize("shape", [(0, 3), (254, 255), (255, 256), (1_000, 1), (70_000, 2)])
@pytest.mark.parametrize("axis", [0, 1])
def test_counts_do_not_overflow(shape, axis):
    for mask in (np.ones(shape, bool), np.random.default_rng(0).random(shape) < 0.9):
        assert_array_equal(count(mask, axis), mask.sum(axis))


def test_gaps_are_one_level_of_a_key():
    key = Key(np.array([2, np.nan, 0.0, np.nan, -0.0, 2, np.inf]))
    assert (key.count, key.codes.tolist(), key.firsts.tolist()) == (4, [0, 1, 2, 1, 2, 0, 3], [0, 1, 2, 6])
