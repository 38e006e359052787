"""The single-cell formats built on HDF5: AnnData, loom and 10x Genomics."""

import math
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeAlias

import numpy as np

from ...errors import InputError
from ...labels import Labels
from ...limits import MAX_CELLS, check_cells
from ...table import Side
from ..tables.grid import as_text
from .cf import attribute_text
from .hdf5 import Nodes, is_dataset, item_name
from .items import Frame, Standing, Stored, Unsupported
from .matrices import Labelled, stored_matrix
from .sparse import check_indices
from .stored import check_unpacked

# Names and annotations are read only when a matrix that they describe is.
LazyLabels: TypeAlias = Callable[[], Labels]

# A dense matrix past the limit is read as sparse, a block at a time, up to this size.
_MOST_SCANNED_CELLS = 20 * MAX_CELLS
_BLOCK_CELLS = 2**23


def is_anndata(data: bytes) -> bool:
    """Other files may have an `obs` and a `var` too, but not as data frames."""
    top = Nodes(data, top_only=True)
    return all(
        (node := top.get(name)) is not None
        and ("column-order" in node.attrs or (is_dataset(node) and bool(node.dtype.names) and "X" in top))
        for name in ("obs", "var")
    )


def is_loom(data: bytes) -> bool:
    return {"matrix", "row_attrs", "col_attrs"} <= set(Nodes(data, top_only=True).children(""))


def is_10x(data: bytes) -> bool:
    top = Nodes(data, top_only=True).values()
    return any(not is_dataset(node) and {"barcodes", "indptr", "shape"} <= set(node) for node in top)


def open_anndata(data: bytes) -> list[Stored]:
    """X, then the layers, raw, obsm, obs and var. MuData has these for each modality."""
    nodes = Nodes(data)
    roots = [f"{path}/" for path in nodes.children("mod")] or [""]
    return [item for root in roots for item in _anndata(nodes, root)]


def _anndata(nodes: Nodes, root: str) -> list[Stored]:
    def side(name: str) -> LazyLabels:
        return cache(lambda: _labels(_columns(nodes, root + name, root)))

    obs, var = side("obs"), side("var")
    matrices = {root + "X": var} | dict.fromkeys(nodes.children(root + "layers"), var)
    matrices |= {root + "raw/X": side("raw/var"), root + "raw.X": side("raw.var")}
    matrices |= dict.fromkeys(nodes.children(root + "obsm"), Labels)
    contents = []
    for path, features in matrices.items():
        if path in nodes and "column-order" in nodes[path].attrs:
            contents.append(_frame(nodes, path, root))
        elif path in nodes.elsewhere or (path in nodes and _shape(nodes[path])):
            standing = Standing.DECLARED if path == root + "X" else Standing.ORDINARY
            contents += _matrix(nodes, path, obs, features, "rows", standing)
    # Before AnnData 0.7, obsm was one array of records.
    records: Any = nodes.get(root + "obsm")
    if is_dataset(records):
        for name in records.dtype.names:
            field = records.dtype[name]

            def load(name: str = name) -> Labelled:
                return Labelled(nodes.read(root + "obsm")[name], obs())

            if field.ndim == 1:
                shape = len(records), field.shape[0]
                contents += stored_matrix(f"obsm.{name}", shape, field.base, load, samples_in="rows")
    return contents + [_frame(nodes, root + name, root) for name in ("obs", "var")]


def _columns(nodes: Nodes, path: str, root: str) -> list[tuple[str, Any]]:
    """The names and values of a data frame's columns, its index first."""
    if is_dataset(nodes[path]):  # Before AnnData 0.7: records, with their categories in uns.
        records = nodes.read(path)
        return [
            (name, _decoded(nodes, records[name], f"{root}uns/{name}_categories"))
            for name in records.dtype.names
        ]
    attributes = nodes[path].attrs
    names = [attributes["_index"], *attributes["column-order"]]
    return [(name, _column(nodes, path, name)) for name in map(_key, names)]


def _key(name: str | bytes) -> str:
    return name.decode() if isinstance(name, bytes) else name


def _column(nodes: Nodes, frame: str, name: str) -> Any:
    path = f"{frame}/{name}"
    if is_dataset(nodes[path]):
        return _decoded(nodes, nodes.read(path), f"{frame}/__categories/{name}")
    if f"{path}/codes" in nodes:
        return _categorical(nodes.read(f"{path}/codes"), _column(nodes, path, "categories"))
    values, gaps = nodes.read(f"{path}/values"), nodes.read(f"{path}/mask")
    return (
        np.where(gaps, np.nan, values) if values.dtype.kind in "iuf" else np.where(gaps, "", _texts(values))
    )


def _decoded(nodes: Nodes, values: Any, categories: str) -> Any:
    return _categorical(values, nodes.read(categories)) if categories in nodes else values


