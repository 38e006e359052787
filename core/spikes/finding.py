"""Whether a file holds spikes, and its trials if it has any."""

import math
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from ..errors import InputError, Question
from ..readers.choices import Choices
from ..readers.contents import Contents
from ..readers.formats.items import Group, Stored
from ..readers.formats.nwb import Units
from ..readers.samples.reading import AS_GIVEN
from ..readers.samples.sheets import SampleSheet
from ..readers.tables.grid import as_text
from . import lists, rasters
from .columns import Columns, columns_of
from .questions import LOOK_FOR_SPIKES, NO_SPIKES, SPIKES
from .raw import Spikes
from .trials import EVENT, TABLE_NAME, sheet_columns, with_trials

# The choices that say how a file's cells are read, and nothing of a table in them.
OF_CELLS = ("separator", "decimal")
# The other formats say what their numbers are.
_FORMATS = ("table", "text", "spreadsheet", "MATLAB", "NumPy", "HDF5", "Parquet", "Feather", "R", "JSON")
_MOST_TRIALS = 100_000


def find_spikes(
    contents: Contents, item: str | None, answers: Mapping[str, str], choices: Choices
) -> Spikes | None:
    """The spikes in the item, or if it is only the default, anywhere in the file. Raises `Question` to confirm them."""
    stored = contents.stored(item)
    is_default = stored.name == contents.default
    if isinstance(stored, Units):
        return stored.load()
    is_told = answers.items() >= LOOK_FOR_SPIKES.items()
    is_table = answers.keys() >= AS_GIVEN.keys() or choices.keywords().keys() - set(OF_CELLS)
    if contents.format not in _FORMATS or answers.get(SPIKES) == NO_SPIKES:
        return None
    if is_table and not (is_told or SPIKES in answers):
        return None
    items = [one for one in contents.by_name.values() if not (one.hidden or isinstance(one, Group))]
    # What is evident comes first, even where the user has said that there are spikes.
    for is_forced in dict.fromkeys([False, is_told]):
        if spikes := _find(stored, items if is_default else [], items, answers, choices, is_forced):
            return _with_own_trials(spikes, contents.by_name)
    if is_told:
        raise InputError(
            "No spikes were found. They can be a table of unit and time, a column or a variable of times for "
            "each unit, or a raster of counts."
        )
    return None


def _find(
    stored: Stored,
    others: list[Stored],
    items: list[Stored],
    answers: Mapping[str, str],
    choices: Choices,
    is_told: bool,
) -> Spikes | None:
    if spikes := rasters.in_arrays(stored, answers, is_told):
        return spikes
    if columns := _columns(stored, answers, choices):
        spikes = (
            lists.in_long_table(columns, answers, False)
            or (rasters.in_table(columns, answers) if is_told else None)
            or (lists.in_long_table(columns, answers, True) if is_told else None)
            or lists.in_wide_table(columns, answers, is_told)
        )
        if spikes:
            return spikes
    member = stored.load()[0] if isinstance(stored, Group) else stored
    families = [one for one in lists.families(items) if others or (member in one and member is not stored)]
    vectors = [one for one in others if lists.is_vector(one)]
    # Where the item is a table or an array of its own, lists elsewhere in the file must outweigh it.
    least = 0 if lists.is_vector(member) else math.prod(stored.shape)
    for members in [*families[:3], *[vectors] * (1 < len(vectors) == len(items) and not families)]:
        is_largest = sum(math.prod(one.shape) for one in members) >= least
        if is_largest and (spikes := lists.in_variables(members, answers, is_told)):
            return spikes
    alongside = [one for one in others if _length(one) == _length(stored)] if lists.is_vector(stored) else []
    return lists.in_long_table(Columns.of_lists(alongside), answers, is_told)


def _columns(stored: Stored, answers: Mapping[str, str], choices: Choices) -> Columns | None:
    """Whatever stands in the way, the table reader will ask about or report."""
    with suppress(InputError):
        try:
            return columns_of(stored, choices)
        except Question as question:
            answer = question.readings.get(answers.get(question.name, ""), {})
            return columns_of(stored, choices.updated(answer))
    return None


def _length(item: Stored) -> int:
    """Of a list of numbers or words, or of a struct array's field that holds one number; otherwise 0."""
    is_list = item.kind in ("numeric", "text", "group") and math.prod(item.shape) == max(
        item.shape, default=0
    )
    return math.prod(item.shape) if is_list else 0


def _with_own_trials(spikes: Spikes, contents: Mapping[str, Stored]) -> Spikes:
    """A table that is named for trials or events, or else the file's other lists of one length, if they fit."""
    for item in contents.values():
        if item.kind in ("sheet", "frame") and TABLE_NAME.search(item.name):
            with suppress(InputError):
                return with_trials(spikes, sheet_columns(SampleSheet.of(item.words())))
    total = sum(map(len, spikes.trains))
    members = {one.name for family in lists.families(list(contents.values())) for one in family}
    found = [
        item
        for item in contents.values()
        if item.name not in members and 1 < _length(item) <= _MOST_TRIALS and _length(item) != total
    ]
    timed = Counter(_length(item) for item in found if EVENT.search(item.name))
    count = len(spikes.trials.names) if spikes.trials else max(timed, key=timed.__getitem__, default=0)
    with suppress(InputError):
        columns = {
            item.name.rpartition(".")[2]: (
                item.labels() if item.kind == "text" else [*map(as_text, item.array().ravel().tolist())]
            )
            for item in found
            if _length(item) == count and item.name not in spikes.neurons
        }
        return with_trials(spikes, columns) if columns else spikes
    return spikes
