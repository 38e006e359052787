import numpy as np
import pytest

from fourspaces.core import InputError, Table, split_columns
from fourspaces.core.neural.columns import empty_columns, with_empty_columns
from fourspaces.core.neural.prefill import column_groups, plain_variable
from fourspaces.core.readers.source import Source

VALUES = np.array([[1, 0, 5, 6, 9], [2, 0, 7, 8, 9], [1, 10, 3, 4, 8], [2, 10, 1, 2, 7], [3, 0, 0, 1, 6.0]])
TABLE = Table(VALUES, annotations={"outcome": ["hit", "miss", "hit", "miss", "hit"]})


def test_rows_that_share_a_trial_are_gathered():
    parts = split_columns(TABLE, trial=1, time=2, output=[5], label="outcome")
    assert [piece.values.tolist() for piece in parts.activity] == [
        [[5, 6], [3, 4]],
        [[7, 8], [1, 2]],
        [[0, 1]],
    ]
    assert parts.labels == ["hit", "miss", "hit"]
    assert [times.tolist() for times in parts.times] == [[0, 10], [0, 10], [0]]
    other = split_columns(TABLE, trial=1, other_output=VALUES[:, 4])
    assert [piece.values.tolist() for piece in other.output] == [
        piece.values.tolist() for piece in parts.output
    ]


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ({"output": [6]}, "The column"),
        ({"label": "colour"}, "no column of text"),
        ({"decoder": [1], "time": 2}, "each row is a neuron"),
        ({"trial": 1, "other_output": [1, 2]}, "5 rows"),
    ],
)
def test_bad_columns_get_a_message(columns, words):
    with pytest.raises(InputError, match=words):
        split_columns(TABLE, **columns)


def test_columns_outside_the_family_are_no_neurons():
    found = column_groups(
        ["clock", "pupil", "hand_vel_x", "hand_vel_y", "EMG1", *(f"u{k}" for k in range(4))]
    )
    assert (found.families, found.outputs, found.others) == ([[5, 6, 7, 8]], [[2, 3], [4]], [0, 1, 2, 3, 4])
    assert column_groups(["AVAL", "AVAR", "RIM", "SMD"]).others == []
    assert len(column_groups([f"{kind}{k}" for kind in ("unit", "joint") for k in range(5)]).families) == 2


def test_no_numbered_unit_is_dropped_unasked():
    assert column_groups(["ch1a", "ch1b", "ch2a", "ch3a", "ch7", "pupil"]).others == [5]
    found = column_groups(["time", "M1_0", "M1_1", "M1_2", "M1_3", "PMd_1", "PMd_2"])
    assert (found.families, found.others) == ([[1, 2, 3, 4], [5, 6]], [0])


def test_another_tables_output_is_matched_by_time_and_condition():
    activity = Table(np.array([[0.0, 5], [1, 6], [0, 7], [1, 8]]), None, ["t", "n"], {"side": [*"LLRR"]})
    output = Table(np.array([[1.0, 80], [1, 60], [0, 70], [0, 50]]), None, ["T", "v"], {"Side": [*"RLRL"]})
    parts = split_columns(activity, label="side", time=1, other_output=output)
    assert [one.values.tolist() for one in parts.output] == [[[50], [60]], [[70], [80]]]
    with pytest.raises(InputError, match="no row for L, 0"):
        split_columns(activity, label="side", time=1, other_output=output.take(np.arange(3)))


def test_a_variable_is_plain_only_if_it_alone_has_the_name_and_fits():
    activity = (86, 8, 69)
    assert plain_variable("decoder", {"w": (2, 86), "w_perturbed": (2, 86)}, activity) == "w"
    for shapes in ({"a.M2": (2, 86), "b.M2": (2, 86)}, {"w": (2, 50)}, {"electrodes": (2, 86)}):
        assert plain_variable("decoder", shapes, activity) is None


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("side,a,b,c,d\nL,1,,3,\nL,4,,6,\nR,7,,8,", {1: "b", 3: "d"}),
        ("1,NaN,3\n4,NaN,6", {1: "column B"}),
        ("a,b,c\nNaN,2,3\nNaN,5,6", {0: "a"}),
    ],
)
def test_empty_columns_go_back_to_their_places(text, places):
    source = Source(text.encode())
    assert empty_columns(source.table(), source.guess()) == places
    whole = with_empty_columns(source.table(), places).values
    assert np.array_equal(np.delete(whole, list(places), 1), source.table().values)
    assert np.isnan(whole[:, list(places)]).all()


def test_a_trial_begins_where_the_times_start_again():
    parts = split_columns([[0, 1], [20, 2], [-20, 3], [0, 4], [20, 5]], time=1)
    assert [times.tolist() for times in parts.times] == [[0, 20], [-20, 0, 20]] and parts.labels is None
