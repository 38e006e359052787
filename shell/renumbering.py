"""Keeps settings on the same rows and columns when a change of reading, or an edit, gives them other names."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import numpy as np

from fourspaces.core import Table
from fourspaces.core.phrases import listing
from fourspaces.core.table import Array

from . import settings
from .dataset import Dataset, Unreadable, axes_of
from .session import session


@contextmanager
def following(dataset: Dataset) -> Iterator[None]:
    """Around a change to `dataset`'s matrix. A setting whose rows cannot be found again is cleared, with a notice."""
    with suppress(Unreadable):
        dataset.named_in = dataset.samples
    yield
    with suppress(Unreadable):
        new = dataset.samples
        old, dataset.named_in = dataset.named_in, None
        if old and (cleared := list(_rename(dataset, old, new))):
            session().refuse(
                f"The rows or columns are numbered anew, so this was cleared: {listing(cleared)}."
            )


def _rename(dataset: Dataset, old: Table, new: Table) -> Iterator[str]:
    """Rewrite each choice of rows or columns, and give the labels of those that had to be cleared."""
    for page, stored in dataset.settings.items():
        for name, text in list(stored.items()) if page in session().pages else ():
            setting = settings.find(page, name)
            if type(setting) is not settings.Names or not (setting.of_samples and text):
                continue
            before, after = (axes_of(table)[setting.side] for table in (old, new))
            if not before.places.keys().isdisjoint(after.places):
                # The names still hold, but for those of lines that are no longer measured.
                chosen = before.select(text, skip_unknown=True)
                if any(before.labels and before.labels[at] not in after.places for at in chosen):
                    stored[name] = after.describe(after.select(text, skip_unknown=True))
                continue
            first, second = (
                table.values if setting.side == "rows" else table.values.T for table in (old, new)
            )
            moved = _moved(first, second, before.select(text, skip_unknown=True))
            if moved is not None:
                stored[name] = after.describe(moved)
            elif not before.labels:
                del stored[name]
                yield setting.label


def _moved(old: Array, new: Array, rows: list[int]) -> list[int] | None:
    """Where those of the old `rows` that are still there now stand, or None if that cannot be told."""
    if old.shape[1] != new.shape[1]:
        return rows if len(old) == len(new) else None
    if len(old) == len(new) and np.mean((old == new) | np.isnan(old)) > 0.8:
        return rows
    places: dict[bytes, list[int]] = {}
    for place, row in enumerate(new):
        places.setdefault(row.tobytes(), []).append(place)
    found = [places.get(old[row].tobytes(), []) for row in rows]
    if any(len(twins) > 1 for twins in found) or not any(row.tobytes() in places for row in old):
        return None
    return sorted({twins[0] for twins in found if twins})
