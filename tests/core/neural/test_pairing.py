import io

import numpy as np
import pandas as pd
import pytest

from fourspaces.core import InputError, analyse_activity, potent_null, read_table, tuning_ratio

NAMES = [f"n{k}" for k in range(1, 6)]
RATES = pd.DataFrame(np.random.default_rng(1).normal(size=(5, 40)) * np.c_[1:6], NAMES)
W = pd.DataFrame(np.random.default_rng(2).normal(size=(2, 5)), columns=NAMES)


def share(neurons=NAMES):
    return pytest.approx(potent_null(RATES.loc[neurons].to_numpy(), W[neurons].to_numpy()).potent_share)


@pytest.mark.parametrize("options", [{}, {"normalise": "zscore"}, {"neuron_components": 3}, {"rank": 1}])
def test_any_order_of_names_gives_the_same_result(rng, options):
    usual = analyse_activity(RATES.to_numpy(), decoder=W.to_numpy(), **options).variance.potent_share
    mixed = W.assign(bias=9.0).sample(frac=1, axis=1, random_state=rng)
    for activity, decoder in ((RATES, mixed), (RATES.T, mixed), (RATES, mixed.T)):
        found = analyse_activity(activity, decoder=decoder, **options)
        assert found.variance.potent_share == pytest.approx(usual) and "bias is a constant" in " ".join(
            found.notes
        )


def test_the_single_steps_and_lists_of_trials_go_by_name_too():
    assert potent_null(RATES, W[NAMES[::-1]]).potent_share == share()
    first, second = RATES.iloc[:, :20], RATES.iloc[::-1, 20:]
    assert analyse_activity([first, second], decoder=W).variance.potent_share == share()
    usual = tuning_ratio(first.to_numpy(), second[::-1].to_numpy(), W.to_numpy())
    assert tuning_ratio(first, second, W).ratio == pytest.approx(usual.ratio)


def test_other_neurons_are_refused_until_a_way_is_chosen():
    others = W.rename(columns={"n2": "n22"})
    with pytest.raises(InputError, match=r"weights for n22, .* has n2, for"):
        analyse_activity(RATES, decoder=others)
    assert analyse_activity(RATES, decoder=others, pair_by="position").variance.potent_share == share()
    shared = analyse_activity(RATES, decoder=others, pair_by="shared")
    assert shared.variance.potent_share == share(["n1", "n3", "n4", "n5"])
    assert shared.to_frame("potent").loc["n2"].tolist() == [0, 0, "left out: no weight"]


def test_a_bias_never_becomes_a_weight():
    decoder = W.drop(columns="n4").assign(bias=3.0)
    for activity in (RATES, RATES.to_numpy()):
        with pytest.raises(InputError, match=r"n4|with its bias"):
            potent_null(activity, decoder)
    with pytest.raises(InputError, match="share a name"):
        potent_null(RATES.rename({"n2": "n1"}), W.rename(columns={"n2": "n1"}).iloc[:, ::-1])


def test_an_empty_neuron_leaves_a_decoder_with_or_without_its_column():
    activity, rest = RATES.copy(), ["n1", "n2", "n3", "n5"]
    activity.loc["n4"] = np.nan
    for decoder in (W, W.to_numpy(), W[rest], W[rest].to_numpy()):
        found = analyse_activity(activity, decoder=decoder, missing="auto")
        assert found.variance.potent_share == share(rest)
        assert "1 neuron with no values left out: n4." in found.notes


def test_the_projections_are_whole_and_come_from_their_axes(rng):
    activity = rng.normal(size=(14, 40))
    found = analyse_activity(activity, decoder=np.ones(14), neurons=list("abcdefghijklmn"))
    axes, projections = found.axes(), found.projections()
    assert axes.shape == (14, 14) and axes.row_labels[-1] == "n"
    assert projections.values[:, 1:] == pytest.approx((activity.T - activity.mean(axis=1)) @ axes.values)


def test_the_counts_that_pandas_writes_are_no_names():
    def written(frame):
        return read_table(io.BytesIO(frame.to_csv().encode()), header_row=1, label_column="A")

    found = analyse_activity(written(RATES.T), decoder=written(pd.DataFrame(W.to_numpy())))
    assert found.variance.potent_share == share()


@pytest.mark.parametrize("spelling", ["N{}", "n_0{}", "N {}"])
def test_letter_case_separators_and_leading_zeros_do_not_matter(spelling):
    decoder = W.set_axis([spelling.format(k) for k in range(1, 6)], axis=1).iloc[:, ::-1]
    for one in (decoder, decoder.T):
        assert analyse_activity(RATES, decoder=one).variance.potent_share == share()


def test_names_that_differ_only_in_case_stay_apart():
    names = ["a", "A", "b", "B", "c"]
    found = analyse_activity(RATES.set_axis(names), decoder=W.set_axis(names, axis=1).iloc[:, ::-1])
    assert found.variance.potent_share == share()


def test_a_column_of_unit_numbers_is_no_output():
    listed = W.T.set_axis(["vx", "vy"], axis=1).assign(unit_id=range(1, 6)).reset_index(drop=True)
    listed = listed.to_csv(index=False).splitlines()
    assert analyse_activity(RATES.to_numpy(), decoder=table(listed)).variance.potent_share == share()
    backwards = table([listed[0], *listed[:0:-1]])
    with pytest.raises(InputError, match="weights for 5, 4") as refusal:
        analyse_activity(RATES, decoder=backwards)
    assert refusal.value.options == ("number", "position")
    assert analyse_activity(RATES, decoder=backwards, pair_by="number").variance.potent_share == share()


def table(lines):
    return read_table(io.BytesIO("\n".join(lines).encode()))


@pytest.mark.parametrize(("count", "words"), [(1, "There is 1 name"), (2, "There are 2 names")])
def test_too_few_names_are_counted(count, words):
    with pytest.raises(InputError, match=f"{words} for 5 neurons"):
        analyse_activity(RATES.to_numpy(), decoder=W.to_numpy(), neurons=NAMES[:count])