def _categorical(codes: Any, categories: Any) -> Any:
    """A gap has the code −1, which picks the last text."""
    return np.array([*_texts(categories), ""], object)[codes]


def _texts(values: Any) -> list[str]:
    if values.dtype.kind == "f":  # NumPy writes a float32 with the digits that it has.
        return [
            text.removesuffix(".0") for text in np.where(np.isnan(values), "", values.astype(str)).tolist()
        ]
    return [as_text(value) for value in values.tolist()]


def _labels(columns: list[tuple[str, Any]]) -> Labels:
    """The first column gives the names. One of several values for each line is no annotation."""
    (_, names), *others = columns
    return Labels(
        _texts(names), {as_text(name): _texts(values) for name, values in others if values.ndim == 1}
    )


def _frame(nodes: Nodes, path: str, root: str) -> Stored:
    import pandas as pd

    def load() -> Any:
        (_, index), *columns = _columns(nodes, path, root)
        check_cells((len(index), len(columns)), f"“{item_name(path)}”")
        typed = {
            name: one if one.dtype.kind in "iuf" else _texts(one) for name, one in columns if one.ndim == 1
        }
        return pd.DataFrame(typed, index=pd.Index(_texts(index), name="names"))

    if is_dataset(node := nodes[path]):
        shape = len(node), len(node.dtype.names) - 1
    else:
        index = f"{path}/{_key(node.attrs['_index'])}"
        values = nodes.get(f"{index}/values", nodes.get(f"{index}/codes", nodes[index]))
        shape = len(values), len(node.attrs["column-order"])
    return Frame(item_name(path), shape, load, standing=Standing.AUXILIARY)


def _shape(node: Any) -> tuple[int, ...] | None:
    """Of a dense or sparse matrix, and None of anything else."""
    shape = node.shape if is_dataset(node) else node.attrs.get("shape", node.attrs.get("h5sparse_shape"))
    return tuple(map(int, shape)) if shape is not None and len(shape) == 2 else None


def _matrix(
    nodes: Nodes, path: str, rows: LazyLabels, columns: LazyLabels, samples_in: Side, standing: Standing
) -> list[Stored]:
    name = item_name(path)
    try:
        node = nodes[path]
        dtype = (node if is_dataset(node) else nodes[f"{path}/data"]).dtype
    except InputError as error:
        return [Unsupported(name, str(error), standing=standing)]
    shape = _shape(node) or ()

    def load() -> Labelled:
        if is_dataset(node):
            values = nodes.read(path) if math.prod(shape) <= MAX_CELLS else _scanned(node, name)
        else:
            layout = attribute_text(node.attrs, "encoding-type") or attribute_text(
                node.attrs, "h5sparse_format"
            )
            values = _compressed(nodes, path, layout[:3], shape)
        return Labelled(values, rows(), columns())

    return stored_matrix(name, shape, dtype, load, samples_in=samples_in, standing=standing)


def _compressed(nodes: Nodes, path: str, layout: str, shape: tuple[int, ...]) -> Any:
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


def open_loom(data: bytes) -> list[Stored]:
    """The matrix and its layers, genes × cells."""
    nodes = Nodes(data)

    def side(group: str, *naming: str) -> Labels:
        columns = {path.rpartition("/")[2]: nodes.read(path) for path in nodes.children(group)}
        flat = {name: _texts(values) for name, values in columns.items() if values.ndim == 1}
        return Labels(next((flat.pop(name) for name in naming if name in flat), None), flat)

    genes = cache(partial(side, "row_attrs", "Gene", "var_names", "Accession"))
    cells = cache(partial(side, "col_attrs", "CellID", "obs_names"))
    contents = _matrix(nodes, "matrix", genes, cells, "columns", Standing.DECLARED)
    for path in nodes.children("layers"):
        contents += _matrix(nodes, path, genes, cells, "columns", Standing.ORDINARY)
    return contents


def open_10x(data: bytes) -> list[Stored]:
    """Features × cells: one matrix, or before Cell Ranger 3 one for each genome."""
    nodes = Nodes(data)
    return [item for path in nodes.children("") if f"{path}/barcodes" in nodes for item in _10x(nodes, path)]


def _10x(nodes: Nodes, path: str) -> list[Stored]:
    shape = tuple(nodes.read(f"{path}/shape").tolist())
    fields = {"name": "gene_names", "id": "genes"}
    if f"{path}/features" in nodes:
        fields = {name: f"features/{name}" for name in ("name", "id", "feature_type")}
    features = _labels([(name, nodes.read(f"{path}/{field}")) for name, field in fields.items()])

    @cache
    def load() -> Labelled:
        cells = Labels(_texts(nodes.read(f"{path}/barcodes")))
        return Labelled(_compressed(nodes, path, "csc", shape), features, cells)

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
