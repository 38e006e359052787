"""Raw arrays as recordings: stacking, labels, averages, differences and the decoder's shape."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np

from ..checks import check_count
from ..errors import InputError
from ..limits import MAX_DIMENSIONS, check_cells
from ..linalg.rank import rank_within_rounding
from ..linalg.subspaces import subspaces
from ..phrases import counted, there_are
from ..table import MatrixLike, Table, as_array, as_table
from .axes import Axes, Shape, check_axes, flat_labels, is_pieces, shape_of
from .pairing import in_order_of
from .recording import Recording, labels_along, source_precision, unchecked_recording

_ORDER = ("channel", "condition", "time")


def arrange(data: Any, axes: Axes, what: str = "The activity") -> Recording:
    """An array, or a list of arrays of any lengths, as a recording. Every sample is kept, gaps included."""
    shape = shape_of(data, what)
    check_axes(axes, shape, what)
    if is_pieces(data) and (None in shape or (axes[0] == "condition" and len(shape) == 3)):
        return _stack(data, tuple(axes), what)
    values = as_array(data, what).transpose(sorted(range(len(axes)), key=lambda at: _ORDER.index(axes[at])))
    if values.ndim > 3 and values.size:
        values = values.reshape(len(values), -1, values.shape[-1])
    channel = axes.index("channel") if "channel" in axes else 0
    recording = unchecked_recording(values, what)
    return replace(recording, precision=source_precision(data, channel), labels=labels_along(data, channel))


def _stack(arrays: Sequence[np.ndarray | Table], axes: Axes, what: str) -> Recording:
    if axes[0] != "condition" or len(axes) != 3:
        raise InputError(
            f"{what} is a list of arrays of unequal sizes, so each must be a matrix for one condition or trial."
        )
    channel = 1 if axes[1] == "time" else 0
    first = labels_along(arrays[0], channel)
    arrays = [in_order_of(first, piece, channel, f"{what}'s tables") for piece in arrays]
    pieces = [as_array(piece, what).T if channel else as_array(piece, what) for piece in arrays]
    for index, piece in enumerate(pieces):
        if len(piece) != len(pieces[0]):
            raise InputError(
                f"{what} has {counted(len(pieces[0]), 'channel')} in array 1 and {len(piece):,} in array "
                f"{index + 1}. Only the time axis may differ; check the axes, and for empty arrays."
            )
    lengths = np.array([piece.shape[1] for piece in pieces])
    check_cells((len(pieces[0]), int(lengths.sum())), what)
    check_cells((len(pieces), int(lengths.max())), f"{what}'s grid of conditions and times")
    if not lengths.any() or not len(pieces[0]):
        raise InputError(f"{what} is empty.")
    present = np.arange(lengths.max()) < lengths[:, None]
    precision = reduce(np.maximum, (source_precision(piece, channel) for piece in arrays))
    return Recording(np.hstack(pieces), present, precision, first)


def condition_names(labels: Any, shape: Shape, axes: Axes) -> list[str]:
    """The labels or else numbers, such as "Condition 2·1" where conditions lie on two axes."""
    sizes = [size or 0 for size, role in zip(shape, axes, strict=True) if role == "condition"] or [1]
    if labels is not None:
        return label_names(labels, math.prod(sizes))
    return ["Condition " + "·".join(str(at + 1) for at in index) for index in np.ndindex(*sizes)]


def label_names(labels: Any, count: int) -> list[str]:
    """One name for each condition or trial."""
    flat = flat_labels(labels)
    if len(flat) != count:
        raise InputError(f"{there_are(len(flat), 'label')} for {count:,} conditions or trials.")
    return [f"{label:.15g}" if isinstance(label, float | np.floating) else str(label) for label in flat]


def average_by_label(recording: Recording, labels: Any) -> tuple[Recording, list[str]]:
    """The mean of each label's trials, over those that reach each time, and the labels as first met."""
    names = label_names(labels, recording.conditions)
    groups = {name: index for index, name in enumerate(dict.fromkeys(names))}
    counts = np.zeros((len(groups), recording.duration))
    np.add.at(counts, [groups[name] for name in names], recording.present)
    present = counts > 0
    columns = np.cumsum(present).reshape(present.shape) - 1
    means = np.zeros((recording.channels, np.count_nonzero(present)))
    for name, (times, values) in zip(names, recording.by_condition(), strict=True):
        means[:, columns[groups[name], times]] += values / counts[groups[name], times]
    return replace(recording, values=means, present=present), list(groups)


def difference(recording: Recording, names: Sequence[str], first: str, second: str) -> Recording:
    """Condition `first` less condition `second`, at the times that both have."""
    for name in (first, second):
        if names.count(name) != 1:
            raise InputError(
                f"{counted(names.count(name), 'condition')} carry the name {name!r}, and a difference needs "
                "exactly 1. Choose another, or average the trials by their label."
            )
    rows = [names.index(first), names.index(second)]
    shared = recording.present[rows[0]] & recording.present[rows[1]]
    if first == second or not shared.any():
        raise InputError("A difference needs two different conditions with times in common.")
    both = recording.keep(shared)
    ahead, behind = (both.values[:, both.condition_index == row] for row in rows)
    return Recording(ahead - behind, shared[None], labels=recording.labels).with_errors(recording.errors)


@dataclass(frozen=True)
class DecoderOffer:
    """A change that gives a decoder one column for each neuron, as settings and in words."""

    transpose_decoder: bool
    bias_column: int | None
    label: str


def decoder_offers(decoder: MatrixLike, neurons: int) -> list[DecoderOffer]:
    """The changes that would give a decoder one column for each neuron.

    Args:
        decoder: a matrix, which may be transposed or hold a bias.
        neurons: how many the activity has.

    Returns:
        Values of `transpose_decoder` and `bias_column` with a `label`, the likeliest first; none if it fits.

    >>> [offer.label for offer in decoder_offers(np.ones((2, 6)), 5)]
    ['Drop the last column as a bias', 'Drop the first column as a bias']
    """
    rows, columns = as_table(decoder, "The decoder").shape
    offers = [DecoderOffer(True, None, "Transpose it")] if rows == neurons else []
    for transposed, width, verb in ((False, columns, "Drop"), (True, rows, "Transpose it and drop")):
        if width == neurons + 1:
            for column, place in ((-1, "last"), (0, "first")):
                offers.append(DecoderOffer(transposed, column, f"{verb} the {place} column as a bias"))
    return [] if columns == neurons else offers


def mend_decoder(decoder: MatrixLike, transpose: bool = False, bias_column: int | None = None) -> Table:
    """The decoder, transposed if asked and then less its bias column (0 is the first and -1 the last)."""
    table = as_table(decoder, "The decoder")
    table = table.transposed() if transpose else table
    if bias_column is None:
        return table
    width = table.shape[1]
    check_count(bias_column, width - 1, "The bias column", -width)
    return table.take_columns(np.delete(np.arange(width), bias_column))


def decoder_ranks(decoder: Table) -> tuple[int, int]:
    """The rank that the decoder may have had before it was rounded to its digits, and the rank that it has."""
    spaces = subspaces(decoder)
    return rank_within_rounding(spaces) or spaces.rank, spaces.rank


def limit_rank(decoder: Table, rank: int | None) -> Table:
    """A decoder that reads only the `rank` directions to which this one is most sensitive."""
    if rank is None:
        return decoder
    spaces = subspaces(decoder)
    if check_count(rank, MAX_DIMENSIONS, "The rank") >= spaces.rank:
        return decoder
    return Table(spaces.row.basis(rank).T, column_labels=decoder.column_labels, precision=decoder.precision)
