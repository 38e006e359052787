"""Rules for labels that every kind of table shares."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import TypeVar

from ..errors import InputError
from .grid import column_index

Key = TypeVar("Key")

DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}\b|\d{1,2}[ -][A-Za-z]{3}[ -]\d{2,4}|\d{1,2}:\d\d")


def naming_column(texts: Mapping[Key, list[str]]) -> Key | None:
    """The first text column that tells most rows apart. Dates serve only if no other does."""
    naming = [key for key, column in texts.items() if _is_naming(column[:10_000])]
    return min(naming, key=lambda key: bool(DATE.match(texts[key][0])), default=None)


def _is_naming(column: list[str]) -> bool:
    return 3 * len(set(column) - {""}) > 2 * len(column)


def chosen_column(choice: str, names: list[str]) -> int | None:
    """The column with this letter or, failing that, this name. "" is no column."""
    if not choice:
        return None
    if re.fullmatch("[A-Z]{1,4}", choice) and column_index(choice) < len(names):
        return column_index(choice)
    if choice in names:
        return names.index(choice)
    raise InputError(f"There is no column “{choice}” to take the row labels from.")


def distinct(names: list[str], notes: list[str]) -> list[str]:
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
    notes.append("Repeated column names are numbered.")
    return result
