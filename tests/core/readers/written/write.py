"""Writes the h5ad and loom files of this folder. Run it here, with anndata and loompy installed."""

import gzip
from pathlib import Path

import anndata
import loompy
import numpy as np
import pandas as pd
from scipy.sparse import csc_matrix, csr_matrix


def compress(name):
    Path(f"{name}.gz").write_bytes(gzip.compress(Path(name).read_bytes()))
    Path(name).unlink()


X = np.float32([[1, 0, 2], [0, 3, 0], [4, 0, 0], [0, 5, 6]])
cells, genes = ["a", "b", "c", "d"], ["g1", "g2", "g3"]
obs = {
    "type": pd.Categorical(["T", "B", None, "T"]),
    "mito": np.float32([0.1, 0.2, np.nan, 3]),
    "n": pd.array([1, None, 3, 4]),
    "note": pd.array(["é", None, "x", "y"], "string"),
}
anndata.settings.allow_write_nullable_strings = True
data = anndata.AnnData(
    csr_matrix(X),
    pd.DataFrame(obs, cells),
    pd.DataFrame({"variable": [True, False, True]}, genes),
    layers={"by_column": csc_matrix(X), "dense": X},
    obsm={"X_pca": np.ones((4, 10))},
)
data.raw = data
data.write_h5ad("cells.h5ad", convert_strings_to_categoricals=False)
compress("cells.h5ad")
about = {"CellID": np.array(cells), "cluster": np.array([1, 1, 2, 2]), "umap": np.ones((4, 20))}
loompy.create("cells.loom", {"": X.T, "spliced": 2 * X.T}, {"Gene": np.array(genes)}, about)
compress("cells.loom")
