import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

from fourspaces.core import InputError, duality, read_table, svd
from fourspaces.core.linalg.layers import layers_of


@pytest.mark.parametrize("shape", [(9, 4), (4, 9), (1, 3), (5, 5)])
def test_both_gram_matrices_share_the_eigenvalues(shape):
    X = np.random.default_rng(3).normal(size=shape)
    dual = duality(X)
    assert_allclose(X.T @ X @ dual.v, dual.v * dual.eigenvalues, atol=1e-12)
    assert_allclose(X @ X.T @ dual.u, dual.u * dual.eigenvalues, atol=1e-12)
    assert_allclose(dual.row_coordinates, X @ dual.v, atol=1e-12)
    assert_allclose(dual.column_coordinates, X.T @ dual.u, atol=1e-12)
    assert_allclose(dual.u_from_v(0), dual.u[:, 0])
    assert_allclose(dual.v_from_u(0), dual.v[:, 0])
    assert_allclose(dual.tau, np.cumsum(dual.eigenvalues) / np.sum(X**2))


def test_the_sign_trap():
    dual = duality([[1, 0], [0, -2]])
    assert_allclose(dual.layers.between(0, 2), [[1, 0], [0, -2]])
    assert_allclose(dual.sign_trap().layers.between(0, 2), [[1, 0], [0, 2]])
    assert dual.sign_trap().error == pytest.approx(4 / np.sqrt(5))


def test_french_food(shared):
    answers = json.loads((shared / "answers/food_published.json").read_text())
    dual = duality(read_table(shared / "tables/food.csv"), prepare="standardised")
    published = answers["published"]
    signs = np.sign(dual.column_coordinates[0, :2] * published["W"][0])
    assert_allclose(dual.eigenvalues, answers["computed"]["eigenvalues"], rtol=1e-9)
    assert dual.tau[1] == pytest.approx(0.8805, abs=5e-5)
    assert_allclose(dual.column_coordinates[:, :2] * signs, published["W"], atol=5e-4)
    assert_allclose(dual.row_coordinates[:, :2] * signs * np.sqrt(12 / 7), published["Z"], atol=5e-4)


@pytest.mark.parametrize("prepare", ["centred", "standardised"])
def test_centring_costs_a_rank_and_a_constant_column_counts_for_nothing(prepare):
    X = np.column_stack([np.random.default_rng(4).normal(1e6, 1, (3, 5)), np.full(3, 0.1)])
    dual = duality(X, prepare=prepare)
    assert len(dual.eigenvalues) == 2
    assert_allclose(dual.column_coordinates[-1], 0, atol=1e-12)


def test_extreme_scales():
    assert duality(np.zeros((2, 3))).eigenvalues.size == 0
    assert_allclose(duality([[1e200, 0], [0, 1e200]], prepare="standardised").eigenvalues, [2])
    with pytest.raises(InputError, match="out of range"):
        duality([[1e200]])


@pytest.mark.parametrize("k", [None, 3])
def test_layer_errors_are_those_measured(k):
    A = np.random.default_rng(5).normal(size=(12, 7))
    found = layers_of(A, svd(A, k))
    measured = [np.linalg.norm(A - found.between(0, q)) / np.linalg.norm(A) for q in range(found.count + 1)]
    assert_allclose(found.errors, measured, atol=1e-14)
