"""Eigenvectors against singular vectors."""

import math
import re

import numpy as np
import streamlit as st

from fourspaces.core import InputError
from fourspaces.core.linalg.eigen import Eigen, Eigenspace, eigen
from fourspaces.core.linalg.exact_eigen import ExactEigenspace, Quadratic, exact_eigenspaces
from fourspaces.core.linalg.slices import DRAWABLE, slice_along
from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.core.phrases import counted
from fourspaces.figures import latex
from fourspaces.figures.eigen import eigen_scene, four_lines_scene
from fourspaces.figures.numbers import complex_number
from fourspaces.figures.style import COLUMN, NULL
from fourspaces.shell import scene, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.settings import Point

_MOST_PRINTED = 6

X = Point("x", "x of the four lines", (2, 1), about="such as `2,1`")
Y = Point("y", "y of the four lines", (0.5, 2), about="such as `0.5,2`")


def render(dataset: Dataset, spaces: Subspaces) -> None:
    try:
        found = dataset.cached(eigen, spaces.table)
    except InputError as reason:
        text.line(str(reason))
        return
    text.line(_sentence(found, float(spaces.s[0])))
    exact = dataset.cached(exact_eigenspaces, spaces.table.exact, found)
    with st.container(
        horizontal=True, horizontal_alignment="center", vertical_alignment="center", gap="large"
    ):
        for space, known in list(zip(found.spaces, exact, strict=True))[:_MOST_PRINTED]:
            text.formula(
                _exact_pair(known) if known else _rounded_pair(space, float(spaces.s[0])), width="content"
            )
    if len(found.spaces) > _MOST_PRINTED:
        text.note(f"These are the {_MOST_PRINTED} largest of {len(found.spaces)} eigenvalues.")
    view = slice_along(spaces) if spaces.table.shape[0] <= DRAWABLE else None
    scene.show(eigen_scene(found, spaces.singular_values, view))
    text.note("Eigenvectors with λ ≠ 0 lie in the column space, and those with λ = 0 in the null space.")


def _exact_pair(space: ExactEigenspace) -> str:
    vectors = (latex.matrix([[_quadratic(entry)] for entry in vector]) for vector in space.vectors)
    return rf"\lambda = {_quadratic(space.value)}, \quad x = " + r",\;".join(vectors)


def _rounded_pair(space: Eigenspace, scale: float) -> str:
    value = r"\lambda \approx " + re.sub(
        r"e(-?\d+)", r" \\cdot 10^{\1}", complex_number(space.value, scale).replace("−", "-")
    )
    if space.basis is None or max(space.basis.shape) > latex.MOST_SHOWN:
        return value
    return rf"{value}, \quad x \approx " + r",\;".join(latex.of_floats(x[:, None]) for x in space.basis.T)


def _quadratic(number: Quadratic) -> str:
    """Over one denominator, as (1 + √5)/2."""
    if not number.factor:
        return latex.fraction(number.whole)
    bottom = math.lcm(number.whole.denominator, number.factor.denominator)
    whole, factor, size = int(number.whole * bottom), int(number.factor * bottom), abs(number.radicand)
    root = (rf"\sqrt{{{size}}}" if size > 1 else "") + (r"\,i" if number.radicand < 0 else "")
    top = f"{whole or ''}{'-' if factor < 0 else '+'}{abs(factor) if abs(factor) > 1 else ''}{root}".lstrip(
        "+"
    )
    return top if bottom == 1 else rf"\frac{{{top}}}{{{bottom}}}"


def _sentence(found: Eigen, scale: float) -> str:
    if found.is_symmetric:
        return "A is symmetric, so its eigenvectors are singular vectors too, and each σ is a |λ|."
    parts = []
    if short := next((space for space in found.spaces if space.dim < space.multiplicity), None):
        parts.append(
            f"A is defective: λ = {complex_number(short.value, scale)} is a root {short.multiplicity} times but has "
            f"only {counted(short.dim, 'independent eigenvector')}, so eigenvectors give no basis."
        )
    if found.has_complex:
        parts.append(
            "Complex eigenvalues mean that A turns a plane, in which no real vector keeps its direction."
        )
    if not parts:
        parts.append("Eigenvectors keep their direction, but need not be perpendicular.")
    return " ".join([*parts, "Singular vectors are always real, perpendicular and a full basis."])


def four_lines() -> None:
    x, y = X.get(), Y.get()
    if not (x.any() and y.any()):
        text.line("With a zero vector, A is 0 and has no lines. Drag it away from the origin.")
    elif abs(x @ y) <= 1e-9 * np.linalg.norm(x) * np.linalg.norm(y):
        text.line(
            "x is perpendicular to y: the ",
            ("column space", COLUMN),
            " is the ",
            ("null space", NULL),
            ". The eigenvectors have merged and A² = 0, while σ₁ is still ‖x‖‖y‖.",
        )
    else:
        text.line(
            "The eigenvectors are the ",
            ("column space", COLUMN),
            " (λ = yᵀx) and the ",
            ("null space", NULL),
            " (λ = 0). Drag x until it is perpendicular to y.",
        )
    scene.show(four_lines_scene(x, y))
