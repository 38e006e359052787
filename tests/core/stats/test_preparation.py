import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from fourspaces.core import InputError, Table, pca, project_rows, suggest_missing, suggest_preparation
from fourspaces.core.stats.drivers import correlation_with_totals, drivers
from fourspaces.core.stats.kinds import suggest_kind

METHODS = ("total", "median_ratio", "snv")
POSITIVE = np.random.default_rng(0).lognormal(3, 1, size=(9, 14))


def lab(shared, name):
    """The file by pandas, so that these tests do not depend on how it is read, and its answers."""
    answers = json.loads((shared / "lab" / "expected.json").read_text("utf-8"))[name]
    return pd.read_csv(shared / "lab" / name, index_col=0), answers


def test_airway_as_deseq2_gives_it(shared):
    frame, answers = lab(shared, "airway_rawcounts.csv")
    options = suggest_preparation(frame.T, suggest_kind(frame.T)).options.keywords()
    assert options == {"normalise": "median_ratio", "log": "1+x", "top": 500}
    result = pca(frame.T, **options)
    assert_allclose(result.prepared.size_factors, answers["median_ratio_factors"], rtol=1e-10)
    assert_allclose(result.explained[:3], answers["explained_median_ratio_ln1p_top500"], rtol=1e-10)
    assert "normalised by median ratio, ln(1 + x), the 500 most variable of 64,102" in result.description
    assert correlation_with_totals(result) is None
    raw = correlation_with_totals(pca(frame.T))
    assert raw == pytest.approx(answers["raw_pc1_correlation_with_totals"], rel=1e-10)


def test_milk_powder_with_and_without_snv(shared):
    frame, answers = lab(shared, "milk-powder.csv")
    for kind, name in (("measurements", "explained"), ("spectra", "explained_snv")):
        spectra = frame.drop(columns="labels")
        result = pca(spectra, **suggest_preparation(spectra, kind).options.keywords())
        assert_allclose(result.explained[:3], answers[name], rtol=1e-9)


def test_cachexia_as_concentrations(shared):
    frame, answers = lab(shared, "human_cachexia.csv")
    options = suggest_preparation(frame, "concentrations").options.keywords()
    result = pca(frame, **options)
    assert_allclose(result.explained[:3], answers["explained_ln_standardised"], rtol=1e-10)
    found = drivers(result)
    assert found.names == ["Muscle loss (2 groups)", "sample totals"]
    assert found.shares[0, 0] == pytest.approx(answers["pc1_eta2_ln_standardised"], rel=1e-10)
    by_total = pca(frame, **options, normalise="total")
    assert_allclose(by_total.explained[:3], answers["explained_total_ln_standardised"], rtol=1e-10)


@pytest.mark.parametrize("scale", [False, True])
def test_normalising_by_total_leaves_only_the_genotype(shared, scale):
    frame = pd.read_csv(shared / "small" / "depth_differs.csv", index_col=0)
    assert correlation_with_totals(pca(frame)) > 0.99
    result = pca(frame, normalise="total", scale=scale)
    assert_allclose(result.explained, [1])
    assert_allclose(result.scores[:, 0] / result.scores[0, 0], [1, 1, -1, -1])


def by_hand(values, method):
    if method == "total":
        return values / values.sum(axis=1, keepdims=True) * values.sum(axis=1).mean()
    if method == "snv":
        return (values - values.mean(axis=1, keepdims=True)) / values.std(axis=1, ddof=1, keepdims=True)
    logs = np.log(values)
    return values / np.exp(np.median(logs - logs.mean(axis=0), axis=1, keepdims=True))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("order", "CF")
def test_the_steps_run_in_order(method, order):
    values = np.asarray(np.random.default_rng(1).lognormal(3, 1, size=(40, 4_000)), order=order)
    before, log = values.copy(), method != "snv"
    result = pca(values, normalise=method, log=log, top=25, scale=True, exclude_rows=[3])
    steps = by_hand(np.delete(values, 3, axis=0), method)
    steps = np.log(steps) if log else steps
    kept = np.sort(np.argsort(-steps.var(axis=0))[:25])
    assert result.variables.tolist() == kept.tolist()
    assert_allclose(result.scores, pca(steps[:, kept], scale=True).scores, atol=1e-9)
    assert np.array_equal(values, before)


@pytest.mark.parametrize("method", METHODS)
def test_a_supplementary_row_is_normalised_against_the_active_ones(method):
    values = np.vstack([POSITIVE, 7 * POSITIVE[2]])
    result = pca(values, normalise=method, top=5, supplementary_rows=[9])
    assert_allclose(result.scores, pca(POSITIVE, normalise=method, top=5).scores)
    assert_allclose(project_rows(result).scores[0], result.scores[2])


@pytest.mark.parametrize("method", ["total", "snv"])
@pytest.mark.parametrize("factor", [1e-200, 1, 1e200])
def test_normalising_costs_a_component_and_adds_none(method, factor):
    values = np.random.default_rng(2).uniform(1, 2, size=(30, 5)) + 1e4
    assert pca(values * factor, normalise=method).k == 4


