"""What the data is (measurements, counts, concentrations or spectra), and the steps that suit each."""

import re
from typing import Literal, TypeAlias

import numpy as np

from ..checks import check_choice
from ..readers.samples.codes import is_whole
from ..table import Array, Indices, MatrixLike, Table, as_table
from .normalisation import blank_rows, zero_free
from .options import Options

Kind: TypeAlias = Literal["measurements", "counts", "concentrations", "spectra"]

KINDS: tuple[Kind, ...] = ("measurements", "counts", "concentrations", "spectra")
USUAL_TOP = 500
# A median of fewer ratios than these rests on the few most abundant genes.
_LEAST_ZERO_FREE, _LEAST_ZERO_FREE_SHARE = 10, 0.02
_LEAST_COUNTED = 100
_SAMPLED = 2_000
_BAND_CELLS = 2**18
_SMALL_COUNT, _LEAST_SMALL_SHARE = 10, 0.01
_LEAST_QUARTILE_RATIO = 2
_LEAST_DISPERSION = 0.8
_MOST_AT_ONE_TOP = 0.25
_LEAST_CHANNELS = 12
_SAMPLED_ROWS = 50
_NUMBERED = re.compile(r"(\D*?)(-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)(.*)")


def suggest_kind(X: MatrixLike) -> Kind:
    """Whether a table is evidently of "counts", such as reads of genes. Any other is of "measurements".

    Args:
        X: n observations × p variables.

    Returns:
        The `kind` for `suggest_preparation`.

    >>> suggest_kind([[1, 5, 3], [4, 2, 3]])
    'measurements'
    """
    table = as_table(X)
    if table.is_covariance or not table.column_labels or table.shape[1] < _LEAST_COUNTED:
        return "measurements"
    sample = table.values[:_SAMPLED, _evenly(table.shape[1], _SAMPLED)]
    is_counts = _are_counts(sample) and _vary_as_counts(sample) and _are_counts(table.values)
    return "counts" if is_counts and spectral_axis(table) is None else "measurements"


def usual_steps(values: Array, kind: Kind) -> Options:
    """The normalising, logarithm, cut and scaling that data of this kind gets as a rule."""
    if check_choice(kind, KINDS, "kind") == "counts":
        blank = blank_rows(values, "total")
        filled = np.delete(values, blank, axis=0) if 0 < len(blank) < len(values) else values
        least = max(min(_LEAST_ZERO_FREE, values.shape[1] / 2), _LEAST_ZERO_FREE_SHARE * values.shape[1])
        enough = np.count_nonzero(zero_free(filled)) >= least
        return Options(normalise="median_ratio" if enough else "total", log="1+x", top=USUAL_TOP)
    if kind == "concentrations":
        least = np.fmin.reduce(values, axis=None)
        return Options(log=True if least > 0 else "1+x" if least == 0 else False, scale=True)
    return Options(normalise="snv" if kind == "spectra" else None)


def column_positions(table: Table, columns: Indices | None = None) -> Array | None:
    """The number in each name, if all are written alike, as 400 or `400 nm`, and they run one way.

    Unnamed columns count from 1.
    """
    columns = np.arange(table.shape[1]) if columns is None else columns
    if not table.column_labels:
        return columns.astype(np.float64) + 1
    numbers, forms = [], set()
    for column in columns.tolist():
        match = _NUMBERED.fullmatch(table.column_labels[column])
        forms.add(match and (match[1], match[3]))
        if not match or len(forms) > 1:
            return None
        numbers.append(match[2])
    positions = np.array(numbers, float)
    is_monotonic = (positions[1:] > positions[:-1]).all() or (positions[1:] < positions[:-1]).all()
    return positions if is_monotonic and np.isfinite(positions).all() else None


def spectral_axis(table: Table, columns: Indices | None = None) -> Array | None:
    """The columns' positions along a continuous axis, such as wavelengths; None if they are separate things.

    Numbered genes are separate. An axis has smooth rows or plain numbers in even steps.
    """
    columns = np.arange(table.shape[1]) if columns is None else columns
    if len(columns) < _LEAST_CHANNELS:
        return None
    is_plain = table.column_name(columns[0])[:1] in "-0123456789" or not table.column_labels
    # The cheaper test goes first, as there may be tens of thousands of names.
    is_smooth = _is_smooth(table.values[np.ix_(_evenly(table.shape[0], _SAMPLED_ROWS), columns[:_SAMPLED])])
    if not (is_plain or is_smooth) or (positions := column_positions(table, columns)) is None:
        return None
    low, high = np.quantile(np.abs(np.diff(positions)), [0.02, 0.98])
    return positions if is_smooth or high <= 2 * low else None


def _evenly(count: int, most: int) -> Indices:
    return np.arange(0, count, -(-count // most))


def _are_counts(values: Array) -> bool:
    # In bands, since the test of whole numbers makes a copy.
    bands = np.array_split(values, 1 + values.size // _BAND_CELLS, axis=int(values.shape[1] > len(values)))
    return all(band.min() >= 0 and band.max() < 2**53 and is_whole(band) for band in bands)


def _vary_as_counts(values: Array) -> bool:
    """Ratings, codes, grey levels and peak heights are whole numbers too. Each fails one of these tests."""
    values = values[:, values.any(axis=0)]
    if len(values) < 2 or not values.size:
        return False
    means = values.mean(axis=0)
    lower, upper = np.quantile(means, [0.25, 0.75])
    has_small_counts = np.mean(values[values > 0] <= _SMALL_COUNT) >= _LEAST_SMALL_SHARE
    # A scale has a top that many of its columns reach.
    _, sharing = np.unique(values.max(axis=0)[means >= 1], return_counts=True)
    has_no_ceiling = sharing.max(initial=0) < _MOST_AT_ONE_TOP * sharing.sum()
    # A Poisson count's variance equals its mean, and real counts vary more.
    is_dispersed = np.median(values.var(axis=0, ddof=1) / means) >= _LEAST_DISPERSION
    return bool(
        has_small_counts and has_no_ceiling and is_dispersed and upper >= _LEAST_QUARTILE_RATIO * lower
    )


def _is_smooth(values: Array) -> bool:
    """Whether neighbouring entries of a row differ far less than distant ones."""
    with np.errstate(over="ignore", invalid="ignore"):
        near, far = (
            np.nansum(np.abs(values - np.roll(values, by, axis=1))) for by in (1, values.shape[1] // 3)
        )
    return bool(near < 0.3 * far)
