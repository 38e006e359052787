"""Sample sheets: a second table that describes the samples, joined by their names or else by order."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ...decisions import Decision, Kind, decide
from ...errors import InputError
from ...phrases import counted, listing, shorten
from ...table import Table, transpose
from ..tables.labels import merge_case_variants, number_repeats
from .families import file_stem

_GAPS = {"NA", "N/A", "#N/A", "NaN", "nan"}
_MOST_KEY_COLUMNS = 50


def _loosely(name: str) -> str:
    """R turns `1-a` into `X1.a`, and people vary the letter case."""
    return re.sub(r"[\W_]+", ".", re.sub(r"^X(?=\d)", "", name)).casefold()


# Ways to compare two names, the strictest first.
_SPELLINGS: tuple[Callable[[str], str], ...] = (
    str,
    _loosely,
    lambda name: _loosely(file_stem(name)),
    lambda name: _loosely(file_stem(name).rpartition(" ")[2]),
)


@dataclass(frozen=True, eq=False)
class Match:
    """For each sample, its row in a sheet's `body` or None. `key` is the column of names; None joins by order."""

    heading: list[str]
    body: list[list[str]]
    rows: list[int | None]
    key: int | None


@dataclass(frozen=True, eq=False)
class SampleSheet:
    """A sheet's cells as text, from its header on. The rows are equally long."""

    cells: list[list[str]]

    @classmethod
    def of(cls, cells: list[list[str]]) -> "SampleSheet":
        """From raw cells, without titles, comments, and empty rows and columns."""
        rows = [row for row in cells if any(row) and not row[0].startswith("# ")]
        if not rows:
            raise InputError("The sample sheet is empty.")
        filled = [sum(map(bool, row)) for row in rows]
        usual = Counter(filled).most_common(1)[0][0]
        first = next(
            at for at, count in enumerate(filled) if 2 * count > usual or count == usual - 1 > 0 == at
        )
        if (
            first + 1 < len(rows)
            and filled[first] == 1 < filled[first + 1]
            and rows[first][0]
            and _has_gap(cells)
        ):
            first += 1
        heading, *body = transpose([column for column in transpose(rows[first:]) if any(column)])
        if heading[0] and not heading[-1] and all(row[-1] for row in body):
            heading = ["", *heading[:-1]]  # R writes no name over its row names.
        return cls([heading, *body])

    def by_name(self, names: Sequence[str] | None) -> Match | None:
        """The column, or failing that the first row, that holds at least half of the names or of its own."""
        if not names:
            return None
        for cells in (self.cells, transpose(self.cells)):
            columns = list(enumerate(zip(*cells, strict=True)))[:_MOST_KEY_COLUMNS]
            best: list[int | None] = []
            best_key = best_count = 0
            for spell in _SPELLINGS:
                wanted = list(map(spell, names))
                if len(set(wanted)) < len(set(names)):
                    continue
                for key, column in columns:
                    places = {spell(cell): row for row, cell in enumerate(column) if cell}
                    count = len(places.keys() & set(wanted))
                    if count > best_count and 3 * len(places) > 2 * len(column):
                        best, best_key, best_count = [places.get(name) for name in wanted], key, count
            if best_count > 1 and 2 * best_count >= min(len(set(names)), len(cells) - 1):
                return _match(cells, best, best_key)
        return None

    def by_order(self, count: int) -> Match | None:
        if len(self.cells) - count not in (0, 1):
            return None
        return _match(self.cells, list(range(len(self.cells) - count, len(self.cells))), None)

    @property
    def names(self) -> list[str] | None:
        """The first column, if it tells the rows apart and neither counts them nor measures anything."""
        first = [row[0] for row in self.cells[1:]]
        is_count = first in ([str(row + start) for row in range(len(first))] for start in (0, 1))
        is_decimal = any(re.fullmatch(r"-?\d*[.,]\d+", cell) for cell in first)
        is_alone = len(self.cells[0]) == 1
        return first if len(set(first)) == len(first) and not (is_count or is_decimal or is_alone) else None

    def match(self, names: Sequence[str] | None, count: int) -> Match | None:
        """By name where both sides have names, and otherwise by order."""
        is_unnamed = not names or not self.names
        return self.by_name(names) or (self.by_order(count) if is_unnamed else None)


