"""The same numbers elsewhere: in other tools, and from a Python script."""

import numpy as np
import streamlit as st

from fourspaces.core import PCA, Table, other_tools
from fourspaces.core.names import runs
from fourspaces.core.stats.advice import column_keys
from fourspaces.shell import snippet, tables, text

from .fitted import Fitted

TOOL = "Tool"
_MOST_NAMED = 30
_SHORT_RUN = 4


def in_other_tools(fitted: Fitted) -> None:
    result = fitted.result.leading(2)
    tables.show("other-tools", comparison(result), corner=TOOL)
    for tool in other_tools(result):
        with st.container(gap=None):
            text.line(f"{tool.tool}: {tool.call}")
            text.note(tool.reason)
    text.note("X is the chosen rows and variables, after any logarithm, filling and Pareto scaling.")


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
    if fitted.dataset.is_file and not fitted.dataset.text:
        text.aside("Run it in the folder that holds your file, with Fourspaces installed.")
    snippet.show(script(fitted))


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
            *snippet.table_of(fitted.dataset),
            f"result = {snippet.call('core.pca', *code, **keywords)}{flip}",
            "",
            "print(result.description)",
            *(
                f'print("{name}", result.{name}, sep="\\n")'
                for name in ("eigenvalues", "explained", "directions", "scores")
            ),
        ]
    )
