"""What a rule about roles can find: a guess, a question, or nothing."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from ...decisions import Decision, Kind, decide
from ...errors import Question
from ...phrases import shorten
from ...table import Side
from ..tables.roles import Role, assigning
from ..tables.tabulate import Draft

MOST_OPTIONS = 12


@dataclass(frozen=True)
class Guess:
    """Keywords of `read_table`, and the decision that gives the reason for them."""

    keywords: Mapping[str, Any]
    decision: Decision | None = None


@dataclass(frozen=True)
class ForSamples:
    """A question that only an analysis of samples must wait for. Until then the matrix stands as it was written."""

    question: Question


Finding: TypeAlias = Guess | Question | ForSamples | None


def roles_for(draft: Draft, positions: Iterable[int], side: Side, role: Role) -> dict[str, str]:
    """The `roles` for these rows or columns of the draft's table."""
    lines = draft.places.rows if side == "rows" else draft.places.columns
    return assigning(lines.measurements[sorted(positions)].tolist(), side, role)


def set_aside(
    draft: Draft,
    positions: list[int],
    kind: Kind,
    role: Role = "annotation",
    side: Side = "columns",
    **facts: Any,
) -> Guess:
    roles, name = (
        roles_for(draft, positions, side, role),
        draft.column_name if side == "columns" else draft.table.row_name,
    )
    return Guess({"roles": roles}, decide(kind, roles, names=list(map(name, positions)), **facts))


def quoted_column(draft: Draft, column: int) -> str:
    name = draft.column_name(column)
    return f"“{shorten(name)}”" if draft.table.column_labels else name[0].upper() + name[1:]


def first_options(readings: dict[str, Any]) -> dict[str, Any]:
    """As many as leave room for one more."""
    return dict(list(readings.items())[: MOST_OPTIONS - 1])
