import json

import h5py
import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pynwb import NWBHDF5IO, TimeSeries
from pynwb.behavior import Position

from fourspaces.core import InputError, open_source, read_samples, read_table
from fourspaces.core.spikes.api import read_recording
from tests import nwb_files

NAN = np.nan


@pytest.fixture(scope="module")
def reaching(tmp_path_factory):
    return nwb_files.reaching(tmp_path_factory.mktemp("nwb") / "reach.nwb")


def test_a_real_file_with_no_trials(shared):
    name = "A8604-211122.nwb"
    counts = json.loads((shared / "spikes/expected.json").read_text())[name]["spikes_per_unit"]
    recording = read_recording(shared / "spikes" / name)
    assert recording.neurons == ["unit 6", "unit 191", "unit 206"]
    assert recording.spike_counts.tolist() == counts
    assert recording.description.startswith("3 neurons × 1,087 bins of 1,000 ms, from 0 to 1,087 s")
    trains = open_source(shared / "spikes" / name).arrays()
    assert_array_equal(recording.activity[:, 0], [np.histogram(one, np.arange(1088))[0] for one in trains])


def test_the_usual_arrangement_is_stated_and_is_the_files_table(reaching):
    recording = read_recording(reaching)
    assert recording.description == (
        "12 neurons × 4 conditions × 50 bins of 20 ms, from 0 to 1,000 ms after start_time; "
        "40 trials averaged by target; not smoothed; in spikes/s."
    )
    assert_array_equal(read_table(reaching).values, recording.activity.reshape(12, -1))
    assert read_samples(reaching).column_labels == recording.neurons
    assert read_table(reaching, "intervals.trials.start_time").shape == (40, 1)


def test_rates_and_velocity_agree_with_a_loop_over_what_pynwb_reads(reaching):
    recording = read_recording(reaching, event="move_onset_time", start_ms=-200, stop_ms=500, bin_ms=50)
    assert_allclose(recording.times, np.arange(-175, 500, 50))
    with NWBHDF5IO(reaching) as io:
        file = io.read()
        trials, hand = file.trials.to_dataframe(), file.processing["behavior"]["hand_vel"]
        for place, target in enumerate(recording.conditions):
            edges = trials.move_onset_time[trials.target == target].to_numpy()[:, None] + np.linspace(
                -0.2, 0.5, 15
            )
            counts = [[np.histogram(unit, one)[0] for one in edges] for unit in file.units["spike_times"][:]]
            assert_allclose(recording.activity[:, place], np.mean(counts, axis=1) * 20)
            sums = [np.histogram(hand.get_timestamps(), one, weights=hand.data[:, 1])[0] for one in edges]
            assert_allclose(recording.outputs["hand_vel"].values[1, place], np.mean(sums, 0) / 10, atol=1e-9)


def test_without_averaging_each_trial_is_a_condition(reaching):
    each, means = read_recording(reaching, average=False), read_recording(reaching)
    assert each.conditions[:2] == ["trial 0", "trial 1"]
    assert_allclose(
        each.activity[:, np.array(each.groups["condition"]) == "down"].mean(1), means.activity[:, 0]
    )


def _steady(path, intervals=(None, None), onsets=(1.2, 3.2, 5.2), add=lambda file: None):
    """Two units at 100 spikes/s, and three trials of 1 s from 1, 3 and 5 s."""
    file = nwb_files.empty()
    file.add_trial_column("go", "")
    file.add_trial_column("angle", "")
    file.add_trial_column("spare", "", index=True)
    for start, onset, angle in zip((1.0, 3.0, 5.0), onsets, (90.0, 90.0, 0.0), strict=True):
        file.add_trial(start, start + 1, go=onset, angle=angle, spare=[1, 2])
    for observed in intervals:
        times = np.arange(700) / 100
        if observed is None:
            file.add_unit(spike_times=times[::-1])
        else:
            seen = np.any([(low <= times) & (times < high) for low, high in observed], axis=0)
            file.add_unit(spike_times=times[seen], obs_intervals=observed)
    add(file)
    return nwb_files.written(file, path / "steady.nwb")


def test_a_unit_is_averaged_only_over_the_time_that_it_was_observed(tmp_path):
    file = _steady(tmp_path, intervals=([[0.0, 7.0]], [[1.0, 2.0], [3.0, 3.3], [5.5, 6.0]]))
    recording = read_recording(file, bin_ms=250)
    assert recording.conditions == ["angle 0", "angle 90"]
    assert_allclose(recording.activity, [[[100] * 4] * 2, [[NAN, NAN, 100, 100], [100] * 4]])


def test_invalid_times_and_times_past_the_recording_have_no_data(tmp_path):
    file = _steady(tmp_path, add=lambda file: file.add_invalid_time_interval(1.6, 1.7))
    recording = read_recording(file, bin_ms=500, stop_ms=2500, average=False)
    assert_allclose(recording.activity[0], [[100, NAN, 100, 100, 100], [100] * 5, [100, 100, 100, 100, NAN]])
    assert "no data in 2 trials" in recording.description


def test_a_trial_without_the_event_is_left_out_and_counted(tmp_path):
    recording = read_recording(_steady(tmp_path, onsets=(1.2, NAN, 5.3)), event="go", bin_ms=100)
    assert "from -200 to 700 ms after go" in recording.description
    assert "Left out: 1 trial with no go." in recording.description
    assert_allclose(recording.activity, 100)


def test_series_are_scaled_and_may_share_their_timestamps(tmp_path):
    def add(file):
        times = np.arange(0.005, 7, 0.01)
        position = Position()
        hand = position.create_spatial_series(
            "hand", np.column_stack([times, -times]), timestamps=times, reference_frame="-", conversion=10.0
        )
        file.create_processing_module("behavior", "").add(position)
        file.add_acquisition(
            TimeSeries(name="lick", data=np.ones(700), unit="V", timestamps=hand, offset=2.0)
        )

    outputs = read_recording(_steady(tmp_path, add=add), bin_ms=500).outputs
    assert outputs["hand"].channels == ["hand x", "hand y"]
    assert_allclose(outputs["hand"].values[0], [[52.5, 57.5], [22.5, 27.5]])
    assert_allclose(outputs["lick"].values, 3)


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"event": "cue"}, "no event “cue”. It has start_time, stop_time, move_onset_time"),
        ({"by": "colour"}, "no column of conditions “colour”"),
        ({"start_ms": 1e9, "stop_ms": 1e9 + 100}, "Nothing was recorded"),
        ({"bin_ms": 0.001, "stop_ms": 1e6}, "past the limit .* Choose wider bins"),
        ({"start_ms": 500, "stop_ms": 510}, "no whole bin"),
    ],
)
def test_refusals(reaching, keywords, words):
    with pytest.raises(InputError, match=words):
        read_recording(reaching, **keywords)


def test_a_damaged_index_is_refused(tmp_path):
    with h5py.File(path := _steady(tmp_path), "r+") as file:
        file["units/spike_times_index"][1] = 5
    with pytest.raises(InputError, match="does not fit"):
        read_recording(path)
