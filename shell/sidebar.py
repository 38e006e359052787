"""The sidebar: the list of what is open, and the ways to open, type, remove and save."""

import streamlit as st

from fourspaces.core.examples import EXAMPLES
from fourspaces.core.readers.formats.registry import FORMATS

from . import building, controls, editing, grid, opening, saving, text, uploads
from .dataset import Dataset
from .origins import Builtin
from .session import session

_FORMATS = f"One or several: {', '.join(row.words for row in FORMATS)}, or a saved .fourspaces workspace."


def render(example: str) -> Dataset:
    """Draw the sidebar's controls, and return the dataset to show. `example` is the page's own."""
    state = session()
    listing, editor = st.container(gap="xxsmall"), st.container()
    files = uploads.receive("Upload files", help=_FORMATS)
    opening.open_files((file.name, file) for file in files)
    uploads.release(files)
    dataset = state.settle_on(example)
    with listing:
        _list(dataset)
        with st.container(horizontal=True, gap="xsmall"):
            _examples()
            if state.workspace.datasets:
                _remove_menu(dataset)
    with editor:
        with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
            st.markdown("Type or paste", width="content")
            is_grid = st.toggle("Grid")
        (grid.editor if is_grid else _text_editor)(dataset)
        if dataset.example and dataset.example.credit:
            text.aside(dataset.example.credit)
    return dataset


def save_button() -> None:
    state = session()

    def write() -> bytes:
        state.wait_until_drawn()
        return saving.to_bytes(state.workspace, state.page, state.dataset)

    st.download_button(
        "Save workspace",
        write,
        "workspace.fourspaces",
        "application/octet-stream",
        key="save",
        on_click="ignore",
        type="tertiary",
        help="One file with everything that is open, uploaded data included, every setting, and your lessons.",
    )


def _text_editor(dataset: Dataset) -> None:
    editing.text_editor(dataset)
    with st.container(horizontal=True, gap="xsmall"):
        st.button("Apply", on_click=editing.apply_draft, width="stretch")
        building.menu()


def _list(dataset: Dataset) -> None:
    state = session()
    if not state.workspace.datasets:  # A page's own example leaves nothing to choose.
        with st.container(key="workspace"):
            st.markdown(f"Open now  \n**{text.plain(dataset.name)}**")
        return
    datasets = {one.id: one for one in [*state.workspace.datasets, dataset]}
    titles = {dataset.id: dataset.name} | state.workspace.titles()
    labels = {
        id: text.plain(titles[id]) + (" *(open it again)*" if one.is_gone else "")
        for id, one in datasets.items()
    }
    with st.container(key="workspace"):
        wiring = controls.tie("open", dataset.id, _pick)
        st.radio("Open now", list(labels), format_func=labels.__getitem__, width="stretch", **wiring)


def _pick(id: str) -> None:
    # Another tab may have removed it since this list was drawn.
    if dataset := session().workspace.find(id):
        session().pick(dataset)


def _examples() -> None:
    state, names = session(), {example.title: name for name, example in EXAMPLES.items()}

    def pick(title: str | None) -> None:
        if title:
            opened = (old for old in state.workspace.datasets if old.example_id == names[title])
            state.pick(next(opened, None) or Dataset(Builtin(names[title])))

    wiring = controls.tie("example", None, pick)
    st.selectbox(
        "Examples", list(names), None, placeholder="Examples", label_visibility="collapsed", **wiring
    )


def _remove_menu(dataset: Dataset) -> None:
    state, workspace = session(), session().workspace

    def remove_all() -> None:
        workspace.remove(*workspace.datasets)
        workspace.lessons, workspace.lesson, workspace.undos = [], None, []

    targets = {
        "The one on show": lambda: state.remove(dataset),
        "Everything, lessons too" if workspace.lessons else "Everything": remove_all,
    }
    st.menu_button(
        "Remove",
        list(targets),
        key="remove",
        on_click=lambda: targets[st.session_state["remove"]](),
    )
