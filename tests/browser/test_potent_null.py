import json
import re

import numpy as np
import pytest

from fourspaces.core.examples.reaching import simulated_reaching
from fourspaces.core.spikes.api import read_recording
from tests import nwb_files


@pytest.fixture(scope="module")
def expected(shared):
    return json.loads((shared / "spikes" / "expected.json").read_text("utf-8"))


def potent_share(visitor):
    return visitor.traces("variance", 1)[0]["x"][0]


def is_on_the_first_screen(visitor, scene):
    box = visitor.scene(scene).bounding_box()
    return box["y"] + box["height"] <= 720


def enter(visitor, label, value):
    field = visitor.page.locator(f'input[aria-label^="{label}"]')
    field.fill(value)
    field.press("Enter")
    return visitor.settle()


def no_penalty(visitor):
    visitor.click("Fit").page.get_by_role("combobox", name="Penalty α").click()
    visitor.page.get_by_role("option", name="0", exact=True).click()
    visitor.settle().page.keyboard.press("Escape")
    return visitor


def potent_basis(visitor):
    visitor.page.get_by_role("button", name="Export").filter(visible=True).first.click()
    saved = visitor.download(visitor.page.get_by_role("button", name="Potent basis"))
    visitor.page.keyboard.press("Escape")
    return saved


def test_the_picture_comes_first_and_a_dragged_null_move_keeps_the_output(visit):
    visitor = visit("/potent-null?tab=toy&slide=null")
    assert is_on_the_first_screen(visitor, "variance") and "v = wn" in visitor.text
    assert "Simulated: 60 neurons × 8 conditions × 61 samples" in visitor.text
    output, first = visitor.scene("toy").locator(".fs-readout"), visitor.page.get_by_label("activity entry 1")
    visitor.drag("x", -60, -60)
    assert float(first.input_value()) < 1.5 and output.inner_text().endswith("= 2.5")
    visitor.click("Potent space only").drag("x", -40, 40)
    assert float(output.inner_text().rpartition("= ")[2].replace("−", "-")) < 2


def test_each_pair_of_csv_files(visit, shared, expected):
    def share(pair, name="potent_share"):
        return pytest.approx(expected[pair][name])

    files = [path for path in (shared / "spikes").glob("*.csv") if path.name[:3] in ("act", "dec", "lat")]
    visitor = visit("/potent-null").upload(files).click("act.csv")
    assert "Which decoder" in visitor.finding and not visitor.scene("variance").count()
    for decoder in ("dec.csv", "dec_sorted.csv"):
        assert potent_share(visitor.choose("Decoder", decoder)) == share(f"act.csv + {decoder}")
    assert is_on_the_first_screen(visitor, "variance")
    assert "do not name the same neurons" in visitor.choose("Decoder", "dec_other.csv").finding
    visitor.choose("Decoder", "dec_nan_bias.csv")
    assert potent_share(visitor) == share("act.csv + dec_nan_bias.csv", "potent_share_without_n4")
    assert "left out: n4" in visitor.text

    visitor.click("act_nancol.csv").choose("Decoder", "dec.csv").click("Tables")
    assert potent_share(visitor) == share("act_nancol.csv + dec.csv")
    saved = potent_basis(visitor).read_text("utf-8-sig")
    assert [line.split(",")[:2] for line in saved.splitlines()[4:6]] == [
        ["n4", "left out: no values"],
        ["n5", "used"],
    ]

    visitor.click("latestart.csv").choose("Decoder", "dec.csv")
    visitor.click("Inputs").click("Analyse the difference of two conditions").page.keyboard.press("Escape")
    assert "sum of squares" in visitor.finding and "left − right" in visitor.text
    visitor.click("Scaling").choose("Subtract", "Each neuron's mean").page.keyboard.press("Escape")
    assert potent_share(visitor) == share("latestart.csv + dec.csv", "potent_share_centred")

    assert potent_share(visitor.upload(shared / "spikes" / "day2.mat")) == share("day2.mat")
    visitor.click("dec.csv").click("Remove").click("The one on show").click("act_nancol.csv")
    assert "dec.csv, which was removed" in visitor.text and not visitor.scene("variance").count()


