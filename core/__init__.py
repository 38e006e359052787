"""All of Fourspaces' computation. See docs/api.md."""

from .errors import InputError
from .linalg.exact import row_reduce
from .linalg.subspaces import Subspace, subspaces
from .linalg.svd import svd
from .table import Table

__all__ = [
    "InputError",
    "Subspace",
    "Table",
    "row_reduce",
    "subspaces",
    "svd",
]
