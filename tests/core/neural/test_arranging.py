import itertools

import numpy as np
import pytest

from fourspaces.core import InputError, NeuralSettings, decoder_offers
from fourspaces.core.neural.arranging import mend_decoder
from fourspaces.core.neural.axes import axes_key, fitting_layouts, stored_axes
from fourspaces.core.neural.inputs import arrange_inputs

ROLES = ("channel", "condition", "time")


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))))
def test_any_order_of_axes_is_found(rng, order):
    activity, output = rng.normal(size=(11, 4, 7)), rng.normal(size=(2, 4, 7))
    for partner in (
        {"decoder": np.ones((2, 11)), "labels": list("abcd")},
        {"output": output, "times": range(7)},
    ):
        inputs = arrange_inputs(activity.transpose(order), **partner)
        assert inputs.axes == tuple(ROLES[axis] for axis in order)
        assert inputs.echo == "11 neurons × 4 conditions × 7 samples"
        assert np.array_equal(inputs.activity.padded(), activity)


def test_sizes_settle_the_axes_or_leave_them_open():
    assert fitting_layouts((500, 20)) == [("time", "channel"), ("channel", "time")]
    assert fitting_layouts((2, None, 20), is_list=True) == [("condition", "time", "channel")]
    assert len(fitting_layouts((61, 50, 10), times=61)) == 2
    assert fitting_layouts((61, 50, 10), times=61, decoder=(2, 51)) == [("time", "channel", "condition")]
    # A decoder saved the tall way must not turn two conditions into two neurons.
    assert {axes.index("channel") for axes in fitting_layouts((12, 2, 50), decoder=(12, 2))} == {0, 1}


def test_a_stored_layout_holds_for_its_own_shape_only():
    axes = ("time", "channel", "condition")
    text = f"nct@1x2x3 {axes_key(axes, (61, 50, 10))}"
    assert stored_axes(text, (61, 50, 10)) == stored_axes("tnc", (4, 5, 6)) == axes
    assert stored_axes(text, (4, 5, 6)) is None


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 1, 0, 2)])
def test_conditions_may_lie_on_several_axes(rng, order):
    activity, roles = rng.normal(size=(5, 2, 3, 7)), ("channel", "condition", "condition", "time")
    settings = NeuralSettings(activity_axes=tuple(roles[axis] for axis in order))
    inputs = arrange_inputs(activity.transpose(order), settings=settings)
    assert np.array_equal(inputs.activity.padded(), activity.reshape(5, 6, 7))
    assert inputs.condition_names[2:4] == ["Condition 1·3", "Condition 2·1"]


def timed(*times, **settings):
    trials = [np.array([own, np.square(own)], float) for own in times]
    axes = ("condition", "channel", "time")
    settings = NeuralSettings(activity_axes=axes, **settings)
    return arrange_inputs(
        trials, labels=list("abc")[: len(times)], times=list(map(np.array, times)), settings=settings
    )


def test_conditions_meet_at_equal_times():
    inputs = timed([20, 40, 80], [0, 20, 40, 60, 80], difference=("a", "b"))
    assert inputs.times[inputs.activity.time_index].tolist() == [20, 40, 80]
    assert not inputs.activity.values.any()
    assert timed([0, 20.1, 40], [19.9, 40.2]).activity.present.tolist() == [[1, 1, 1], [0, 1, 1]]


def test_a_session_clock_starts_again_with_each_trial():
    inputs = timed([100, 120, 140], [905, 925])
    assert inputs.times.tolist() == [0, 20, 40] and "run on from trial to trial" in inputs.notes[0]


def test_times_that_never_meet_are_refused():
    with pytest.raises(InputError, match="fall between"):
        timed([0, 20, 40], [10, 30, 50])


def test_unequal_lengths_are_kept_or_trimmed_openly():
    trials = [np.array([[1.0, 2, 3]]), np.array([[3.0, 6]]), np.array([[9.0, 9]])]
    kept = arrange_inputs(trials, labels=[1.0, 1.0, 2.5], settings=NeuralSettings(average=True))
    assert kept.echo == "1 neuron × 3 trials × 2 to 3 samples"
    assert kept.condition_names == ["1", "2.5"] and "differ in length" in kept.notes[0]
    np.testing.assert_array_equal(kept.activity.padded(), [[[2, 4, 3], [9, 9, np.nan]]])
    trimmed = arrange_inputs(trials, settings=NeuralSettings(unequal="trim"))
    assert trimmed.activity.values.tolist() == [[1, 2, 3, 6, 9, 9]] and "trimmed to the 2" in trimmed.notes[0]


def test_gaps_are_refused_or_dropped_from_both(rng):
    activity, output = rng.normal(size=(3, 20)), rng.normal(size=(2, 20))
    activity[0, 4] = output[1, 9] = np.nan
    with pytest.raises(InputError, match="missing value at channel 1, condition 1, sample 5"):
        arrange_inputs(activity, output=output)
    inputs = arrange_inputs(activity, output=output, settings=NeuralSettings(missing="drop"))
    assert np.array_equal(inputs.output.values, np.delete(output, [4, 9], axis=1))
    assert inputs.notes == ["2 samples with gaps left out."]


def test_failed_less_successful_trials(rng):
    trials, labels = rng.normal(size=(5, 4, 6)), ["hit", "miss", "miss", "hit"]
    settings = NeuralSettings(average=True, difference=("miss", "hit"), bin_ms=20)
    inputs = arrange_inputs(trials, labels=labels, settings=settings)
    assert inputs.activity.values == pytest.approx(trials[:, 1:3].mean(axis=1) - trials[:, ::3].mean(axis=1))
    assert (inputs.condition_names, inputs.times[-1], inputs.time_unit) == (["miss − hit"], 100, "ms")


@pytest.mark.parametrize("transposed", [False, True])
def test_the_first_offer_mends_a_decoder_with_a_bias(rng, transposed):
    decoder = rng.normal(size=(2, 6))
    given = decoder.T if transposed else decoder
    offer = decoder_offers(given, 5)[0]
    assert np.array_equal(
        mend_decoder(given, offer.transpose_decoder, offer.bias_column).values, decoder[:, :5]
    )
    assert [offer.label for offer in decoder_offers(given, 6)] == ["Transpose it"] * transposed
