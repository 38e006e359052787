"""The page as one HTML file that works offline."""

import html
import re
from contextlib import suppress

import streamlit as st
from latex2mathml.converter import convert

from fourspaces.figures import latex, to_html
from fourspaces.figures.scene import Scene

from . import assets
from .dataset import Dataset, Unreadable
from .session import Formula, Shown, session

_ROW_GAP = re.compile(r"(\\\\\[.*?\] )+")
_STYLES = """
pre { padding: 1rem; overflow-x: auto; background: #f4f4f4; user-select: all; }
math { font-size: 1.15em; padding: 0.2rem 0; overflow-x: auto; }
/* Brackets stretch only in a mathematical font, which not every computer has. */
mo:has(+ mtable), mo + mtable + mo { display: none; }
mo + mtable { margin: 0 0.2em; border-inline: 2px solid; border-radius: 5px; }
menclose { border: 1px solid; padding: 0.1em 0.2em; }
"""


def button(dataset: Dataset) -> None:
    state = session()
    state.shown.title, state.shown.example = (
        f"{state.pages[state.page].title}: {dataset.title}",
        dataset.example,
    )
    with suppress(Unreadable):
        state.shown.typed = dataset.table if not dataset.is_private and dataset.table.entries else None

    def write() -> str:
        state.wait_until_drawn()
        return as_html(state.shown)

    st.download_button(
        "Report",
        write,
        f"fourspaces-{state.page}.html",
        "text/html",
        key="report",
        on_click="ignore",
        help="This page as one HTML file, with its figures and settings. It works offline.",
    )


def as_html(shown: Shown) -> str:
    """What the page shows, then an example's question and answer, a typed matrix and the settings."""
    content = [part() if callable(part) else part for part in shown.content]
    for extra in shown.extras:
        drawn = {part.name if isinstance(part, Scene) else part for part in content}
        content += [part for part in extra() if (part.name if isinstance(part, Scene) else part) not in drawn]
    if example := shown.example:
        question, answer = html.escape(example.question), html.escape(example.answer)
        content.append(
            f"<h2>Question</h2><p>{question}</p><details><summary>Answer</summary>{answer}</details>"
        )
    if shown.typed:
        content += ["<h2>Matrix</h2>", Formula(latex.of_table(shown.typed))]
    settings = "".join(
        f'<tr><th>{html.escape(label)}</th><td class="fs-words">{html.escape(value)}</td></tr>'
        for label, value in shown.settings.items()
    )
    return to_html(
        *(_mathml(part) if isinstance(part, Formula) else part for part in content),
        f'<h2>Settings</h2><div class="fs-table" style="max-height: none"><table>{settings}</table></div>',
        title=shown.title,
        styles=_STYLES + assets.source("page.css"),
    )


def _mathml(part: Formula) -> str:
    # The converter knows no gaps between rows, and its long arrows run into what follows.
    plain = _ROW_GAP.sub(r"\\\\ ", part.latex).replace(r"\xrightarrow", r"\longrightarrow\limits^")
    return convert(plain, display="block")
