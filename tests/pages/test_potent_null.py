import io
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy.io import savemat

from fourspaces.core import NeuralAnalysis, potent_null
from fourspaces.core.examples.reaching import simulated_reaching
from fourspaces.core.neural.alignment import alignment_index
from fourspaces.core.readers.isolated import IsolatedSource
from fourspaces.figures.numbers import percent
from fourspaces.pages.potent_null import chance
from fourspaces.shell import editing, saving, settings, tables
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.origins import Cells
from fourspaces.shell.results import Results

from .harness import Page

TASK = simulated_reaching()
SHARE = potent_null(TASK.activity, TASK.decoder).potent_share
LABELS = "Conditions"
TRIALS = b"speed,outcome,hand\n" + b"0.5,hit,L\n1.5,miss,L\n" * 2 + b"2.5,hit,R\n0.7,miss,R\n" * 2
TABS = {
    "time": "time-courses",
    "trajectory": "trajectory",
    "control": "share-control",
    "epochs": "tuning-control",
    "toy": "toy",
}


def opened(**link):
    return Page("potent-null", **link)


def analysis(page):
    return next(kept.result for kept in page.dataset.results._kept if isinstance(kept.result, NeuralAnalysis))


def share(page):
    assert not page.errors
    return page.scenes["variance"].panes[1].figure["data"][0]["x"][0]


def offers(page):
    return [
        button.label.replace("\\", "")
        for button in page.app.button
        if button.label.startswith(("Use ", "Fit to"))
    ]


def accept(page, offer):
    return page.click(
        next(button.label for button in page.app.button if button.label.replace("\\", "") == offer)
    )


def listing(page, label):
    return next(box for box in page.app.main.selectbox if box.label == label)


def choose(page, label, start):
    box = listing(page, label)
    box.set_value(next(option for option in box.options if option.startswith(start)))
    return page.run()


def epoch(page, label):
    return next(field for field in page.app.main.text_input if field.label.startswith(label))


def npz(**arrays):
    file = io.BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


def csv(rows):
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def add_file(page, name, content, label="Decoder"):
    """Upload a file, go back to the activity, and choose the file from the list with this label."""
    activity = page.session.keep().name
    return choose(page.upload(name, content).show(activity), label, name)


def scripted_share(page, files, folder, monkeypatch):
    monkeypatch.chdir(folder)
    for name, content in files.items():
        Path(name).write_bytes(content)
    exec(page.set(tab="python", draws=199).app.code[0].value, names := {})
    return names["analysis"].variance.potent_share


def spikes(shared, *names):
    return [part for name in names for part in (name, (shared / "spikes" / name).read_bytes())]


def paired():
    """A typed activity, with a decoder from a file that gives 64%."""
    return add_file(opened(A="3 -3 0; 4 -4 0"), "mine.csv", b"0,1\n")


def recording(shared, name, **settings):
    return opened().upload(name, (shared / "neural" / name).read_bytes()).set(**settings)


def long_table():
    """The task as a lab would export it: a row for each sample."""
    rows = [["target", "time", *(f"unit{k}" for k in range(60)), "vx", "vy"]]
    for c, name in enumerate(TASK.condition_names):
        for t, time in enumerate(TASK.times):
            rows.append([f"to {name}", time / 1000, *TASK.activity[:, c, t], *TASK.output[:, c, t]])
    return csv(rows)


@pytest.mark.parametrize("mode", ["given", "fit"])
def test_every_tab_shows_the_example_from_one_analysis(mode):
    page = opened(mode=mode, draws=199)
    first = analysis(page)
    assert "Simulated: 60 neurons × 8 conditions × 61 samples" in page.text
    assert ("putative" in page.text) == (mode == "fit")
    assert share(page) == pytest.approx(SHARE, rel=0.05 if mode == "fit" else 1e-9)
    for tab, name in (TABS | ({"penalty": "penalty", "rank": "rank"} if mode == "fit" else {})).items():
        assert name in page.set(tab=tab).scenes and not page.errors
    assert analysis(page.set(tab="tables", prep="-300,-100")) is first


def test_the_kaufman_preset_shows_the_effect():
    page = opened(mode="fit", kaufman=1, tab="epochs")
    assert "2 potent, 4 null" in page.text and "movement epoch only" in page.text
    assert "is higher than that of decoders refitted" in page.text


