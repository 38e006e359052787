"""All of Fourspaces' computation. See docs/api.md."""

from .errors import InputError
from .linalg.cost import svd_seconds
from .linalg.duality import duality
from .linalg.exact import row_reduce
from .linalg.solve import solve
from .linalg.subspaces import Subspace, subspaces
from .linalg.svd import svd
from .readers.pasted import parse_cells, parse_matrix
from .readers.source import Item, list_items, read_array, read_table
from .stats.pca import PCA, pca
from .table import Table

__all__ = [
    "PCA",
    "InputError",
    "Item",
    "Subspace",
    "Table",
    "duality",
    "list_items",
    "parse_cells",
    "parse_matrix",
    "pca",
    "read_array",
    "read_table",
    "row_reduce",
    "solve",
    "subspaces",
    "svd",
    "svd_seconds",
]
