"""The same numbers elsewhere: in other tools, and from a Python script that also draws the figure."""

from dataclasses import asdict
from weakref import WeakKeyDictionary

import numpy as np
import streamlit as st

from fourspaces.core import PCA, Table, other_tools
from fourspaces.core.names import runs
from fourspaces.core.stats.advice import column_keys
from fourspaces.figures.pca.paper import Paper
from fourspaces.figures.scene import Scene
from fourspaces.shell import settings, snippet, tables, text

from .fitted import Fitted

TOOL = "Tool"
_MOST_NAMED = 30
_SHORT_RUN = 4
_FIGURE_FILE = "fourspaces_pca.html"
# For each analysis on show, the lines that draw its main figure.
_FIGURES: WeakKeyDictionary[Fitted, list[str]] = WeakKeyDictionary()


def in_other_tools(fitted: Fitted) -> None:
    result = fitted.result.leading(2)
    tables.show("other-tools", comparison(result), corner=TOOL)
    for tool in other_tools(result):
        with st.container(gap=None):
            text.line(f"{tool.tool}: {tool.call}")
            text.note(tool.reason)
    text.note("X is the chosen rows and variables, after every step but centring and standardising.")


def comparison(result: PCA) -> Table:
    """The leading variances, and the first variable and row on PC1, as each tool prints them."""
    result = result.leading(2)
    tools = other_tools(result)
    names = [
        *(f"PC{k + 1}" for k in range(result.k)),
        *(f"{name[0][:20]} on PC1" for name in (result.variable_names, result.row_names)),
    ]
    return Table(
        np.array([[*tool.variances, tool.variables[0, 0], tool.scores[0, 0]] for tool in tools]),
        [tool.tool for tool in tools],
        names,
        {
            "Prints as": [
                f"{tool.variances_name}, {tool.variables_name}, {tool.scores_name}" for tool in tools
            ]
        },
    )


def in_python(fitted: Fitted) -> None:
    has_file = fitted.dataset.is_file and not fitted.dataset.text
    text.aside(
        f"Run it{' in the folder that holds your file,' if has_file else ''} with Fourspaces installed. "
        f"It prints the results and draws the figure above in {_FIGURE_FILE}, which saves it as PNG or SVG."
    )
    snippet.show(script(fitted))


def add_figure(fitted: Fitted, scene: Scene, paper: Paper, imports: list[str], code: list[str]) -> None:
    """Make the script of `fitted` draw this scene, which `code` makes from `result`."""
    cameras = (f"camera{number}" for number in range(1, len(scene.panes) + 1))
    eyes = {camera: settings.CAMERA.given(name=f"{scene.name}-{camera}").get() for camera in cameras}
    _FIGURES[fitted] = [
        "from pathlib import Path",
        "from fourspaces.figures import to_html",
        "from fourspaces.figures.pca.paper import Paper, on_paper",
        *imports,
        "",
        *code,
        *(f"scene.cameras[{camera!r}] = {eye.tolist()}" for camera, eye in eyes.items() if eye.any()),
        f"paper = {snippet.call('Paper', **asdict(paper))}",
        f'Path("{_FIGURE_FILE}").write_text(to_html(on_paper(scene, paper)), encoding="utf-8")',
    ]


def script(fitted: Fitted) -> str:
    table, keywords = fitted.dataset.samples, fitted.result.options.keywords()
    code = ["table", *([str(fitted.k)] if fitted.k else [])]
    for name, value in list(keywords.items()):
        if not isinstance(value, tuple):
            continue
        if name.endswith("variables") and len(value) <= _MOST_NAMED:
            keywords[name] = column_keys(table, list(value))
        else:
            spans = runs(keywords.pop(name))
            parts = (f"*{run!r}" if len(run) > _SHORT_RUN else ", ".join(map(str, run)) for run in spans)
            code.append(f"{name}=[{', '.join(parts)}]")
    flip = f".flipped({list(fitted.flips)})" if fitted.flips else ""
    return snippet.script(
        [
            *snippet.samples_of(fitted.dataset),
            f"result = {snippet.call('core.pca', *code, **keywords)}{flip}",
            "",
            "print(result.description)",
            *(
                f'print("{name}", result.to_frame("{name}"), sep="\\n")'
                for name in ("eigenvalues", "explained", "directions", "scores")
            ),
            *_FIGURES.get(fitted, []),
        ]
    )
