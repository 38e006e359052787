"""Leading singular triples by the duality theorem: solve the smaller side and derive the other."""

import numpy as np
from scipy.linalg import eigh

from ..progress import stage
from ..table import EPS, Array
from .shifted import Shifted

_WORST_RELATIVE_ERROR = 1e-10
# Below this, the products that make up an eigenvalue may have lost digits to underflow.
_SMALLEST_EIGENVALUE = 1e-250
# From this size on, finding a few eigenvectors is clearly faster than finding all.
_SUBSET_SIDE = 400


def gram_triples(matrix: Shifted, k: int) -> tuple[Array, Array, Array, float] | None:
    """u, s, v and ‖A‖_F, or None where squaring the matrix would cost accuracy."""
    side, lines = sorted(matrix.shape)
    # The eigenvectors give no report, and take about as long as 8 more lines for each one of the short side.
    with stage(0, lines / (lines + 8 * side)):
        gram = matrix.gram()
    with np.errstate(over="ignore"):
        total = float(np.trace(gram))
    if not np.isfinite(total):
        return None
    if side >= _SUBSET_SIDE and 5 * k <= side:
        values, vectors = eigh(
            gram.T, subset_by_index=(side - k, side - 1), overwrite_a=True, check_finite=False
        )
    else:
        values, vectors = np.linalg.eigh(gram)
    values = values[::-1][:k]
    # LAPACK's subset driver can return fewer values than asked for when they are tied.
    if len(values) < k or values[-1] < max(_SMALLEST_EIGENVALUE, EPS * values[0] / _WORST_RELATIVE_ERROR):
        return None
    s = np.sqrt(values)
    short = np.asfortranarray(vectors[:, ::-1][:, :k])
    del gram, vectors
    long = matrix.to_long_side(short)
    long /= s
    u, v = (long, short) if matrix.is_tall else (short, long)
    return u, s, v, total**0.5
