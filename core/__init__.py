"""All of Fourspaces' computation. See docs/api.md."""

from .decisions import Decision
from .errors import InputError, Question
from .linalg.angles import principal_angles
from .linalg.cost import svd_seconds
from .linalg.duality import Duality, duality
from .linalg.exact import Reduction, Step, row_reduce
from .linalg.solve import ExactSolution, Solution, solve
from .linalg.subspaces import Subspace, Subspaces, subspaces
from .linalg.svd import SVD, svd
from .neural.alignment import Alignment, alignment_index
from .neural.analysis import NeuralAnalysis
from .neural.arranging import DecoderOffer, decoder_offers
from .neural.columns import Parts, split_columns
from .neural.comparison import ActivityComparison, compare_activity
from .neural.controls import Control, random_subspace_control, rotation_control, surrogate_control
from .neural.decoder import FittedDecoder, PenaltyCurve, RankCurve, fit_decoder
from .neural.pipeline import analyse_activity
from .neural.settings import NeuralSettings
from .neural.tuning import Tuning, tuning_ratio
from .neural.variance import Courses, PotentNull, potent_null
from .readers.choices import Choices
from .readers.samples.api import read_samples
from .readers.source import Item, Preview, Source, list_items, open_source, read_array, read_table
from .readers.typed.entries import parse_cells
from .readers.typed.pasted import critical_values, parse_matrix
from .spikes.api import read_recording
from .spikes.arranged import Arranged
from .spikes.arrays import arrange_array
from .spikes.binning import bin_spikes
from .stats.advice import (
    Dominance,
    Suggestion,
    dominant_variable,
    filling_seconds,
    suggest_groups,
    suggest_missing,
    suggest_preparation,
)
from .stats.biplot import Biplot, biplot
from .stats.covariance import CovarianceRoute, PairCovariance, covariance_route, pair_covariance
from .stats.drivers import Drivers, drivers
from .stats.groups import Outline, enclosed, group_outlines
from .stats.kinds import suggest_kind
from .stats.other_tools import ToolResult, other_tools
from .stats.outliers import Outliers, outliers
from .stats.parallel import ParallelAnalysis, parallel_analysis, parallel_seconds
from .stats.pca import PCA, pca
from .stats.supplementary import (
    ProjectedCategories,
    ProjectedRows,
    ProjectedVariables,
    project_category,
    project_rows,
    project_variables,
)
from .table import Table

__all__ = [
    "PCA",
    "SVD",
    "ActivityComparison",
    "Alignment",
    "Arranged",
    "Biplot",
    "Choices",
    "Control",
    "Courses",
    "CovarianceRoute",
    "Decision",
    "DecoderOffer",
    "Dominance",
    "Drivers",
    "Duality",
    "ExactSolution",
    "FittedDecoder",
    "InputError",
    "Item",
    "NeuralAnalysis",
    "NeuralSettings",
    "Outliers",
    "Outline",
    "PairCovariance",
    "ParallelAnalysis",
    "Parts",
    "PenaltyCurve",
    "PotentNull",
    "Preview",
    "ProjectedCategories",
    "ProjectedRows",
    "ProjectedVariables",
    "Question",
    "RankCurve",
    "Reduction",
    "Solution",
    "Source",
    "Step",
    "Subspace",
    "Subspaces",
    "Suggestion",
    "Table",
    "ToolResult",
    "Tuning",
    "alignment_index",
    "analyse_activity",
    "arrange_array",
    "bin_spikes",
    "biplot",
    "compare_activity",
    "covariance_route",
    "critical_values",
    "decoder_offers",
    "dominant_variable",
    "drivers",
    "duality",
    "enclosed",
    "filling_seconds",
    "fit_decoder",
    "group_outlines",
    "list_items",
    "open_source",
    "other_tools",
    "outliers",
    "pair_covariance",
    "parallel_analysis",
    "parallel_seconds",
    "parse_cells",
    "parse_matrix",
    "pca",
    "potent_null",
    "principal_angles",
    "project_category",
    "project_rows",
    "project_variables",
    "random_subspace_control",
    "read_array",
    "read_recording",
    "read_samples",
    "read_table",
    "rotation_control",
    "row_reduce",
    "solve",
    "split_columns",
    "subspaces",
    "suggest_groups",
    "suggest_kind",
    "suggest_missing",
    "suggest_preparation",
    "surrogate_control",
    "svd",
    "svd_seconds",
    "tuning_ratio",
]
