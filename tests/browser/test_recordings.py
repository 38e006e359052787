import json

from fourspaces.core.phrases import percent


def test_raw_recordings_reach_their_answers_on_the_pca_page(visit, shared):
    expected = json.loads((shared / "spikes/expected.json").read_text())
    user = visit("/pca")
    user.upload(shared / "spikes/ex2_rawspiketrains.mat").click("Spikes, in steps of 1 ms")
    shares = expected["ex2_rawspiketrains.mat"]
    assert "61 neurons × 2 conditions × 50 bins of 20 ms" in user.text
    assert " and ".join(map(percent, shares["explained_binned"][:2])) in user.finding
    box = user.click("Arrange").page.get_by_role("spinbutton", name="Smooth (ms)")
    box.fill("40")
    box.press("Enter")
    assert " and ".join(map(percent, shares["explained_smoothed"][:2])) in user.settle().finding
    assert [len(one["x"]) for one in user.traces("scores") if one["name"] == "trajectory"] == [50, 50]

    user.page.keyboard.press("Escape")
    user.upload(shared / "spikes/A8604-211122.nwb").click("Neurons")
    for count in expected["A8604-211122.nwb"]["spikes_per_unit"]:
        assert str(count) in user.text.replace(",", "")
