"""The part that each row and column of a sheet plays, by its address."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, get_args

import numpy as np

from ...errors import InputError
from ...names import runs
from ...phrases import shorten
from ...table import Indices, Side
from .grid import column_index, letters

Role: TypeAlias = Literal["measurement", "name", "annotation", "ignored"]
ROLES: tuple[Role, ...] = get_args(Role)

_KEYS: dict[Side, re.Pattern[str]] = {
    "rows": re.compile(r"([1-9]\d{0,8})(?::([1-9]\d{0,8}))?"),
    "columns": re.compile(r"([A-Z]{1,6})(?::([A-Z]{1,6}))?"),
}


@dataclass(frozen=True, eq=False)
class Lines:
    """The rows or the columns of a sheet, from 0, by role. Those that are not listed are ignored."""

    measurements: Indices
    name: int | None = None
    annotations: list[int] = field(default_factory=list)

    def roles(self, size: int) -> np.ndarray:
        """The index into `ROLES` of each of `size` lines."""
        codes = np.full(size, ROLES.index("ignored"), np.int8)
        codes[self.annotations] = ROLES.index("annotation")
        codes[self.measurements] = ROLES.index("measurement")
        if self.name is not None:
            codes[self.name] = ROLES.index("name")
        return codes

    def given(self, roles: Mapping[str, str] | None, side: Side, size: int) -> "Lines":
        """These lines once `roles` apply, a later entry over an earlier. A name that is replaced annotates."""
        spans = list(spans_of(roles, side))
        if not spans:
            return self
        codes = self.roles(size)
        for span, role in spans:
            if role == "name" and span.start < size:
                codes[codes == ROLES.index("name")] = ROLES.index("annotation")
                span = span[:1]
            codes[span.start : span.stop] = ROLES.index(role)
        measurements, names, annotations = (np.flatnonzero(codes == code) for code in range(3))
        return Lines(measurements, int(names[0]) if names.size else None, annotations.tolist())


@dataclass(frozen=True, eq=False)
class Places:
    """Where a table's parts lie in its sheet. `corner` is the heading over the row names."""

    shape: tuple[int, ...]
    rows: Lines
    columns: Lines
    corner: str = ""


def check_role(key: str, role: str) -> None:
    if not any(pattern.fullmatch(key) for pattern in _KEYS.values()):
        raise InputError(
            f"“{shorten(key)}” names no rows or columns. Write rows like 3:7, and columns like B:F."
        )
    if role not in ROLES:
        raise InputError(f"There is no role “{shorten(role)}”. The roles are {', '.join(ROLES)}.")


def spans_of(roles: Mapping[str, str] | None, side: Side) -> Iterable[tuple[range, str]]:
    """Those of the `roles` that are about this side, with keys like `3`, `3:7`, `B` and `B:F` as ranges from 0."""
    for key, role in (roles or {}).items():
        check_role(key, role)
        if found := _KEYS[side].fullmatch(key):
            ends = [int(end) - 1 if side == "rows" else column_index(end) for end in found.groups() if end]
            yield range(min(ends), max(ends) + 1), role


def key_of(span: range, side: Side) -> str:
    ends = dict.fromkeys([span[0], span[-1]])
    return ":".join(str(end + 1) if side == "rows" else letters(end) for end in ends)


def assigning(lines: Iterable[int], side: Side, role: Role) -> dict[str, str]:
    """The `roles` that give these lines of the sheet this role."""
    return {key_of(run, side): role for run in runs(sorted(lines))}
