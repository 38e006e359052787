"""Every view and tab of the three linear-algebra pages draws, whatever the matrix."""

import io
import itertools
import re
from dataclasses import is_dataclass

import numpy as np
import pytest

from fourspaces.core.examples import EXAMPLES
from fourspaces.figures.live import variable
from fourspaces.figures.scene import Arrow, Scene
from tests.core.linalg.matrices import SHAPES_AND_RANKS, as_text, whole_matrix

from .harness import Page

VIEWS_AND_TABS = {
    "subspaces": (["x", "b", "spaces", "A"], ["picture", "bases", "elimination", "rank", "answer"]),
    "svd": (["pairs", "motion", "layers"], ["blocks", "spectrum", "hand", "eigen", "lines"]),
    "duality": (["grams", "clouds"], ["transfer", "rebuild", "signs", "coordinates"]),
}
# The reasons that a single tab may give for staying empty.
LIMITS = "Exact work|hand calculation|out of range"


@pytest.fixture
def finite_marks(monkeypatch):
    """Looks at the marks before they are encoded, when a NaN becomes the same `null` as a formula's None."""
    drawn = []
    to_json = Scene.to_json
    monkeypatch.setattr(Scene, "to_json", lambda scene: drawn.append(scene) or to_json(scene))
    yield
    assert drawn
    assert {scene.name for scene in drawn if not is_finite([pane.marks for pane in scene.panes])} == set()


def is_finite(value):
    if is_dataclass(value):
        return is_finite(list(vars(value).values()))
    if isinstance(value, list | tuple):
        return all(map(is_finite, value))
    return value is None or isinstance(value, str) or bool(np.isfinite(value).all())


def test_a_nan_is_told_from_a_missing_argument():
    x = variable("x")
    assert is_finite([Arrow(x.norm().if_zero(1, None, np.ones(2)))])
    for tip in (np.array([np.nan, 1]), [1, np.inf], x.norm().if_zero(1, np.nan, None)):
        assert not is_finite([Arrow(tip)])


def tour(page):
    for path, (views, tabs) in VIEWS_AND_TABS.items():
        page.go(path)
        for step, (view, tab) in enumerate(zip(itertools.cycle(views), tabs)):
            more = (
                {
                    "transpose": step > 2,
                    "diagram": ("action", "bases")[step % 2],
                    "columns": step > 2,
                    "overlay": 1,
                }
                if path == "subspaces"
                else {}
            )
            page.set(view=view, tab=tab, **more)
            assert [error for error in page.errors if not re.search(LIMITS, error)] == []
            assert page.scenes or page.errors
            assert not re.search(r"\b(nan|inf)\b|−0(?![.\d])", page.text)


@pytest.mark.parametrize(("m", "n", "r"), SHAPES_AND_RANKS)
@pytest.mark.usefixtures("finite_marks")
def test_small_shapes_and_ranks(m, n, r):
    page = Page("subspaces", A=as_text(whole_matrix(m, n, r)))
    assert f"Rank {r}:" in page.text
    tour(page)


@pytest.mark.parametrize(
    "text",
    [
        "2e200,1e200;1e200,3e200",
        "2e-200,1e-200,0;1e-200,3e-200,0",
        "1,1;1,1.00000000000000000001",
        "sqrt(2),2;1,sqrt(2)",
    ],
)
@pytest.mark.usefixtures("finite_marks")
def test_extreme_entries(text):
    tour(Page("subspaces", A=text))


@pytest.mark.parametrize("shape", [(500, 40), (3, 5000)])
@pytest.mark.usefixtures("finite_marks")
def test_large_matrices(shape):
    file = io.BytesIO()
    np.save(file, np.random.default_rng(0).normal(size=shape))
    page = Page("subspaces").upload("large.npy", file.getvalue())
    assert f"Rank {min(shape)}:" in page.text
    tour(page)


@pytest.mark.parametrize("name", EXAMPLES)
def test_examples(name):
    page = Page("subspaces", example=name)
    for path in VIEWS_AND_TABS:
        assert page.go(path).scenes
        assert not page.errors
