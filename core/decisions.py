"""What a reader chose, as data. A sentence is made from a decision, and is never parsed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum
from string import Formatter
from typing import Any

from .errors import InputError
from .phrases import listing

_SHOWN, _ROUTINE = True, False


class Kind(Enum):
    """What can be decided: whether it changes the numbers as a rule, and its sentence.

    A sentence's fields are the decision's `cells` and `facts`. `_Wording` says how they are written.
    """

    LARGEST_ITEM = _SHOWN, "“{item}” is taken, as the largest table of numbers in the file."
    LARGEST_VISIBLE_ITEM = _SHOWN, "“{item}” is taken, as the largest visible table of numbers in the file."
    DECLARED_ITEM = _ROUTINE, "“{item}” is taken, as the file marks it as its data."
    ALL_MEMBERS = _SHOWN, "All {count:,} arrays of “{item}” are taken together."
    HIDDEN_SHEET = _ROUTINE, "“{item}” is a hidden sheet."
    HIDDEN_SHEETS_SKIPPED = _ROUTINE, "Hidden sheets are read only if chosen: {items:“%s”}."

    HIDDEN_ROWS = _SHOWN, "Hidden rows are read like the others: {cells}."
    HIDDEN_COLUMNS = _SHOWN, "Hidden columns are read like the others: {cells}."
    MERGED_DOWN = _SHOWN, "Merged cells give their value to each row that they cover: {cells}."
    MERGED_ACROSS = (
        _SHOWN,
        "A number merged across columns counts in the first, and leaves gaps in the rest: {cells}.",
    )
    UNSAVED_FORMULAS = (
        _SHOWN,
        "Formulas with no saved result are read as blank: {cells}. To calculate them, "
        "open the file in a spreadsheet program and save it.",
    )

    SEPARATOR = _ROUTINE, "Cells are separated by {name}."
    DECIMAL_COMMA = _ROUTINE, "The decimal mark is a comma."
    COMMA_AS_DECIMAL = (
        _SHOWN,
        "The comma in “{text}” is taken as a decimal mark; if not, choose the decimal mark.",
    )
    COMMA_AS_THOUSANDS = (
        _SHOWN,
        "The comma in “{text}” is taken as a thousands separator; if not, choose the decimal mark.",
    )
    POINT_AS_DECIMAL = _SHOWN, "The point in “{text}” is taken as the decimal mark, not as thousands."
    THOUSANDS = _SHOWN, "Thousands separators are ignored: “{text}” is {value:.15g}."
    PERCENTAGES = _SHOWN, "Percentages are divided by 100: “{text}” is {value:.15g}."
    NEGATIVES = _SHOWN, "Brackets or a trailing minus mean a negative number: “{text}” is {value:.15g}."
    UNITS = _SHOWN, "Units are taken off the numbers: {units:column %s (%s)}."
    HALF_THE_LIMIT = (
        _SHOWN,
        "An entry below a limit counts as half of it, so “{text}” is {value:.15g}. {count:how many}.",
    )
    BELOW_LIMIT = _SHOWN, "An entry like “{text}” is below a limit that is not stated. {count:how many}."
    STRAYS_AS_GAPS = (
        _SHOWN,
        "Words and infinities among the numbers count as gaps. {count:starting} {first}.",
    )
    STRAYS_BELOW_LIMIT = (
        _SHOWN,
        "Words among the numbers count as below a limit. {count:starting} {first}.",
    )

    NO_HEADER = _ROUTINE, "No row is taken as a header."
    HEADER = _ROUTINE, "Row {cells} holds the column names."
    NUMERIC_HEADER = _SHOWN, "The numbers in row {cells} are taken as column names, not as data."
    FIRST_ROW_AS_DATA = (
        _SHOWN,
        "Row {cells} is read as data. If it names the columns, choose it as header row.",
    )
    MORE_HEADER_ROWS = _SHOWN, "Read as units or groups, and not as data: {cells:row %s}."
    ROWS_LEFT_OUT = _SHOWN, "Left out as no part of the table: {cells:row %s}."
    EMPTY_ROWS = _ROUTINE, "Empty rows skipped inside the table: {count:,}."
    SUMMARY_ROWS = _SHOWN, "Rows left out because they sum up the others: {names}."
    SUMMARY_NAMES_AS_DATA = (
        _SHOWN,
        "Rows named like a summary, but kept as data because they do not sum up the rows above: "
        "{rows:%s (“%s”)}.",
    )

    LABEL_COLUMN = _ROUTINE, "Column {cells} holds the row labels."
    LABEL_FIELD = _ROUTINE, "“{name}” holds the row labels."
    NUMERIC_LABELS = _SHOWN, "The numbers in column {cells} are taken as row labels, not as data."
    ROW_COUNTER = _SHOWN, "“{name}” counts the rows. If it is no measurement, make it the label column."
    TEXT_COLUMNS = _ROUTINE, "Text columns kept as labels: {names}."
    DATE_COLUMNS = _SHOWN, "Dates written as numbers, and not used: {names}."
    MIXED_COLUMN = _SHOWN, "“{name}” has some numbers but is read as text, because of cells like {first}."
    EMPTY_COLUMNS = _SHOWN, "Columns left out because they have no values: {names}."
    REPEATED_NAMES = _ROUTINE, "Repeated column names are numbered."
    GROUPS_FILLED = _ROUTINE, "Blanks in “{name}” take the group before them, as under a merged cell."
    GROUP_SPELLINGS = (
        _ROUTINE,
        "Groups that differ only in letter case are read as one: {pairs:“%s” as “%s”}.",
    )

    PIVOTED = _SHOWN, "The long table is spread out: each “{across}” has a column of its “{values}”."
    REPEATS_AVERAGED = _SHOWN, "Rows with the same {keys} are averaged."

    MATRIX = _SHOWN, "{rows} × {columns}{aside:aside}."
    SAMPLES = _SHOWN, "{count} ({side}) × {size:,} {noun}{aside:aside}."
    ARRANGED = _SHOWN, "{description}"
    COVARIANCES = _SHOWN, "The correlations or covariances of {size:,} variables, with no samples."
    CODES = _ROUTINE, "Whole numbers under a name for IDs or groups are no measurements: {names}."
    SERIAL_NUMBERS = _ROUTINE, "Numbers that count or name the rows are no measurements: {names}."
    OUTSIDERS = _ROUTINE, "The columns {family} form a family. Those outside it are set aside: {names}."
    SUMMARY_COLUMN = (
        _ROUTINE,
        "A sum, mean or standard deviation of other columns is no measurement: {names}.",
    )
    UNCERTAINTIES = _ROUTINE, "The error that follows each measurement is no measurement: {names}."
    ANNOTATION_ROWS = _ROUTINE, "Rows of numbers that describe the columns: {names}."
    FLAGGED_ROWS = _ROUTINE, "Rows marked under {names} are left out: {count:,}."
    TALLY_ROWS = _ROUTINE, "Rows with a prefix of their own and the largest counts are left out: {names}."
    SHEET_BY_NAME = _SHOWN, "The sample sheet adds {names}."
    SHEET_BY_ORDER = _SHOWN, "The sample sheet is joined by order, as there are no names to match."
    NOT_IN_SHEET = _SHOWN, "Samples that the sample sheet lacks: {names}."
    ONLY_IN_SHEET = _SHOWN, "Names in the sample sheet that no sample has: {names}."

    SLICE = _ROUTINE, "Only position {position} of axis {axis} is used."
    FLATTENED = (
        _SHOWN,
        "The {shape:sizes} array is flattened, with {down:axes} down the rows and {across:axes} across.",
    )
    JOINED_DOWN = _SHOWN, "The {count:,} members are joined one below the other."
    JOINED_ACROSS = _SHOWN, "The {count:,} members are joined side by side."
    MOST_VARIABLE = (
        _SHOWN,
        "The {shape:sizes} matrix is past the limit on size, so its {count:,} most variable features "
        "({side} in the file) are kept.",
    )
    VALUE_LABELS = _ROUTINE, "Codes are read as the labels that the file gives them: {names}."
    NO_ANSWER = (
        _SHOWN,
        "Labelled codes that are off the scale count as missing: {count:,}, starting with {first}.",
    )
    GREY_LEVELS = _ROUTINE, "Each entry is a pixel's grey level, with 0 for black."
    FILL_VALUES = _ROUTINE, "Any entry stored as {marks:or} is a gap, as the file declares."
    VALID_RANGE = _ROUTINE, "Any entry stored outside the file's valid range, {low!s} to {high!s}, is a gap."
    UNPACKED = (
        _ROUTINE,
        "Stored numbers are multiplied by {scale!s}, and {offset!s} is added, as the file declares.",
    )

    COMMON_FACTOR = _ROUTINE, "Every entry is multiplied by the common factor {factor}."
    ROUNDED = _SHOWN, "As fractions the entries have over {digits:,} digits in all, so they are rounded."

    def __init__(self, changes_numbers: bool, template: str) -> None:
        self.changes_numbers, self.template = changes_numbers, template

    def __repr__(self) -> str:
        return f"Kind.{self.name}"

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        # Python 3.11 pickles a member as a call to `getattr`, which no worker's answer may make.
        return Kind, (self.value,)


@dataclass(frozen=True)
class Decision:
    """One thing that a reader chose.

    Attributes:
        kind: what was decided.
        cells: the cells, rows or columns concerned, as the user's sheet names them.
        changes_numbers: whether it is a guess that bears on the numbers, and so belongs beside every result.
        options: other choices, each as keywords of `read_table` to add to those that were given.
        facts: the names and numbers that the sentence tells.

    >>> Decision(Kind.HIDDEN_COLUMNS, ("B", "E")).sentence
    'Hidden columns are read like the others: B, E.'
    """

    kind: Kind
    cells: tuple[str, ...] = ()
    changes_numbers: bool = False
    options: tuple[Mapping[str, Any], ...] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)

    @property
    def sentence(self) -> str:
        return _Wording().format(self.kind.template, cells=self.cells, **self.facts)


def decide(
    kind: Kind,
    cells: Iterable[object] = (),
    options: Iterable[Mapping[str, Any]] = (),
    *,
    routine: bool = False,
    **facts: Any,
) -> Decision:
    """A decision that changes the numbers if its kind does, unless this case of it is `routine`."""
    return Decision(kind, tuple(map(str, cells)), kind.changes_numbers and not routine, tuple(options), facts)


def refusal(message: str, causes: Iterable[Decision]) -> InputError:
    """An error that also tells the decisions that may explain it."""
    return InputError(" ".join([message, *(cause.sentence for cause in causes)]))


def _axes(axes: list[int]) -> str:
    return f"{'axes' if len(axes) > 1 else 'axis'} {' and '.join(map(str, axes))}" if axes else "no axis"


_STYLES: dict[str, Callable[[Any], str]] = {
    "aside": lambda words: f"; set aside: {words}" if words else "",
    "axes": _axes,
    "how many": lambda count: "It is the only one" if count == 1 else f"There are {count:,} of these",
    "or": lambda values: " or ".join(map(str, values)),
    "sizes": lambda shape: " × ".join(f"{size:,}" for size in shape),
    "starting": lambda count: "The only one is in" if count == 1 else f"There are {count:,}, starting with",
}


class _Wording(Formatter):
    """After the colon stands one of `_STYLES` or, for a list, a %-pattern for each of its first few items."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in _STYLES:
            return _STYLES[format_spec](value)
        if isinstance(value, list | tuple):
            return listing([(format_spec or "%s") % item for item in value])
        return format(value, format_spec)
