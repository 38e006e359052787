"""Plain HDF5 and NetCDF-4, and the check that an HDF5 file stands on its own."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...errors import InputError
from .cf import Variable, attribute_text, cf_decoded, cf_records, described_by
from .items import Frame, Numeric, Standing, Stored, Unsupported
from .stored import check_unpacked, stored_array

_ELSEWHERE = "keeps its data in another file, which is not opened."
# What a variable costs in memory and time beyond its numbers, so that sheer count meets the limit too.
_OVERHEAD_BYTES = 1_000


class Nodes(dict[str, Any]):
    """A file's groups and datasets by path. Looking one up never follows a link or reaches another file.

    Attributes:
        elsewhere: the paths that are left out because their data is in another file.
    """

    def __init__(self, data: bytes, top_only: bool = False) -> None:
        import h5py

        file = h5py.File(io.BytesIO(data), "r")
        self.elsewhere: list[str] = []

        def visit(path: str, link: Any) -> None:
            if isinstance(link, h5py.ExternalLink):
                self.elsewhere.append(path)
            elif isinstance(link, h5py.HardLink):
                node = file[path]
                if is_dataset(node) and (node.is_virtual or node.external):
                    self.elsewhere.append(path)
                else:
                    self[path] = node

        if top_only:
            for name in file:
                visit(name, file.get(name, getlink=True))
        else:
            file.visititems_links(visit)

    def __missing__(self, path: str) -> Any:
        if path in self.elsewhere:
            raise InputError(f"“{item_name(path)}” {_ELSEWHERE}")
        raise KeyError(path)

    def children(self, path: str) -> list[str]:
        return [other for other in [*self, *self.elsewhere] if other.rpartition("/")[0] == path]

    def read(self, path: str) -> Any:
        """A dataset's array, if it is within the limit on unpacking."""
        check_unpacked(self[path].nbytes)
        return np.asarray(self[path][()])


def is_dataset(node: Any) -> bool:
    import h5py

    return isinstance(node, h5py.Dataset)


def item_name(path: str) -> str:
    """A path written with dots, like nested variables: `group.data`."""
    return path.replace("/", ".")


def open_hdf5(data: bytes) -> list[Stored]:
    """An item for each dataset."""
    nodes = Nodes(data)
    standings = _standings(nodes)
    contents = []
    for path, node in nodes.items():
        if is_dataset(node):
            contents.append(item := _dataset(item_name(path), node))
            item.standing = standings.get(path, Standing.ORDINARY)
    return contents + [
        Unsupported(name, f"“{name}” {_ELSEWHERE}") for name in map(item_name, nodes.elsewhere)
    ]


def _standings(nodes: Nodes) -> dict[str, Standing]:
    """NetCDF marks what only describes the data, and NeXus the data itself."""
    standings = {}
    for path, node in nodes.items():
        folder = path[: path.rfind("/") + 1]
        for name in described_by(node.attrs):
            standings[folder + name] = Standing.AUXILIARY
        if attribute_text(node.attrs, "CLASS") == "DIMENSION_SCALE":
            standings[path] = Standing.AUXILIARY
        if attribute_text(node.attrs, "NX_class") == "NXdata":
            standings[f"{path}/{attribute_text(node.attrs, 'signal')}"] = Standing.DECLARED
    return standings


def _dataset(name: str, dataset: Any) -> Stored:
    import h5py

    dtype = np.dtype("S8") if h5py.check_string_dtype(dataset.dtype) else dataset.dtype
    shape = (0,) if dataset.shape is None else dataset.shape
    stored = stored_array(name, shape, dtype, lambda: np.asarray(dataset[()]))
    if isinstance(stored, Numeric):
        return cf_decoded(stored, Variable(dtype, dataset.attrs, dataset.fillvalue))
    return cf_records(stored, Variable(dtype, dataset.attrs)) if isinstance(stored, Frame) else stored


def check_self_contained(file: Any) -> None:
    """Follow every link and reference in an open h5py file, refusing other files and sizes past the limit."""
    import h5py

    sizes: dict[Any, int] = {}

    def children(node: Any) -> Iterator[Any]:
        if isinstance(node, h5py.Group):
            for name in node:
                if not isinstance(node.get(name, getlink=True), h5py.HardLink):
                    raise InputError(f"The variable “{name}” {_ELSEWHERE}")
                yield node[name]
        elif h5py.check_ref_dtype(node.dtype):
            yield from (file[reference] for reference in np.ravel(node[()]) if reference)
        if isinstance(fields := node.attrs.get("MATLAB_fields"), h5py.Reference):
            yield file[fields]

    def size(node: Any) -> int:
        if node.id not in sizes:
            total = _OVERHEAD_BYTES
            if isinstance(node, h5py.Dataset):
                if node.is_virtual or node.external:
                    raise InputError(f"A variable {_ELSEWHERE}")
                check_unpacked(total := total + node.nbytes)
                if node.attrs.get("MATLAB_empty"):  # The data is then a shape, which gets allocated.
                    total += 8 * int(np.prod(node[()], dtype=float))
            check_unpacked(total := total + sum(map(size, children(node))))
            sizes[node.id] = total
        return sizes[node.id]

    members = {member.name: size(member) for member in children(file)}
    # What `#refs#` holds is counted where a cell or a struct refers to it.
    check_unpacked(sum(total for name, total in members.items() if name != "/#refs#"))
