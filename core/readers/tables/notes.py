"""A planned table's guesses, as decisions."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ...decisions import Decision, Kind, decide
from .grid import NUMBER, WORD, Block, address, letters
from .headers import is_one_short
from .roles import spans_of

if TYPE_CHECKING:
    from .tabulate import Plan


def decisions_of(plan: "Plan") -> list[Decision]:
    return [*plan.grid.decisions, *plan.layout.decisions, *_row_decisions(plan), *_column_decisions(plan)]


def _row_decisions(plan: "Plan") -> Iterator[Decision]:
    grid, header = plan.grid, plan.layout.header
    if header is None:
        yield decide(Kind.NO_HEADER)
    elif plan.given.header_row is None and np.mean(grid.kinds[header, plan.numeric] == NUMBER) > 0.5:
        yield decide(Kind.NUMERIC_HEADER, [header + 1], _header_as_data(plan, header))
    else:
        yield decide(Kind.HEADER, [header + 1])
    given = [span for span, _ in spans_of(plan.given.roles, "rows")]
    if more := [row for row in plan.layout.lines.annotations if not any(row in span for span in given)]:
        yield decide(Kind.MORE_HEADER_ROWS, [row + 1 for row in more])


def _header_as_data(plan: "Plan", header: int) -> list[dict[str, Any]]:
    """The choices that make it a row of the matrix. A cell short or over percentages, it cannot be."""
    percent = plan.grid.percent
    if is_one_short(plan.grid, header, plan.rows) or (percent is not None and percent[plan.rows].any()):
        return []
    first, last = plan.layout.columns[[0, -1]]
    option = {"header_row": 0, "cells": f"{address(header, first)}:{address(plan.rows[-1], last)}"}
    has_strays = ((plan.grid.kinds[header] == WORD) & (plan.numbers > 0)).any()
    return [option | {"strays": "missing"} if has_strays else option]


def _column_decisions(plan: "Plan") -> Iterator[Decision]:
    def about(kind: Kind, columns: list[int]) -> Decision:
        return decide(kind, map(letters, columns), names=[plan.name(column) for column in columns])

    if (label := plan.label) is not None:
        is_guess = plan.given.label_column is None and plan.inside[label] and label not in plan.dates
        is_guess = is_guess and not plan.is_given[label]
        if is_guess and not plan.words[label] and not _counts_rows(plan, label):
            yield decide(
                Kind.NUMERIC_LABELS, [letters(label)], [{"label_column": ""}], name=plan.names[label]
            )
        else:
            yield decide(Kind.LABEL_COLUMN, [letters(label)], name=plan.names[label])
    if plan.textual:
        yield about(Kind.TEXT_COLUMNS, plan.textual)
    if plan.dates:
        yield about(Kind.DATE_COLUMNS, plan.dates)
    mixed = plan.inside & ~plan.is_given & (plan.numbers > 0) & (plan.words > 0)
    for column in [column for column in plan.texts if mixed[column]][:5]:
        name, first = plan.name(column), plan.first_word(column)
        is_plain = column == label or not plan.may_measure(column)
        yield decide(Kind.MIXED_COLUMN, [letters(column)], routine=is_plain, name=name, first=first)
    if shared := _merged_numbers(plan):
        yield decide(Kind.MERGED_ACROSS, shared)
    valueless = np.intersect1d(plan.layout.columns, np.flatnonzero(plan.numbers + plan.words == 0))
    if named := [column for column in valueless.tolist() if plan.names[column] or plan.filled[column]]:
        # A column may have had values only in the rows that were given another role.
        yield replace(
            about(Kind.EMPTY_COLUMNS, named), changes_numbers=not any(spans_of(plan.given.roles, "rows"))
        )
    column, has_header = int(plan.numeric[0]), plan.layout.header is not None
    if plan.numeric.size > 1 and len(plan.rows) > 4 and has_header and _counts_rows(plan, column):
        letter = letters(column)
        yield decide(Kind.ROW_COUNTER, [letter], [{"label_column": letter}], name=plan.name(column))


def _counts_rows(plan: "Plan", column: int) -> bool:
    values = plan.grid.numbers[plan.rows, column]
    return values[0] in (0, 1) and np.array_equal(values, values[0] + np.arange(len(values)))


def _merged_numbers(plan: "Plan") -> list[Block]:
    rows = np.array(sorted(plan.grid.merged), np.intp)
    return [
        Block.at(row, columns.start, 1, len(columns))
        for row in rows[np.isin(rows, plan.rows)].tolist()
        for columns in plan.grid.merged[row]
        if plan.grid.kinds[row, columns.start] == NUMBER
    ]
