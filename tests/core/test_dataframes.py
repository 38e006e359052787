"""DataFrames go in with their labels, and results come out as DataFrames."""

import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from pandas.testing import assert_frame_equal, assert_index_equal

from fourspaces import core
from fourspaces.core.table import as_table

NEURONS = ["n1", "n2", "n3"]


@pytest.fixture
def birds():
    columns = {"bill": [2.0, 4, 6, 8], "kind": ["x", "x", None, "y"], "wing": [1, 5, 3, 7]}
    return pd.DataFrame(columns, index=pd.Index(list("abcd"), name="bird"))


@pytest.fixture
def rates():
    """Time × neuron."""
    values = np.random.default_rng(0).normal(size=(40, 3))
    return pd.DataFrame(values, pd.Index(20 * np.arange(40), name="ms"), NEURONS)


def test_scores_carry_labels_and_text(birds):
    scores = core.pca(birds).to_frame("scores")
    assert_index_equal(scores.index, birds.index)
    assert list(scores) == ["PC1", "PC2", "kind"]
    assert scores["kind"].tolist() == ["x", "x", "", "y"]
    assert_allclose(scores["PC1"], np.array([-6, 0, 0, 6]) / 2**0.5, atol=1e-14)
    loadings = core.pca(birds, 1).to_frame("loadings")
    assert loadings["PC1"].to_dict() == pytest.approx({"bill": 6**0.5, "wing": 6**0.5})


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(4),
        pd.Index([7, 3, 3, 12]),
        pd.date_range("2020-01-01", periods=4, name="day"),
        pd.MultiIndex.from_product([["p", "q"], [1, 2]], names=["plot", "visit"]),
        pd.CategoricalIndex(list("wxyz")),
    ],
)
def test_results_line_up_with_the_frame_after_rows_are_dropped(birds, index):
    frame = birds.assign(bill=[2, np.nan, 6, 8]).set_axis(index)
    scores = core.pca(frame, missing="drop").to_frame("scores")
    assert_index_equal(scores.index, index[[0, 2, 3]])
    assert scores["kind"].tolist() == ["x", "", "y"]


def test_default_integer_labels_are_no_labels():
    table = as_table(pd.DataFrame([[1.5, "a", 2], [3, "b", 4]]))
    assert (table.row_labels, table.column_labels, table.annotations) == (None, None, {"1": ["a", "b"]})
    assert core.pca([[1, 2], [0, 0], [3, 5]], exclude_rows=[1]).to_frame("scores").index.tolist() == [0, 2]


@pytest.mark.parametrize(
    "dtype", ["float64", "int64", "Int64", "Float64", "double[pyarrow]", object, bool, "Sparse[float]"]
)
def test_numeric_frames_give_the_numbers_of_their_arrays(dtype):
    values = np.array([[1, 0, 1], [0, 1, 1], [1, 1, 0], [1, 1, 1]])
    frame = pd.DataFrame(values).astype(dtype)
    assert_allclose(core.svd(frame).s, core.svd(values).s, rtol=1e-14)
    assert_allclose(core.pca(frame).eigenvalues, core.pca(values).eigenvalues, rtol=1e-14)


def test_integers_and_fractions_stay_exact():
    frame = pd.DataFrame({"a": [Fraction(1, 3), 1], "b": [1, 3], "note": ["p", "q"]})
    assert (core.subspaces(frame).is_exact, core.subspaces(frame[["b", "note"]]).is_exact) == (True, True)
    assert core.row_reduce(frame).to_frame("null")["null 1"].to_dict() == {"a": -3, "b": 1}
    assert core.row_reduce(frame[["b"]]).to_frame("null").shape == (1, 0)


def test_missing_values_of_any_kind_are_gaps():
    frame = pd.DataFrame({"a": pd.array([1, None], "Int64"), "b": pd.Series([pd.NA, 2.5], dtype=object)})
    assert_array_equal(as_table(frame).values, [[1, np.nan], [np.nan, 2.5]])
    assert_array_equal(as_table(frame["a"]).values, [[1, np.nan]])


def test_each_column_keeps_its_precision():
    a, b = np.random.default_rng(0).normal(5, 1, (2, 200)).astype(np.float32)
    frame = pd.DataFrame({"a": a, "b": b, "total": a + b, "time": 1_700_000_000 + 60 * np.arange(200)})
    assert core.subspaces(frame).rank == core.pca(frame, scale=True).k == 3
    assert len(core.potent_null(frame[["a", "b", "total"]].T, [1, 0, 0]).spectrum) == 2


def test_categories_dates_and_repeated_names_are_text():
    frame = pd.concat(
        [
            pd.Series([1.0, 2]),
            pd.Series([4, 6], dtype="category"),
            pd.Series(pd.to_datetime(["2020-01-02", None])),
        ],
        axis=1,
        keys=["x", "g", "g"],
    )
    assert as_table(frame).annotations == {"g": ["4", "6"], "g (column 3)": ["2020-01-02", ""]}


@pytest.mark.parametrize(
    ("columns", "message"), [({"a": ["x"]}, "only text: a"), ({"a": [1j]}, "complex"), ({}, "empty")]
)
def test_frames_without_real_numbers_are_refused(columns, message):
    with pytest.raises(core.InputError, match=message):
        core.svd(pd.DataFrame(columns))