def join(samples: Table, sheet: SampleSheet) -> Table:
    """`samples`, which has a row for each, with the sheet's columns as its first annotations."""
    count = samples.shape[0]
    found = next(filter(None, map(sheet.by_name, _naming_columns(samples))), None)
    found = found or sheet.match(samples.row_labels, count)
    if not found:
        raise InputError(_mismatch(samples, sheet))
    decisions = list(samples.decisions)
    columns = [column for column in range(len(found.heading)) if column != found.key]
    added = {}
    headings = number_repeats([*samples.annotations, *(found.heading[column] for column in columns)], [])
    for column, heading in zip(columns, headings[len(samples.annotations) :], strict=True):
        cells = _tidied(["" if row is None else found.body[row][column] for row in found.rows])
        if any(cells) and cells != samples.annotations.get(found.heading[column]):
            added[heading] = merge_case_variants(cells, decisions)
    decisions += _decisions(samples, found, list(added))
    return replace(samples, annotations=added | samples.annotations, decisions=decisions)


def _has_gap(cells: list[list[str]]) -> bool:
    """Whether an empty row follows the first that is filled, as it does a title."""
    filled = [any(row) for row in cells[:20]]
    return not all(filled[filled.index(True) :][:2]) if any(filled) else False


def _naming_columns(samples: Table) -> list[list[str] | None]:
    others = list(samples.annotations.values())[:_MOST_KEY_COLUMNS]
    return [samples.row_labels, *(cells for cells in others if not all(cell.isdigit() for cell in cells))]


def _match(cells: list[list[str]], rows: list[int | None], key: int | None) -> Match:
    """`rows` count from the first of the `cells`, which is a header unless it is some sample's."""
    start = int(0 not in rows)
    heading = [(start and name) or f"sheet column {at}" for at, name in enumerate(cells[0], 1)]
    if key is not None:
        rows_of: dict[str, list[str]] = {}
        for row in cells[start:]:
            if row[key] and rows_of.setdefault(row[key], row) != row:
                raise InputError(f"The sample sheet has two different rows for “{shorten(row[key])}”.")
    return Match(heading, cells[start:], [None if row is None else row - start for row in rows], key)


def _tidied(cells: list[str]) -> list[str]:
    """Gaps become blank, and decimal commas points."""
    cells = ["" if cell in _GAPS else cell for cell in cells]
    is_numbers = all(re.fullmatch(r"(-?\d+(,\d+)?)?", cell) for cell in cells)
    is_grouped = all(re.fullmatch(r"[^,]*(,\d{3})?", cell) for cell in cells)
    return [cell.replace(",", ".") for cell in cells] if is_numbers and not is_grouped else cells


def _decisions(samples: Table, found: Match, added: list[str]) -> list[Decision]:
    if found.key is None:
        return [decide(Kind.SHEET_BY_ORDER)]
    decisions = [decide(Kind.SHEET_BY_NAME, names=added)]
    if absent := [samples.row_name(sample) for sample, row in enumerate(found.rows) if row is None]:
        decisions.append(decide(Kind.NOT_IN_SHEET, names=absent))
    used = {found.body[row][found.key] for row in found.rows if row is not None}
    if spare := [row[found.key] for row in found.body if row[found.key] not in {*used, ""}]:
        decisions.append(decide(Kind.ONLY_IN_SHEET, names=spare))
    return decisions


def _mismatch(samples: Table, sheet: SampleSheet) -> str:
    if sheet.by_name(samples.column_labels):
        return "The sample sheet's names are those of the measurements. Check which side the samples are on."
    if samples.row_labels and sheet.names:
        return (
            f"The sample sheet has names like {listing(sheet.names, 2)}, but the samples are "
            f"{listing(samples.row_labels, 2)}. Give both the same names."
        )
    return (
        f"The sample sheet has {counted(len(sheet.cells) - 1, 'row')} under its header, but there are "
        f"{counted(samples.shape[0], 'sample')}. With no names to match, the counts must agree."
    )
