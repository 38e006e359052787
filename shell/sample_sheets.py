"""Which open file describes which other's samples."""

from contextlib import suppress

from fourspaces.core import InputError
from fourspaces.core.readers.samples.orientation import has_groups

from .dataset import Dataset, Unreadable
from .renumbering import following
from .session import session

# Larger files are joined only when the user asks.
_MOST_BYTES = 5 * 2**20
_MOST_NUMERIC_COLUMNS = 10


def attach(dataset: Dataset, sheet: Dataset | None) -> None:
    """Give `dataset` this sample sheet or none, and show it. A sheet that does not fit gets a notice."""
    state = session()
    if sheet:
        try:
            dataset.reading.joined(sheet.sample_sheet)
        except InputError as error:
            state.refuse(f"{sheet.title} was not joined to {dataset.title}. {error}")
            return
    state.pick(dataset)
    with following(dataset):
        dataset.sheet = sheet


def attach_evident(opened: list[Dataset], shown: Dataset) -> Dataset | None:
    """Join the first pair of a table and its sheet, of which one or both have just been opened. Gives the table."""
    known = [one for one in dict.fromkeys([*opened, shown]) if one in session().workspace.datasets]
    for dataset in sorted(known, key=lambda one: -len(one.data or "")):
        for sheet in known:
            is_new = sheet in opened or (dataset in opened and not dataset.sheet)
            if is_new and sheet is not dataset and _describes(sheet, dataset):
                dataset.sheet = sheet
                return dataset
    return None


def _describes(sheet: Dataset, dataset: Dataset) -> bool:
    """A sheet with numbers of its own must also hold groups, match by name, and be much the narrower."""
    if not sheet.data or len(sheet.data) > _MOST_BYTES or dataset.example:
        return False
    if any(item.kind in ("numeric", "group") for item in sheet.source.items):
        return False
    numbers = None
    with suppress(Unreadable):
        numbers = sheet.table
    if numbers and (
        numbers.shape[1] > _MOST_NUMERIC_COLUMNS or not any(map(has_groups, numbers.annotations.values()))
    ):
        return False
    try:
        samples = dataset.reading.joined(sheet.sample_sheet)
    except InputError:
        return False
    if not numbers:
        return not sheet.has_question
    is_other = {*(numbers.column_labels or ())}.isdisjoint(samples.column_labels or ())
    return (
        is_other
        and samples.shape[1] > numbers.shape[1]
        and bool(sheet.sample_sheet.by_name(samples.row_labels))
    )
