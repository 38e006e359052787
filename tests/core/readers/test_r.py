"""R's files. Those in written/ come from R itself, by write.R."""

import bz2
import gzip
import io
import lzma
from pathlib import Path

import numpy as np
import pytest
from numpy import nan
from numpy.testing import assert_array_equal

from fourspaces.core import InputError, open_source, read_table
from fourspaces.core.decisions import Kind

WRITTEN = Path(__file__).with_name("written")
COUNTS = np.arange(1, 13).reshape(4, 3).T
PLAIN = gzip.decompress((WRITTEN / "frame.rds").read_bytes())


@pytest.fixture(scope="module")
def workspace():
    return open_source(WRITTEN / "workspace.RData")


@pytest.mark.parametrize(
    "data",
    [(WRITTEN / f"frame{form}.rds").read_bytes() for form in ("", "_ascii", "_v2")]
    + [PLAIN, bz2.compress(PLAIN), lzma.compress(PLAIN)],
    ids=["gzip", "ascii", "version 2", "plain", "bzip2", "xz"],
)
def test_a_data_frame_whole_and_cut_short(data):
    table = read_table(io.BytesIO(data))
    assert_array_equal(table.values, [[1.5, 1], [nan, 2], [3, nan], [4, 4]])
    assert (table.row_labels, table.column_labels) == (["µ1", "s2", "s3", "s4"], ["mass", "n"])
    assert table.annotations == {
        "site": ["b", "a", "", "b"],
        "ok": ["TRUE", "FALSE", "", "TRUE"],
        "day": ["2024-01-15", "2024-01-16", "", "2024-01-15"],
    }
    for end in range(30, len(data), 23):
        with pytest.raises(InputError, match=r"cut short|damaged"):
            read_table(io.BytesIO(data[:end]))


@pytest.mark.parametrize("name", ["counts", "sparse", "triplets", "by_row", "dense"])
def test_matrices_keep_their_dimnames(workspace, name):
    table = workspace.table(name)
    assert_array_equal(table.values, COUNTS)
    assert (table.row_labels, table.column_labels) == (["g1", "g2", "g3"], ["a", "b", "c", "d"])


def test_odd_columns(workspace):
    spectra, twins, survey = map(workspace.table, ("spectra", "twins", "survey"))
    assert spectra.column_labels == ["octane", "NIR.900", "NIR.902"]
    assert_array_equal(spectra.values, [[85, 1, 3], [86, 2, 4]])
    assert (twins.column_labels, twins.annotations) == (["a", "a (2)"], {"id": ["7", ""]})
    assert_array_equal(survey.values, [[30, 3], [40, nan]])
    assert survey.row_labels == ["m", "f"]


def test_lists(workspace):
    assert workspace.default == "study$trials[[:]]"  # And not the larger matrices inside the model.
    trials = workspace.table()
    assert_array_equal(trials.values, np.vstack([COUNTS, 2 * COUNTS]))
    assert trials.column_labels == ["a", "b", "c", "d"]
    assert workspace.labels("study$side") == ["x", "y"]
    sites = workspace.table("study$sites[[:]]")
    assert sites.annotations["member"] == ["study$sites$1"] * 2 + ["study$sites$2"] * 2
    assert sites.row_labels == ["µ1", "s2", "s3", "s4"]


def test_what_is_not_data(workspace):
    with pytest.raises(InputError, match="“f” is a function"):
        workspace.table("f")
    with pytest.raises(InputError, match=r"class lm.*Choose one of its parts"):
        read_table(WRITTEN / "model.rds")
    assert read_table(WRITTEN / "model.rds", "data$model").column_labels == ["y", "x"]
    with pytest.raises(InputError, match="limit"):
        read_table(WRITTEN / "sequence.rds")


@pytest.mark.parametrize("name", ["se$counts", "dge$counts", "eset$exprs", "seurat4$RNA$counts"])
def test_containers_describe_their_samples(name):
    table = read_table(WRITTEN / "containers.RData", name, transpose=True)
    assert_array_equal(table.values, COUNTS.T)
    assert (table.row_labels, table.column_labels) == (["a", "b", "c", "d"], ["g1", "g2", "g3"])
    assert table.annotations["dex"] == ["u", "t", "u", "t"]
    assert table.annotations["rin"] == ["7.5", "8", "9", ""]


def test_one_of_several_containers_is_a_guess():
    taken = read_table(WRITTEN / "containers.RData").decisions[0]
    assert (taken.kind, taken.changes_numbers) == (Kind.LARGEST_ITEM, True)


def test_a_layer_with_some_of_the_cells_is_not_taken_for_all():
    source = open_source(WRITTEN / "seurat5.rds")
    with pytest.raises(InputError, match="JoinLayers"):
        source.table()
    table = source.table("data$RNA$counts.t", transpose=True)
    assert_array_equal(table.values, COUNTS.T[1::2])
    assert (table.row_labels, table.annotations["dex"]) == (["b", "d"], ["t", "t"])
