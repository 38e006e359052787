import io

import numpy as np
import pytest
from PIL import Image

from .harness import Page


def test_each_v_is_drawn_with_its_image_in_the_same_style():
    A = np.array([[1, 2, 0], [0, 1, 3]])
    inputs, outputs = (
        [mark for mark in pane.marks if mark.kind == "Arrow" and "x" not in mark.label]
        for pane in Page("svd", A="1,2,0;0,1,3").scenes["svd"].panes
    )
    assert [arrow.label for arrow in inputs] == ["v₁", "v₂", "v₃"]
    assert np.allclose(A @ inputs[2].tip, 0)
    for v, image in zip(inputs[:2], outputs, strict=True):
        assert np.allclose(A @ v.tip, image.tip)
        assert v.dash == image.dash


def test_the_hand_calculation_is_exact_where_it_can_be():
    assert r"\sigma_1 = 3\sqrt{5}" in Page("svd", tab="hand").latex
    assert r"\sigma_1 = 1.618" in Page("svd", example="shear", tab="hand").latex


@pytest.mark.parametrize(
    ("example", "words"),
    [
        ("shear", "defective"),
        ("rotation", "Complex"),
        ("projection", "symmetric"),
        ("least-squares", "no eigenvectors"),
    ],
)
def test_eigenvectors(example, words):
    assert words in Page("svd", example=example, tab="eigen").text


def test_ties_and_mirrors_are_named():
    page = Page("svd", example="reflection", view="motion")
    assert "not unique" in page.text
    assert sum("reflects" in stage for stage in page.scenes["motion"].scrubber.stages) == 1


@pytest.mark.parametrize(("A", "panes"), [("2,0;1,1", 1), ("3,0;4,5", 2), ("0.01,0;0,0.02", 2)])
def test_the_motion_ends_with_true_lengths_inside_its_axes(A, panes):
    scene = Page("svd", A=A, view="motion").scenes["motion"]
    whole = scene.panes[0]
    frames, v = next(mark.tip.args for mark in whole.marks if mark.kind == "Arrow" and mark.label)
    image = np.array(frames.args[0][-1]) @ v
    matrix = np.array([row.split(",") for row in A.split(";")], float)
    assert np.linalg.norm(image) == pytest.approx(np.linalg.norm(matrix, 2))
    assert np.abs(image).max() < whole.figure["layout"]["xaxis"]["range"][1]
    assert len(scene.panes) == panes


def test_a_tolerance_is_named_on_the_svd_page_and_leaves_the_hand_calculation_alone():
    page = Page("subspaces", A="1,2;3,4", tab="rank", tol=-1).go("svd").set(tab="hand")
    assert "At your tolerance of 0.55" in page.text
    assert r"\sigma_2 = 0.366" in page.latex
    page.app.main.button[0].click()
    assert "by 5.465 and 0.366" in page.run().text


def test_an_uploaded_image_opens_as_layers():
    file = io.BytesIO()
    Image.fromarray(np.outer(np.arange(12), np.arange(20)).astype(np.uint8)).save(file, "PNG")
    page = Page("svd").upload("ramp.png", file.getvalue())
    assert "1 layer: 0% error, with 33 numbers in place of 240" in page.text
    assert page.scenes["layers"].panes[1].figure["data"][0]["type"] == "image"


def test_french_food(shared):
    page = Page("duality").upload("food.csv", (shared / "tables/food.csv").read_bytes())
    assert "λ₁ = 4.333" in page.set(prepare="standardised").text
    assert "τ₂ = 88.05%" in page.set(view="clouds").text
    rows, columns = page.scenes["clouds"].panes
    assert (len(rows.marks), columns.marks[-1].label) == (12, "wine")


@pytest.mark.parametrize(
    ("example", "stage"),
    [
        ("rotation", "Σ keeps lengths"),
        ("projection", "Σ flattens"),
        ("shear", "Σ stretches"),
        ("rank-one", "Σ stretches and flattens"),
    ],
)
def test_the_middle_stage_is_named_for_what_it_does(example, stage):
    assert Page("svd", example=example, view="motion").scenes["motion"].scrubber.stages[1] == stage


@pytest.mark.parametrize(("example", "is_keyed"), [("penguin-means", False), ("coffee", True)])
def test_the_colours_are_explained_only_where_the_cells_have_no_numbers(example, is_keyed):
    assert ("Brown is positive" in Page("duality", example=example).text) == is_keyed


def test_only_the_names_that_fit_stand_beside_a_small_gram_matrix():
    rows = [",".join(str((row * column) % 13) for column in range(1, 13)) for row in range(40)]
    layout = Page("duality", A=";".join(rows)).scenes["grams"].panes[0].figure["layout"]
    assert layout["yaxis2"]["ticktext"] == ["1", "3", "5", "7", "9", "11"]
