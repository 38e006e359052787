"""Loom files, which are HDF5."""

from functools import cache, partial

from ...labels import Labels
from .hdf5 import Nodes
from .hdf5_matrices import as_texts, matrix_items
from .items import Standing, Stored


def is_loom(data: bytes) -> bool:
    return {"matrix", "row_attrs", "col_attrs"} <= set(Nodes(data, top_only=True).children(""))


def open_loom(data: bytes) -> list[Stored]:
    """The matrix and its layers, genes × cells."""
    nodes = Nodes(data)

    def side(group: str, *naming: str) -> Labels:
        columns = {path.rpartition("/")[2]: nodes.read(path) for path in nodes.children(group)}
        flat = {name: as_texts(values) for name, values in columns.items() if values.ndim == 1}
        return Labels(next((flat.pop(name) for name in naming if name in flat), None), flat)

    genes = cache(partial(side, "row_attrs", "Gene", "var_names", "Accession"))
    cells = cache(partial(side, "col_attrs", "CellID", "obs_names"))
    contents = matrix_items(nodes, "matrix", genes, cells, "columns", Standing.DECLARED)
    for path in nodes.children("layers"):
        contents += matrix_items(nodes, path, genes, cells, "columns", Standing.ORDINARY)
    return contents
