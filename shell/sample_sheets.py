"""Which open file describes which other's samples or trials."""

from contextlib import suppress

from fourspaces.core import InputError, Table
from fourspaces.core.readers.samples.orientation import has_groups
from fourspaces.core.spikes.trials import is_named_for_trials

from . import recordings
from .dataset import Dataset, Unreadable
from .renumbering import following
from .session import session

# Larger files are joined only when the user asks.
_MOST_BYTES = 5 * 2**20
_MOST_NUMERIC_COLUMNS = 10
# A table with nearly as many measurements is a second set of results.
_LEAST_RATIO = 10


def attach(dataset: Dataset, sheet: Dataset | None) -> None:
    """Give `dataset` this sample sheet or none, and show it. A sheet that does not fit gets a notice."""
    state = session()
    if sheet:
        try:
            _ = (
                recordings.offer_with(dataset, sheet)
                if recordings.has_spikes(dataset)
                else dataset.reading.joined(sheet.sample_sheet)
            )
        except InputError as error:
            state.refuse(_not_joined(sheet, dataset, error))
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
            if (
                is_new
                and sheet is not dataset
                and (has_trials_of(sheet, dataset) or _describes(sheet, dataset))
            ):
                dataset.sheet = sheet
                return dataset
    return None


def has_trials_of(table: Dataset, spikes: Dataset) -> bool:
    """Whether `table` is plainly one of trials, and gives events or conditions to spikes that lack them."""
    if table is spikes or spikes.sheet or not _is_small_table(table) or not recordings.has_spikes(spikes):
        return False
    with suppress(InputError):
        if (
            (own := recordings.offer(spikes))
            and not (own.events and own.labels)
            and not recordings.has_spikes(table)
        ):
            is_named = table.cached(is_named_for_trials, table.name, table.sample_sheet)
            return is_named and bool(recordings.offer_with(spikes, table))
    return False


def why_not_joined(sheet: Dataset, dataset: Dataset) -> str:
    """For a file that is of little use but as a sample sheet, why it does not fit `dataset`; otherwise nothing."""
    if sheet is dataset or not dataset.is_file or not _may_describe(sheet, most_numeric=1):
        return ""
    try:
        dataset.reading.joined(sheet.sample_sheet)
    except Unreadable:
        return ""
    except InputError as error:
        return _not_joined(sheet, dataset, error)
    return ""


def _not_joined(sheet: Dataset, dataset: Dataset, reason: InputError) -> str:
    return f"{sheet.title} was not joined to {dataset.title}. {reason}"


def _describes(sheet: Dataset, dataset: Dataset) -> bool:
    """A sheet with numbers of its own must also match by name, and be much the narrower."""
    if dataset.example or not _may_describe(sheet, _MOST_NUMERIC_COLUMNS):
        return False
    try:
        samples = dataset.reading.joined(sheet.sample_sheet)
    except InputError:
        return False
    if not (numbers := _numbers_of(sheet)):
        return True
    is_other = {*(numbers.column_labels or ())}.isdisjoint(samples.column_labels or ())
    is_narrower = samples.shape[1] >= _LEAST_RATIO * (numbers.shape[1] - 1)
    return is_other and is_narrower and bool(sheet.sample_sheet.by_name(samples.row_labels))


def _may_describe(sheet: Dataset, most_numeric: int) -> bool:
    """A small table of words alone, or of groups beside a few columns of numbers."""
    if not _is_small_table(sheet) or sheet.has_question:
        return False
    numbers = _numbers_of(sheet)
    return not numbers or (
        numbers.shape[1] <= most_numeric and any(map(has_groups, numbers.annotations.values()))
    )


def _is_small_table(sheet: Dataset) -> bool:
    is_small = bool(sheet.data and len(sheet.data) <= _MOST_BYTES)
    return is_small and not any(item.kind in ("numeric", "group") for item in sheet.source.items)


def _numbers_of(sheet: Dataset) -> Table | None:
    with suppress(Unreadable):
        return sheet.table
    return None