def test_a_float_frame_is_not_copied(rates):
    assert np.shares_memory(as_table(rates).values, rates.to_numpy())


def test_a_table_round_trips(birds):
    frame = birds.dropna()[["bill", "wing", "kind"]].astype({"wing": float})
    assert_frame_equal(as_table(frame).to_frame(), frame)
    assert_array_equal(np.asarray(as_table(frame)), [[2, 1], [4, 5], [8, 7]])


def test_linear_algebra_is_labelled():
    A = pd.DataFrame({"c": 1, "d": [0, 1, 3, 4]}, index=list("pqrs"))
    solution = core.solve(A, pd.Series([0, 8, 8, 20], A.index))
    assert solution.to_frame("x")["x"].to_dict() == pytest.approx({"c": 1, "d": 4})
    assert solution.to_frame("residual")["residual"].to_dict() == pytest.approx(
        {"p": -1, "q": 3, "r": -5, "s": 3}
    )
    u, s, v = (core.svd(A).to_frame(name) for name in "usv")
    assert_frame_equal((u * s["s"].to_numpy()).dot(v.T.set_axis(u.columns)), A.astype(float))
    left_null = core.subspaces(A).to_frame("left_null")
    assert list(left_null) == ["u3", "u4"]
    assert_allclose(A.T @ left_null, 0, atol=1e-14)
    dual = core.duality(A, prepare="centred")
    assert dual.to_frame("row_coordinates")["z1"].to_dict() == pytest.approx(
        {"p": -2, "q": -1, "r": 1, "s": 2}
    )


def test_names_in_another_order_get_a_warning():
    with pytest.warns(UserWarning, match="paired by position"):
        x = core.solve(pd.DataFrame(np.eye(2), ["p", "q"]), pd.Series([1, 2], ["q", "p"])).x
    assert x.tolist() == [1, 2]


def test_diagnostics_are_labelled(birds):
    result = core.pca(
        birds.assign(mass=[1, 2, 3, 4]), supplementary_rows=["b"], supplementary_variables=["mass"]
    )
    assert core.project_rows(result).to_frame("scores")["kind"].to_dict() == {"b": "x"}
    assert core.project_variables(result).to_frame("counts")["counts"].to_dict() == {"mass": 3}
    assert core.outliers(result, 1).to_frame("t2").index.tolist() == ["a", "c", "d"]
    assert list(core.biplot(result, (1, 0)).to_frame("arrows")) == ["PC2", "PC1"]
    assert core.covariance_route(result).to_frame("covariance").loc["bill", "bill"] == pytest.approx(28 / 3)


def test_a_fitted_decoder_is_labelled(rates):
    output = pd.DataFrame({"vx": 2 * rates["n1"] + 1, "vy": rates["n2"] - rates["n3"]})
    expected = pd.DataFrame([[2.0, 0, 0], [0, 1, -1]], ["vx", "vy"], NEURONS, float)
    fit = core.fit_decoder(rates.T, output.T, penalty=0)
    assert_frame_equal(fit.to_frame("weights"), expected)
    assert fit.to_frame("bias")["bias"].to_dict() == pytest.approx({"vx": 1, "vy": 0})
    analysis = core.analyse_activity(rates.assign(phase="go"), output=output, penalty=0, normalise="zscore")
    assert_frame_equal(analysis.to_frame("weights"), expected)
    projections = analysis.to_frame("projections")
    assert_index_equal(projections.index, rates.index)
    assert set(projections["phase"]) == {"go"}


def test_neurons_keep_their_names_through_trials_and_gaps(rates):
    long = rates.assign(trial=np.repeat(list("pqrs"), 10), n2=np.nan)
    parts = core.split_columns(long, trial="trial")
    for activity in (parts.activity, [trial for _, trial in long.groupby("trial")]):
        analysis = core.analyse_activity(
            activity,
            decoder=[[3, 9, 4]],
            labels=list("aabb"),
            average=True,
            missing="auto",
            activity_axes=parts.axes,
        )
        basis = analysis.to_frame("potent")["potent basis 1"]
        assert basis.to_dict() == pytest.approx({"n1": 0.6, "n2": 0, "n3": 0.8})
        assert analysis.variance.to_frame("potent").index.tolist() == ["n1", "n3"]


def test_arrays_need_no_pandas():
    code = "import sys, core; core.pca([[1, 2], [3, 5]]); assert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True)


def test_a_series_names_its_output(rates):
    speed = (2 * rates["n1"]).rename("speed")
    for fit in (core.fit_decoder(rates.T, speed), core.analyse_activity(rates, output=speed)):
        assert fit.to_frame("weights").loc["speed", "n1"] == pytest.approx(2)


def test_two_levels_of_column_names_come_back():
    frame = pd.DataFrame({("leaf", "area"): [1.0, 2], ("leaf", "mass"): [3.0, 5], ("site", ""): ["p", "q"]})
    assert as_table(frame).column_labels == ["leaf area", "leaf mass"]
    assert_frame_equal(as_table(frame).to_frame(), frame)