def test_behaviour_open_axes_epochs_and_a_rank(visit, shared, expected):
    visitor = visit("/potent-null").upload(shared / "spikes" / "fit_bin.csv")
    assert f"{expected['fit_bin.csv']['neurons']} neurons × 3 conditions" in visitor.text
    # By numpy, at the cross-validated α = 0.001 and by least squares
    assert potent_share(visitor) == pytest.approx(0.1309661355)
    assert potent_share(no_penalty(visitor)) == pytest.approx(0.1288888184)

    assert "Which output" in visitor.upload(shared / "spikes" / "maze_trial_748.csv").finding
    visitor.page.get_by_role("button", name="Fit to hand_vel_x, hand_vel_y").click()
    assert f"{expected['maze_trial_748.csv']['neurons']} neurons × 3,236 samples" in visitor.settle().text
    assert float(re.search(r"R² = −([\d.]+)", visitor.text)[1]) == pytest.approx(0.09, abs=0.005)
    assert "this share says little" in visitor.text

    assert "Which axis" in visitor.upload(shared / "spikes" / "four_axes.mat").finding
    visitor.click("4 neurons × 2 conditions × 2 conditions × 3 times")
    assert potent_share(visitor) == pytest.approx(expected["four_axes.mat"]["potent_share"])

    visitor.upload(shared / "spikes" / "tme_exampleData.mat").click("61 times × 50 neurons × 10 conditions")
    assert "Which two epochs" in visitor.click("Compare epochs").finding
    enter(enter(visitor, "First epoch", "-50 to 50"), "Second epoch", "150 to 450")
    wanted = expected["tme_exampleData.mat"]
    assert visitor.finding.endswith(f" is {wanted['early_variance_in_late_subspace']:.3f}.")
    assert visitor.traces("alignment", 2)[0]["y"] == pytest.approx(wanted["angles_degrees"])

    visitor.upload(shared / "neural" / "semedo2019_sample_data.mat").click("Fit one")
    no_penalty(visitor.choose("Output", "Y_V2"))
    wanted = expected["../neural/semedo2019_sample_data.mat"]["Y_V2"]
    assert f"Rank {wanted['rank']} is suggested" in visitor.click("Rank").text
    assert visitor.traces("rank")[0]["y"][:3] == pytest.approx(wanted["mean_r2_ranks_1_to_3"], abs=5e-5)


def test_an_nwb_file_reaches_a_fitted_share(visit, tmp_path):
    path = nwb_files.reaching(tmp_path / "reach.nwb")
    visitor = visit("/potent-null").upload(path)
    assert (
        "putative potent space" in visitor.finding
        and "12 neurons × 4 conditions × 50 samples" in visitor.text
    )
    assert is_on_the_first_screen(visitor, "variance")
    recording = read_recording(path)
    activity = recording.activity.reshape(12, -1)
    centred = activity - activity.mean(axis=1, keepdims=True)
    velocity = recording.outputs["hand_vel"].values.reshape(2, -1)
    penalty = float(re.search(r"α = ([\d.]+)", visitor.text)[1]) * np.sum(centred**2) / 12
    basis = np.linalg.qr(np.linalg.solve(centred @ centred.T + penalty * np.eye(12), centred @ velocity.T)).Q
    assert potent_share(visitor) == pytest.approx(np.sum((basis.T @ centred) ** 2) / np.sum(centred**2))
    assert "4 conditions × 20 samples" in enter(visitor.click("Trials and bins"), "Bin (ms)", "50").text


def test_golubs_recording_in_both_files(visit, shared):
    visitor = visit("/potent-null").upload(shared / "neural" / "bci_neurons_golub2018.npz")
    assert "6.39% of the variance (chance 2.33%" in visitor.finding
    assert "6.39%" not in visitor.choose("Decoder", "w_perturbed").finding
    # It holds two decoders, so neither is taken unasked.
    assert "Which" in visitor.upload(shared / "neural" / "golub2018_exampleData.mat").finding
    visitor.choose("Decoder", "intuitiveMapping.M2").click("Tables")
    assert potent_share(visitor) == pytest.approx(0.06394052099790039, rel=1e-6)
    assert "86 neurons × 8 conditions × 69 samples" in visitor.text and "6.394" in visitor.text
    saved = potent_basis(visitor)
    basis = np.loadtxt(saved, delimiter=",", skiprows=1, usecols=(1, 2), encoding="utf-8-sig")
    assert basis.shape == (86, 2) and basis.T @ basis == pytest.approx(np.eye(2))


def test_chewies_struct_array(visit, shared):
    visitor = visit("/potent-null").upload(shared / "neural" / "reach_chewie2013_struct.mat").click("Fit")
    enter(visitor, "Lag in samples", "1").page.get_by_role("combobox", name="Penalty α").click()
    visitor.page.get_by_role("combobox", name="Penalty α").fill("1")
    visitor.page.get_by_role("option", name="1", exact=True).click()
    assert "putative potent space holds 12.73%" in visitor.settle().finding
    assert "R² = 0.787 (α = 1, lag 1)" in visitor.text
    visitor.page.keyboard.press("Escape")
    assert "is higher than that of decoders refitted" in visitor.click("Control").text


def test_another_files_decoder_outlives_a_change_of_page_and_names_stay_text(visit, tmp_path):
    task, names = simulated_reaching(), ["![i](http://127.0.0.1/x)", "<a href=x>", "cost_%", "=1+1"]
    np.savez(tmp_path / "rates.npz", **{names[1]: task.activity[:, :4], "labels": names})
    np.savetxt(tmp_path / "![i](x).csv", task.decoder, delimiter=",")
    visitor = visit("/potent-null").upload(tmp_path / "rates.npz").upload(tmp_path / "![i](x).csv")
    visitor.page.get_by_role("button", name="Use this as the decoder for rates.npz").click()
    finding = visitor.settle().finding
    assert "chance 3.33%" in finding
    assert visitor.go("SVD").go("Potent and null").finding == finding
    assert visitor.scene("time-courses").locator(".legendtext").all_text_contents()[:4] == names
    main = visitor.page.get_by_test_id("stMain")
    assert not main.locator("a, img").filter(has_not_text="Check the reading").count()
