"""AnnData, loom and 10x, and sparse matrices past the limit. written/write.py made the files in written/."""

import gzip
import io
from pathlib import Path

import h5py
import numpy as np
import pytest
import scipy.io
import scipy.sparse
from numpy.testing import assert_array_equal

from fourspaces.core import InputError, limits, open_source, read_array, read_table
from fourspaces.core.decisions import Kind
from fourspaces.core.readers.choices import Choices
from fourspaces.core.readers.formats import hdf5_matrices, matrices
from fourspaces.core.readers.formats.registry import open_contents
from fourspaces.core.readers.formats.sparse import most_variable
from fourspaces.core.readers.isolated import IsolatedSource

WRITTEN = Path(__file__).with_name("written")
X = np.array([[1, 0, 2], [0, 3, 0], [4, 0, 0], [0, 5, 6]])
NAMES = ["a", "b", "c", "d"], ["g1", "g2", "g3"]


def h5ad():
    return io.BytesIO(gzip.decompress((WRITTEN / "cells.h5ad.gz").read_bytes()))


def draft(file, item):
    return open_contents(file.getvalue())[1][item].draft(Choices())


def tenx(matrix, version=3, types=None):
    """As Cell Ranger lays out its features × cells."""
    file, matrix = io.BytesIO(), scipy.sparse.csc_array(matrix)
    genes, cells = (
        [f"{letter}{at}" for at in range(size)] for letter, size in zip("gc", matrix.shape, strict=True)
    )
    with h5py.File(file, "w") as opened:
        group = opened.create_group("matrix" if version == 3 else "hg19")
        group.update(
            {key: getattr(matrix, key) for key in ("data", "indices", "indptr", "shape")}, barcodes=cells
        )
        if version == 3:
            features = {"id": genes, "name": genes, "feature_type": types or ["Gene Expression"] * len(genes)}
            group.create_group("features").update(features)
        else:
            group.update(genes=genes, gene_names=genes)
    return file


@pytest.mark.parametrize("item", [None, "layers.by_column", "layers.dense", "raw.X"])
def test_anndata(item):
    table = read_table(h5ad(), item)
    assert_array_equal(table.values, X)
    assert (table.row_labels, table.column_labels) == NAMES
    assert table.annotations == {
        "type": ["T", "B", "", "T"],
        "mito": ["0.1", "0.2", "", "3"],
        "n": ["1", "", "3", "4"],
        "note": ["é", "", "x", "y"],
    }


def test_x_is_taken_though_another_is_larger():
    (taken,) = IsolatedSource(h5ad().getvalue()).table().decisions
    assert (taken.kind, taken.changes_numbers, taken.options[0]) == (
        Kind.DECLARED_ITEM,
        False,
        {"item": "obsm.X_pca"},
    )
    found = draft(h5ad(), "X")
    assert (found.samples_in, found.table.column_annotations) == (
        "rows",
        {"variable": ["True", "False", "True"]},
    )
    assert read_table(h5ad(), "obs").column_labels == ["mito", "n"]


def test_the_categories_of_anndata_0_7():
    with h5py.File(file := h5ad(), "r+") as opened:
        opened.move("obs/type", "old")
        opened["obs/type"], opened["obs/__categories/type"] = opened["old/codes"][()], ["B", "T"]
    assert read_table(file).annotations["type"] == ["T", "B", "", "T"]


@pytest.mark.parametrize("path", ["X", "X/data", "obs/mito", "obs/type/categories"])
def test_anndata_reaches_no_other_file(tmp_path, path):
    (other := tmp_path / "other.h5ad").write_bytes(h5ad().getvalue())
    with h5py.File(file := h5ad(), "r+") as opened:
        del opened[path]
        opened[path] = h5py.ExternalLink(str(other), path)
    with pytest.raises(InputError, match="another file"):
        read_table(file)


@pytest.mark.parametrize(("path", "values"), [("X/indices", [0, 2, 1, 0, 1, 10**6]), ("obs/mito", [1.0])])
def test_damaged_anndata(path, values):
    with h5py.File(file := h5ad(), "r+") as opened:
        del opened[path]
        opened[path] = values
    for damaged in file, io.BytesIO(h5ad().getvalue()[:-500]):
        with pytest.raises(InputError, match="damaged"):
            read_table(damaged)


