"""Expression tables as text, features × samples: GCT 1.2 and 1.3, and GEO's series matrix."""

import csv
import re
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np

from ...decisions import Kind
from ...errors import InputError
from ...labels import Labels
from ...phrases import counted
from ..tables.grid import WORD, Grid, tidy
from .delimited import text_grid
from .items import Stored
from .matrices import Labelled, stored_matrix
from .text import lines_in_utf8

# How GCT's writers mark a gap in an annotation. Among the numbers, −666 is a value like any other.
_GCT_GAPS = {"na", "NA", "NaN", "nan", "-666", "-666.0"}
_GEO_TABLE = re.compile(rb"(?mi)^\"?!series_matrix_table_(begin|end)\b.*\n?")


def open_gct(data: bytes) -> list[Stored]:
    version, sizes, rest = lines_in_utf8(data).split(b"\n", 2)
    declared = [int(size) for size in sizes.split()[:4] if size.isdigit()]
    if b"1.2" in version:  # Its one annotation is the description.
        declared = [*declared[:2], 1, 0]
    if len(declared) != 4:
        raise InputError("Line 2 of a GCT file should give the numbers of rows and columns, but does not.")
    height, width, left, above = declared
    *heading, body = rest.split(b"\n", 1 + above)
    header, *annotations = (_cells(line) for line in heading)
    samples = slice(1 + left, 1 + left + width)
    if len(header) < samples.stop or any(header[samples.stop :]):
        found = max(len(header) - 1 - left, 0)
        raise InputError(f"Line 2 declares {counted(width, 'sample')}, but line 3 names {found:,}.")
    grid = _grid(body, samples.stop, first_line=4 + above)
    if (found := len(grid.kinds) if grid else 0) != height or grid is None:
        raise InputError(
            f"Line 2 declares {counted(height, 'row')} of numbers, but the file has {found:,}. "
            "It may be cut short; if rows were added or removed, correct line 2."
        )
    about_rows = {header[at]: _gct_texts(grid.text(np.arange(height), at)) for at in range(1, 1 + left)}
    about_columns = {line[0]: _gct_texts((line + [""] * samples.stop)[samples]) for line in annotations}
    return _matrix(grid, about_rows, Labels(header[samples], about_columns))


def _gct_texts(cells: list[str]) -> list[str]:
    return ["" if cell in _GCT_GAPS else cell for cell in cells]


def open_geo(data: bytes) -> list[Stored]:
    parts = _GEO_TABLE.split(lines_in_utf8(data), 2)
    if len(parts) < 5:
        raise InputError("This GEO series matrix is cut short: its table has no end. Download it again.")
    header, _, body = parts[2].partition(b"\n")
    names = _cells(header.rstrip())[1:]
    grid = _grid(body, 1 + len(names), first_line=parts[0].count(b"\n") + 3)
    if grid is None:
        raise InputError(
            "The table of this GEO series matrix is empty, as it is for most sequencing studies. "
            "Their counts are among the supplementary files on the series' page at GEO."
        )
    lines = [_cells(line) for line in parts[0].split(b"\n") if line.lstrip(b'"').startswith(b"!Sample_")]
    return _matrix(grid, {}, Labels(names, _geo_annotations(lines, names)))


def _geo_annotations(lines: list[list[str]], names: list[str]) -> dict[str, list[str]]:
    """The characteristics by their keys, and then the other fields in which samples differ."""
    traits: dict[str, list[str]] = {}
    fields: dict[str, list[str]] = {}
    seen = Counter[str]()
    for key, *cells in lines:
        field, cells = (
            key.removeprefix("!Sample_").removesuffix("_ch1"),
            (cells + [""] * len(names))[: len(names)],
        )
        seen[field] += 1
        name = field if seen[field] == 1 else f"{field} ({seen[field]})"
        if not field.startswith("characteristics"):
            if len(set(cells)) > 1 and cells != names and not field.startswith(("supplementary", "relation")):
                fields[name] = cells
            continue
        # A sample that lacks one characteristic has its later ones a line higher, so each cell names its own.
        for sample, cell in enumerate(cells):
            trait, colon, value = (part.strip() for part in cell.partition(":"))
            trait, value = (trait + field.removeprefix("characteristics"), value) if colon else (name, cell)
            if value:
                column = traits.get(trait) or traits.setdefault(trait, [""] * len(names))
                column[sample] = f"{column[sample]}; {value}" if column[sample] else value
    return traits | {name: cells for name, cells in fields.items() if name not in traits}


def _cells(line: bytes) -> list[str]:
    # A quote that is never closed is part of its cell.
    quoting: Any = csv.QUOTE_NONE if line.count(b'"') % 2 else csv.QUOTE_MINIMAL
    return [tidy(cell) for cell in next(csv.reader([line.decode()], delimiter="\t", quoting=quoting))] or [""]


def _grid(body: bytes, width: int, first_line: int) -> Grid | None:
    """Lines of `width` cells each, and None if there are none."""
    if not (end := len(body.rstrip())):
        return None
    grid = text_grid(body[: body.find(b"\n", end) + 1], "\t", ".")
    assert grid.lengths is not None
    if (wrong := (grid.lengths < width) | grid.kinds[:, width:].any(axis=1)).any():
        line = int(wrong.argmax())
        raise InputError(
            f"Line {first_line + line:,} has {counted(grid.lengths[line], 'cell')}, but the header has "
            f"{width:,}. The file may be damaged or cut short."
        )
    return replace(grid, numbers=grid.numbers[:, :width], kinds=grid.kinds[:, :width])


def _matrix(grid: Grid, about_rows: dict[str, list[str]], samples: Labels) -> list[Stored]:
    """The grid's first column has the names, and its last ones the samples' numbers."""
    start = grid.kinds.shape[1] - len(samples.names or ())
    values = grid.numbers[:, start:]
    features = Labels(grid.text(np.arange(len(values)), 0), about_rows)
    whole = Labelled(values, features, samples, grid.kinds[:, start:] == WORD)
    (item,) = stored_matrix("table", values.shape, values.dtype, lambda: whole, samples_in="columns")
    item.decisions = tuple(one for one in grid.decisions if one.kind is not Kind.SEPARATOR)
    return [item]
