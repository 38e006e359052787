"""What a user can decide about how a file is read."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from difflib import get_close_matches
from functools import wraps
from typing import Any, ParamSpec, TypedDict, TypeVar

from ..errors import InputError

STRAYS = ("refuse", "missing", "below", "text")

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


@dataclass(frozen=True, kw_only=True)
class Choices:
    """None leaves a choice to the reader. Rows, columns, axes and positions count from 1.

    Attributes:
        cells: the range that holds the table, such as "B4:W13".
        header_row: the sheet's row of column names, or 0 for none. It may lie outside `cells`.
        label_column: the letter or the name of the column of row names, or "" for none. Likewise.
        separator: one character; " " is any run of spaces and tabs.
        decimal: "." or ",".
        strays: a word in a numeric column is refused ("refuse"), counts as missing ("missing", which
            also covers Inf and short lines) or as below a detection limit ("below"), or makes its column text ("text").
        roles: by row number, column letter or range of either, one of "measurement", "name", "annotation" and
            "ignored": {"B:F": "annotation", "3": "ignored"}. They apply in order, after the choices above.
        pivot: in a long table, the text column whose entries become the columns.
        slices: for an array, the position to keep on an axis: {3: 5} is A(:, :, 5).
        row_axes: the axes that run down the rows. The rest run across; the last varies fastest.
        transpose: exchange rows and columns. The choices below apply to the result.
        row_labels, column_labels: variables of the same file that hold the labels.
        annotations: variables of the same file that hold a group for each row.
        rows, columns: those to keep, as a list of labels or positions, or as text like "1-10, 12".
    """

    cells: str | None = None
    header_row: int | None = None
    label_column: str | None = None
    separator: str | None = None
    decimal: str | None = None
    strays: str = "refuse"
    roles: Mapping[str, str] | None = None
    pivot: str | None = None
    slices: Mapping[int, int] | None = None
    row_axes: Sequence[int] | None = None
    transpose: bool = False
    row_labels: str | None = None
    column_labels: str | None = None
    annotations: Sequence[str] | None = None
    rows: str | Sequence[int | str] | None = None
    columns: str | Sequence[int | str] | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError("The decimal mark is a point or a comma.")
        if self.separator is not None and (len(self.separator.encode()) != 1 or self.separator in '"\r\n'):
            raise InputError("The separator is one plain character, such as a comma, a tab or a space.")
        if self.strays not in STRAYS:
            raise InputError(f"The choice for stray words is one of {', '.join(STRAYS)}.")

    def updated(self, keywords: Mapping[str, Any]) -> "Choices":
        """These choices with further `keywords`, whose `roles` come after these."""
        roles = dict(self.roles or {})
        for key, role in keywords.get("roles", {}).items():
            roles.pop(key, None)
            roles[key] = role
        return replace(self, **{**keywords, "roles": roles or None})

    def keywords(self) -> dict[str, Any]:
        """The choices that are made, to pass to `read_table`."""
        return {f.name: value for f in fields(self) if (value := getattr(self, f.name)) != f.default}


class ChoiceKeywords(TypedDict, total=False):
    """The fields of `Choices` as keywords. Type checkers cannot derive one from the other."""

    cells: str | None
    header_row: int | None
    label_column: str | None
    separator: str | None
    decimal: str | None
    strays: str
    roles: Mapping[str, str] | None
    pivot: str | None
    slices: Mapping[int, int] | None
    row_axes: Sequence[int] | None
    transpose: bool
    row_labels: str | None
    column_labels: str | None
    annotations: Sequence[str] | None
    rows: str | Sequence[int | str] | None
    columns: str | Sequence[int | str] | None


def takes_choices(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Spell out a function's `**choices` in its signature, and raise `TypeError` for any other keyword."""
    own = inspect.signature(function)
    named = [one for one in own.parameters.values() if one.kind is not one.VAR_KEYWORD]
    whole = own.replace(parameters=[*named, *inspect.signature(Choices).parameters.values()])

    @wraps(function)
    def checked(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
        for keyword in keywords:
            if keyword not in whole.parameters:
                close = get_close_matches(keyword, whole.parameters, 1)
                advice = f"Did you mean {close[0]!r}?" if close else "`Choices` lists the keywords."
                raise TypeError(f"{function.__name__}() has no keyword {keyword!r}. {advice}")
        return function(*arguments, **keywords)

    vars(checked)["__signature__"] = whole
    return checked