def test_overlapping_epochs_get_a_message_and_keep_their_controls():
    page = opened(tab="epochs", prep="-400,100")
    assert "overlap from 0 to 100 ms" in page.errors[0]
    assert "variance" in page.scenes and epoch(page, "Preparation").value == "-400 to 100"
    page.set(mode="fit", move="200,200", lag=1)
    assert "at least 4" in page.errors[0] and epoch(page, "Movement").value == "200 to 200"


def test_epochs_are_typed_and_drawn_over_the_output():
    page = opened(tab="epochs", draws=199)
    for typed in ("−300 to −100", "-300 - -100", "-301,-99", "-300 -100 ms"):
        epoch(page, "Preparation").set_value(typed)
        assert epoch(page.run(), "Preparation").value == "-300 to -100"
    output = page.scenes["epochs"].panes[0].figure
    assert [(band["x0"], band["x1"]) for band in output["layout"]["shapes"]] == [(-300, -100), (0, 500)]
    assert TASK.times[np.argmax(output["data"][0]["y"])] == pytest.approx(230, abs=40)
    epoch(page, "Movement").set_value("soon")
    assert "“soon” is no epoch" in page.run().errors[0] and epoch(page, "Movement").value == "soon"


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({"example": "penguins", "weights": "1 0 0 0"}, "2 samples with gaps left out"),
        ({"example": "coffee", "weights": "1" + " 0" * 306}, "307 neurons × 60 samples"),
        ({"A": "3 -3; 4 -4", "weights": "1 0"}, "holds 36.00%"),
        ({"A": "3 -3; 4 -4", "weights": "0 0"}, "The decoder is zero"),
        ({"A": "3 -3; 4 -4", "weights": "1 0; 1 1"}, "reads every dimension"),
        ({"A": "1 2 4; 5 5 5; 0 1 0", "weights": "1 0 0"}, "1 silent neuron kept (neuron 2)"),
        ({"A": "1 2 4; 0 3 1", "axes": "tn", "weights": "1 0 1; 0 1 0"}, "3 neurons × 2 samples"),
        ({"A": "1 2 4", "weights": "1"}, "1 neuron × 3 samples"),
        (
            {
                "A": "1 2 4 3 7 0 2 1; 2 0 1 1 5 3 3 0",
                "mode": "fit",
                "output": "typed",
                "values": "3 2 5 4 12 3 5 1",
            },
            "R² = 1 ",
        ),
        ({"difference": 1, "second": 5, "centre": "none"}, "condition 0° less condition 180°"),
        ({"labels": "typed", "names": "a a b b a a b b", "average": 1}, "averaged into 2 conditions"),
    ],
)
def test_small_cases_work_on_every_tab(link, words):
    page = opened(**link, draws=199, epochs=1)
    assert words in page.text and not page.errors
    for tab in ("trajectory", "control", "epochs", "toy", "tables", "python"):
        assert "variance" in page.set(tab=tab).scenes
    assert "core.analyse_activity" in page.report


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({"A": "1 2 3; 4 5 7", "weights": "1 2 3 4 5"}, "needs one column for each"),
        ({"A": "1 2 3; 4 5 7", "weights": "1 x"}, "The typed decoder"),
        ({"A": "5", "weights": "1"}, "does not vary"),
        ({"mode": "compare", "k": 30, "prep": "-600,-580"}, "varies along 15 directions only"),
        ({"A": "1 2 3; 4 5 7", "mode": "fit", "output_columns": "1,2,3"}, "none is left"),
        ({"labels": "typed", "names": "a, b"}, "2 labels for 8"),
        ({"time": "typed", "times": "1 2"}, "2 values for 61"),
        ({"mode": "fit", "lag": 500}, "The lag"),
    ],
)
def test_bad_input_gets_a_message_beside_its_controls(link, words):
    page = opened(**link)
    assert words in page.errors[0]
    assert page.app.main.selectbox and "no result yet" in page.text


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({"A": "1 2 3; 4 5 6; 7 8 9"}, "Which decoder"),
        ({"A": "5", "weights": ""}, "Which decoder"),
        ({"example": "coffee"}, "Which decoder"),
        ({"A": "1 2 3; 4 5 7", "mode": "fit"}, "Which output"),
        ({"A": "1 2 3; 4 5 7", "mode": "compare"}, "Which two epochs"),
    ],
)
def test_activity_alone_is_shown_with_a_question_and_no_share(link, words):
    page = opened(**link)
    assert words in page.text and "%" not in page.text and "activity" in page.scenes and not page.errors


