"""A question about how a table is read, in place of any result: a button and a preview for each answer."""

import streamlit as st

from fourspaces.core import Question, Table
from fourspaces.figures.pca.names import distinct_names

from . import tables, text
from .dataset import Dataset, Unreadable
from .renumbering import following
from .session import session

_CARD_WIDTH = 292
_LONGEST_NAME = 11


def ask(dataset: Dataset, question: Question) -> None:
    text.finding(question.prompt, note=f"No result for {dataset.title} is shown until you choose.")
    with st.container(horizontal=True):
        for place, option in enumerate(question.options):
            with st.container(border=True, width=_CARD_WIDTH, gap="xsmall"):
                st.button(
                    text.plain(option[0].upper() + option[1:]),
                    key=f"answer-{question.name}-{place}",
                    on_click=answer,
                    args=(question.name, option),
                    width="stretch",
                )
                _preview(dataset, dataset.answers | {question.name: option})


def answer(name: str, option: str) -> None:
    dataset = session().keep()
    with following(dataset):
        dataset.answers = dataset.answers | {name: option}


def _preview(dataset: Dataset, answers: dict[str, str]) -> None:
    try:
        corner = dataset.glimpse(answers)
    except Unreadable as error:
        text.aside("Another question follows." if error.question else str(error))
        return
    text.aside(corner.notes[0])
    rows, columns = (
        distinct_names(names or (), _LONGEST_NAME) for names in (corner.row_labels, corner.column_labels)
    )
    st.html(f'<div class="fs-glimpse">{tables.as_html(Table(corner.values, rows, columns))}</div>')
