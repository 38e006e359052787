"""The SVD worked through AᵀA."""

import streamlit as st

from fourspaces.core.linalg.by_hand import Triple, svd_by_hand
from fourspaces.core.linalg.subspaces import Subspaces
from fourspaces.figures import latex
from fourspaces.figures.style import COLUMN, NULL, ROW
from fourspaces.shell import text
from fourspaces.shell.dataset import Dataset


def render(dataset: Dataset, spaces: Subspaces) -> None:
    work = dataset.cached(svd_by_hand, spaces.table)
    text.line("1. Form AᵀA and its characteristic polynomial.")
    determinant = rf"\det(\lambda I - A^{{\mathsf T}}A) = {latex.polynomial(work.polynomial)}"
    with st.container(
        horizontal=True, horizontal_alignment="center", vertical_alignment="center", gap="medium"
    ):
        text.formula(rf"A^{{\mathsf T}}A = {latex.of_exact(work.gram)}", width="content")
        text.formula(determinant, width="content")
    text.line("2. Each root λ gives σ = √λ, a unit eigenvector v, and then u = Av/σ.")
    if work.triples is not None:
        rows = [_exact_row(k, triple) for k, triple in enumerate(work.triples, 1)]
    else:
        text.note("The roots are not all rational, so from here on the numbers are rounded.")
        rows = _rounded_rows(spaces)
    # In two pieces, so that a row wraps on a phone.
    for row in rows:
        with st.container(horizontal=True, horizontal_alignment="center", vertical_alignment="center"):
            for piece in row:
                text.formula(piece, width="content")
    text.note("This route suits paper. In floating point, forming AᵀA can lose the small singular values.")


def _row(k: int, eigenvalue: str, sigma: str, v: str, u: str | None) -> list[str]:
    image = latex.coloured(f"u_{k} = {u}", COLUMN) if u else latex.coloured(f"Av_{k} = 0", NULL)
    vector = latex.coloured(f"v_{k} = {v}", ROW if u else NULL)
    return [rf"\lambda_{k} = {eigenvalue} \qquad \sigma_{k} = {sigma} \quad", rf"{vector} \qquad {image}"]


def _exact_row(k: int, triple: Triple) -> list[str]:
    u = latex.unit_vector(triple.u) if triple.u else None
    return _row(
        k, latex.fraction(triple.eigenvalue), latex.surd(triple.sigma), latex.unit_vector(triple.v), u
    )


def _rounded_rows(spaces: Subspaces) -> list[list[str]]:
    pairs, null = spaces.leading(spaces.rank), spaces.null.basis()
    rows = []
    for k, sigma in enumerate(pairs.s):
        v, u = (latex.of_floats(vectors[:, [k]]) for vectors in (pairs.v, pairs.u))
        rows.append(_row(k + 1, latex.decimal(sigma**2), latex.decimal(sigma), v, u))
    return rows + [
        _row(len(rows) + k + 1, "0", "0", latex.of_floats(null[:, [k]]), None) for k in range(spaces.null.dim)
    ]
