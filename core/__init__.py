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
from .stats.advice import dominant_variable, filling_seconds, suggest_missing, suggest_preparation
from .stats.biplot import BIPLOT_SCALINGS, biplot
from .stats.groups import group_outlines
from .stats.other_tools import other_tools
from .stats.outliers import outliers
from .stats.parallel import parallel_analysis, parallel_seconds
from .stats.pca import PCA, pca
from .stats.supplementary import project_categories, project_category, project_rows, project_variables
from .stats.teaching import covariance_route, pair_covariance
from .table import Table

__all__ = [
    "BIPLOT_SCALINGS",
    "PCA",
    "InputError",
    "Item",
    "Subspace",
    "Table",
    "biplot",
    "covariance_route",
    "dominant_variable",
    "duality",
    "filling_seconds",
    "group_outlines",
    "list_items",
    "other_tools",
    "outliers",
    "pair_covariance",
    "parallel_analysis",
    "parallel_seconds",
    "parse_cells",
    "parse_matrix",
    "pca",
    "project_categories",
    "project_category",
    "project_rows",
    "project_variables",
    "read_array",
    "read_table",
    "row_reduce",
    "solve",
    "subspaces",
    "suggest_missing",
    "suggest_preparation",
    "svd",
    "svd_seconds",
]
