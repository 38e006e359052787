"""Sample sheets: a second table that describes the samples, joined by their names or else by order."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from ...decisions import Decision, Kind, decide
from ...errors import InputError
from ...phrases import counted, listing, shorten
from ...table import Table, transpose
from ..tables.headings import is_subject
from ..tables.labels import is_naming, merge_case_variants, number_repeats
from .families import file_stem, replicate_groups, without_shared_words

_GAPS = {"NA", "N/A", "#N/A", "NaN", "nan"}
_MOST_KEY_COLUMNS = 50
_MOST_GROUPS = 12


def _loosely(name: str) -> str:
    """R turns `1-a` into `X1.a`, and people vary the letter case and pad numbers with zeros."""
    return re.sub(r"[\W_]+", ".", re.sub(r"^X(?=\d)|(?<!\d)0+(?=\d)", "", name)).casefold()


def _number_alone(names: list[str]) -> list[str]:
    """`S1, S2` → `1, 2`. Names that differ in more than one number stay."""
    forms = {re.sub(r"\d+", "0", name, count=1) for name in names}
    return [re.sub(r"\D*0*(\d+).*", r"\1", name) for name in names] if len(forms) == 1 else names


# Ways to compare two lists of names, the strictest first.
_SPELLINGS: tuple[Callable[[list[str]], list[str]], ...] = (
    list,
    lambda names: list(map(_loosely, names)),
    lambda names: [_loosely(file_stem(name)) for name in without_shared_words(names)],
    lambda names: [_loosely(file_stem(name.rpartition(" ")[2])) for name in names],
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
        for cells in (self._as_list(names), transpose(self.cells)):
            count, key, wanted, given = _best_key(list(names), transpose(cells)[:_MOST_KEY_COLUMNS])
            if count > 1 and 2 * count >= min(len(set(names)), len(cells) - 1):
                return _match(cells, wanted, given, key)
        return None

    def _as_list(self, names: Sequence[str]) -> list[list[str]]:
        """The cells. If they list each group's samples under its name, then a row for each sample instead."""
        columns = [[cell for cell in column[1:] if cell] for column in transpose(self.cells)]
        listed = [name for column in columns for name in column]
        if len(columns) < 2 or len(set(listed)) < len(listed) or not set(listed) <= set(names):
            return self.cells
        groups = zip(self.cells[0], columns, strict=True)
        return [["sample", "group"], *([name, group] for group, column in groups for name in column)]

    def by_order(self, count: int) -> Match | None:
        if len(self.cells) - count not in (0, 1):
            return None
        start = len(self.cells) - count
        return Match(_heading(self.cells, start), self.cells[start:], list(range(count)), None)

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
    if found.key is None:
        _check_order(samples, added)
    decisions += _decisions(samples, found, list(added))
    return replace(samples, annotations=added | samples.annotations, decisions=decisions)


def _best_key(names: list[str], columns: list[list[str]]) -> tuple[int, int, list[str], list[str]]:
    """The most names that a column holds, the first that does so, and the names and its cells as they compare."""

    def tries() -> Iterator[tuple[int, list[str], list[str]]]:
        for spell in _SPELLINGS:
            wanted = spell(names)
            for key, column in enumerate(columns):
                if column[1:]:
                    yield key, wanted, [*spell(column[:1]), *spell(column[1:])]
        if is_subject(columns[0][0]):  # A bare number names a sample only under such a heading.
            yield 0, _number_alone(names), columns[0]

    best: tuple[int, int, list[str], list[str]] = (0, 0, [], [])
    distinct = len(set(names))
    for key, wanted, given in tries():
        if len(set(wanted)) == distinct and (count := len({*wanted} & {*given} - {""})) > best[0]:
            best = count, key, wanted, given
            if count == distinct:
                break
    return best


def _has_gap(cells: list[list[str]]) -> bool:
    """Whether an empty row follows the first that is filled, as it does a title."""
    filled = [any(row) for row in cells[:20]]
    return not all(filled[filled.index(True) :][:2]) if any(filled) else False


def _may_name(cells: list[str]) -> bool:
    """Not so for groups, which a sheet may list too, nor for numbers, which match by chance."""
    return (is_naming(cells) or len(set(cells)) > _MOST_GROUPS) and not all(map(str.isdigit, cells))


def _naming_columns(samples: Table) -> list[list[str] | None]:
    others = list(samples.annotations.values())[:_MOST_KEY_COLUMNS]
    return [samples.row_labels, *(cells for cells in others if _may_name(cells))]


def _heading(cells: list[list[str]], start: int) -> list[str]:
    return [(start and name) or f"sheet column {at}" for at, name in enumerate(cells[0], 1)]


def _match(cells: list[list[str]], wanted: list[str], given: list[str], key: int) -> Match:
    """`given` has each row's name, spelt as the samples' are in `wanted`. The first row may be a header."""
    start = int(given[0] not in wanted)
    alike: dict[str, list[list[str]]] = {}
    for name, row in zip(given[start:], cells[start:], strict=True):
        alike.setdefault(name, []).append(row)
    # Several rows for one sample, as for its lanes, become one that shows where they differ.
    body = [
        [" / ".join(dict.fromkeys(filter(None, column))) for column in transpose(rows)]
        for rows in alike.values()
    ]
    places = {name: row for row, name in enumerate(alike) if name}
    return Match(_heading(cells, start), body, [places.get(name) for name in wanted], key)


def _check_order(samples: Table, added: dict[str, list[str]]) -> None:
    """Groups that the samples' own names also tell must agree with them."""
    told = [group.casefold() for group in replicate_groups(samples.row_labels or []) or ()]
    for heading, cells in added.items() if told else ():
        given = [cell.casefold() for cell in cells]
        if set(given) == set(told) and given != told:
            row = next(row for row, group in enumerate(given) if group != told[row])
            raise InputError(
                f"In order, the sample sheet gives {samples.row_name(row)} the {heading} “{shorten(cells[row])}”, "
                "against its name. Add a column with the samples' names."
            )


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
