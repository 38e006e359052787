"""Delimited text → Grid. All cells are converted as one list, so tall and wide files cost the same."""

import re
from collections import Counter
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...decisions import Decision, Kind, decide
from ...errors import InputError
from ...limits import check_cells
from ...table import Array, Indices
from ..tables.grid import EMPTY, NUMBER, WORD, Grid, Kinds, address, tidy
from ..tables.numerals import (
    Mark,
    ambiguous_comma,
    guess_mark,
    matches,
    plain_number,
    read_numbers,
    reads_as_number,
    settled,
    without_repeats,
)
from .cells import Cells, in_parallel, spans, split, with_line_feeds

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}

_BATCH = 100_000
# Short lines are padded to the longest. That may make this many cells, or more in proportion to the text.
_FREE_CELLS = 2_000_000
_MOST_CELLS_PER_BYTE = 20


def text_grid(data: bytes, separator: str | None = None, decimal: str | None = None) -> Grid:
    """`data` is UTF-8. A separator of " " stands for any run of spaces and tabs."""
    data = with_line_feeds(data)
    if not data.endswith(b"\n"):
        data += b"\n"
    if declared := re.match(rb'"?sep=([!-~\t])"?[^\w\n]*\n', data):
        separator = separator or declared[1].decode()
        data = data[declared.end() - 1 :]
    separator = separator or _guess_separator(data)
    cells = split(data, separator)
    lengths = cells.lengths
    _check_extent(lengths, len(data))
    first = np.cumsum(lengths) - lengths
    mark = Mark(decimal) if decimal else _guess_mark(cells, separator)
    forms: dict[Kind, Decision] = {}
    numbers, kinds = _convert(cells, first, mark.sign, forms)

    def lookup(rows: Indices, columns: Indices) -> list[str]:
        present = columns < lengths[rows]
        found, codes = without_repeats(cells.take((first[rows] + columns)[present]))
        texts = found.to_pylist()
        for at in np.flatnonzero(matches(found, r'^ | $|""|[^ -~]')).tolist():
            texts[at] = tidy(texts[at].replace('""', '"'))
        if len(texts) == len(rows):
            return texts
        places = np.full(len(rows), len(texts))
        places[present] = codes
        return np.array([*texts, ""], object).take(places).tolist()

    doubt = None
    if mark.doubt:
        index = cells.take(np.arange(len(cells))).index(mark.doubt).as_py()
        row = int(np.searchsorted(first, index, "right")) - 1
        doubt = ambiguous_comma(f"{address(row, index - first[row])} (“{mark.doubt}”)")
    decisions = [*mark.decisions, *forms.values()]
    if lengths.max() > 1:
        name = SEPARATORS.get(separator, f"“{separator}”")
        decisions.insert(0, decide(Kind.SEPARATOR, separator=separator, name=name))
    numbers, kinds = _rectangle(numbers, lengths, np.nan), _rectangle(kinds, lengths, EMPTY)
    return settled(Grid(numbers, kinds, lookup, lengths, separator, mark.sign, decisions, doubt))


def _check_extent(lengths: Indices, size: int) -> None:
    """Refuse lines of these lengths if their rectangle is far larger than their `size` bytes."""
    height, width = len(lengths), int(lengths.max())
    check_cells((height, width), "The table")
    if height * width > max(_FREE_CELLS, _MOST_CELLS_PER_BYTE * size):
        raise InputError(
            f"Line {lengths.argmax() + 1:,} has {width:,} cells, far more than most, and stretches the table "
            f"to {height:,} × {width:,}. Delete that line, or check the separator."
        )


