"""Fields that each hold one reading choice. An empty one shows the reader's guess in grey."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from fourspaces.shell import controls
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.session import session

from . import reading


def row() -> Any:
    """A line for two fields, which stay side by side on a phone."""
    return st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall")


def entry(dataset: Dataset, label: str, name: str, guess: str, **look: Any) -> None:
    value = dataset.choices.get(name, "")
    wiring = tie(label, value, lambda typed: reading.change(**{name: typed.strip() or None}))
    st.text_input(label, placeholder=guess, **wiring, **look)


def select(
    dataset: Dataset, label: str, name: str, options: Mapping[Any, str], guess: str, **look: Any
) -> None:
    """With `accept_new_options`, what the user types is the choice itself."""
    value = dataset.choices.get(name)
    texts = options if value is None or value in options else {**options, value: str(value)}
    keys = {text: key for key, text in texts.items()}
    wiring = tie(label, texts.get(value), lambda text: reading.change(**{name: keys.get(text, text)}), keys)
    st.selectbox(label, list(keys), index=None, placeholder=guess, **wiring, **look)


def tie(label: str, value: Any, store: Callable[[Any], None], form: object = None) -> dict[str, Any]:
    """Wire a widget, and note a choice that is made, for a saved page."""
    if value or type(value) is int:
        shown = ", ".join(value) if isinstance(value, list) else "on" if value is True else str(value)
        session().shown.settings[label] = shown
    return controls.tie(label.lower().replace(" ", "-"), value, store, form)
