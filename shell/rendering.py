"""The pages, and how one is run on the dataset on show."""

from importlib import import_module
from types import ModuleType

import streamlit as st

from . import notices, text
from .dataset import Unreadable
from .session import session

PAGES = {
    "subspaces": "Subspaces",
    "svd": "SVD",
    "duality": "Duality",
    "pca": "PCA",
    "potent-null": "Potent and null",
    "data": "Data",
    "lesson": "Lesson",
}


def pages() -> dict[str, st.Page]:
    return {
        path: st.Page(render, title=title, url_path=path, default=path == "subspaces")
        for path, title in PAGES.items()
    }


def module_of(path: str) -> ModuleType:
    return import_module(f"fourspaces.pages.{path.replace('-', '_')}.page")


def render() -> None:
    """The session's page, or the reason why its dataset gives no result."""
    state = session()
    if state.dataset.is_gone and state.page != "lesson":
        notices.gone(state.dataset)
        return
    with text.input_errors():
        try:
            module_of(state.page).render(state.dataset)
        except Unreadable as error:
            state.shown.decisions = []
            notices.unreadable(state.dataset, error)