def _guess_separator(data: bytes) -> str:
    """Judge by lines from the middle, which are past any preamble, and by the first lines."""
    middle = data.rfind(b"\n", 0, len(data) // 2) + 1
    sample = data if len(data) < 20_000 else _lines(data, 0) + _lines(data, middle)
    sample = re.sub(rb"(?m)^(?:# |[\w ]{1,60}= ).*\n", b"", sample) or sample
    if re.fullmatch(
        rb'[^\d,\t" ][^,\t]*\n(?:-?\d+(?:,\d+)?\n+)+', sample[:2000].rpartition(b"\n")[0] + b"\n"
    ):
        return ";"  # One name over lines like 1,5 is one column with decimal commas.
    regular, share = {}, {}
    for separator in SEPARATORS:
        cells = split(sample, separator)
        widths = Counter(cells.lengths[cells.lengths > 1].tolist())
        if not widths:
            continue
        texts = cells.take(np.flatnonzero(np.repeat(cells.lengths > 1, cells.lengths))[-5_000:])
        numeric = (
            reads_as_number(texts, ".") | reads_as_number(texts, ",") | matches(texts, r"^[^\pL]?\d+%?$")
        )
        if numeric.any():
            # Commas and spaces are common in text and numbers, so only lines that agree speak for them.
            regular[separator] = max(widths.values()) if separator in ", " else widths.total()
            share[separator] = numeric.mean()
    if " " in regular and any(regular[s] * 2 > regular[" "] for s in regular if s in "\t;|"):
        del regular[" "]
    if " " in regular and "," in regular:
        del regular["," if share[" "] > share[","] and regular[" "] >= regular[","] else " "]
    best = max(regular, key=lambda s: regular[s] * (1 if s in ", " else 1.01), default=None)
    # A separator that only a title or two contain does not make columns.
    if best and regular[best] * 4 >= len(re.findall(rb"(?m)^[-+.\d]+$", sample)):
        return best
    return max("\t;,", key=lambda s: sample.count(s.encode()))


def _lines(data: bytes, start: int) -> bytes:
    return data[start : data.find(b"\n", min(start + 8_000, len(data) - 1)) + 1]


def _guess_mark(cells: Cells, separator: str) -> Mark:
    if separator != ";" and (b'"' if separator == "," else b",") not in cells.data:
        return Mark(".")
    count = len(cells)
    sample = np.random.default_rng(0).integers(count, size=5_000) if count > 5_000 else np.arange(count)
    mark = guess_mark(cells.take(sample), separator)
    if count > 5_000 and (mark is None or mark.doubt):
        everything = cells.take(np.arange(count))
        mark = guess_mark(everything.filter(matches(everything, r"\d[.,]|[.,]\d")), separator)
    return mark or Mark(".")


def _convert(cells: Cells, first: Indices, decimal: str, forms: dict[Kind, Decision]) -> tuple[Array, Kinds]:
    """Plain numbers are cast in bulk, correctly rounded. Only the other cells get a closer look."""
    buffer = np.frombuffer(cells.data, np.uint8)
    numbers, kinds = np.empty(len(cells)), np.full(len(cells), NUMBER, np.uint8)
    # Dates look like numbers at both ends, and one of them would fail the cast of its whole batch.
    row = len(first) // 2
    probe = cells.take(first[row] + np.arange(cells.lengths[row]))
    odd = np.flatnonzero(~matches(probe, plain_number(decimal)) & matches(probe, r"^[-+.\d].*\d$"))
    kinds[(first[cells.lengths == len(probe), None] + odd).ravel()] = WORD

    def cast(start: int) -> Indices:
        """Gives the cells of the batch that are left."""
        bounds, batch = cells.bounds[2 * start : 2 * (start + _BATCH)], slice(start, start + _BATCH)
        starts, ends = bounds[::2], bounds[1::2]
        head, tail = buffer.take(starts), buffer.take(ends - 1)
        plain = (head >= ord("+")) & (head <= ord("9")) & (tail >= ord("0")) & (tail <= ord("9"))
        plain &= (kinds[batch] == NUMBER) & (ends > starts)
        text = buffer
        if decimal != ".":
            text, bounds = _swap_marks(buffer[bounds[0] : bounds[-1]]), bounds - bounds[0]
        try:
            found = spans(text.data, bounds, plain).cast(pa.float64())
            numbers[batch] = np.frombuffer(found.buffers()[1], np.float64, len(found))[::2]
        except pa.ArrowInvalid:
            plain[:] = False
        return start + np.flatnonzero(~plain)

    def read(rest: Indices) -> dict[Kind, Decision]:
        met: dict[Kind, Decision] = {}
        numbers[rest], kinds[rest] = read_numbers(cells.take(rest), decimal, met)
        return met

    # Each closer look compiles its patterns anew, so what the batches leave is gathered first.
    left = np.concatenate([np.empty(0, np.intp), *in_parallel(cast, range(0, len(cells), _BATCH))])
    for met in in_parallel(read, [left[start : start + _BATCH] for start in range(0, len(left), _BATCH)]):
        forms |= met | forms
    return numbers, kinds


def _swap_marks(text: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Commas become points and points commas. The two differ in one bit."""
    bit = np.uint8(ord(",") ^ ord("."))
    return text ^ (text | bit == ord(".")).view(np.uint8) * bit


def _rectangle(flat: NDArray[Any], lengths: Indices, fill: float) -> NDArray[Any]:
    shape = len(lengths), max(lengths.max(), 1)
    if flat.size == shape[0] * shape[1]:
        return flat.reshape(shape)
    padded = np.full(shape, fill, flat.dtype)
    padded[np.arange(shape[1]) < lengths[:, None]] = flat
    return padded
