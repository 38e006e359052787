"""Rules for labels that every kind of table shares."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from ...decisions import Decision, Kind, decide
from ...errors import InputError
from .grid import column_index

Key = TypeVar("Key")

DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}\b|\d{1,2}[ -][A-Za-z]{3}[ -]\d{2,4}|\d{1,2}:\d\d")
_GENOTYPE = re.compile(r"(?i)(([a-z])/?\2[ ;]?)+")
_MOST_GROUPS = 100


def naming_column(texts: Mapping[Key, list[str]]) -> Key | None:
    """The first text column that tells most rows apart. Dates serve only if no other does."""
    naming = [key for key, column in texts.items() if is_naming(column)]
    return min(naming, key=lambda key: bool(DATE.match(texts[key][0])), default=None)


def is_naming(column: list[str]) -> bool:
    """Whether most entries differ. The start is not enough: a long table lists every gene before it repeats one."""
    start = column[:10_000]
    if 3 * len(set(map(str.casefold, start)) - {""}) <= 2 * len(start):
        return False
    enough = 2 * len(column) // 3 + 1
    return len(column) == len(start) or any(len(set(part)) >= enough for part in (column[:enough], column))


def merge_case_variants(column: list[str], decisions: list[Decision]) -> list[str]:
    """`ctrl, Ctrl, ctrl` is one group, in its commonest spelling. Genotypes like `Aa` and `AA` stay apart."""
    levels = set(column) if len(set(column[:10_000])) <= _MOST_GROUPS else set()
    if len(set(map(str.casefold, levels))) == len(levels):
        return column
    usual: dict[str, str] = {}
    changes = {}
    for level, _ in Counter(column).most_common():
        if not _GENOTYPE.fullmatch(level) and usual.setdefault(level.casefold(), level) != level:
            changes[level] = usual[level.casefold()]
    if not changes:
        return column
    decisions.append(decide(Kind.GROUP_SPELLINGS, pairs=list(changes.items())))
    return [changes.get(level, level) for level in column]


def fill_group_blanks(name: str, cells: list[str], decisions: list[Decision]) -> list[str]:
    """A merged cell is saved as its text and then blanks, so each group is written only once."""
    given = list(filter(None, cells))
    if not cells[0] or not 2 <= len(given) == len(set(given)) <= len(cells) / 2:
        return cells
    decisions.append(decide(Kind.GROUPS_FILLED, name=name))
    last = ""
    return [last := text or last for text in cells]


def chosen_column(choice: str, names: list[str]) -> int | None:
    """The column with this letter or, failing that, this name. "" is no column."""
    if not choice:
        return None
    if re.fullmatch("[A-Z]{1,4}", choice) and column_index(choice) < len(names):
        return column_index(choice)
    if choice in names:
        return names.index(choice)
    raise InputError(f"There is no column “{choice}” to take the row labels from.")


def number_repeats(names: list[str], decisions: list[Decision]) -> list[str]:
    """`mass, mass` → `mass, mass (2)`, so that a name picks one column."""
    taken = set(names)
    if len(taken) == len(names):
        return names
    seen: Counter[str] = Counter()
    result = []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        result.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    decisions.append(decide(Kind.REPEATED_NAMES))
    return result
