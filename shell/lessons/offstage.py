"""A page that is run out of sight, for what it would show."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from .. import notices, rendering
from ..dataset import Dataset, new_id
from ..internals import DetachedSession
from ..results import RUN_STARTED
from ..session import Session, Shown
from ..workspace import Workspace
from .lesson import Part, View

T = TypeVar("T")


class Offstage:
    """A session whose page draws nothing. `id` tells it from another opening of the same view."""

    def __init__(self, state: Session) -> None:
        self.state, self.id, self._detached = state, new_id(), DetachedSession(session=state)
        # The finding and the matrix that each part began with
        self.beginnings: dict[Part, tuple[str, str]] = {}

    @classmethod
    def of(cls, view: View, workspace: Workspace) -> "Offstage":
        """The view on copies of its datasets, so that moving it changes neither it nor the workspace."""
        datasets = copies(view, workspace)
        return cls(Session("offstage", Workspace(datasets), datasets[0], datasets[0], view.page))

    def act(self, function: Callable[[], T]) -> T:
        """`function()`, with this session as the present one."""
        return self._detached.run(function)

    def shown(self) -> Shown:
        return self.act(self._render)

    def _render(self) -> Shown:
        state = self.state
        RUN_STARTED.set(time.monotonic())
        state.pages = state.pages or rendering.pages()
        state.dataset, state.shown = state.picked or state.dataset, Shown()
        rendering.render()
        state.shown.reading = " ".join(notices.decided(state.dataset))
        return state.shown


def copies(view: View, workspace: Workspace) -> list[Dataset]:
    """The view's datasets under new ids. They share the bytes and results of the workspace's own."""
    ids = {record.id: new_id() for record in view.records}
    datasets = {record.id: record.dataset(ids) for record in view.records}
    for record in view.records:
        twins = [twin for twin in workspace.datasets if twin.origin == record.origin]
        if twin := max(twins, key=lambda one: one.id == record.id, default=None):
            datasets[record.id] = replace(datasets[record.id], data=twin.data, results=twin.results)
    for record in view.records:
        datasets[record.id].sheet = datasets.get(record.sheet or "")
    return list(datasets.values())
