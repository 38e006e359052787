"""The page for a correlation or covariance matrix, which has components but no scores."""

from functools import partial

import streamlit as st

from fourspaces.core import PCA, InputError
from fourspaces.core.phrases import counted, listing, percent
from fourspaces.figures.numbers import number
from fourspaces.figures.pca.diagnostics import scree_scene
from fourspaces.figures.pca.variables import variables_scene
from fourspaces.figures.style import ROW
from fourspaces.shell import controls, scene, snippet, tables, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.session import session
from fourspaces.shell.settings import Choice

from . import diagnostics, findings, loadings, plot_controls, preprocessing, results
from .fitted import Fitted


def render(dataset: Dataset, tab: Choice[str]) -> None:
    heading = st.container(gap=None)
    try:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            fitted, check = preprocessing.analyse_covariance(dataset)
            fitted, result = plot_controls.with_flips(fitted), fitted.result
            components = plot_controls.components(result)
        check()
    except InputError as refusal:
        with heading:
            text.problem(str(refusal))
        return
    driver = findings.find_driver(fitted)
    with heading:
        words = findings.headline(fitted, _finding(result, components), driver, components)
        reason = "It holds no observations, so there are no scores."
        text.finding(*words, note=f"{result.description} {reason}")
    findings.advise(driver)
    if result.negative_eigenvalues:
        text.line(_not_semidefinite(result))
    scene.show(variables_scene(fitted.signed(max(components) + 1), components))
    text.note("For scores, open the table that this matrix was computed from.")
    session().shown.extras.append(
        lambda: [
            scree_scene(result, None),
            tables.for_saved_page(results.eigenvalues(result)),
            snippet.as_html(_script(fitted)),
        ]
    )
    controls.tabs(
        tab,
        {
            "scree": partial(diagnostics.eigenvalues, result, None),
            "loadings": partial(loadings.render, fitted),
            "python": lambda: snippet.show(_script(fitted)),
        },
    )


def _finding(result: PCA, components: list[int]) -> list[text.Words]:
    names, shares = " and ".join(f"PC{index + 1}" for index in components), result.explained[components]
    whole = "the positive eigenvalues' sum" if result.negative_eigenvalues else "the variance"
    if len(components) == 1:
        return [(names, ROW), f" holds {percent(shares[0])} of {whole}."]
    return [(names, ROW), f" hold {percent(shares.sum())} of {whole}: {' and '.join(map(percent, shares))}."]


def _not_semidefinite(result: PCA) -> str:
    negative = result.negative_eigenvalues
    return (
        f"No data can give this matrix: it has {counted(len(negative), 'negative eigenvalue')} "
        f"({listing([number(value) for value in negative], 3)}), so it is not positive semidefinite. "
        "The usual causes are a typo, rounding, or pairs of variables measured on different rows. "
        "Only the positive eigenvalues are shown."
    )


def _script(fitted: Fitted) -> str:
    call = snippet.call("core.pca", "table", **fitted.result.options.keywords())
    flip = f".flipped({list(fitted.flips)})" if fitted.flips else ""
    prints = (
        f'print("{name}", result.to_frame("{name}"), sep="\\n")' for name in ("eigenvalues", "directions")
    )
    return snippet.script([*snippet.samples_of(fitted.dataset), f"result = {call}{flip}", "", *prints])
