"""Each channel's and weight's precision, through the steps of an analysis."""

import numpy as np

from fourspaces.core import Table, subspaces
from fourspaces.core.neural.arranging import arrange, mend_decoder
from fourspaces.core.neural.components import triples
from fourspaces.core.neural.inputs import arrange_inputs
from fourspaces.core.neural.preprocessing import preprocess
from fourspaces.core.neural.recording import as_recording
from fourspaces.core.neural.settings import NeuralSettings

SINGLE = float(np.finfo(np.float32).eps)


def test_one_large_float32_channel_hides_no_other():
    values = np.random.default_rng(0).normal(size=(4, 300)) * [[1e9], [1], [1], [1]]
    activity = as_recording(values.astype(np.float32))
    assert len(triples(activity.values, activity, centre=activity.mean).s) == 4


def test_a_difference_keeps_each_channels_own_rounding():
    a, b = np.random.default_rng(1).normal(size=(2, 3, 50))
    cube = np.array([a + 1e4, 1e-4 * b, a], np.float32)
    rest = arrange(cube, ("channel", "condition", "time")).less_cross_condition_mean()
    assert len(triples(rest.values, rest).s) == 2


def test_a_large_bias_column_takes_its_precision_with_it():
    decoder = Table(np.array([[1, 1, 5e8], [1, 1 + 1e-10, 7e8]])).with_precisions([0, 0, SINGLE])
    assert subspaces(mend_decoder(decoder, bias_column=-1)).rank == 2


def test_a_reduction_does_not_turn_a_decoders_rounding_into_an_output():
    random = np.random.default_rng(2)
    axes = np.linalg.qr(random.normal(size=(6, 6))).Q
    activity = axes[:, :2] @ np.array([[3, -3, 0, 0], [0, 0, 1, -1]])
    ready = preprocess(arrange_inputs(activity, decoder=np.ones(6)), NeuralSettings(neuron_components=2))
    weights = axes[:, [0, 5]].T.astype(np.float32)
    assert subspaces(ready.decoder(Table(weights.astype(float), precision=SINGLE))).rank == 1
