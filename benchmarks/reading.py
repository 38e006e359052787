"""Files, which Fourspaces must work out and pandas is told the format of."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from numpy.testing import assert_allclose

from fourspaces.core import read_samples, read_table

from .measure import recorded, versus, versus_heading


def run() -> None:
    versus_heading("Reading")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table")
        _csv(path, (200_000, 50), 0.8)
        _csv(path, (200, 50_000), 2)
        _csv(path, (37_000, 23), None, sep=";", decimal=",")
        _long(path, 100, 10_000)
        _labelled(20_000, 50).to_excel(path.with_suffix(".xlsx"))
        peer = partial(pd.read_excel, path.with_suffix(".xlsx"), engine="calamine", index_col=0)
        ours = partial(read_table, path.with_suffix(".xlsx"))
        versus("xlsx, 20,000 × 50", ours, {"pandas with calamine": peer}, 2, None, _agree)


def _labelled(rows: int, columns: int) -> pd.DataFrame:
    index = pd.Index([f"s{row}" for row in range(rows)], name="sample")
    return pd.DataFrame(recorded(rows, columns).round(7), index, [f"v{column}" for column in range(columns)])


def _csv(path: Path, shape: tuple[int, int], target: float | None, **form: Any) -> None:
    _labelled(*shape).to_csv(path, **form)
    name = f"{path.stat().st_size / 1e6:.0f} MB CSV, {shape[0]:,} × {shape[1]:,}" + ", decimal commas" * bool(
        form
    )
    peers = {"pandas": partial(pd.read_csv, path, index_col=0, **form)}
    versus(name, partial(read_table, path), peers, target, None, _agree)


def _long(path: Path, samples: int, genes: int) -> None:
    wide = _labelled(samples, genes).rename_axis(columns="gene")
    wide.melt(ignore_index=False).to_csv(path)

    def with_pandas() -> pd.DataFrame:
        return (
            pd.read_csv(path)
            .pivot(index="sample", columns="gene", values="value")
            .loc[wide.index, wide.columns]
        )

    name = f"Long CSV of {wide.size:,} rows, spread out"
    versus(name, partial(read_samples, path), {"pandas": with_pandas}, None, None, _agree)


def _agree(ours: Any, theirs: Any) -> None:
    assert_allclose(ours.values, theirs.to_numpy(), rtol=1e-14)
    assert (ours.row_labels, ours.column_labels) == (list(theirs.index), list(theirs.columns))
