import io
import json
import runpy
import shutil
import zipfile

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.io import savemat

from fourspaces.core import pca
from fourspaces.core.spikes.api import read_recording
from fourspaces.shell import recordings, saving, snippet
from fourspaces.shell.text import plain
from tests import nwb_files
from tests.pages.harness import Page


@pytest.fixture(scope="module")
def reaching(tmp_path_factory):
    return nwb_files.reaching(tmp_path_factory.mktemp("nwb") / "reach.nwb")


def opened(path, file):
    return Page(path).upload(file.name, file.read_bytes())


def choose(page, label, value):
    app = page.app
    widgets = [*app.number_input, *app.selectbox, *app.multiselect, *app.toggle]
    next(widget for widget in widgets if widget.label == label).set_value(value)
    return page.run()


def traces(page, name):
    return [trace for trace in page.scenes["scores"].panes[0].figure["data"] if trace["name"] == name]


def spike_table(units=4, seconds=30, rate=20):
    rng = np.random.default_rng(0)
    count = units * seconds * rate
    frame = pd.DataFrame({"unit": rng.integers(0, units, count), "time": rng.uniform(0, seconds, count)})
    return frame.to_csv(index=False).encode()


@pytest.mark.parametrize("third", [0, 3])
def test_each_condition_is_a_trajectory_with_a_start_mark(reaching, third):
    page = opened("pca", reaching).set(z=third)
    assert "12 neurons × 4 conditions × 50 bins of 20 ms" in page.text
    scores = pca(read_recording(reaching).samples).scores.reshape(4, 50, -1)
    for axis, letter in enumerate("xyz" if third else "xy"):
        assert_allclose([line[letter] for line in traces(page, "trajectory")], scores[:, :, axis])
        assert_allclose([start[letter] for start in traces(page, "starts")], scores[:, :1, axis])
    assert not traces(page, "ellipse")


def test_an_excluded_bin_breaks_the_line_and_trials_take_their_conditions_colour(reaching):
    page = opened("pca", reaching).set(exclude="down at 210 ms")
    assert [line["x"].count(None) for line in traces(page, "trajectory")] == [1, 0, 0, 0]
    choose(page.set(exclude=None), "Average trials", False)
    assert "12 neurons × 40 trials × 50 bins" in page.text
    assert [len(start["x"]) for start in traces(page, "starts")] == [10] * 4


def test_the_arrangement_holds_on_every_page_in_the_script_and_in_a_saved_file(reaching, monkeypatch):
    page = opened("pca", reaching)
    for label, value in {"Align to": "move_onset_time", "Bin (ms)": 50.0, "Smooth (ms)": 40.0}.items():
        choose(page, label, value)
    expected = read_recording(reaching, event="move_onset_time", bin_ms=50, smooth_ms=40)
    monkeypatch.chdir(reaching.parent)
    reaching.with_name("script.py").write_text(page.set(tab="python").app.code[0].value, encoding="utf-8")
    made = runpy.run_path("script.py")
    assert_allclose(made["recording"].activity, expected.activity)
    assert made["look"].paths.is_start.sum() == 4
    for path in ("data", "subspaces", "svd", "duality"):
        assert page.go(path).text.count(expected.description) == 1
        assert not page.errors
    assert_allclose(page.dataset.table.values, expected.activity.reshape(12, -1))
    assert snippet.table_of(page.dataset)[-1] == "table = recording.table"
    saved = saving.to_bytes(page.session.workspace, "pca", page.dataset)
    assert expected.description in Page("pca").upload("work.fourspaces", saved).text


def test_epochs_that_meet_at_a_bins_edge_share_no_bin(reaching):
    page = opened("potent-null", reaching).set(mode="compare", prep="0,200", move="200,400")
    assert "index of 10 to 190 ms with 210 to 390 ms" in page.text


def test_an_impossible_choice_is_refused_and_the_result_stays(reaching):
    page = opened("pca", reaching)
    for label, value, words in [("To (ms)", -5.0, "no whole bin"), ("Bin (ms)", 0.0, "at least 0.001")]:
        assert words in choose(page, label, value).errors[0]
        assert "50 bins of 20 ms" in page.text


def test_a_table_of_spikes_is_asked_about_and_takes_its_trials_from_another():
    trials = pd.DataFrame({"onset": np.arange(1, 25, 2.0), "stimulus": ["a", "b"] * 6}).to_csv(index=False)
    page = Page("pca").upload("spikes.csv", spike_table(), "trials.csv", trials.encode())
    assert "Are they the times of spikes, and in what unit?" in page.text
    assert not page.scenes
    assert "with no trials" in page.click("Spike times in seconds").text
    assert "12 trials averaged by stimulus" in page.click(f"Use the trials in {plain('trials.csv')}").text
    assert "with no trials" in choose(page, "Table of trials", None).text
    assert "12 trials averaged by stimulus" in choose(page, "Table of trials", "trials.csv").text
    assert "in what unit?" in page.click("Read the file anew").text


