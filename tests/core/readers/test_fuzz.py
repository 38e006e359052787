"""Any input gives a Table or an InputError."""

import gzip
import io
import random
from pathlib import Path

import numpy as np
import pytest
import scipy.io
import scipy.sparse

from fourspaces.core import InputError, open_source, parse_matrix

PIECES = [
    *"0129 \n\n\t,,;;.-+*/^()[]{}|\"'#%&=$e\\ix\0−µ\ud800",
    *[
        "1.5",
        "1,5",
        "1,000",
        "NA",
        "inf",
        "1e308",
        "sqrt(",
        "pi",
        "...",
        "\\\\",
        "\\frac",
        "Total",
        "\n\n",
        "c(",
    ],
]
TEXTS = [
    "1 2 3\n4 5 6\n7 8 9",
    'Title\n\nid;a;b\n;g;g\n"s 1";1,5;2\ns2;NA;4\ns3;5;6\nTotal;6,5;12\n* note',
    "# a,b\n,400,410,420\n0,1.5,2,3\n1,3,4,5\n\nx,y\n1,2",
    "a\tb\nr1\t1\t2\nr2\t3\t4",
    "A =\n 1.0e+03 *\n Columns 1 through 2\n 1 2\n 3 4\n Column 3\n 5\n 6",
    "   [,1] [,2]\n[1,] 1 2\n[2,] 3 4",
    "np.array([[1, 2/3], [sqrt(2), 2^3]], dtype=float32).T / 2",
    "structure(c(1, 2, 3, 4), dim = c(2L, 2L))",
    "matrix(c(1, 2, 3, 4), nrow = 2)",
    "\\frac12\\begin{pmatrix}1 & \\sqrt{2} \\\\ 3 & 4\\end{pmatrix}",
    "| a | b |\n|---|---|\n| 1/2 | 2 |",
    "# name: A\n# type: matrix\n# rows: 1\n# columns: 2\n 1 2\n",
    "%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n1 1 1.5\n2 1 3\n",
    "%%MatrixMarket matrix array real symmetric\n2 2\n1\n2\n3\n",
    "#1.3\n2\t2\t1\t1\nid\tx\ta\tb\ndose\tna\t0\t5\ng1\tu\t1\t2\ng2\tv\t3\t4\n",
    "@relation r\n@attribute x real\n@attribute c {a,'b c'}\n@data\n1,a\n2,'b c'\n{0 3}\n",
    '[{"a": 1, "b": "x"}, {"a": 2.5, "b": null}]',
]
CHOICES = {
    "cells": ["A1:B2", "B2:Z9", "3:4", "B:B"],
    "header_row": [0, 1, 2, 4],
    "label_column": ["", "A", "B"],
    "separator": [",", " ", "\t"],
    "decimal": [".", ","],
    "strays": ["missing", "text"],
    "transpose": [True],
    "rows": ["1-2", [2]],
    "columns": [[1]],
}


def mutated(text, rng):
    for _ in range(rng.randint(0, 5)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice([*PIECES, *[""] * 15]) + text[at + rng.choice([0, 0, 1, 3, 20]) :]
    return text


def check(table):
    height, width = table.shape
    assert table.values.dtype == np.float64 and table.values.size and not np.isinf(table.values).any()
    assert all(len(texts) == height for texts in [table.row_labels, *table.annotations.values()] if texts)
    assert table.column_labels is None or len(table.column_labels) == width


def tables_in(data, **choices):
    """How many items read. Whatever does not must say so with an InputError."""
    try:
        source = open_source(io.BytesIO(data))
    except InputError:
        return 0
    count = 0
    for item in source.items:
        source.guess(item.name, **choices)
        try:
            source.preview(item.name, size=3, **choices)
            check(source.table(item.name, **choices))
            count += 1
        except InputError:
            pass
    return count


@pytest.mark.parametrize("seed", range(3))
def test_pasted_text(seed):
    rng, read = random.Random(seed), 0
    for _ in range(700):
        try:
            table = parse_matrix(mutated(rng.choice(TEXTS), rng))
        except InputError:
            continue
        check(table)
        again = parse_matrix(";".join(map(",".join, table.entries)))
        np.testing.assert_array_equal(again.values, table.values)
        read += 1
    assert read > 50


@pytest.mark.parametrize("seed", range(3))
def test_text_files_under_any_choices(seed):
    rng, read = random.Random(seed), 0
    for _ in range(200):
        choices = {name: rng.choice(options) for name, options in CHOICES.items() if rng.random() < 0.15}
        text = mutated(rng.choice(TEXTS[:4] * 3 + TEXTS), rng)
        read += tables_in(text.encode(errors="replace"), **choices)
    assert read > 20


@pytest.mark.parametrize("seed", range(3))
def test_damaged_mat_files(seed):
    file = io.BytesIO()
    cell = np.array([np.eye(2), "ab"], object)
    scipy.io.savemat(file, {"S": {"A": np.eye(2), "C": cell}, "P": scipy.sparse.csc_array(np.eye(3))})
    rng, read = random.Random(seed), 0
    for _ in range(200):
        data = bytearray(file.getvalue())
        for _ in range(2):
            data[rng.randrange(128, len(data))] = rng.choice([0, 1, 2, 5, 8, 14, 15, 17, 127, 255])
        read += tables_in(bytes(data))
    assert read > 20


@pytest.mark.parametrize("name", ["frame.rds", "containers.RData"])
def test_damaged_r_files(name):
    whole = gzip.decompress((Path(__file__).with_name("written") / name).read_bytes())
    rng, read = random.Random(0), 0
    for _ in range(60):
        data = bytearray(whole)
        data[rng.randrange(len(data))] = rng.choice([0, 1, 2, 9, 13, 14, 16, 19, 254])
        read += tables_in(bytes(data))
    assert read > 5
