"""Cut delimited text into cells. A cell is a span of the one buffer, so nothing is copied."""

import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeAlias, TypeVar

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ...errors import InputError
from ...limits import MAX_CELLS
from ...table import Indices, Mask

Offsets: TypeAlias = NDArray[np.int32]
Job = TypeVar("Job")
Result = TypeVar("Result")

_QUOTE, _NEWLINE, _SPACE = b'"\n '
# Pieces of this size stay in the processor's cache through all the passes over them.
_PIECE_BYTES = 2**20


@dataclass(frozen=True)
class Cells:
    """`bounds` holds the start and the end of each cell in turn; `lengths` counts each line's cells."""

    data: bytes
    bounds: Offsets
    lengths: Indices

    def __len__(self) -> int:
        return len(self.bounds) // 2

    def take(self, indices: Indices) -> pa.Array:
        return spans(self.data, self.bounds).take(2 * indices)


def spans(data: bytes | memoryview, bounds: Offsets, wanted: Mask | None = None) -> pa.Array:
    """The cells at even positions and what lies between them at odd ones. Unwanted ones are null."""
    valid = None
    if wanted is not None:
        valid = pa.py_buffer(np.packbits(wanted.astype("<u2").view(np.uint8), bitorder="little"))
    buffers = [valid, pa.py_buffer(bounds if len(bounds) else np.zeros(1, np.int32)), pa.py_buffer(data)]
    return pa.Array.from_buffers(pa.string(), max(len(bounds) - 1, 0), buffers)


def in_parallel(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
    """Results in order. Jobs not yet begun are dropped if the caller stops early."""
    if len(jobs) < 2:
        yield from map(work, jobs)
        return
    with ThreadPoolExecutor(min(4, pa.cpu_count())) as pool:
        yield from pool.map(work, jobs)


def with_line_feeds(data: bytes) -> bytes:
    """Each line ending as one line feed."""
    if b"\r" not in data:
        return data
    if not re.search(rb"\r(?!\n)", data):
        return data.replace(b"\r", b"")  # One byte is found many times faster than two.
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def split(data: bytes, separator: str) -> Cells:
    """`data` ends with a newline. A separator of " " stands for any run of spaces and tabs."""
    # Room for the most cells that there can be. Memory that is never written costs nothing.
    bounds, used = np.empty(2 * min(len(data), MAX_CELLS), np.int32), 0
    lengths, total = [], 0
    for found, lines in in_parallel(lambda span: _split_piece(data, *span, separator), list(_pieces(data))):
        total += max(len(found) // 2, len(lines))
        _check_count(total)
        bounds[used : used + len(found)] = found
        used += len(found)
        lengths.append(lines)
    bounds.resize(used, refcheck=False)
    return Cells(data, bounds, np.concatenate(lengths))


def _check_count(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"The file has more than the limit of {MAX_CELLS:,} cells.")


def _pieces(data: bytes) -> Iterator[tuple[int, int]]:
    """Runs of whole lines, never cut inside quotes."""
    start = stop = quotes = 0
    while stop < len(data):
        counted, stop = stop, data.find(b"\n", stop + _PIECE_BYTES) + 1 or len(data)
        if data.find(b'"', counted, stop) >= 0:
            quotes += int(np.count_nonzero(np.frombuffer(data, np.uint8)[counted:stop] == _QUOTE))
        if quotes % 2 == 0 or stop == len(data):
            yield start, stop
            start = stop


def _split_piece(whole: bytes, start: int, stop: int, separator: str) -> tuple[Offsets, Indices]:
    data = whole[start:stop]
    buffer = np.frombuffer(data, np.uint8)
    separators = b" \t" if separator == " " else separator.encode()
    newline = gap = buffer == _NEWLINE
    for byte in separators:
        gap = gap | (buffer == byte)
    if b'"' in data:
        outside = _outside_quotes(data, separators)
        gap &= outside
        newline &= outside
    if separator == " ":
        edges = np.diff(gap, prepend=True)
        _check_count(int(np.count_nonzero(edges)) // 2)
        bounds = np.flatnonzero(edges).astype(np.int32)
        lengths = np.diff(np.searchsorted(bounds[1::2], np.flatnonzero(newline), "right"), prepend=0)
    else:
        _check_count(int(np.count_nonzero(gap)))
        ends = np.flatnonzero(gap)
        bounds = np.zeros(2 * len(ends), np.int32)
        bounds[1::2], bounds[2::2] = ends, ends[:-1] + 1
        lengths = np.diff(np.flatnonzero(newline.take(ends)), prepend=-1)
    _trim(data, bounds[::2], bounds[1::2])
    bounds += start
    return bounds, lengths


def _outside_quotes(data: bytes, separators: bytes) -> Mask:
    buffer = np.frombuffer(data, np.uint8)
    quotes = np.flatnonzero(buffer == _QUOTE)
    beside = np.concatenate([buffer[quotes[::2] - 1], buffer[quotes[1::2] + 1]])
    if len(quotes) % 2 or not np.isin(beside, list(separators + b'"\n')).all():
        # Some quotes are inches or typing errors. Only those around a whole cell count.
        edge = re.escape(separators) + rb"\n"
        pad = b"" if b" " in separators else b" *+"
        whole = re.compile(rb'(?<![^%b])%b("(?:[^"]++|"")*+")%b(?=[%b])' % (edge, pad, pad, edge))
        quotes = np.array([match.span(1) for match in whole.finditer(data)], np.intp).ravel()
    return np.repeat(np.arange(len(quotes) + 1) % 2 == 0, np.diff(quotes, prepend=0, append=len(data)))


def _trim(data: bytes, starts: Offsets, ends: Offsets) -> None:
    """Move the bounds in past padding and quotes."""
    buffer = np.frombuffer(data, np.uint8)
    if b" " in data:
        for moving, step, offset in ((starts, 1, 0), (ends, -1, -1)):
            padded = np.flatnonzero(buffer.take(moving + offset) == _SPACE)
            for _ in range(32):
                padded = padded[(starts[padded] < ends[padded]) & (buffer[moving[padded] + offset] == _SPACE)]
                moving[padded] += step
    if b'"' in data:
        quoted = np.flatnonzero(buffer.take(starts) == _QUOTE)
        quoted = quoted[(buffer[ends[quoted] - 1] == _QUOTE) & (ends[quoted] - starts[quoted] > 1)]
        starts[quoted] += 1
        ends[quoted] -= 1
