"""How a dataset is read: its choices as the Data page changes them, and what the reader would guess."""

from dataclasses import dataclass, replace
from typing import Any

from fourspaces.core import Choices, InputError, Item, Table
from fourspaces.core.names import Axis
from fourspaces.core.readers.isolated import IsolatedSource
from fourspaces.core.readers.samples.orientation import SAMPLES
from fourspaces.core.readers.samples.reading import AS_GIVEN, AS_WRITTEN
from fourspaces.core.readers.tables.roles import check_role
from fourspaces.core.spikes.arrangement import Arrangement
from fourspaces.core.spikes.questions import LOOK_FOR_SPIKES, SPIKES
from fourspaces.core.table import OTHER_SIDE, Side
from fourspaces.shell import recordings
from fourspaces.shell.dataset import Dataset, Unreadable, axes_of
from fourspaces.shell.editing import places_of
from fourspaces.shell.renumbering import following
from fourspaces.shell.session import session


@dataclass(frozen=True)
class Survey:
    """A file's `items`, the `item` that is being read, and the choices with the reader's guesses filled in."""

    items: list[Item]
    item: Item
    guess: Choices


def change(answers: dict[str, str] | None = None, **changes: Any) -> None:
    """Change how the dataset on show is read. A value of None hands that choice back to the reader."""
    state = session()
    if changes.get("separator", state.dataset.choices.get("separator")) != state.dataset.choices.get(
        "separator"
    ):
        changes["roles"], answers = None, _first_answers(state.dataset)  # The letters now mean other columns.
    choices = {name: value for name, value in (state.dataset.choices | changes).items() if value is not None}
    try:
        Choices(**choices)
    except InputError as error:
        state.refuse(str(error))
    else:
        state.notices = []
        with following(dataset := state.keep()):
            dataset.choices, dataset.answers = choices, dataset.answers if answers is None else answers


def assign(key: str, role: str) -> None:
    """Give these rows or columns a role."""
    try:
        check_role(key, role)
    except InputError as error:
        session().refuse(str(error))
    else:
        _change_roles({"roles": {key: role}})


def pivot(across: str | None) -> None:
    _change_roles({"pivot": across})


def _change_roles(keywords: dict[str, Any]) -> None:
    """The guesses on show become choices, so that one change moves nothing else. A change must leave a table."""
    state = session()
    dataset = state.dataset
    shown, answers, before = (
        Choices(**dataset.choices),
        AS_GIVEN | dataset.answers,
        (dataset.choices, dataset.answers),
    )
    if was_readable := matrix(dataset):
        shown = replace(dataset.reading.choices, rows=shown.rows, columns=shown.columns)
        if dataset.side == "columns" and "pivot" not in keywords:
            answers |= {SAMPLES: "columns"}
    changed = shown.updated(keywords).keywords()
    dataset.choices, dataset.answers = changed, answers
    try:
        _ = dataset.table
    except Unreadable as error:
        if was_readable and not error.question:
            state.refuse(f"That was not changed. {error}")
            return
    finally:
        dataset.choices, dataset.answers = before
    change(answers, **dict.fromkeys(dataset.choices.keys() - changed.keys()), **changed)


def written_side(dataset: Dataset) -> Side | None:
    """Where the samples are in the file, if that is settled."""
    side = dataset.side
    return OTHER_SIDE[side] if side and "transpose" in dataset.choices else side


def place_samples(written: Side | None) -> None:
    dataset = session().dataset
    if written:
        change(
            dataset.answers | {SAMPLES: OTHER_SIDE[written] if "transpose" in dataset.choices else written}
        )


def transpose(is_on: bool) -> None:
    """What was chosen for the rows now holds for the columns. Groups describe rows only."""
    chosen = session().dataset.choices.get
    change(
        {name: option for name, option in session().dataset.answers.items() if name != SAMPLES},
        transpose=is_on or None,
        rows=chosen("columns"),
        columns=chosen("rows"),
        row_labels=chosen("column_labels"),
        column_labels=chosen("row_labels"),
        annotations=None,
    )


def start_over() -> None:
    dataset = session().dataset
    dataset.arrangement = Arrangement()
    change(_first_answers(dataset), **dict.fromkeys(dataset.choices))


def is_changed(dataset: Dataset) -> bool:
    return bool(dataset.choices or dataset.arrangement.keywords()) or dataset.answers != _first_answers(
        dataset
    )


def look_for_spikes() -> None:
    """Take numbers for spikes that did not look like them. It is refused if they cannot be."""
    state = session()
    dataset, before = state.dataset, state.dataset.answers
    dataset.answers = answers = {name: before[name] for name in before.keys() - {SPIKES}} | LOOK_FOR_SPIKES
    try:
        _ = recordings.binned(dataset)
    except Unreadable as error:
        if not error.question:
            state.refuse(str(error))
            return
    finally:
        dataset.answers = before
    change(answers)


def _first_answers(dataset: Dataset) -> dict[str, str]:
    is_as_written = dataset.answers.items() >= AS_WRITTEN.items() and not dataset.is_file
    return AS_WRITTEN.copy() if is_as_written else {}


def show_item(item: str) -> None:
    """Another sheet or variable has its own reading and settings, so it opens beside one that has any."""
    state = session()
    dataset, places = state.dataset, places_of(state.dataset)
    default = dataset.source.default
    twins = (
        one
        for one in state.workspace.datasets
        if one.origin == dataset.origin and (one.item or default) == item
    )
    if twin := next(twins, None):
        state.pick(twin)
    elif (
        is_changed(dataset)
        or dataset.sheet
        or any(named != places.get(page, {}) for page, named in dataset.settings.items())
    ):
        state.pick(Dataset(dataset.origin, dataset.data, item, settings=places, answers={}))
    else:
        dataset.item = item


def matrix(dataset: Dataset) -> Table | None:
    try:
        return dataset.table
    except Unreadable:
        return None


def uncut_axes(dataset: Dataset) -> dict[str, Axis]:
    """The "rows" and "columns" before any are left out; neither where the file gives no table at all."""
    try:
        is_whole = matrix(dataset) and dataset.choices == dataset.uncut_choices
        return dataset.cached(axes_of, dataset.table) if is_whole else dataset.uncut_axes
    except Unreadable:
        return {}


def survey(dataset: Dataset) -> Survey:
    source = dataset.source
    item = next(
        (item for item in source.items if item.name == (dataset.item or source.default)), source.items[0]
    )
    guess = dataset.cached(IsolatedSource.guess, source, item.name, doing="Looking…", **dataset.uncut_choices)
    return Survey(source.items, item, guess)
