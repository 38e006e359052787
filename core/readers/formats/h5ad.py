"""AnnData's h5ad files, in every layout, and MuData's h5mu."""

from functools import cache
from typing import Any

import numpy as np

from ...labels import Labels
from ...limits import check_cells
from .hdf5 import Nodes, is_dataset, item_name
from .hdf5_matrices import LazyLabels, as_texts, labels_from, matrix_items, matrix_shape
from .items import Frame, Standing, Stored
from .matrices import Labelled, stored_matrix


def is_anndata(data: bytes) -> bool:
    """Other files may have an `obs` and a `var` too, but not as data frames."""
    top = Nodes(data, top_only=True)
    return all(
        (node := top.get(name)) is not None
        and ("column-order" in node.attrs or (is_dataset(node) and bool(node.dtype.names) and "X" in top))
        for name in ("obs", "var")
    )


def open_anndata(data: bytes) -> list[Stored]:
    """X, then the layers, raw, obsm, obs and var. MuData has these for each modality."""
    nodes = Nodes(data)
    roots = [f"{path}/" for path in nodes.children("mod")] or [""]
    return [item for root in roots for item in _anndata(nodes, root)]


def _anndata(nodes: Nodes, root: str) -> list[Stored]:
    def side(name: str) -> LazyLabels:
        return cache(lambda: labels_from(_columns(nodes, root + name, root)))

    obs, var = side("obs"), side("var")
    matrices = {root + "X": var} | dict.fromkeys(nodes.children(root + "layers"), var)
    matrices |= {root + "raw/X": side("raw/var"), root + "raw.X": side("raw.var")}
    matrices |= dict.fromkeys(nodes.children(root + "obsm"), Labels)
    contents = []
    for path, features in matrices.items():
        if path in nodes and "column-order" in nodes[path].attrs:
            contents.append(_frame(nodes, path, root))
        elif path in nodes.elsewhere or (path in nodes and matrix_shape(nodes[path])):
            standing = Standing.DECLARED if path == root + "X" else Standing.ORDINARY
            contents += matrix_items(nodes, path, obs, features, "rows", standing)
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
        np.where(gaps, np.nan, values) if values.dtype.kind in "iuf" else np.where(gaps, "", as_texts(values))
    )


def _decoded(nodes: Nodes, values: Any, categories: str) -> Any:
    return _categorical(values, nodes.read(categories)) if categories in nodes else values


def _categorical(codes: Any, categories: Any) -> Any:
    """A gap has the code −1, which picks the last text."""
    return np.array([*as_texts(categories), ""], object)[codes]


def _frame(nodes: Nodes, path: str, root: str) -> Stored:
    import pandas as pd

    def load() -> Any:
        (_, index), *columns = _columns(nodes, path, root)
        check_cells((len(index), len(columns)), f"“{item_name(path)}”")
        typed = {
            name: one if one.dtype.kind in "iuf" else as_texts(one) for name, one in columns if one.ndim == 1
        }
        return pd.DataFrame(typed, index=pd.Index(as_texts(index), name="names"))

    if is_dataset(node := nodes[path]):
        shape = len(node), len(node.dtype.names) - 1
    else:
        index = f"{path}/{_key(node.attrs['_index'])}"
        values = nodes.get(f"{index}/values", nodes.get(f"{index}/codes", nodes[index]))
        shape = len(values), len(node.attrs["column-order"])
    return Frame(item_name(path), shape, load, standing=Standing.AUXILIARY)