@pytest.mark.parametrize("method", METHODS)
def test_rows_that_differ_only_in_size_have_nothing_left(method):
    with pytest.raises(InputError, match="no variance"):
        pca(np.outer([1, 0.3, 7.1, 19], POSITIVE[0]), normalise=method, scale=True)


def test_a_gap_does_not_shrink_its_rows_total():
    values = np.outer([1.0, 2, 3, 2], [1000, 1, 2, 3]) * np.random.default_rng(3).uniform(0.99, 1.01, (4, 4))
    values[1, 0] = np.nan
    assert_allclose(
        pca(values, normalise="total", missing="mean").prepared.size_factors, [0.5, 1, 1.5, 1], 0.02
    )


def test_gaps_are_dealt_with_before_the_cut():
    values = POSITIVE.copy()
    values[0, 0] = values[4, 7] = np.nan
    filled = pca(values, missing="mean", log=True).data(unlog=False)
    assert_allclose(pca(values, missing="mean", log=True, top=4).scores, pca(filled, top=4).scores)
    options = {"normalise": "total", "log": "1+x", "top": 4}
    dropped = pca(values, missing="drop", **options)
    assert_allclose(dropped.scores, pca(np.delete(values, [0, 4], axis=0), **options).scores)
    assert dropped.prepared.dropped_rows.tolist() == [0, 4]


def test_a_cut_wider_than_the_table_changes_nothing():
    assert pca(POSITIVE, top=500).description == pca(POSITIVE).description


@pytest.mark.parametrize(
    ("values", "options", "message"),
    [
        ([[1, 2], [0, 0], [3, 1]], {"normalise": "total"}, "nothing but zeros.*Exclude row 2"),
        ([[1, 2], [0, 0], [3, 1]], {"normalise": "median_ratio"}, "Exclude row 2"),
        ([[1, 2], [0.1, 0.1], [3, 1]], {"normalise": "snv"}, "no spread.*Exclude row 2"),
        ([[1, 0], [0, 2], [3, 1]], {"normalise": "median_ratio"}, "by total instead"),
        ([[1, 2], [-1, 5]], {"normalise": "total"}, "row 2, column 1 is -1"),
        ([[1, 2], [1, 5]], {"normalise": "snv", "log": True}, "once normalised"),
        ([[1e308, 1e308], [1, 5]], {"normalise": "total"}, "no finite size factor"),
        ([[1, 2], [1, 5]], {"normalise": "tpm"}, "'median_ratio'"),
        ([[1, 2], [1, 5]], {"top": 0}, "top is 0"),
    ],
)
def test_what_cannot_be_normalised_is_refused_with_its_cause(values, options, message):
    with pytest.raises(InputError, match=message):
        pca(values, **options)


@pytest.mark.parametrize("missing", [None, "drop", "mean", "iterative"])
def test_entries_below_a_detection_limit_are_small_and_no_gaps(missing):
    values = np.array([[12, 0.9], [15, np.nan], [14, np.nan], [11, np.nan], [16, 0.8]])
    table = Table(values, below_limit=np.isnan(values))
    result = pca(table, missing=missing, log=True)
    assert_allclose(result.data()[:, 1], [0.9, 0.4, 0.4, 0.4, 0.8])
    assert "no gaps; 3 values below a detection limit set to half" in result.description
    assert suggest_missing(table) is None
    assert suggest_preparation(table).options.keywords() == {}


def test_a_true_gap_beside_them_is_still_a_gap_and_an_undetected_column_is_constant():
    values = np.column_stack([np.arange(6.0) ** 2, [2, 4, np.nan, np.nan, 8, 6], np.full(6, np.nan)])
    below = np.isnan(values)
    below[2, 1] = False
    table = Table(values, below_limit=below)
    options = suggest_preparation(table).options.keywords()
    assert options == {"missing": "drop", "variables": (0, 1)}
    assert_allclose(pca(table, **options).data()[:, 1], [2, 4, 1, 8, 6])


@pytest.mark.parametrize("seed", range(120))
def test_iterative_filling_settles_on_small_tables(seed):
    rng = np.random.default_rng(seed)
    n, p = rng.integers(4, 13), rng.integers(2, 7)
    truth = [
        rng.normal(size=(n, p)),
        rng.integers(1, 10, (n, p)).astype(float),
        np.outer(rng.normal(size=n), rng.normal(size=p)) + 0.2 * rng.normal(size=(n, p)),
        rng.normal(size=(n, p)) * 10.0 ** rng.integers(-2, 3, p),
    ][seed % 4]
    values = truth.copy()
    values.flat[rng.choice(n * p, 3, replace=False)] = np.nan
    result = pca(values, missing="iterative", scale=[False, True, "pareto"][seed % 3])
    assert result.prepared.settled
    assert (np.abs(result.data() - truth) <= 8 * np.ptp(truth, axis=0)).all()
    assert np.array_equal(result.data()[~np.isnan(values)], truth[~np.isnan(values)])


def test_a_fit_that_the_entries_cannot_decide_gets_a_lower_rank():
    values = POSITIVE[:4, :3].copy()
    values[0, 0] = values[1, 1] = values[2, 2] = np.nan
    assert "3 gaps filled from a rank-1 fit." in pca(values, missing="iterative").description
