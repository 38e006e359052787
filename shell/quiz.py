"""An example's question, asked as a lesson's step asks its own."""

import streamlit as st

from . import controls, text
from .dataset import Dataset
from .lessons import player
from .lessons.authoring import ASK, step_on_show
from .session import session


def toggle(dataset: Dataset) -> None:
    if dataset.example:
        controls.toggle(
            ASK, help="Each example has a question to predict. The picture waits until you reveal it."
        )


def holds_back(dataset: Dataset) -> bool:
    """Show an example's question in place of the page, if the user wants that and has not revealed it yet."""
    state = session()
    if not dataset.example or not ASK.get():
        state.revealed = None
        return False
    if state.revealed == dataset.id:
        st.success(text.plain(f"{dataset.example.question} {dataset.example.answer}"))
        return False
    player.ask(player.Show("question", dataset.id, [step_on_show()], 0, note_reveal))
    return True


def note_reveal(place: player.Place) -> None:
    if place.is_revealed and not place.index:
        session().revealed = session().dataset.id
