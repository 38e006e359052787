"""Long (tidy) tables: repeated keys beside one column of values, and the matrix that they spell out."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from ...decisions import Kind, decide
from ...errors import InputError
from ...limits import check_cells
from ...phrases import listing
from ...table import Indices, Table
from .headings import feature_noun, is_subject


class Key:
    """A column of texts or numbers. Its levels are its different entries, in order of appearance."""

    def __init__(self, cells: Sequence[str] | np.ndarray) -> None:
        self.cells = cells

    @classmethod
    def joint(cls, keys: Sequence["Key"]) -> "Key":
        """The combinations that occur."""
        joint = keys[0]
        for key in keys[1:]:
            joint = cls(joint.codes * key.count + key.codes)
        return joint

    @cached_property
    def codes(self) -> Indices:
        """The level of each row."""
        from pandas import factorize

        if isinstance(self.cells, np.ndarray):
            return factorize(self.cells, use_na_sentinel=False)[0]
        return factorize(np.fromiter(self.cells, object, len(self.cells)))[0]

    @cached_property
    def count(self) -> int:
        """How many levels there are."""
        if not isinstance(self.cells, np.ndarray):
            return int(self.codes.max()) + 1
        # Sorting a million different numbers is several times faster than hashing them.
        ordered = np.sort(self.cells)
        return int(np.count_nonzero((ordered[1:] != ordered[:-1]) & ~np.isnan(ordered[:-1]))) + 1

    @cached_property
    def firsts(self) -> Indices:
        """The first row of each level."""
        return np.searchsorted(np.maximum.accumulate(self.codes), np.arange(self.count))

    def follows(self, other: "Key") -> bool:
        """Whether each level of `other` comes with one level of this key."""
        return self.count <= other.count and np.array_equal(self.codes[other.firsts][other.codes], self.codes)


def primary_keys(keys: Mapping[str, Key], kept: str | None = None) -> list[str]:
    """Those that repeat, less any that the rest can do without, as they can a sample's group. `kept` stays."""
    found = [name for name, key in keys.items() if 1 < key.count <= 2 * len(key.cells) / 3 or name == kept]

    def combinations(names: list[str]) -> int:
        return Key.joint([keys[name] for name in names]).count if names else 0

    needed = combinations(found)

    def worth(name: str) -> tuple[bool, int, bool, int]:
        """Words name things better than numbers do. Of two that say the same, the first stays."""
        is_text = bool(re.search(r"[^\d\s.,+-]", str(keys[name].cells[0])))
        return (
            is_text,
            keys[name].count,
            bool(feature_noun(name) or is_subject(name)),
            -found.index(name),
        )

    for name in sorted(found, key=worth):
        rest = [other for other in found if other != name]
        if name != kept and combinations(rest) == needed:
            found = rest
    return found


def pivot(table: Table, across: str, known: Mapping[str, Key]) -> Table:
    """A long table with a column for each entry of its text column `across`, and a row for each other key.

    `known` has a key for each text column, which serves unless the column has been changed since.
    """
    if across not in table.annotations:
        raise InputError(f"There is no text column “{across}” to spread across the columns.")
    if table.shape[1] != 1:
        found = listing([table.column_name(column) for column in range(table.shape[1])])
        raise InputError(f"A long table has one column of measurements, but this has {found}.")
    keys = {
        name: known[name] if known[name].cells is cells else Key(cells)
        for name, cells in table.annotations.items()
    }
    columns = keys[across]
    down = [name for name in primary_keys(keys, across) if name != across]
    if not down:
        raise InputError(f"No other column repeats beside “{across}”, so nothing names the rows.")
    rows = Key.joint([keys[name] for name in down])
    shape = rows.count, columns.count
    check_cells(shape, "The spread-out table")
    cells, values = rows.codes * shape[1] + columns.codes, table.values[:, 0]
    is_known = ~np.isnan(values)
    counts = np.bincount(cells[is_known], minlength=shape[0] * shape[1])
    sums = np.bincount(cells[is_known], values[is_known], len(counts))
    below = None
    if table.below_limit is not None:
        below = ((np.bincount(cells, table.below_limit[:, 0], len(counts)) > 0) & (counts == 0)).reshape(
            shape
        )
    decisions = [*table.decisions, decide(Kind.PIVOTED, across=across, values=table.column_name(0))]
    if counts.max() > 1:
        decisions.append(decide(Kind.REPEATS_AVERAGED, keys=[*down, across]))

    def describing(names: Sequence[str], lines: Key) -> dict[str, list[str]]:
        """Those of these keys that have one level on each line, but for a slip, which is then listed too."""
        found = {}
        for name in names:
            pairs = Key.joint([lines, keys[name]])
            if pairs.count <= lines.count + lines.count // 4:
                cells: list[list[str]] = [[] for _ in range(lines.count)]
                for row in pairs.firsts.tolist():
                    cells[lines.codes[row]].append(table.annotations[name][row])
                found[name] = [" / ".join(filter(None, texts)) for texts in cells]
        return found

    others = [name for name in keys if name != across and [name] != down]
    names = [table.annotations[across][row] for row in columns.firsts.tolist()]
    wide = Table(
        (sums / np.where(counts, counts, np.nan)).reshape(shape),
        [" ".join(parts) for parts in zip(*describing(down, rows).values(), strict=True)],
        names,
        describing(others, rows),
        decisions,
        table.precision,
        below_limit=below,
        column_annotations=describing(others, columns),
    )
    try:
        return wide.take_columns(np.argsort(np.array(names, float), kind="stable"))
    except ValueError:  # Names that are no numbers keep their order.
        return wide
