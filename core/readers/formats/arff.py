"""Weka's ARFF. SciPy's reader takes no strings, sparse rows or accents, so the rows are read as CSV."""

import re
from typing import Any, NamedTuple

import numpy as np

from ...errors import InputError
from ...limits import check_cells
from ...phrases import counted, shorten
from ..tables.grid import NUMBER, WORD, tidy
from .delimited import text_grid
from .items import Frame, Stored
from .text import lines_in_utf8

_QUOTED = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"(?im)^[ \t]*@attribute[ \t]+({_QUOTED}|[^\s{{]+)[ \t]*(.*)")
_VALUE = re.compile(rf"{_QUOTED}|[^\s,{{}}]+")
_BETWEEN_COMMAS = re.compile(rf"{_QUOTED}|[^\s,][^,]*")
_QUOTED_OR_COMMENT = re.compile(rf"(?<![^\s,{{])(?:({_QUOTED})|%.*)")
_SPARSE_ENTRY = re.compile(rf"(\d+)\s+({_VALUE.pattern})")


class _Attribute(NamedTuple):
    """`levels` are those of a nominal one. `unlisted` is its value in a sparse row that leaves it out."""

    name: str
    is_numeric: bool
    unlisted: str
    levels: frozenset[str] = frozenset()


def open_arff(data: bytes) -> list[Stored]:
    import pandas as pd

    header, *body = re.split(r"(?im)^[ \t]*@data\b.*\n", lines_in_utf8(data).decode(), maxsplit=1)
    attributes = [_attribute(*match) for match in _ATTRIBUTE.findall(header)]
    lines = (_without_comment(line).strip() for line in "".join(body).split("\n"))
    rows = {number: line for number, line in enumerate(lines, header.count("\n") + 2) if line}
    if not attributes or not rows:
        raise InputError("This ARFF file has no rows under @data. It may be cut short.")
    check_cells((len(rows), len(attributes)), "The table")
    grid = text_grid("\n".join(_as_csv(*row, attributes) for row in rows.items()).encode(), ",", ".")
    numbers = list(rows)
    assert grid.lengths is not None
    if (wrong := np.flatnonzero(grid.lengths != len(attributes))).size:
        raise InputError(
            f"Line {numbers[wrong[0]]:,} has {counted(grid.lengths[wrong[0]], 'value')}, but the file "
            f"declares {counted(len(attributes), 'attribute')}."
        )
    # R declares its TRUE and FALSE as numeric.
    is_worded = (grid.kinds == WORD).any(axis=0) & ~(grid.kinds == NUMBER).any(axis=0)
    is_numeric = np.array([one.is_numeric for one in attributes]) & ~is_worded
    if (words := (grid.kinds == WORD) & is_numeric).any():
        row, at = divmod(int(words.argmax()), len(attributes))
        raise _misfit(numbers[row], grid.text(row, at)[0], attributes[at], "which is declared as numeric")
    frame = pd.DataFrame(grid.numbers)
    for at in np.flatnonzero(~is_numeric).tolist():
        texts, levels = grid.text(np.arange(len(rows)), at), attributes[at].levels
        if levels and (undeclared := set(texts) - levels - {"?", ""}):
            row = next(row for row, text in enumerate(texts) if text in undeclared)
            raise _misfit(numbers[row], texts[row], attributes[at], "which declares no such value")
        column: Any = pd.Categorical([None if text == "?" else text for text in texts])
        frame.isetitem(at, column)
    frame = frame.set_axis([one.name for one in attributes], axis=1)
    return [Frame("table", frame.shape, lambda: frame)]


def _misfit(line: int, text: str, attribute: _Attribute, reason: str) -> InputError:
    return InputError(f"Line {line:,} has “{shorten(text)}” for “{attribute.name}”, {reason}.")


def _attribute(name: str, declaration: str) -> _Attribute:
    name, kind = _unquoted(name), declaration.lower()
    if kind.startswith("relational"):
        raise InputError(f"The attribute “{name}” holds a table in each row. Save one value in each cell.")
    if kind.startswith(("numeric", "real", "integer")):
        return _Attribute(name, True, "0")
    listed = _without_comment(declaration).strip().removesuffix("}")[1:] if kind.startswith("{") else ""
    levels = _values(listed)
    return _Attribute(
        name, False, levels[0] if levels else "?", frozenset(tidy(_unquoted(one)) for one in levels)
    )


def _values(line: str) -> list[str]:
    """Values stand between commas, or between spaces and tabs in a line that has no comma."""
    return [value.strip() for value in (_BETWEEN_COMMAS if "," in line else _VALUE).findall(line)]


def _unquoted(value: str) -> str:
    if len(value) < 2 or value[0] not in "'\"" or value[-1] != value[0]:
        return value
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nrt" else escape[1], value[1:-1])


def _without_comment(line: str) -> str:
    return _QUOTED_OR_COMMENT.sub(lambda match: match[1] or "", line) if "%" in line else line


def _as_csv(number: int, line: str, attributes: list[_Attribute]) -> str:
    """A row, dense or sparse, with commas between its values and CSV's quotes."""
    if line.startswith("{"):
        values = [one.unlisted for one in attributes]
        entries = {int(at): value for at, value in _SPARSE_ENTRY.findall(line)}
        if not line.endswith("}") or max(entries, default=0) >= len(values):
            raise InputError(f"Line {number:,} is cut short, or names an attribute that is not declared.")
        for at, value in entries.items():
            values[at] = value
    elif "," in line and not any(mark in line for mark in "'\"\t"):
        return line.removesuffix(",")
    else:
        values = _values(line)
    return ",".join(
        '"' + _unquoted(one).replace('"', '""') + '"' if one[0] in "'\"" else one for one in values
    )
