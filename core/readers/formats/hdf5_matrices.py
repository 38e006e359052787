"""Labelled matrices in HDF5, dense or sparse, as the single-cell formats store them."""

import math
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from ...errors import InputError
from ...labels import Labels
from ...limits import MAX_CELLS, check_cells
from ...table import Side
from ..tables.grid import as_text
from .cf import attribute_text
from .hdf5 import Nodes, is_dataset, item_name
from .items import Standing, Stored, Unsupported
from .matrices import Labelled, stored_matrix
from .stored import check_unpacked

# Names and annotations are read only when a matrix that they describe is.
LazyLabels: TypeAlias = Callable[[], Labels]

# A dense matrix past the limit is read as sparse, a block at a time, up to this size.
_MOST_SCANNED_CELLS = 20 * MAX_CELLS
_BLOCK_CELLS = 2**23


def as_texts(values: Any) -> list[str]:
    if values.dtype.kind == "f":  # NumPy writes a float32 with the digits that it has.
        return [
            text.removesuffix(".0") for text in np.where(np.isnan(values), "", values.astype(str)).tolist()
        ]
    return [as_text(value) for value in values.tolist()]


def labels_from(columns: list[tuple[str, Any]]) -> Labels:
    """The first column gives the names. One of several values for each line is no annotation."""
    (_, names), *others = columns
    return Labels(
        as_texts(names), {as_text(name): as_texts(values) for name, values in others if values.ndim == 1}
    )


def matrix_shape(node: Any) -> tuple[int, ...] | None:
    """Of a dense or sparse matrix, and None of anything else."""
    shape = node.shape if is_dataset(node) else node.attrs.get("shape", node.attrs.get("h5sparse_shape"))
    return tuple(map(int, shape)) if shape is not None and len(shape) == 2 else None


def matrix_items(
    nodes: Nodes, path: str, rows: LazyLabels, columns: LazyLabels, samples_in: Side, standing: Standing
) -> list[Stored]:
    """The items for a dataset, or for a group that holds one of AnnData's sparse matrices."""
    name = item_name(path)
    try:
        node = nodes[path]
        dtype = (node if is_dataset(node) else nodes[f"{path}/data"]).dtype
    except InputError as error:
        return [Unsupported(name, str(error), standing=standing)]
    shape = matrix_shape(node) or ()

    def load() -> Labelled:
        if is_dataset(node):
            values = nodes.read(path) if math.prod(shape) <= MAX_CELLS else _scanned(node, name)
        else:
            layout = attribute_text(node.attrs, "encoding-type") or attribute_text(
                node.attrs, "h5sparse_format"
            )
            values = read_compressed(nodes, path, layout[:3], shape)
        return Labelled(values, rows(), columns())

    return stored_matrix(name, shape, dtype, load, samples_in=samples_in, standing=standing)


def read_compressed(nodes: Nodes, path: str, layout: str, shape: tuple[int, ...]) -> Any:
    """The sparse matrix in a group, whose `layout` is "csr" or "csc"."""
    from scipy.sparse import csc_array, csr_array

    parts = [f"{path}/{part}" for part in ("data", "indices", "indptr")]
    check_unpacked(sum(nodes[part].nbytes for part in parts))
    build: Any = {"csr": csr_array, "csc": csc_array}[layout]
    return build(tuple(map(nodes.read, parts)), shape=shape)


def _scanned(dataset: Any, name: str) -> Any:
    """A dense dataset as a sparse matrix. Loom stores counts so, zeros and all."""
    from scipy.sparse import csr_array, vstack

    if dataset.size > _MOST_SCANNED_CELLS:
        check_cells(dataset.shape, f"“{name}”")
    step, blocks, size = max(_BLOCK_CELLS // dataset.shape[1], 1), [], 0
    for start in range(0, len(dataset), step):
        blocks.append(block := csr_array(dataset[start : start + step]))
        check_unpacked(size := size + block.data.nbytes + block.indices.nbytes)
    return vstack(blocks)
