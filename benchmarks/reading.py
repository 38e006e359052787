"""Files, which Fourspaces must work out and pandas is told the format of, and downloads."""

import io
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA

from fourspaces.core import Table, pca, read_samples, read_table
from fourspaces.core.table import Array
from fourspaces.shell.tables import as_csv

from .measure import Job, read_counts, recorded, versus, versus_heading


def run() -> None:
    versus_heading("Reading")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table")
        _csv(path, (200_000, 50), 0.8)
        _csv(path, (410_000, 13), 0.8)
        _csv(path, (200, 50_000), 2)
        _csv(path, (37_000, 23), 0.8, sep=";", decimal=",")
        _csv(path, (83_000, 71), 0.8, sep=";", decimal=",", lineterminator="\r\n")
        _long(path, 100, 10_000)
        _long(path, 2_300, 430)
        _counts(path, 60_000, 200)
        _labelled(20_000, 50).to_excel(path.with_suffix(".xlsx"))
        peer = partial(pd.read_excel, path.with_suffix(".xlsx"), engine="calamine", index_col=0)
        ours = partial(read_table, path.with_suffix(".xlsx"))
        versus("xlsx, 20,000 × 50", ours, {"pandas with calamine": peer}, 2, None, _agree)
    _scores(1_000_000, 3)


def _labelled(rows: int, columns: int) -> pd.DataFrame:
    index = pd.Index([f"s{row}" for row in range(rows)], name="sample")
    return pd.DataFrame(recorded(rows, columns).round(7), index, [f"v{column}" for column in range(columns)])


def _csv(path: Path, shape: tuple[int, int], target: float | None, **form: Any) -> None:
    _labelled(*shape).to_csv(path, **form)
    name = f"{path.stat().st_size / 1e6:.0f} MB CSV, {shape[0]:,} × {shape[1]:,}"
    if "decimal" in form:
        name += ", decimal commas"
    if form.pop("lineterminator", None):
        name += ", Windows line ends"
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

    name = f"Long CSV of {wide.size:,} rows, spread out to {samples:,} × {genes:,}"
    versus(name, partial(read_samples, path), {"pandas": with_pandas}, None, None, _agree)


def _counts(path: Path, genes: int, samples: int, k: int = 10) -> None:
    """From a row for each gene, in memory and in a file, to the components of the 500 most variable log counts."""
    counts = read_counts(genes, samples)
    index = pd.Index([f"ENSG{gene:011}" for gene in range(genes)], name="gene")
    frame = pd.DataFrame(counts, index, [f"patient_{sample + 1}" for sample in range(samples)], copy=False)
    frame.to_csv(path)

    def ours(read: Job) -> Array:
        return pca(read(), k, normalise="median_ratio", log="1+x", top=500).scores

    def with_pandas(read: Job) -> Array:
        frame = read()
        logs = np.log(frame[(frame > 0).all(axis=1)])
        logged = np.log1p(frame / np.exp(logs.sub(logs.mean(axis=1), axis=0).median()))
        return PCA(k, svd_solver="full").fit_transform(logged.loc[logged.var(axis=1).nlargest(500).index].T)

    def agree(ours: Array, theirs: Array) -> None:
        assert_allclose(np.abs(ours), np.abs(theirs), atol=1e-8)

    for start, our_reader, their_reader, size in (
        ("Counts in memory", lambda: counts.T, lambda: frame, counts.nbytes),
        ("CSV of counts", partial(read_samples, path), partial(pd.read_csv, path, index_col=0), None),
    ):
        peers = {"pandas and scikit-learn": partial(with_pandas, their_reader)}
        versus(
            f"{start}, {genes:,} × {samples}, to normalised PCA",
            partial(ours, our_reader),
            peers,
            2,
            size,
            agree,
        )


def _scores(rows: int, components: int) -> None:
    """As the PCA page saves them: with each row's name and group, and every digit."""
    names, groups = [f"s{row}" for row in range(rows)], [f"group {row % 7}" for row in range(rows)]
    columns = [f"PC{number + 1}" for number in range(components)]
    table = Table(recorded(rows, components), names, columns, {"group": groups})
    frame = table.to_frame()

    def agree(ours: str, theirs: str) -> None:
        a, b = (pd.read_csv(io.StringIO(text), float_precision="round_trip") for text in (ours, theirs))
        pd.testing.assert_frame_equal(a, b, check_exact=True)

    name = f"Scores of {rows:,} × {components}, written as CSV"
    versus(name, partial(as_csv, table, leading=()), {"pandas": frame.to_csv}, 5, None, agree)


def _agree(ours: Any, theirs: Any) -> None:
    assert_allclose(ours.values, theirs.to_numpy(), rtol=1e-14)
    assert (ours.row_labels, ours.column_labels) == (list(theirs.index), list(theirs.columns))
