"""A file's sheets or variables, and which of them is read when none is named."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..dataframes import is_pandas
from ..decisions import Decision, Kind, decide
from ..errors import InputError
from ..phrases import listing
from ..table import Table
from .formats.items import Frame, Given, Group, Standing, Stored
from .formats.registry import open_contents

_MOST_OPTIONS = 12


@dataclass(frozen=True)
class Item:
    """A sheet or variable.

    Attributes:
        kind: "sheet" (cells of a spreadsheet or text file), "frame" (typed columns), "numeric" (an
            array), "group" (like arrays, such as `D(:).A`), "text" or "unsupported".
        shape: of a sheet, that of the matrix found in it. Of a group, the number of members and then
            their largest size on each axis.
    """

    name: str
    shape: tuple[int, ...]
    kind: str


class Contents:
    """Of a file's bytes, or of a `Table` or DataFrame, which is then the one item."""

    def __init__(self, data: Any) -> None:
        self.by_name: dict[str, Stored]
        if isinstance(data, Table) or is_pandas(data):
            kind = Given if isinstance(data, Table) else Frame
            given: Any = data
            given = given if len(given.shape) == 2 else given.to_frame()
            self.format, self.by_name = "table", {"table": kind("table", given.shape, lambda: given)}
        else:
            self.format, self.by_name = open_contents(data)
        if not self.by_name:
            raise InputError("The file holds no sheets or variables.")

    @cached_property
    def items(self) -> list[Item]:
        return [Item(name, stored.listed_shape(), stored.kind) for name, stored in self.by_name.items()]

    @cached_property
    def default(self) -> str:
        if len(self.by_name) == 1:
            return next(iter(self.by_name))

        def rank(item: Item) -> tuple[object, ...]:
            stored = self.by_name[item.name]
            # With nothing usable, reading the largest item gives the reason.
            return not stored.hidden, stored.standing, stored.is_candidate(), _size(item)

        return max(self.items, key=rank).name

    def stored(self, item: str | None) -> Stored:
        if item is None:
            return self.by_name[self.default]
        # HDF5 users write paths, and a sheet's name may end in a space that nobody sees.
        for name in (item, str(item).strip("/").replace("/", "."), f"{item} "):
            if name in self.by_name:
                return self.by_name[name]
        raise InputError(f"The file has no “{item}”. It has {listing(list(self.by_name))}.")

    @cached_property
    def default_decisions(self) -> list[Decision]:
        if len(self.by_name) == 1:
            return []
        taken, rivals = self.by_name[self.default], self._rivals()
        options = [{"item": one.name} for one in rivals[:_MOST_OPTIONS] if not one.needs_choices()]
        hidden = [name for name, one in self.by_name.items() if one.hidden and one is not taken]
        is_alone = all(one.standing < taken.standing for one in rivals)
        kind = Kind.LARGEST_VISIBLE_ITEM if hidden else Kind.LARGEST_ITEM
        is_largest = all(math.prod(one.shape) <= math.prod(taken.shape) for one in rivals)
        if is_alone and (taken.standing is Standing.DECLARED or not is_largest):
            kind = Kind.DECLARED_ITEM
        decisions = [decide(kind, options=options, routine=is_alone, item=taken.name)]
        if isinstance(taken, Group):
            decisions.append(decide(Kind.ALL_MEMBERS, count=taken.shape[0], item=taken.name))
        if hidden:
            decisions.append(decide(Kind.HIDDEN_SHEETS_SKIPPED, items=hidden))
        return decisions

    def _rivals(self) -> list[Stored]:
        """The other items that could be the default, largest first. A group stands for its members."""
        by_size = sorted(self.items, key=_size, reverse=True)
        usable = [
            stored
            for item in by_size
            if 0 not in item.shape and (stored := self.by_name[item.name]).is_candidate()
        ]
        members = {member.name for one in usable if isinstance(one, Group) for member in one.load()}
        return [one for one in usable if one.name != self.default and one.name not in members]


def _size(item: Item) -> tuple[int, bool]:
    return math.prod(item.shape), len(item.shape) == 2
