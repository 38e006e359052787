"""A setting that points at one column, and its control."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from fourspaces.core.phrases import shorten
from fourspaces.shell import controls
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.session import session
from fourspaces.shell.settings import Setting

MOST_OPTIONS = 400
# Sets a stored column's name apart from the `others`.
_TAG = "column "


@dataclass(frozen=True)
class Column(Setting):
    """One of `columns`, as a position from 0, or a key of `others`, which go from link value to words.

    A column is stored by name. A link holds `link_prefix` and its position from 1.
    """

    link_prefix: str = ""
    others: Mapping[str, str] = field(default_factory=dict)
    columns: Sequence[int] = ()
    default: str | int = ""

    def get(self) -> str | int:
        text = self.text or ""
        value = text if text in self.others else _position(text, session().dataset)
        if value is None or not (value in self.others or value in self.columns):
            value = self.default
        self._record(self.words([value])[value])
        return value

    def words(self, values: Iterable[str | int]) -> dict[str | int, str]:
        name = session().dataset.samples.column_name
        return {value: self.others[value] if isinstance(value, str) else name(value) for value in values}

    def choose(self, value: str | int) -> None:
        self.set(value if isinstance(value, str) else _stored(value, session().dataset))

    def to_link(self, text: str, dataset: Dataset) -> str:
        position = _position(text, dataset)
        return text if position is None else f"{self.link_prefix}{position + 1}"

    def from_link(self, text: str, dataset: Dataset) -> str:
        number = re.fullmatch(self.link_prefix + r"([1-9]\d{0,8})", text)
        if not number or text in dataset.samples.annotations or int(number[1]) > dataset.samples.shape[1]:
            return text
        return _stored(int(number[1]) - 1, dataset)


def select(setting: Column, prefix: str = "", **look: Any) -> str | int:
    """A drop-down list with `prefix` before each name. A column past the end of the list is typed by name."""
    value = setting.get()
    listed = setting.words([*setting.others, *setting.columns[:MOST_OPTIONS], value])
    texts = controls.distinct({key: ("" if key == "none" else prefix) + listed[key] for key in listed})
    keys = {words: key for key, words in texts.items()}

    def store(words: str) -> None:
        state = session()
        key = keys[words] if words in keys else _position(_TAG + words.strip(), state.dataset)
        if key is not None and (words in keys or key in setting.columns):
            state.notices = []
            setting.choose(key)
        else:
            state.refuse(f"{setting.label}: “{shorten(words)}” names no column that can be chosen here.")

    wiring = controls.tie(setting.name, texts[value], store, keys)
    is_cut_short = len(setting.columns) > MOST_OPTIONS
    about = f"The first {MOST_OPTIONS} columns are listed. Type the name of any." if is_cut_short else None
    st.selectbox(setting.label, list(keys), accept_new_options=is_cut_short, help=about, **wiring, **look)
    return value


def _stored(position: int, dataset: Dataset) -> str:
    return _TAG + dataset.axis("columns").describe([position])


def _position(text: str, dataset: Dataset) -> int | None:
    """Of the one numeric column that stored text names, if it does."""
    if not text.startswith(_TAG) or text in dataset.samples.annotations:
        return None
    axis, name = dataset.axis("columns"), text.removeprefix(_TAG)
    found = axis.places.get(name) or axis.select(name, skip_unknown=True)
    return found[0] if len(found) == 1 else None
