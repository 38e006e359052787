"""What a user can decide about how a file is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from ..errors import InputError

STRAYS = ("refuse", "missing", "text")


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
            also covers Inf and short lines), or makes its column text ("text").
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

    def keywords(self) -> dict[str, Any]:
        """The choices that are made, to pass to `read_table`."""
        return {f.name: value for f in fields(self) if (value := getattr(self, f.name)) != f.default}
