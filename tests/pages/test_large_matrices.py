"""A large matrix is shown from its leading terms, and a headline claims only what those prove."""

import io

import numpy as np
import pytest

from fourspaces.pages.pca import preprocessing
from fourspaces.shell import decomposition, results
from tests.pages.harness import Page

RANDOM = np.random.default_rng(0)
NOISE = RANDOM.normal(size=(260, 240))


@pytest.fixture(autouse=True)
def computed(monkeypatch):
    """Small matrices count as large. Gives the names of the functions that run."""
    monkeypatch.setattr(decomposition, "_LARGE_SIDE", 100)
    monkeypatch.setattr(decomposition, "_LARGE_SECONDS", 0)
    names, outcome = [], results.Call.outcome
    monkeypatch.setattr(
        results.Call, "outcome", lambda call: names.append(call.function.__name__) or outcome(call)
    )
    return names


def opened(values, computed):
    np.save(file := io.BytesIO(), values)
    page = Page("subspaces")
    computed.clear()
    return page.upload("large.npy", file.getvalue())


def test_the_three_pages_share_the_leading_terms(computed):
    page, squares = opened(NOISE, computed), np.linalg.svd(NOISE, compute_uv=False) ** 2
    assert "Rank at least 20" in page.text and "the first 20 of 240 singular values" in page.text
    assert f"hold {squares[:20].sum() / squares.sum():.1%}" in page.text
    assert f"1 layer: {(1 - squares[0] / squares.sum()) ** 0.5:.1%} error" in page.go("svd").text
    assert "at least 20 nonzero eigenvalues" in page.go("duality").text
    assert computed.count("leading_layers") == 1 and not {"subspaces", "duality"} & {*computed}
    assert "the first 200 of 240" in page.go("svd").set(k=90).text and "90 layers" in page.text
    assert "Rank at least 200" in page.set(k=3).go("subspaces").text
    assert computed.count("leading_layers") == 2


def test_the_whole_is_one_click_away_and_a_setting_that_needs_it_keeps_its_meaning(computed):
    assert "Rank 240" in opened(NOISE, computed).set(tab="rank").text
    assert "230 layers" in opened(NOISE, computed).go("svd").set(view="layers", k=230).text
    page = opened(NOISE, computed).go("duality").click("Compute the whole SVD (up to 0 s)")
    assert "share 240 nonzero" in page.text and "Rank 240" in page.go("subspaces").text


@pytest.mark.parametrize(("rank", "dtype"), [(0, float), (1, float), (7, float), (7, np.float32)])
def test_a_rank_that_the_leading_terms_prove_is_stated(rank, dtype, computed):
    page = opened((NOISE[:, :rank] @ NOISE[-rank or 260 :]).astype(dtype), computed)
    assert f"Rank {rank}: the null space has {240 - rank} dimensions" in page.text
    assert not page.go("svd").set(k=150).errors and not page.go("duality").errors


def test_a_small_tail_is_not_taken_for_a_low_rank(computed):
    assert "Rank at least 20" in opened(NOISE[:, :3] @ NOISE[-3:] + 1e-9 * NOISE, computed).text


def test_work_of_minutes_is_not_offered(monkeypatch, computed):
    monkeypatch.setattr(decomposition, "PATIENCE_SECONDS", 0)
    page = opened(NOISE, computed).set(tab="rank", whole=1)
    assert "All of them would take minutes" in page.text and "subspaces" not in computed
    assert "at least 50 nonzero" in page.go("duality").set(k=30, prepare="centred").text
    assert not any("whole" in button.label for button in page.app.button)


def test_pca_computes_the_components_that_are_asked_for(monkeypatch, computed):
    monkeypatch.setattr(preprocessing, "_QUICK_SECONDS", 0)
    page = opened(NOISE, computed).go("pca")
    assert "The first 20 components" in page.text
    assert "The first 50 components" in page.set(view="scores", y=31).text and "PC31" in page.text
    assert "The first" not in page.set(all=1).text


def test_a_large_eigenvalue_has_four_digits():
    assert "λ₁ = 4.657e6." in Page("duality", A="2158.05 0; 0 1").text
    assert "λ₁ = 1000000." in Page("duality", A="1000 0; 0 1").text
