"""Words on the page. Whatever is passed here shows as plain text, so it may hold a user's names."""

import html
import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

import streamlit as st

from fourspaces.core import InputError
from fourspaces.figures.style import ACCENT

from . import algebra
from .session import Finding, Formula, session

# A piece of a sentence: text, or (text, colour).
Words = str | tuple[str, str]

UNEXPECTED = (
    "Fourspaces ran into a fault of its own here. Your matrix and settings are kept, so you can go on with "
    "another view. The details are in the terminal that runs the app."
)


def finding(*words: Words, note: str = "") -> None:
    """The one line above a page's picture, with an optional smaller line under it.

    It begins with the value of the matrix's free letter, if there is one.
    """
    dataset = session().dataset
    if premise := algebra.premise(dataset):
        words = ((premise, ACCENT), *words)
    note = f"{algebra.remark(dataset)} {note}".strip()
    shown = session().shown
    shown.claim = _plain_words(words)
    shown.finding = Finding(
        f'<p class="fs-finding">{_html(words)}</p>', f'<p class="fs-note">{_html([note])}</p>' if note else ""
    )
    _show(shown.finding.line + shown.finding.note)


def line(*words: Words) -> None:
    shown = session().shown
    # A tab's first sentence says what its figure shows.
    if shown.tab and shown.tab.start == len(shown.content):
        shown.claim = _plain_words(words)
    _show(f'<p class="fs-line">{_html(words)}</p>')


def verdict(*words: Words) -> None:
    """The finding of one tab."""
    session().shown.claim = _plain_words(words)
    _show(f'<p class="fs-line fs-verdict">{_html(words)}</p>')


def note(*words: Words) -> None:
    if any(words):
        _show(f'<p class="fs-note">{_html(words)}</p>')


def formula(latex: str, width: Literal["stretch", "content"] = "stretch") -> None:
    """The exception: this is LaTeX, and must hold no text of the user's."""
    session().shown.content.append(Formula(latex))
    st.latex(latex, width=width)


def formulas(*pieces: str) -> None:
    """LaTeX in a row, which a narrow screen breaks between the pieces."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        for piece in pieces:
            formula(piece, width="content")


def aside(text: str) -> None:
    """A note that is about the app, and so stays out of a saved page."""
    st.html(f'<p class="fs-note">{_html([text])}</p>')


def problem(text: str) -> None:
    session().shown.content.append(f'<p class="fs-line">{_html([text])}</p>')
    st.error(plain(text))


@contextmanager
def input_errors() -> Iterator[None]:
    """Show an error where it arose, and go on with the rest of the page."""
    try:
        yield
    except InputError as error:
        problem(str(error))
    except Exception:
        logging.getLogger("fourspaces").exception("Unexpected error")
        problem(UNEXPECTED)


def plain(text: str) -> str:
    """`text` for a place that renders markdown: labels, buttons, alerts."""
    # Escapes do not stop addresses, :codes: and arrows from being rewritten; a word joiner does.
    joined = re.sub(
        r"(:(?=\S)|@|www(?=\.)|-(?=[->])|<(?=[-=])|[>~](?==))",
        "\\1\u2060",
        " ".join(text.split()),
        flags=re.I,
    )
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", joined)


def _html(words: Iterable[Words]) -> str:
    return "".join(
        html.escape(part)
        if isinstance(part, str)
        else f'<span style="color:{part[1]}">{html.escape(part[0])}</span>'
        for part in words
    )


def _plain_words(words: Iterable[Words]) -> str:
    return "".join(part if isinstance(part, str) else part[0] for part in words)


def _show(markup: str) -> None:
    session().shown.content.append(markup)
    st.html(markup)
