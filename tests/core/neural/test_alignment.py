import json

import numpy as np
import pytest
from scipy.io import loadmat

from fourspaces.core import InputError, NeuralSettings, fit_decoder
from fourspaces.core.neural.alignment import alignment, alignment_index
from fourspaces.core.neural.comparison import compare_activity
from fourspaces.core.neural.controls import alignment_control


@pytest.fixture(scope="module")
def expected(shared):
    return json.loads((shared / "spikes" / "expected.json").read_text("utf-8"))


def test_early_against_late_in_the_tme_data(shared, expected):
    data, wanted = loadmat(shared / "spikes" / "tme_exampleData.mat"), expected["tme_exampleData.mat"]
    settings = NeuralSettings(activity_axes=("time", "channel", "condition"))
    epochs = ((-50, 50), (150, 450))
    found = compare_activity(data["dataTensor"], 4, epochs=epochs, times=data["t"], settings=settings)
    assert found.alignment.index == pytest.approx(wanted["early_variance_in_late_subspace"])
    assert np.degrees(found.alignment.angles) == pytest.approx(wanted["angles_degrees"])


def test_the_index_runs_from_orthogonal_to_the_same(rng):
    axes = np.linalg.qr(rng.normal(size=(20, 20))).Q
    first, same, apart = (axes[:, at : at + 3] @ rng.normal(size=(3, 50)) + 7 for at in (0, 0, 3))
    assert alignment_index(first, same, 3) == pytest.approx(1)
    assert alignment_index(first, apart, 3) == pytest.approx(0, abs=1e-12)
    assert "is lower than" in alignment_control(alignment(first, apart, 3), draws=199).sentence()
    for reference, k, words in (
        (same, 4, "3 directions only"),
        (same[1:], 2, "against 19"),
        (same, 0, "number"),
    ):
        with pytest.raises(InputError, match=words):
            alignment_index(first, reference, k)


def test_the_control_agrees_with_draws_on_the_neurons_own_axes(rng):
    first, second = (rng.normal(size=(6, 6)) @ rng.normal(size=(6, 80)) for _ in range(2))
    values, vectors = np.linalg.eigh(np.cov(np.hstack([first, second])))
    bases = np.linalg.qr(vectors * values**0.5 @ rng.normal(size=(4000, 6, 2))).Q
    plain = (
        np.einsum("dik,ij,djk->d", bases, np.cov(first), bases) / np.linalg.eigvalsh(np.cov(first))[-2:].sum()
    )
    drawn = alignment_control(alignment(first, second, 2), draws=4000).values
    assert [drawn.mean(), drawn.std()] == pytest.approx([plain.mean(), plain.std()], abs=0.012)


@pytest.mark.parametrize("target", ["Y_V2", "Y_V1"])
def test_semedos_rank(shared, expected, target):
    data = loadmat(shared / "neural" / "semedo2019_sample_data.mat")
    wanted = expected["../neural/semedo2019_sample_data.mat"][target]
    curve = fit_decoder(data["X"].T, data[target].T, penalty=0).rank_curve
    assert curve.suggested == wanted["rank"]
    if target == "Y_V2":
        assert curve.r2[:3] == pytest.approx(wanted["mean_r2_ranks_1_to_3"], abs=5e-5)


def test_a_large_offset_changes_nothing(rng):
    first, second = rng.normal(size=(2, 8, 60))
    assert alignment_index(first + 1e8, second - 1e8, 3) == pytest.approx(alignment_index(first, second, 3))
    with pytest.raises(InputError, match="does not vary"):
        alignment_index(np.full((8, 60), 0.1), second, 1)
