"""All of Fourspaces' computation. See docs/api.md."""

from .errors import InputError
from .linalg.exact import row_reduce
from .linalg.subspaces import Subspace, subspaces
from .linalg.svd import svd
from .readers.pasted import parse_cells, parse_matrix
from .readers.source import Item, list_items, read_array, read_table
from .table import Table

__all__ = [
    "InputError",
    "Item",
    "Subspace",
    "Table",
    "list_items",
    "parse_cells",
    "parse_matrix",
    "read_array",
    "read_table",
    "row_reduce",
    "subspaces",
    "svd",
]
