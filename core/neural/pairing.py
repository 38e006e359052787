"""Which of a decoder's columns reads which neuron: by name where both have names, and else by position."""

import re
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import numpy as np

from ..checks import check_choice
from ..errors import InputError
from ..labels import Labels
from ..phrases import counted, listing
from ..table import Indices, Table, finite_table
from .recording import Recording, labels_along

PairBy: TypeAlias = Literal["name", "shared", "position"]

_BIAS = re.compile(r"\W*(bias|intercept|offset|const(ant)?|[bmw]_?0)\W*", re.IGNORECASE)
# What a row or column with no name of its own is called once others have been cut away.
_STAND_IN = re.compile(r"(row|column) (\d+|[A-Z]+)")


class OtherNeurons(InputError):
    """The decoder and the activity name different neurons. `options` are the values of `pair_by` that go on."""

    options: tuple[PairBy, ...] = ()


class OtherWidth(InputError):
    """The decoder has not one column for each of the `neurons`."""

    neurons = 0


class Pairing(NamedTuple):
    """`decoder` has a column for each neuron, with 0 for those that are `left_out`, each for a reason."""

    decoder: Table
    left_out: dict[int, str]
    notes: list[str]


def own_names(labels: Labels) -> list[str]:
    """The names, or none if they only count."""
    return labels.names if labels.names and not all(map(_STAND_IN.fullmatch, labels.names)) else []


def shares_names(neurons: Labels, decoder: Table) -> bool:
    """Whether either side of the decoder names these neurons. A few shared numbers are a coincidence."""
    names = set(own_names(neurons))
    shared = names & {*own_names(decoder.by_column), *own_names(decoder.by_row)}
    return 2 * len(shared) > len(names) or not all(map(str.isdigit, shared))


def order_by_name(first: Labels, second: Labels, count: int, what: str) -> Indices:
    """Where each of `count` neurons of `first` is in `second`. Without names on both sides, in the same place."""
    ours, theirs = own_names(first), own_names(second)
    if not ours or not theirs or ours == theirs:
        return np.arange(count)
    if odd := sorted(set(ours) ^ set(theirs)):
        raise InputError(f"{what} name different neurons; not all of them have {listing(odd)}.")
    return _places(ours, theirs)


def in_order_of(first: Labels, piece: Any, axis: int, what: str) -> Any:
    """A table with the neurons along this axis in the order of `first`, and anything else as it is."""
    if not isinstance(piece, Table) or labels_along(piece, axis).names == first.names:
        return piece
    order = order_by_name(first, labels_along(piece, axis), piece.shape[axis], what)
    return piece.take_columns(order) if axis else piece.take(order)


def pair_decoder(
    decoder: Table, activity: Recording, by: PairBy = "name", allows_gaps: bool = False
) -> Pairing:
    """The decoder on the activity's neurons. With `allows_gaps`, a neuron that lacks a weight is left out."""
    check_choice(by, get_args(PairBy), "pair_by")
    neurons, notes = own_names(activity.labels), []
    if set(neurons).isdisjoint(decoder.column_labels or ()) and shares_names(activity.labels, decoder):
        decoder, notes = (
            decoder.transposed(),
            ["The decoder names the neurons down its rows, so it is transposed."],
        )
    columns = own_names(decoder.by_column)
    # pandas writes 0, 1, 2… over columns that have no names.
    is_count = any(side == [str(at) for at in range(len(side))] for side in (neurons, columns))
    if by != "position" and neurons != columns and not (is_count and set(neurons).isdisjoint(columns)):
        places, told = _by_name(neurons, columns, _empty(activity), by)
        notes += told
    else:
        places = _by_position(decoder, activity)
    if biases := [name for at, name in enumerate(columns) if _BIAS.fullmatch(name) and at not in places]:
        notes.append(f"The decoder's column {listing(biases)} is a constant, and no part of w.")
    if not np.array_equal(places, np.arange(decoder.shape[1])):
        decoder = decoder.take_columns(np.maximum(places, 0))
    lacking = (places < 0) | (np.isnan(decoder.values).any(axis=0) & allows_gaps)
    if lacking.all():
        raise InputError("Every column of the decoder has a gap, so it reads no neuron.")
    left_out = {}
    if lacking.any():
        decoder = replace(decoder, values=np.where(lacking, 0, decoder.values), exact=None, entries=None)
        empty = _empty(activity)
        left_out = {at: "no values" if empty[at] else "no weight" for at in np.flatnonzero(lacking).tolist()}
    if activity.labels.names:
        decoder = replace(decoder, column_labels=activity.labels.names, column_keys=None)
    return Pairing(finite_table(decoder, "The decoder"), left_out, notes)


def _by_name(
    neurons: list[str], columns: list[str], empty: np.ndarray, by: PairBy
) -> tuple[Indices, list[str]]:
    """Each neuron's column, or -1, and notes."""
    known, weighted = set(neurons), set(columns)
    biases = [name for name in columns if name not in known and _BIAS.fullmatch(name)]
    extra = [name for name in columns if name not in known and name not in biases]
    unread = [
        name for name, is_empty in zip(neurons, empty, strict=True) if name not in weighted and not is_empty
    ]
    shared = len(known & weighted)
    if not shared or ((extra or unread) and by == "name"):
        parts = [f"The decoder has weights for {listing(extra)}, which the activity lacks."] if extra else []
        parts += (
            [f"The activity has {listing(unread)}, for which the decoder has no weights."] if unread else []
        )
        error = OtherNeurons(" ".join(parts))
        ways: dict[PairBy, object] = {
            "shared": shared,
            "position": len(neurons) == len(columns) - len(biases),
        }
        error.options = tuple(way for way, works in ways.items() if works)
        raise error
    notes = ["The decoder's columns are matched to the neurons by name."]
    if extra:
        notes.append(
            f"Its weights for {listing(extra, 8)} are left out, as the activity has no such neurons."
        )
    return _places(neurons, columns), notes


def _by_position(decoder: Table, activity: Recording) -> Indices:
    """Each neuron's column, or -1. A decoder need have none for a neuron with no values."""
    names, neurons = own_names(decoder.by_column), activity.channels
    weights = np.arange(decoder.shape[1])
    if names and names != activity.labels.names:
        weights = weights[[not _BIAS.fullmatch(name) for name in names]]
    if len(weights) == neurons:
        return weights
    if len(weights) == np.count_nonzero(filled := ~_empty(activity)):
        places = np.full(neurons, -1)
        places[filled] = weights
        return places
    rows, columns = decoder.shape
    hint = "Transpose the decoder." if rows == neurons else "Check which axis holds the neurons."
    hint = "If one column is a bias, drop it." if len(weights) == neurons + 1 else hint
    bias = " with its bias" if len(weights) < columns else ""
    error = OtherWidth(
        f"The decoder is {rows:,} × {columns:,}{bias} and the activity has {counted(neurons, 'neuron')}; "
        f"it needs one column for each. {hint}"
    )
    error.neurons = neurons
    raise error


def _places(names: list[str], among: list[str]) -> Indices:
    if len(set(names)) < len(names) or len(set(among)) < len(among):
        raise InputError("Some neurons share a name, so they cannot be matched by name. Give each its own.")
    places = {name: at for at, name in enumerate(among)}
    return np.array([places.get(name, -1) for name in names])


def _empty(activity: Recording) -> np.ndarray:
    empty = np.isnan(activity.values[:, 0])
    empty[empty] = np.isnan(activity.values[empty]).all(axis=1)
    return empty
