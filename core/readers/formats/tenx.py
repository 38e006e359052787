"""The HDF5 files of 10x Genomics' Cell Ranger."""

from functools import cache, partial
from typing import Any

import numpy as np

from ...labels import Labels
from .hdf5 import Nodes, is_dataset
from .hdf5_matrices import as_texts, labels_from, read_compressed
from .items import Standing, Stored
from .matrices import Labelled, stored_matrix
from .sparse import check_indices


def is_10x(data: bytes) -> bool:
    top = Nodes(data, top_only=True).values()
    return any(not is_dataset(node) and {"barcodes", "indptr", "shape"} <= set(node) for node in top)


def open_10x(data: bytes) -> list[Stored]:
    """Features × cells: one matrix, or before Cell Ranger 3 one for each genome."""
    nodes = Nodes(data)
    return [item for path in nodes.children("") if f"{path}/barcodes" in nodes for item in _10x(nodes, path)]


def _10x(nodes: Nodes, path: str) -> list[Stored]:
    shape = tuple(nodes.read(f"{path}/shape").tolist())
    fields = {"name": "gene_names", "id": "genes"}
    if f"{path}/features" in nodes:
        fields = {name: f"features/{name}" for name in ("name", "id", "feature_type")}
    features = labels_from([(name, nodes.read(f"{path}/{field}")) for name, field in fields.items()])

    @cache
    def load() -> Labelled:
        cells = Labels(as_texts(nodes.read(f"{path}/barcodes")))
        return Labelled(read_compressed(nodes, path, "csc", shape), features, cells)

    matrix = partial(stored_matrix, dtype=nodes[f"{path}/data"].dtype, samples_in="columns")
    types = np.array(features.annotations.get("feature_type", []))
    kinds = list(dict.fromkeys(types.tolist()))
    if len(kinds) < 2:
        return matrix(path, shape, load=load, standing=Standing.DECLARED)
    # Antibody counts and peaks are on other scales than genes, so each kind is an item too.
    contents = matrix(path, shape, load=load)
    for kind in kinds:
        rows = np.flatnonzero(types == kind)

        def load_kind(rows: Any = rows) -> Labelled:
            check_indices(load().values, path)
            return Labelled(load().values[rows], features.take(rows), load().columns)

        standing = Standing.DECLARED if kind == "Gene Expression" else Standing.ORDINARY
        contents += matrix(f"{path}.{kind}", (len(rows), shape[1]), load=load_kind, standing=standing)
    return contents