def test_two_or_three_neurons_are_drawn_on_their_own_axes():
    page = opened(A="3 -3 0; 4 -4 0", weights="1 0", tab="toy")
    for name in ("variance", "toy"):
        assert [3, -3, 0] in [trace["x"] for trace in page.scenes[name].panes[0].figure["data"]]
    assert "made up" in page.set(w1=2).text


def test_a_decoder_of_another_shape_is_offered_a_change():
    page = opened(A="3 -3 0 0 0; 4 -4 0 0 0", weights="1; 0")
    assert share(page) == pytest.approx(0.36)
    page.set(weights="9 1 0")
    assert "bias" in page.errors[0]
    assert share(page.set(mend=2)) == pytest.approx(0.36)


def test_a_long_table_is_split_by_its_columns():
    page = opened().upload("rates.csv", long_table())
    assert "60 neurons × 8 conditions × 61 samples" in page.text and "putative" in page.text
    assert analysis(page).inputs.times == pytest.approx(TASK.times)
    page.upload("mine.csv", csv(TASK.decoder))
    assert share(accept(page, "Use this as the decoder for rates.csv")) == pytest.approx(SHARE)


def test_a_table_can_hold_its_decoder():
    page = opened(A="3 -3 1; 4 -4 0", decoder="columns", decoder_columns=3)
    assert share(page) == pytest.approx(0.36)


def test_columns_are_kept_by_name_and_linked_by_position():
    rows = [["spare", "a", "b", "w", "day"], [5, 3, -3, 1, 1], [9, 4, -4, 0, 2]]
    page = opened(A=csv(rows).decode(), decoder="columns", decoder_columns=4, omit="1,5")
    assert share(page) == pytest.approx(0.36) and "decoder-columns=4&omit=1,5" in page.link
    page.dataset.choices = {"columns": "a, b, w, day"}
    assert share(page.run()) == pytest.approx(0.36) and "decoder-columns=3&omit=4" in page.link