def test_loom():
    table = read_table(WRITTEN / "cells.loom.gz", transpose=True)
    assert_array_equal(table.values, X)
    assert (table.row_labels, table.column_labels) == NAMES
    assert table.annotations == {"cluster": ["1", "1", "2", "2"]}


@pytest.mark.parametrize("version", [2, 3])
def test_10x(version):
    source = open_source(tenx(X.T, version))
    assert_array_equal(source.table().values, X.T)
    assert source.table().column_labels == ["c0", "c1", "c2", "c3"]
    assert draft(tenx(X.T, version), source.default).samples_in == "columns"


def test_10x_antibodies_are_not_genes():
    table = read_table(tenx(X.T, types=["Antibody Capture", "Gene Expression", "Antibody Capture"]))
    assert (table.values.tolist(), table.row_labels) == ([[0, 3, 0, 5]], ["g1"])


@pytest.fixture
def counts(monkeypatch):
    """200 cells × 600 genes, with room for 100 genes. The last 20 are rare, and mark half of the cells."""
    for module in limits, hdf5_matrices, matrices:
        monkeypatch.setattr(module, "MAX_CELLS", 20_000)
    monkeypatch.setattr(matrices, "_FEWEST_KEPT", 10)
    rng = np.random.default_rng(0)
    rates = np.tile(rng.lognormal(-1, 2.5, 600), (200, 1))
    rates[:, -20:] = np.outer(np.arange(200) % 2, np.full(20, 5))
    return rng.poisson(rates * rng.lognormal(0, 0.5, (200, 1)))


def saved(form, matrix):
    file, sparse = io.BytesIO(), scipy.sparse.csc_matrix(matrix)
    if form == "mat":
        scipy.io.savemat(file, {"X": sparse, "genes": np.array([f"g{at}" for at in range(600)], object)})
    else:
        {"mtx": scipy.io.mmwrite, "npz": scipy.sparse.save_npz}[form](file, sparse)
    return file


def expected_genes(counts):
    totals = counts.sum(axis=1, keepdims=True)
    kept = np.sort(np.argsort(-np.log1p(counts / totals * np.median(totals)).var(axis=0))[:100])
    assert set(range(580, 600)) <= set(kept)
    return kept


@pytest.mark.parametrize("form", ["mtx", "npz", "mat"])
@pytest.mark.parametrize("genes_in_rows", [False, True])
def test_the_genes_are_found_on_either_side(counts, form, genes_in_rows):
    source, kept = open_source(saved(form, counts.T if genes_in_rows else counts)), expected_genes(counts)
    table = source.table(transpose=genes_in_rows)
    assert_array_equal(table.values, counts[:, kept])
    assert table.column_labels == [f"{'row' if genes_in_rows else 'column'} {at + 1}" for at in kept]
    (cut,) = (one for one in table.decisions if one.kind is Kind.MOST_VARIABLE)
    assert cut.changes_numbers
    assert source.table(**cut.options[0], transpose=genes_in_rows).shape == (33, 600)


def test_names_follow_the_kept_genes(counts):
    names = [f"g{at}" for at in expected_genes(counts)]
    assert read_table(saved("mat", counts), column_labels="genes").column_labels == names
    assert read_table(tenx(counts.T)).row_labels == names
    with pytest.raises(InputError, match="limit"):  # An array has no way to say that it was cut.
        read_array(tenx(counts.T))


def test_dense_loom_past_the_limit(counts):
    with h5py.File(file := io.BytesIO(), "w") as opened:
        opened.update({"matrix": counts.T, "row_attrs/Gene": np.arange(600), "col_attrs/x": np.arange(200)})
    assert_array_equal(read_table(file, transpose=True).values, counts[:, expected_genes(counts)])


def test_a_square_matrix_has_no_features(counts):
    with pytest.raises(InputError, match="limit"):
        read_table(saved("mtx", counts[:, :200]))


def test_other_numbers_are_ranked_by_plain_variance():
    values = np.random.default_rng(1).normal(size=(30, 40)).clip(0) * np.arange(40)
    values[:, 39] = 1e9
    kept = most_variable(scipy.sparse.csr_array(values), 10)
    assert_array_equal(kept, np.sort(np.argsort(-values.var(axis=0))[:10]))
    assert 0 not in most_variable(scipy.sparse.csr_array(values), 40)
