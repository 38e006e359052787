"""The same spikes in each form that labs save them in, and ordinary tables that are left alone."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.io import savemat

from fourspaces.core import InputError, Question, Source, open_source, pca, read_samples
from fourspaces.core.spikes.api import read_recording
from fourspaces.core.spikes.questions import NO_SPIKES

SECONDS, MILLISECONDS = ({"spikes": f"spike times in {unit}"} for unit in ("seconds", "milliseconds"))
RASTER = {"spikes": "spikes, in steps of 1 ms"}

# Neuron × trial × ms. Trial k starts at 2k + 1 s, and the even ones are "left".
FIRED = np.random.default_rng(0).random((5, 8, 400)) < np.array([0.05, 0.02, 0.1, 0.03, 0.07])[:, None, None]
FIRED[0, 0, 0] = FIRED[0, -1, -1] = True
STARTS, SIDES = 2.0 * np.arange(8) + 1, ["left", "right"] * 4
RATES = FIRED.reshape(5, 4, 2, 20, 20).sum(axis=4).mean(axis=1) * 50
UNIT, TRIAL, MS = np.nonzero(FIRED)
TIMES = np.round(STARTS[TRIAL] + MS / 1000, 3)
TRAINS = [TIMES[unit == UNIT] for unit in range(5)]
TRIALS = pd.DataFrame({"trial": range(8), "start": STARTS, "stop": STARTS + 0.4, "side": SIDES})


def csv(frame, **form):
    return io.BytesIO(pd.DataFrame(frame).to_csv(**{"index": False} | form).encode())


def mat(**variables):
    savemat(file := io.BytesIO(), variables)
    return file


def npz(**arrays):
    np.savez(file := io.BytesIO(), **arrays)
    return file


def cells(members, shape=None):
    found = np.empty(len(members), object)
    found[:] = members
    return found.reshape(shape or (1, -1))


def workbook(**sheets):
    with pd.ExcelWriter(file := io.BytesIO()) as writer:
        for name, frame in sheets.items():
            pd.DataFrame(frame).to_excel(writer, sheet_name=name, index=False)
    return file


def question(file, answers=None):
    with pytest.raises(Question) as asked:
        read_samples(file, answers=answers)
    return asked.value


LONG = pd.DataFrame({"unit": UNIT, "time": TIMES})
WIDE = pd.DataFrame({f"n{unit}": pd.Series(train) for unit, train in enumerate(TRAINS)})
LISTS = {
    "long": lambda: csv(LONG),
    "long, shuffled, with an index": lambda: csv(LONG.sample(frac=1, random_state=0), index=True),
    "long, with names and amplitudes": lambda: csv(
        {"timestamp": TIMES, "amplitude": np.cos(TIMES), "neuron": [f"n{unit}" for unit in UNIT]}
    ),
    "long, no header": lambda: csv(LONG.sort_values("time")[["time", "unit"]], header=False),
    "long, decimal commas": lambda: csv(LONG, sep=";", decimal=","),
    "long, Parquet": lambda: io.BytesIO(LONG.to_parquet()),
    "wide": lambda: csv(WIDE),
    "wide, numbered": lambda: csv(WIDE.set_axis([3, 7, 8, 20, 21], axis=1)),
    "wide, workbook": lambda: workbook(spikes=WIDE),
    "padded array": lambda: mat(times=WIDE.to_numpy().T),
    "cell array": lambda: mat(C=cells(TRAINS)),
    "struct array": lambda: mat(
        units=np.array([(train, 3) for train in TRAINS], [("t", "O"), ("depth", "O")])
    ),
    "npz, numbered": lambda: npz(**{f"unit_{unit}": train for unit, train in enumerate(TRAINS)}),
    "npz, named": lambda: npz(**dict(zip("abcde", TRAINS, strict=True))),
    "npz, side by side": lambda: npz(spike_times=TIMES, spike_clusters=UNIT),
}


@pytest.mark.parametrize("form", LISTS)
def test_lists_of_spike_times_are_asked_about_and_then_read(form):
    file = LISTS[form]()
    assert question(file).options == (*SECONDS.values(), *MILLISECONDS.values(), NO_SPIKES)
    recording = read_recording(file, answers=SECONDS, trials=csv(TRIALS))
    assert recording.conditions == ["left", "right"]
    assert recording.spike_counts.tolist() == [len(train) for train in TRAINS]
    assert_allclose(recording.activity, RATES)
    assert read_samples(file, answers=SECONDS).shape[1] == 5


def test_a_name_that_says_it_all_needs_no_question():
    file = csv({"unit": UNIT, "spike_time_ms": TIMES * 1000})
    assert_allclose(read_recording(file, trials=TRIALS).activity, RATES)


def test_samples_of_a_fast_clock_with_trials_in_the_same_file():
    samples = np.round(TIMES * 30_000).astype(np.uint64)
    file = npz(spike_times=samples, spike_clusters=UNIT, stim_onset=STARTS, side=np.array(SIDES))
    recording = read_recording(file, answers={"spikes": "spike times in samples at 30 kHz"}, stop_ms=400)
    assert_allclose(recording.activity, RATES)


def test_trials_on_another_sheet_and_in_another_unit():
    file = workbook(spikes=LONG, trials=TRIALS.assign(start=STARTS * 1000, stop=STARTS * 1000 + 400))
    assert_allclose(read_recording(file, answers=SECONDS).activity, RATES)


def test_an_event_may_be_on_the_clock_or_count_from_the_trials_start():
    delays = np.array([2, 5, 3, 8, 4, 7, 6, 9]) * 20
    trials = csv(TRIALS.assign(cue=STARTS + delays / 1000, go=delays, reaction_time=delays))
    source, sheet = open_source(csv(LONG)), open_source(trials).sample_sheet()
    assert source.recordings.offer(None, SECONDS, sheet).events == ["start", "cue", "start + go", "stop"]
    cue, go = (
        read_recording(LONG, answers=SECONDS, trials=trials, event=one) for one in ("cue", "start + go")
    )
    assert_allclose(cue.activity, go.activity)


def test_a_silent_unit_stays():
    recording = read_recording(mat(C=cells([TRAINS[0], np.empty(0), *TRAINS[1:]])), answers=SECONDS)
    assert recording.neurons[:3] == ["C{1}", "C{2}", "C{3}"]
    assert recording.spike_counts[1] == 0


def test_times_that_count_from_each_trial():
    file = csv({"trial": TRIAL + 11, "condition": np.array(SIDES)[TRIAL], "unit": UNIT, "time": MS})
    assert_allclose(read_recording(file, answers=MILLISECONDS).activity, RATES)
    bare = csv({"trial": TRIAL + 11, "unit": UNIT, "time": MS})
    reversed_rows = csv({"trial": np.arange(11, 19)[::-1], "side": SIDES[::-1]})
    assert_allclose(read_recording(bare, answers=MILLISECONDS, trials=reversed_rows).activity, RATES)


def test_a_cell_array_of_neurons_and_trials():
    lists = [np.flatnonzero(row) / 1000 for row in FIRED.reshape(40, -1)]
    file = mat(spikes=cells(lists, (5, 8)), side=cells(SIDES))
    assert question(file, SECONDS).options == ("5 neurons × 8 trials", "5 trials × 8 neurons")
    recording = read_recording(file, answers=SECONDS | {"spike axes": "5 neurons × 8 trials"})
    assert_allclose(recording.activity, RATES)


def test_a_raster_asks_which_axis_is_which_and_how_long_a_step_is():
    file = npz(raster=FIRED.transpose(1, 2, 0), condition=np.array(SIDES))
    assert question(file).name == "spikes"
    order = {"spike axes": "8 trials × 400 time steps × 5 neurons"}
    assert question(file, RASTER).options == (*order.values(), "8 neurons × 400 time steps × 5 trials")
    assert_allclose(read_recording(file, answers=RASTER | order).activity, RATES)
    slower = order | {"spikes": "spikes, in other steps", "raster step": "5 ms"}
    assert_allclose(read_recording(file, answers=slower, bin_ms=100).activity, RATES / 5)
    with pytest.raises(InputError, match="whole number of the raster's steps of 5 ms"):
        read_recording(file, answers=slower, bin_ms=12)


def test_a_raster_aligned_to_an_event_has_no_data_outside_each_trial():
    lengths, onsets = (300, 400, 350), (100, 200, 50)
    trials = [(FIRED[:, k, :length].astype(np.uint8), onsets[k]) for k, length in enumerate(lengths)]
    file = mat(D=np.array(trials, [("data", "O"), ("go_time", "O")]))
    window = {"event": "go_time", "start_ms": -100, "stop_ms": 300, "bin_ms": 100}
    activity = read_recording(file, answers=RASTER, average=False, **window).activity
    assert np.isnan(activity[0]).tolist() == [[0, 0, 0, 1], [0, 0, 0, 1], [1, 0, 0, 0]]
    assert_allclose(activity[:, 2, 1], FIRED[:, 2, 50:150].sum(axis=1) * 10)
    assert_allclose(read_recording(file, answers=RASTER, **window).activity, np.nanmean(activity, 1)[:, None])


@pytest.mark.parametrize(("smooth_ms", "key"), [(None, "explained_binned"), (40, "explained_smoothed")])
def test_datahighs_rasters(shared, smooth_ms, key):
    name = "ex2_rawspiketrains.mat"
    recording = read_recording(shared / "spikes" / name, answers=RASTER, smooth_ms=smooth_ms)
    assert recording.activity.shape == (61, 2, 50)
    expected = json.loads((shared / "spikes/expected.json").read_text())[name][key]
    assert_allclose(pca(recording.samples).explained[:3], expected)


def test_the_answer_no_keeps_the_table():
    assert read_samples(csv(WIDE), answers={"spikes": NO_SPIKES}).shape == WIDE.shape


def test_a_flat_raster_is_read_only_when_the_user_says_so():
    file = csv(pd.DataFrame(FIRED[:, 0].T.astype(int), columns=list("abcde")))
    assert open_source(file).recordings.arranged() is None
    recording = read_recording(file, answers=RASTER | {"spike axes": "5 neurons over 400 steps"})
    assert recording.neurons == list("abcde")
    assert_allclose(recording.activity[:, 0], FIRED[:, 0].reshape(5, 20, 20).sum(axis=2) * 50)


_RNG = np.random.default_rng(1)
ORDINARY = {
    "presence and absence": lambda: csv(
        pd.DataFrame(_RNG.random((500, 40)) < 0.05).astype(int).add_prefix("sp")
    ),
    "a 0/1 matrix": lambda: mat(A=(_RNG.random((60, 2000)) < 0.02).astype(float)),
    "binned counts": lambda: npz(counts=_RNG.poisson(0.3, (20, 30, 200))),
    "a dense 0/1 array": lambda: npz(mask=_RNG.random((5, 120, 120)) < 0.5),
    "readings of each unit": lambda: csv(
        {"unit": np.repeat(range(9), 20), "time": np.tile(range(20), 9), "rate": _RNG.random(180)}
    ),
    "readings with some missing": lambda: csv(
        pd.DataFrame({"cell": np.repeat(range(9), 20), "t": np.tile(range(20), 9), "area": 1.5})[3:]
    ),
    "growth curves": lambda: csv(pd.DataFrame(np.cumsum(_RNG.random((50, 6)), axis=0)).add_prefix("plant ")),
    "groups of unequal size": lambda: csv(
        {name: pd.Series(_RNG.random(30 + k)) for k, name in enumerate("abc")}
    ),
    "a code and a measurement": lambda: npz(A=np.column_stack([_RNG.integers(0, 4, 500), _RNG.random(500)])),
    "counts of each trial": lambda: mat(spikes=cells([_RNG.poisson(1, size) for size in (40, 50, 60)])),
    "time axes": lambda: mat(C=cells([np.arange(size) / 10 for size in (40, 50, 60)])),
}


@pytest.mark.parametrize("form", ORDINARY)
def test_an_ordinary_table_is_not_even_asked_about(form):
    assert open_source(ORDINARY[form]()).recordings.arranged() is None


def test_no_other_reference_file_is_taken_for_spikes(shared):
    folders = ("awkward", "files", "matlab", "small", "spikes", "tables")
    found = set()
    for path in (path for folder in folders for path in (shared / folder).iterdir() if path.is_file()):
        try:
            source = Source(path.read_bytes())
        except InputError:
            continue
        try:
            found |= {path.name} if source.recordings.offer() else set()
        except Question:
            found.add(path.name)
    assert found == {"A8604-211122.nwb", "ex2_rawspiketrains.mat"}


@pytest.mark.parametrize(
    ("file", "keywords", "words"),
    [
        (lambda: csv(LONG), {"trials": csv({"side": SIDES})}, "no column of times within the recording"),
        (lambda: csv(LONG), {"trials": csv({"start": STARTS + 1e6})}, "no column of times within"),
        (
            lambda: csv({"unit": UNIT, "time": ["oops", *TIMES[1:]]}),
            {},
            "“oops” stands among the spike times",
        ),
        (lambda: csv({"trial": TRIAL, "unit": UNIT, "time": MS}), {"trials": TRIALS[:5]}, "5 rows, but"),
        (lambda: mat(x=_RNG.random((3, 3, 3))), {}, "No spikes were found"),
    ],
)
def test_refusals(file, keywords, words):
    with pytest.raises(InputError, match=words):
        read_recording(file(), answers=SECONDS, **keywords)
