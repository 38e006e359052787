import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

from fourspaces import core
from fourspaces.core import InputError, Table, pca

DATA = np.random.default_rng(0).normal(size=(30, 5)) @ np.triu(np.arange(1.0, 26).reshape(5, 5))
COVARIANCE = np.cov(DATA.T)


def given(matrix):
    return Table(np.array(matrix, float), is_covariance=True)


def test_the_reference_matrix(shared):
    answer = json.loads((shared / "small" / "expected.json").read_text("utf-8"))["correlation_matrix.csv"]
    result = pca(given(answer["values"]))
    assert_allclose(result.eigenvalues, answer["eigenvalues"], atol=5e-7)
    assert result.description == "A correlation matrix of 4 variables; as given."


@pytest.mark.parametrize(
    "options", [{}, {"scale": True}, {"scale": "pareto"}, {"variables": [4, 0, 2]}, {"top": 3}, {"k": 2}]
)
def test_it_gives_what_its_observations_would(options):
    result, wanted = (pca(each, **options).flipped([1]) for each in (given(COVARIANCE), DATA))
    for name in ("eigenvalues", "explained", "directions", "loadings", "correlations", "variables"):
        assert_allclose(getattr(result, name), getattr(wanted, name), rtol=1e-8, atol=1e-10)
    assert result.to_frame("loadings").shape == wanted.loadings.shape


def test_a_singular_one_has_its_rank_and_no_negative_eigenvalue():
    for seed in range(30):
        result = pca(given(np.corrcoef(np.random.default_rng(seed).normal(size=(9, 4)))))
        assert (result.k, result.negative_eigenvalues) == (3, ())


def test_one_triangle_is_enough():
    lower = np.where(np.tri(5), COVARIANCE, np.nan)
    assert core.suggest_preparation(given(lower)).options.keywords() == {}
    assert_allclose(pca(given(lower)).eigenvalues, pca(DATA).eigenvalues)


def test_negative_eigenvalues_are_reported_and_give_no_component():
    result = pca(given([[1, 0.9, 0.9], [0.9, 1, -0.9], [0.9, -0.9, 1]]))
    assert_allclose([*result.eigenvalues, *result.negative_eigenvalues], [1.9, 1.9, -0.8])
    assert_allclose(result.explained, [0.5, 0.5])
    assert_allclose(result.variable_cos2.sum(axis=1), 1)
    assert result.description.endswith("; 1 negative eigenvalue left out.")


@pytest.mark.parametrize(
    "ask",
    [
        lambda result: result.scores,
        lambda result: result.to_frame("scores"),
        lambda result: result.reconstruct(1),
        lambda result: result.centre,
        core.outliers,
        core.biplot,
        core.parallel_analysis,
        core.project_rows,
        core.other_tools,
        core.covariance_route,
    ],
)
def test_nothing_takes_its_rows_for_observations(ask):
    result = pca(given(COVARIANCE))
    assert "scores" not in repr(result)
    with pytest.raises(InputError, match="holds no observations"):
        ask(result)


@pytest.mark.parametrize(
    ("matrix", "options", "message"),
    [
        (COVARIANCE, {"log": True}, "log needs observations"),
        (COVARIANCE, {"exclude_rows": [0]}, "exclude_rows needs"),
        (COVARIANCE[:3], {}, "3 × 5"),
        ([[1, 0.5], [0.2, 1]], {}, "symmetric, but row 1, column 2 is 0.5"),
        ([[1, 0], [0, -1]], {}, "column 2 has one"),
        ([[1, np.nan], [np.nan, 1]], {}, "missing value"),
        ([[0, 0], [0, 0]], {}, "constant"),
    ],
)
def test_refusals(matrix, options, message):
    with pytest.raises(InputError, match=message):
        pca(given(matrix), **options)
