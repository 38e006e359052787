"""One browser tab: which of the workspace's datasets it shows, and what this run has drawn."""

import threading
import time
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import streamlit as st

from fourspaces.core import Decision
from fourspaces.figures import Scene

from .dataset import Dataset
from .lessons.lesson import Lesson, Part, View
from .origins import Builtin
from .workspace import Workspace

# A change starts its run within this time.
_CHANGE_SECONDS = 0.25
_MOST_WAITED_SECONDS = 20


@dataclass(frozen=True)
class Formula:
    latex: str


@dataclass(frozen=True)
class Notice:
    """Why an action gave nothing. `pasted` is text that may still be read as the cells of a file."""

    text: str
    pasted: str | None = None


@dataclass(frozen=True)
class Finding:
    """A page's headline and the smaller line under it, as HTML."""

    line: str = ""
    note: str = ""


@dataclass(frozen=True)
class Tab:
    """The open tab, whose content begins at `start` in that of the page."""

    title: str
    start: int


# A function gives HTML that is worked out only for a download, so it must not call streamlit.
Content: TypeAlias = str | Formula | Callable[[], str]
# Takes a message from a scene in the browser, and gives the reply.
Receiver: TypeAlias = Callable[[dict[str, Any]], dict[str, Any]]


@dataclass
class Shown:
    """What this run has put on the page, for presenting it or saving it as an interactive page.

    Attributes:
        claim: the latest headline of the page or its tab, as plain text. It describes the next figure.
        decisions: those behind the numbers, where a page analyses something else than the dataset's matrix.
        reading: their sentences.
        extras: what the page's other tabs add to a saved page.
        receivers: by the name of their scene.
        lesson: what is saved as an interactive page.
    """

    finding: Finding = Finding()
    claim: str = ""
    decisions: list[Decision] | None = None
    reading: str = ""
    settings: dict[str, str] = field(default_factory=dict)
    content: list[Content | Scene] = field(default_factory=list)
    tab: Tab | None = None
    extras: list[Callable[[], list[str | Scene]]] = field(default_factory=list)
    receivers: dict[str, Receiver] = field(default_factory=dict)
    lesson: Lesson | None = None


@dataclass
class Session:
    """Attributes:
    key: unlocks `workspace`. It is empty until the browser has been asked for an earlier one.
    picked: None until the user picks a dataset or changes a setting. Till then each page has its own example.
    dataset, page: those of the latest run. A control's callback acts on these, even if it also picks another.
    next_page: a page to go on to.
    lesson, step: the id of the lesson on the Lesson page, and the step from 0.
    unsaved: by field, words that are typed for a lesson and are not in it yet.
    last_view: that of the last page before the Lesson page.
    part: of a view that is presented or embedded.
    revealed: the id of the example whose question has been answered.
    stamp: of the player's last message. Until it comes back, the browser keeps to its own place.
    """

    key: str = ""
    workspace: Workspace = field(default_factory=Workspace)
    picked: Dataset | None = None
    dataset: Dataset = field(default_factory=lambda: Dataset(Builtin("rank-two")))
    page: str = ""
    pages: dict[str, st.Page] = field(default_factory=dict)
    next_page: str | None = None
    notices: list[Notice] = field(default_factory=list)
    lesson: str | None = None
    step: int = 0
    unsaved: dict[str, str] = field(default_factory=dict)
    last_view: View | None = None
    is_presenting: bool = False
    is_embedded: bool = False
    part: Part = "picture"
    revealed: str | None = None
    stamp: str = ""
    shown: Shown = field(default_factory=Shown)
    is_drawn: threading.Event = field(default_factory=threading.Event)

    def settle_on(self, example: str) -> Dataset:
        """The dataset for this run: the one picked, or else this example."""
        if self.picked and self.picked not in self.workspace.datasets:
            self.picked = self.workspace.latest
        if self.picked:
            self.dataset = self.workspace.latest = self.picked
        elif self.dataset.example_id != example:
            self.dataset = Dataset(Builtin(example))
        return self.dataset

    def pick(self, dataset: Dataset) -> None:
        """Show `dataset` from the next run on. It joins the workspace."""
        self.workspace.add(dataset)
        self.picked, self.notices, dataset.draft = dataset, [], None

    def go_on_with(self, dataset: Dataset) -> None:
        """`pick` for typed text, unless the click that applied it has picked something else."""
        chosen = self.picked
        self.pick(dataset)
        if chosen not in (None, self.dataset):
            self.picked = chosen

    def open_lesson(self, id: str) -> None:
        """Show it from its start. If it is the user's own, views are added to it from now on."""
        self.lesson, self.step = id, 0
        self.workspace.lesson = self.workspace.find_lesson(id) or self.workspace.lesson

    def remove(self, dataset: Dataset) -> None:
        """Take it off the list, unless a lesson would lose its file or go on holding its private numbers unseen."""
        others = (other.origin for other in self.workspace.datasets if other is not dataset)
        if dataset.is_private and dataset.origin not in others:
            for lesson in self.workspace.lessons:
                if number := lesson.first_step_with(dataset.origin):
                    self.refuse(
                        f"{dataset.name} was not removed, because step {number} of “{lesson.title}” shows it. "
                        "Remove that step first, on the Lesson page."
                    )
                    return
        self.workspace.remove(dataset)

    def keep(self) -> Dataset:
        """The dataset on show, about to be changed. A page's example thereby becomes the user's own."""
        if not self.picked:
            self.pick(self.dataset)
        return self.dataset

    def wait_until_drawn(self) -> None:
        """For a download, whose click may also have sent a change by leaving a field."""
        time.sleep(_CHANGE_SECONDS)
        self.is_drawn.wait(_MOST_WAITED_SECONDS)

    def refuse(self, text: str, pasted: str | None = None) -> None:
        self.notices = [Notice(text, pasted)]


# A run asks some hundred times, and Streamlit's own state is slow to answer. A thread serves one session.
_OF_THIS_THREAD: ContextVar[Session] = ContextVar("session")


def session() -> Session:
    if state := _OF_THIS_THREAD.get(None):
        return state
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    _OF_THIS_THREAD.set(st.session_state["session"])
    return _OF_THIS_THREAD.get()