def test_a_table_of_trials_is_joined_at_once_but_one_of_behaviour_is_not():
    spikes = "spikes.csv", spike_table().replace(b"time", b"spike_time_s")
    trials = "b.csv", pd.DataFrame({"start": np.arange(1, 25, 2.0), "side": [*"LR"] * 6}).to_csv().encode()
    for uploads in ([spikes + trials], [spikes, trials], [trials, spikes]):
        page = Page("potent-null")
        for files in uploads:
            page.upload(*files)
        assert "12 trials averaged by side" in page.text
    hand = pd.DataFrame({"time": np.arange(300) / 10, "trial": np.arange(300) // 30}).to_csv(index=False)
    page = Page("potent-null").upload(*spikes, "trial_hand.csv", hand.encode()).set(mode="fit")
    assert "with no trials" in page.text
    output = next(box for box in page.app.selectbox if box.label == "Output")
    assert "same bins as the activity" in choose(page, "Output", output.options[1]).errors[0]


def test_whole_rates_are_not_taken_for_counts_of_genes():
    rng = np.random.default_rng(0)
    units = np.repeat(np.arange(120), rng.integers(30, 900, 120))
    frame = pd.DataFrame({"unit": units, "spike_s": rng.uniform(0, 60, len(units))})
    page = choose(Page("pca").upload("spikes.csv", frame.to_csv(index=False).encode()), "Bin (ms)", 1000.0)
    assert "120 neurons × 59 bins" in page.text
    assert "counts." not in page.text


def test_a_flat_raster_becomes_a_recording_only_on_request():
    np.save(file := io.BytesIO(), np.random.default_rng(0).random((6, 2000)) < 0.03)
    page = Page("data").upload("raster.npy", file.getvalue())
    assert page.dataset.table.shape == (6, 2000)
    page.click("Read it as spikes").click(plain("Spikes, in steps of 1 ms"))
    page.click(plain("6 neurons over 2,000 steps"))
    assert recordings.binned(page.dataset).activity.shape == (6, 1, 100)


def test_an_array_of_rates_gives_trajectories_once_its_axes_are_named(shared, monkeypatch, tmp_path):
    file = shared / "spikes/tme_exampleData.mat"
    page = opened("pca", file)
    assert "Which axis of" in page.text and not page.scenes
    page.click("61 times × 50 neurons × 10 conditions")
    assert [len(line["x"]) for line in traces(page, "trajectory")] == [61] * 10
    monkeypatch.chdir(tmp_path)
    shutil.copy(file, tmp_path)
    (tmp_path / "script.py").write_text(page.set(tab="python").app.code[0].value, encoding="utf-8")
    made = runpy.run_path("script.py")
    expected = json.loads((shared / "spikes/expected.json").read_text())[file.name]["explained"]
    assert_allclose(made["result"].explained[:3], expected)
    assert made["table"].row_labels[0] == "Condition 1 at time -50"
    assert "50 neurons × 10 conditions × 61 times" in page.go("svd").text
    assert page.go("data").click("Flatten it instead").dataset.table.shape == (61, 500)
    assert "61 rows × 500 variables" in page.go("pca").text


@pytest.mark.parametrize("way", ["button", "data page", "version 1"])
def test_an_array_stays_flat_once_that_is_chosen(way):
    np.save(file := io.BytesIO(), np.random.default_rng(0).random((30, 4, 5)))
    page = Page("pca").upload("cube.npy", file.getvalue())
    if way == "button":
        page.click("Flatten it")
    elif way == "data page":
        page.dataset.choices = {"rows": "1-20"}
    saved = saving.to_bytes(page.session.workspace, "pca", page.dataset)
    if way == "version 1":
        with zipfile.ZipFile(io.BytesIO(saved)) as new, zipfile.ZipFile(file := io.BytesIO(), "w") as old:
            index = json.loads(new.read("workspace.json")) | {"version": 1}
            del index["datasets"][0]["answers"]
            old.writestr("workspace.json", json.dumps(index))
            old.writestr(name := new.namelist()[1], new.read(name))
        saved = file.getvalue()
    assert "rows × 20 variables" in Page("pca").upload("work.fourspaces", saved).text


def test_conditions_may_lie_on_several_axes(shared):
    page = opened("pca", shared / "spikes/four_axes.mat")
    page.click("4 neurons × 2 conditions × 2 conditions × 3 times")
    assert [len(line["x"]) for line in traces(page, "trajectory")] == [3] * 4


def test_a_struct_array_of_trials_of_unequal_length():
    rng = np.random.default_rng(0)
    trials = [(rng.random((20 + trial, 4)), "ab"[trial % 2]) for trial in range(6)]
    savemat(file := io.BytesIO(), {"Data": np.array(trials, [("A", "O"), ("condition", "O")])})
    page = Page("pca").upload("trials.mat", file.getvalue())
    page.click("6 conditions × times × 4 neurons")
    assert "4 neurons × 6 trials × 25 times" in page.text
    assert sum(len(line["x"]) - line["x"].count(None) for line in traces(page, "trajectory")) == 135
