"""Which of a decoder's columns reads which neuron: by name where both have names, and else by position."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import numpy as np

from ..checks import check_choice
from ..errors import InputError
from ..labels import Labels
from ..phrases import counted, listing
from ..table import Indices, Table, finite_table
from .prefill import named
from .recording import Recording, labels_along

PairBy: TypeAlias = Literal["name", "shared", "number", "position"]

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
    names = own_names(neurons)
    shared = weighted_names(names, decoder)
    return 2 * len(shared) > len(names) or not all(map(str.isdigit, shared))


def weighted_names(names: list[str], decoder: Table) -> set[str]:
    """Those of `names` that either side of the decoder has."""
    sides = (_respelled(own_names(side), names) for side in (decoder.by_column, decoder.by_row))
    return {*names} & {name for side in sides for name in side}


def order_by_name(first: Labels, second: Labels, count: int, what: str) -> Indices:
    """Where each of `count` neurons of `first` is in `second`. Without names on both sides, in the same place."""
    ours = own_names(first)
    theirs = _respelled(own_names(second), ours)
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
    neurons = own_names(activity.labels)
    decoder, notes = _with_neurons_across(decoder, activity.labels)
    columns = _respelled(own_names(decoder.by_column), neurons, _numbers if by == "number" else _words)
    # pandas writes 0, 1, 2… over columns that have no names.
    is_count = any(side == [str(at) for at in range(len(side))] for side in (neurons, columns))
    is_respelled = columns != own_names(decoder.by_column)
    is_named = not (is_count and set(neurons).isdisjoint(columns))
    if by != "position" and is_named and (neurons != columns or is_respelled):
        places, told = _by_name(neurons, columns, _empty(activity), by)
        notes += told
    else:
        places = _by_position(decoder, activity)
        if columns and not neurons:
            notes.append(
                "The activity's neurons have no names, so the decoder's are paired with them in order."
            )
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


def _with_neurons_across(decoder: Table, neurons: Labels) -> tuple[Table, list[str]]:
    """A decoder whose rows are the neurons, by their names or by a column such as `unit_id`, is transposed."""
    names, columns = own_names(neurons), own_names(decoder.by_column)
    if not {*names}.isdisjoint(_respelled(columns, names)):
        return decoder, []
    ids = [columns.index(name) for name in named("neurons", columns)]
    if ids and len(ids) < len(columns) and not (decoder.values[:, ids] % 1).any():
        rows = own_names(decoder.by_row) or [f"{number:.0f}" for number in decoder.values[:, ids[0]]]
        decoder = decoder.take_columns(np.delete(np.arange(len(columns)), ids))
        decoder = replace(decoder, row_labels=rows, row_keys=None)
    elif not shares_names(neurons, decoder):
        return decoder, []
    return decoder.transposed(), ["The decoder names the neurons down its rows, so it is transposed."]


def _words(name: str) -> tuple[str, ...]:
    """The same for `Unit 07` and `unit_7`. A sign at the end counts, as in `PV+` and `PV-`."""
    return tuple(re.findall(r"[^\W\d_]+|[1-9]\d*|0(?!\d)|[-+]$", name.casefold()))


def _numbers(name: str) -> tuple[str, ...]:
    return tuple(filter(str.isdigit, _words(name)))


def _respelled(
    names: list[str], like: list[str], key: Callable[[str], tuple[str, ...]] = _words
) -> list[str]:
    """`names`, each spelled as the one of `like` with the same key, unless the keys would confuse two names."""
    if names == like or not (names and like):
        return names
    spellings = {key(name): name for name in like}
    found = [
        spellings.get(own, name) if (own := key(name)) and not _BIAS.fullmatch(name) else name
        for name in names
    ]
    return found if len(spellings) == len({*like}) and len({*found}) == len({*names}) else names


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
            "number": not shared and known <= {*_respelled(columns, neurons, _numbers)},
            "position": len(neurons) == len(columns) - len(biases),
        }
        error.options = tuple(way for way, works in ways.items() if works)
        raise error
    way = "the numbers in their names" if by == "number" else "name"
    notes = [f"The decoder's columns are matched to the neurons by {way}."]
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
