"""Every user's workspace, in this process's memory, within a budget. See docs/workspace.md."""

import os
import secrets
import threading
import time

import psutil

from fourspaces.core import InputError

from .dataset import Dataset
from .origins import Typed
from .workspace import Workspace

_MB = 2**20
# Seconds without use. Before the first, results are in use; before the second, the user is still at work.
_RESULTS_IN_USE, _AT_WORK = 15, 15 * 60
_RESULTS_KEPT, _KEPT = 60 * 60, 7 * 24 * 60 * 60


def budget() -> int:
    """The bytes that all files, typed text and results may hold together."""
    given = os.environ.get("FOURSPACES_MEMORY_MB")
    return int(given) * _MB if given else max(psutil.virtual_memory().total // 4, 1024 * _MB)


class Store:
    """A workspace is unlocked by its key, which only the user's browser keeps."""

    def __init__(self) -> None:
        self._workspaces: dict[str, Workspace] = {}
        self._lock = threading.Lock()

    def open(self, key: str | None = None) -> tuple[str, Workspace, bool]:
        """The key, its workspace, and whether that is new. A lost workspace keeps its key, for its other tabs."""
        key = key or secrets.token_urlsafe(32)
        with self._lock:
            is_new = key not in self._workspaces
            return key, self._workspaces.setdefault(key, Workspace()), is_new

    def admit(self, size: int) -> None:
        """Make room for a file of `size` bytes, or refuse it."""
        if not self._make_room(size, spared_seconds=0):
            raise InputError(
                f"The open files already fill the {budget() // _MB:,} MB that the app may use. "
                "Remove one that you no longer need, and try again."
            )

    def tidy(self) -> None:
        """Drop what has long gone unused, and come back within the budget."""
        now = time.monotonic()
        with self._lock:
            for key, workspace in list(self._workspaces.items()):
                if now - workspace.used > (_KEPT if workspace.datasets or workspace.lessons else _AT_WORK):
                    _free_files(self._workspaces.pop(key))
                for dataset in workspace.datasets:
                    if now - dataset.results.used > _RESULTS_KEPT:
                        dataset.results.clear()
        # Measuring every result holds up all users, and is needless while the whole process is small.
        if psutil.Process().memory_info().rss > budget() // 2:
            self._make_room(0, spared_seconds=_RESULTS_IN_USE)

    def rejoin(self, key: str, workspace: Workspace) -> None:
        """Note that a tab has used its workspace, which may have been dropped while the tab stood idle."""
        workspace.used = time.monotonic()
        with self._lock:
            self._workspaces.setdefault(key, workspace)

    def _make_room(self, size: int, spared_seconds: float) -> bool:
        """Free results, which can be computed again, and only then the files of users who are away."""
        with self._lock:
            now, workspaces = time.monotonic(), sorted(self._workspaces.values(), key=lambda one: one.used)
            datasets = [dataset for workspace in workspaces for dataset in workspace.datasets]
            results = {dataset: dataset.results.size for dataset in datasets}
            excess = size + _own_size(datasets) - budget()
            over = excess + sum(results.values())
            for dataset in sorted(datasets, key=lambda one: one.results.used):
                if over > 0 and now - dataset.results.used >= spared_seconds:
                    dataset.results.clear()
                    over -= results[dataset]
            for workspace in workspaces:
                if excess > 0 and now - workspace.used > _AT_WORK:
                    excess -= _free_files(workspace)
            return excess <= 0


def _own_size(datasets: list[Dataset]) -> int:
    """Of their files and typed text. A file that several of them read counts once."""
    held = (one.origin.text if isinstance(one.origin, Typed) else one.data or "" for one in datasets)
    return sum({id(content): len(content) for content in held}.values())


def _free_files(workspace: Workspace) -> int:
    """The bytes freed. Each file stays listed with its settings, to be opened again."""
    freed = _own_size([dataset for dataset in workspace.datasets if dataset.is_file])
    for dataset in workspace.datasets:
        dataset.data = None
        dataset.results.clear()
    return freed


STORE = Store()