def test_single_columns_are_kept_by_name_and_linked_by_position():
    rows = [["spare", "run", "clock", "a", "b", "side"]]
    rows += [[k * k, k // 3, 10 * (k % 3), k % 2, k % 4, "LR"[k // 3]] for k in range(6)]
    page = opened(
        A=csv(rows).decode(), trial="column-2", time="column-3", labels="column-6", omit=1, weights="1 0"
    )
    assert "2 neurons × 2 conditions × 3 samples" in page.text
    page.dataset.choices = {"columns": "run, clock, a, b"}
    assert {"trial=column-1", "time=column-2", "labels=column-5"} <= {*page.run().link.split("&")}
    inputs = analysis(page).inputs
    assert inputs.times.tolist() == [0, 10, 20] and inputs.condition_names == ["L", "R"]


def test_every_format_1_parameter_is_declared():
    names = """tab mode activity decoder output labels time weights values names times decoder-columns
    output-columns omit trial axes output-axes mend digits gaps bin unit average unequal difference first second
    scale output-scale soft centre drop-silent pcs output-pcs rank lag alpha folds kaufman epochs prep move
    epoch-centre draws seed x w1 w2 slide"""
    declared = settings.declared("potent-null")
    assert [name for name in names.split() if not (declared[name].values or declared[name].about)] == []


def test_another_files_decoder_outlives_a_change_of_page_and_stays_out_of_links():
    page = paired()
    assert share(page.go("svd").go("potent-null")) == pytest.approx(0.64) and not page.link
    assert "decoder=typed" in page.set(decoder="typed").link


def test_files_dropped_together_are_paired_by_one_click(shared):
    page = opened().upload(*spikes(shared, "dec.csv", "act.csv"))
    assert page.dataset.name == "act.csv" and "Which decoder" in page.text
    assert offers(page) == ["Use dec.csv as the decoder"]
    assert share(accept(page, "Use dec.csv as the decoder")) == pytest.approx(0.12983486255480162)
    assert offers(page) == []


def test_a_decoder_uploaded_later_is_offered_to_the_activity_and_to_no_other_file(shared):
    page = opened().upload(*spikes(shared, "act.csv")).upload(*spikes(shared, "dec.csv"))
    assert page.dataset.name == "dec.csv" and offers(page) == ["Use this as the decoder for act.csv"]
    accept(page, "Use this as the decoder for act.csv")
    assert page.dataset.name == "act.csv" and share(page) == pytest.approx(0.12983486255480162)
    assert "holds 24.62%" in page.upload(*spikes(shared, "day2.mat")).text
    assert "holds 12.98%" in page.show("act.csv").text


@pytest.mark.parametrize("prefix", ["unit ", ""])
def test_a_decoder_named_after_its_outputs_is_offered_and_the_trials_are_not(prefix):
    times = "".join(f"{1 + n % 3},{7 * n}\n" for n in range(300))
    page = Page("potent-null").upload("spikes.csv", f"unit,spike_time_ms\n{times}".encode())
    page.upload("trials.csv", b"trial,start_ms,stop_ms\n1,0,600\n2,700,1300\n3,1400,2000")
    assert page.dataset.sheet and offers(page) == []
    weights = "".join(f"{prefix}{n},0.{n},{n * n}.5\n" for n in (1, 2, 3))
    page.upload("w.csv", f"unit,vel_x,vel_y\n{weights}".encode())
    assert offers(page) == ["Use this as the decoder for spikes.csv"] and not page.errors


def test_an_output_and_a_typed_decoder_are_offered_too():
    page = opened().upload("x.npz", npz(spikes=TASK.activity), "hand.npz", npz(v=TASK.output))
    assert "putative" in accept(page.set(mode="fit", axes="nct"), "Use hand.npz as the output").text
    page = opened().upload("x.csv", b"3,-3,0\n4,-4,0\n").type("0 1")
    assert share(accept(page, "Use this as the decoder for x.csv")) == pytest.approx(0.64)
    page.show("0 1").type("1 0")
    assert share(page.show("x.csv")) == pytest.approx(0.36)
    assert listing(page, "Decoder").value == "1 0 (1 × 2)"


@pytest.mark.parametrize(
    ("fate", "words"),
    [("removed", "was removed"), ("gone", "no longer in"), ("unreadable", "cannot be read")],
)
def test_a_lost_decoder_is_named_and_nothing_takes_its_place(fate, words):
    page = add_file(
        opened().upload("x.npz", npz(spikes=TASK.activity, w=TASK.decoder, t=TASK.times)),
        "mine.csv",
        csv(TASK.decoder[:1]),
    )
    assert "1 potent" in page.text
    decoder = page.session.workspace.datasets[-1]
    if fate == "removed":
        page.session.workspace.remove(decoder)
    elif fate == "gone":
        decoder.data = None
    else:
        decoder.choices = {"columns": "nothing"}
    assert "mine.csv" in page.run().errors[0] and words in page.errors[0] and "variance" not in page.scenes
    assert share(choose(page, "Decoder", "w (")) == pytest.approx(SHARE)


def test_a_removed_decoder_stays_out_of_links_and_is_offered_when_it_is_back():
    page = paired()
    page.session.workspace.remove(page.session.workspace.datasets[-1])
    assert "decoder=" in page.run().link and "mine" not in page.link
    page.upload("mine.csv", b"0,1\n").show("3 -3 0; 4 -4 0")
    assert share(accept(page, "Use mine.csv as the decoder")) == pytest.approx(0.64)


def test_a_saved_workspace_reopens_with_its_decoder():
    page = opened().upload("x.npz", npz(spikes=TASK.activity), "w.csv", csv(TASK.decoder))
    accept(choose(page, "Decoder", "w.csv"), "60 neurons × 8 conditions × 61 times")
    saved = saving.to_bytes(page.session.workspace, "potent-null", page.dataset)
    again = opened().upload("day.fourspaces", saved)
    assert share(again) == pytest.approx(SHARE) and again.text == page.text


def test_listing_reads_no_other_file_and_tabs_and_epochs_compute_nothing_heavy(monkeypatch):
    asked, computed, ask, compute = [], [], IsolatedSource._ask, Results._compute
    monkeypatch.setattr(
        IsolatedSource, "_ask", lambda *a, **k: asked.append((a[0].data, a[1])) or ask(*a, **k)
    )
    monkeypatch.setattr(
        Results, "_compute", lambda *a: computed.append(a[1].function.__name__) or compute(*a)
    )
    others = [csv(TASK.decoder), npz(v=TASK.output)]
    page = opened().upload("rates.csv", long_table(), "w.csv", others[0], "v.npz", others[1])
    # An offer tells whether it holds spikes, of which a table beside it could give the trials.
    assert {member for data, member in asked if data == others[1]} == {"open", "recordings.offer"}
    choose(page.set(mode="given"), "Decoder", "w.csv").set(epochs=1, draws=199, tab="control").set(
        tab="epochs"
    )
    asked.clear(), computed.clear()
    page.set(prep="-400,-100").set(tab="control").set(tab="tables").set(tab="python")
    assert asked == [] and computed == ["_with_epochs", "epochs_scene", "run", "neurons"]


def test_an_added_decoder_of_the_wrong_size_is_not_passed_over():
    page = add_file(opened(A="3 -3 0; 4 -4 0"), "mine.csv", b"0,1,0,0,0,2\n")
    assert "The decoder is 1 × 6" in page.errors[0]


def test_labels_come_from_a_file_of_words():
    page = add_file(opened(), "labels.csv", b"outcome\n" + b"hit\nmiss\n" * 4, LABELS)
    page.set(average=1, difference=1)
    assert "condition hit less condition miss" in page.text


def test_labels_come_from_a_column_of_a_table_of_trials():
    page = add_file(opened(), "trials.csv", TRIALS, LABELS).set(average=1, difference=1)
    assert "condition hit less condition miss" in page.text
    assert "condition L less condition R" in choose(page, "Column of labels", "hand").text


def test_trials_of_unequal_length(tmp_path):
    trials = np.empty(3, object)
    trials[:] = [TASK.activity[:, c, : 40 + c].T for c in range(3)]
    savemat(tmp_path / "cells.mat", {"spikes": trials, "w": TASK.decoder})
    page = opened().upload("cells.mat", (tmp_path / "cells.mat").read_bytes())
    assert "3 conditions × 40 to 42 samples" in page.text and "longer ones weigh more" in page.text
    trimmed = potent_null(TASK.activity[:, :3, :40], TASK.decoder).potent_share
    assert share(page.set(unequal="trim", tab="trajectory")) == pytest.approx(trimmed)
    assert "3 conditions" in page.set(labels="typed", names="a b c").text


def test_a_file_with_no_default_matrix_still_serves():
    page = opened().upload(
        "odd.npz",
        npz(spikes=TASK.activity[:, :4], w=TASK.decoder, t=TASK.times, z=np.full((300, 99), np.inf)),
    )
    assert "60 neurons × 4 conditions" in page.text and not page.link


def test_the_data_pages_reading_choices_hold():
    page = opened().upload("x.csv", b"3,-3,0,99\n4,-4,0,-5\n")
    page.dataset.choices = {"columns": "1-3"}
    assert share(page.set(weights="1 0")) == pytest.approx(0.36)
    add_file(page, "w.csv", b"7,7,0,1,7,7\n").session.workspace.datasets[-1].choices = {"columns": "3-4"}
    assert share(page.run()) == pytest.approx(0.64)


def test_a_guess_in_reading_another_file_shows_beside_the_result():
    page = add_file(opened(A="3 -3 0; 4 -4 0"), "w.csv", b"a,b\n0%,50%\n")
    assert share(page) == pytest.approx(0.64) and "In w.csv: Percentages are divided by 100" in page.text


def test_a_slow_control_waits_for_its_button(monkeypatch):
    monkeypatch.setattr(chance, "_AT_ONCE_SECONDS", 0)
    page = opened(tab="control", draws=199)
    assert "share-control" not in page.scenes
    next(button for button in page.app.button if button.label.startswith("Run the control")).click()
    assert "199 draws" in page.run().text and "199 draws" in page.run().text


def test_the_report_holds_the_main_figures_whichever_tab_is_open():
    page = opened(mode="fit", tab="control", draws=199).set(tab="toy")
    whole = page.report
    for name in ("variance", "time-courses", "trajectory", "penalty", "epochs", "share-control"):
        assert f'"name":"{name}"' in whole
    assert "core.analyse_activity" in whole and "<th>Penalty α</th>" in whole and "-400 to -100" in whole


def test_names_stay_text():
    names = ["![i](x)", "<a href=x>", "cost_%", "=1+1"]
    arrays = {names[0]: TASK.activity[:, :4], names[1]: TASK.decoder, "labels": np.array(names)}
    page = opened().upload("![f](x).npz", npz(**arrays))
    page.upload("![g](x).csv", csv(TASK.decoder)).show("![f](x).npz").set(decoder=names[1])
    assert share(page) == pytest.approx(potent_null(arrays[names[0]], TASK.decoder).potent_share)
    figures = json.dumps([pane.figure for pane in page.scenes["time-courses"].panes], default=list)
    assert "&lt;a href=x&gt;" in figures and "<a href" not in figures
    assert "'=1+1" in tables.as_csv(analysis(page).projections())
    page.set(difference=1)
    assert "condition ![i](x) less condition <a href=x>" in page.text
    assert "<a href=x>" not in page.report
    markdown = [part.label for part in page.app.button] + [part.value for part in page.app.markdown]
    assert not any("](x)" in words for words in markdown)


@pytest.mark.parametrize("case", ["example", "table", "files", "tables"])
def test_the_script_reproduces_the_page(case, tmp_path):
    files = {"rates.csv": long_table(), "x.npz": npz(spikes=TASK.activity), "w.csv": csv(TASK.decoder.T)}
    files["trials.csv"] = TRIALS
    page = opened(mode="fit", kaufman=1, scale="soft")
    if case == "table":
        page.upload("rates.csv", files["rates.csv"]).set(lag=1, alpha=1)
    elif case == "files":
        add_file(page.upload("x.npz", files["x.npz"]), "w.csv", files["w.csv"]).set(
            bin=20, epochs=1, axes="nct"
        )
        add_file(page, "trials.csv", TRIALS, LABELS).set(average=1)
    elif case == "tables":
        page.upload("rates.csv", files["rates.csv"], "w.csv", files["w.csv"])
        choose(page.set(mode="given"), "Decoder", "w.csv").set(epochs=1)
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    (tmp_path / "fourspaces").symlink_to(Path(__file__).parents[2])
    code = page.set(tab="python", draws=199).app.code[0].value
    done = subprocess.run(
        [sys.executable, "-c", code],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    printed = dict(line.partition(": ")[::2] for line in done.stdout.splitlines())
    assert float(printed["Potent share"]) == pytest.approx(share(page), rel=1e-9)
    assert done.stdout.splitlines()[-1] in page.set(tab="control" if case == "table" else "epochs").text


def test_golub(shared):
    page = recording(shared, "bci_neurons_golub2018.npz")
    assert "holds 6.39% of the variance (chance 2.33%" in page.text
    assert share(page) == pytest.approx(0.06394052099790039, rel=1e-6)


def test_hennig(shared):
    page = recording(shared, "bci_timecourse_hennig2021.npz", epochs=1, prep="90,225", move="270,540")
    assert "holds 34.97%" in page.text and "tuning ratio of 0.938" in page.set(tab="epochs").text
    page.set(activity="trials", average=1)
    assert "411 trials" in page.text and "holds 34.97%" in page.text


def test_semedo(shared):
    page = recording(shared, "semedo2019_sample_data.mat", mode="fit", output="Y_V2", rank=2, alpha=0)
    assert share(page) == pytest.approx(0.04929394203712944, rel=1e-6) and "R² = 0.124" in page.text
    assert f"holds {percent(0.06053505957301603, 2)}" in page.set(rank=3).text
    assert "Rank 2 is suggested" in page.set(tab="rank").text
    assert "2 potent" in accept(page, "Use rank 2").text


def test_the_planted_ratio(shared):
    page = recording(shared, "simulated_planted_ratio.npz", axes="nct", epochs=1, prep="1,20", move="21,50")
    assert "γ = 2 in movement: a tuning ratio of 4.5," in page.set(tab="epochs", draws=199).text
    assert "γ = 2 in movement: a tuning ratio of 4.5," in page.set(mode="fit", kaufman=1).text


def test_a_decoder_saved_with_few_digits_gains_no_dimensions():
    gain = np.vstack([0.0517 * TASK.decoder, TASK.decoder, np.zeros(60)])
    page = add_file(opened(), "gain.csv", csv([f"{weight:.5g}" for weight in row] for row in gain))
    assert "2 potent" in page.text and share(page) == pytest.approx(SHARE, rel=1e-4)
    assert "4 potent" in page.set(digits="exact").text


def test_a_newer_decoder_changes_nothing_until_it_is_chosen():
    page = paired().upload("other.csv", b"1,0\n").show("3 -3 0; 4 -4 0")
    assert share(page) == pytest.approx(0.64)
    assert share(choose(page, "Decoder", "other.csv")) == pytest.approx(0.36)


def test_a_neuron_that_is_lost_early_does_not_take_the_samples_with_it():
    rates = TASK.activity.copy()
    rates[3, 1:] = np.nan
    page = opened().upload("lost.npz", npz(rates=rates, w=TASK.decoder, t=TASK.times))
    others = potent_null(np.delete(rates, 3, 0), np.delete(TASK.decoder, 3, 1))
    assert (
        share(page) == pytest.approx(others.potent_share)
        and "1 neuron with gaps left out: neuron 4" in page.text
    )
    assert share(page.set(gaps="drop")) == pytest.approx(potent_null(rates[:, 0], TASK.decoder).potent_share)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({"centre": "none"}, "% of the sum of squares (chance"),
        ({"pcs": 6}, "% of the variance in 6 components (chance"),
        ({"mode": "fit", "scale": "soft", "output_scale": "zscore"}, "+ 5 and each output divided by its SD"),
        ({"A": "3 -3; 4 -4", "weights": "1 0"}, "2 samples (axes in the order neuron, time)"),
    ],
)
def test_the_heading_says_what_was_measured(link, words):
    assert words in opened(**link).text


def test_open_axes_are_asked_about_for_each_array():
    arrays = {"rates": TASK.activity, "other": TASK.activity[:, :4].T, "w": TASK.decoder}
    page = opened().upload("x.npz", npz(**arrays))
    assert "Which axis of rates" in page.text and not page.scenes
    assert share(accept(page, "60 neurons × 8 conditions × 61 times")) == pytest.approx(SHARE)
    assert "Which axis of other" in page.set(activity="other").text
    accept(page, "61 times × 4 conditions × 60 neurons")
    assert share(page.set(activity="rates")) == pytest.approx(SHARE)


def test_an_array_cut_on_the_data_page_can_still_be_had_whole():
    page = opened().upload("x.npz", npz(spikes=TASK.activity, w=TASK.decoder, t=TASK.times))
    page.dataset.choices = {"slices": {2: 1}}
    assert share(page.run()) == pytest.approx(potent_null(TASK.activity[:, 0], TASK.decoder).potent_share)
    assert share(choose(page, "Activity", "spikes (60 × 8")) == pytest.approx(SHARE)


def test_a_file_that_gives_no_matrix_says_so_and_can_still_give_labels():
    page = opened().upload("x.npz", npz(spikes=TASK.activity)).upload("labels.csv", b"hit\nmiss\n" * 4)
    assert "labels.csv gives no matrix" in page.text and "variance" not in page.scenes
    choose(page.show("x.npz").set(weights="1" + " 0" * 59), LABELS, "labels.csv")
    assert analysis(page).inputs.condition_names == ["hit", "miss"] * 4


def with_decoder(shared, activity, decoder):
    return choose(opened().upload(*spikes(shared, activity, decoder)), "Decoder", decoder)


@pytest.mark.parametrize("files", [("act_nancol.csv", "dec.csv"), ("act.csv", "dec_nan_bias.csv")])
def test_a_neuron_that_leaves_is_named_on_screen_and_in_every_download(shared, files):
    page = with_decoder(shared, *files).set(tab="tables")
    assert share(page) == pytest.approx(0.1337445952317328) and "left out: n4" in page.text
    found = analysis(page)
    for table in (found.basis("potent"), found.basis("null"), found.axes(), found.neurons()):
        assert table.row_labels == [f"n{k}" for k in range(1, 13)]
        assert [use == "used" for use in table.annotations["Use"]] == [k != 4 for k in range(1, 13)]


def test_other_neurons_are_asked_about_for_each_decoder(shared):
    page = with_decoder(shared, "act.csv", "dec_other.csv")
    assert "do not name the same neurons" in page.text and "n101" in page.text and not page.scenes
    assert share(accept(page, "Ignore the names, and pair them in order")) == pytest.approx(
        0.12983486255480162
    )
    add_file(page, "some.csv", b"n2,n1,n77\n1,2,3\n")
    assert "do not name the same neurons" in page.text and offers(page) == [
        "Use only the neurons that both have"
    ]
    assert (
        "1 potent, 1 null" in accept(page, offers(page)[0]).text and "10 neurons with no weight" in page.text
    )


def test_a_second_family_of_columns_is_asked_about():
    rows = [[f"{kind}{k}" for kind in ("cell", "joint") for k in range(3)], *TASK.activity[:6, 0].T]
    page = opened().upload("x.csv", csv(rows))
    assert "Which columns are the neurons?" in page.text and not page.scenes
    assert "3 neurons × 61 samples" in accept(page, "cell0, cell1, cell2").text


def test_freely_named_columns_are_confirmed_before_a_fit():
    rows = [["AVA", "RIM", "SMD", "pupil", "vx"], *np.vstack([TASK.activity[:4, 0], TASK.output[:1, 0]]).T]
    page = opened().upload("x.csv", csv(rows))
    assert "Are all of these columns neurons? AVA, RIM, SMD, pupil." in page.text and not page.scenes
    assert "3 neurons × 61 samples" in page.set(omit="pupil").text
    assert "4 neurons × 61 samples" in accept(page.set(omit=None), "All of these").text


def test_the_time_in_a_file_of_behaviour_is_no_output(tmp_path, monkeypatch):
    rates = np.random.default_rng(0).normal(size=(40, 5))
    files = {"x.npz": npz(rates=rates), "b.csv": csv([["time", "vx"], *enumerate(rates[:, 0] * 3)])}
    page = opened().upload("x.npz", files["x.npz"]).set(mode="fit")
    add_file(page, "b.csv", files["b.csv"], "Output")
    wanted = pytest.approx(rates[:, 0].var() / rates.var(axis=0).sum())
    assert share(page) == wanted and scripted_share(page, files, tmp_path, monkeypatch) == wanted


def test_lists_of_names_beside_arrays_pair_them(tmp_path, monkeypatch):
    rates, names = TASK.activity[:4, 0], [*"abcd"]
    files = {"x.npz": npz(rates=rates, w=[[4, 3, 2, 1], [0, 0, 0, 1]], unit_names=names, w_units=names[::-1])}
    page = opened().upload("x.npz", files["x.npz"])
    wanted = pytest.approx(potent_null(rates, [[1, 2, 3, 4], [1, 0, 0, 0]]).potent_share)
    assert share(page) == wanted and scripted_share(page, files, tmp_path, monkeypatch) == wanted


def test_compared_epochs_are_drawn_over_the_output_if_there_is_one():
    for link, title in (({}, "Change in measured output"), ({"output": "none"}, "Mean over neurons")):
        layout = opened(mode="compare", **link).scenes["activity"].panes[1].figure["layout"]
        assert title in layout["title"]["text"] and len(layout["shapes"]) == 2


def test_a_counter_is_no_neuron_and_a_column_with_a_weight_is_one():
    rates, names = TASK.activity[:6, 0], ["a1", "a2", "a3", "a4", "AIB", "RID"]
    worm = ["AVA", "AVB", "RIM", "SMD", "AIB", "RID"]
    for columns, decoder in ((names, [names, range(6)]), (worm, [range(6)])):
        rows = [["frame", *columns], *([k + 7, *row] for k, row in enumerate(rates.T))]
        page = add_file(opened().upload("x.csv", csv(rows)), "w.csv", csv(decoder))
        assert share(page) == pytest.approx(potent_null(rates, np.arange(6)).potent_share)


def test_a_difference_keeps_its_constant_part_but_an_old_link_stays_centred():
    assert "% of the variance (chance" in opened(difference=1).text
    page = opened()
    for is_on, words in ((True, "sum of squares"), (False, "variance")):
        next(one for one in page.app.toggle if "difference" in one.label).set_value(is_on)
        assert f"% of the {words} (chance" in page.run().text and ("centre=none" in page.link) == is_on


def test_an_edited_matrix_keeps_its_files_decoder(shared):
    page = opened().upload(*spikes(shared, "day2.mat"))
    cells = [list(map(repr, row)) for row in page.dataset.table.values.tolist()]
    edited = Dataset(Cells("day2.mat, edited", cells, None, None, {}, None, True, page.dataset.origin))
    page.app.session_state["before"] = lambda: editing.edit(edited)
    assert "holds 24.62%" in page.run().text and page.dataset.name == "day2.mat, edited"


def test_epochs_or_conditions_are_compared_with_no_decoder():
    page = opened(mode="compare", k=2)
    before, during = (
        TASK.activity[..., (a <= TASK.times) & (b >= TASK.times)]
        for a, b in (TASK.preparation, TASK.movement)
    )
    assert f"is {alignment_index(before, during, 2):.3g}." in page.text
    assert "alignment-control" in page.set(tab="control", draws=199).scenes
    assert "Principal angle" in page.set(tab="tables").text
    page.set(compare="conditions", first=3, second=2, tab="python")
    index = alignment_index(TASK.activity[:, 2], TASK.activity[:, 1], 2)
    assert f"of 90° with 45° is {index:.3g}." in page.text
    names = {}
    exec(page.app.code[0].value, names)
    assert names["found"].alignment.index == pytest.approx(index)
