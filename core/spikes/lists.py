"""Lists of spike times: a long table of unit and time, a column for each unit, or a variable for each.

Each finder gives None unless the numbers look like spikes, or `is_told` that they are.
"""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..phrases import counted, listing, shorten
from ..readers.formats.items import Numeric, Stored
from ..readers.tables.grid import as_text
from ..readers.tables.labels import number_repeats
from ..table import Array, Indices
from .binning import spike_train
from .columns import MOST_NEURONS, Columns, is_counter
from .questions import AXES, ask, ask_tick
from .raw import TIME_ZERO, Spikes, cut_trials, split
from .trials import TRIAL

_UNIT = re.compile(r"(?i)(spike.?)?(unit|neuron|cluster|cell)s?([\W_]?(id|no|num|number|idx|index|name)s?)?")
_TIME = re.compile(r"(?i)((spike|spk).?(time|t\b|t_|m?s\b|sample)|time(s|stamps?)?(\b|_)|ts?(\b|_)|spike$).*")
_INDEX = re.compile(r"(?<=[({\[])\d+(?=[)}\]])")
_FEWEST_SPIKES = 30
_FEWEST_UNNAMED = 200
_MOST_LONG_COLUMNS = 30
# Whole numbers past this may be samples of a fast clock.
_LARGE = 100_000
# The gaps between spikes vary about as much as their mean, and those between readings hardly at all.
_LEAST_VARIATION = 0.3
_TRIAL_ENDS = 0.01


def in_long_table(columns: Columns, answers: Mapping[str, str], is_told: bool) -> Spikes | None:
    """A row for each spike. With a column of trials, the times may count from a moment in each."""
    if not 1 < len(columns.names) <= _MOST_LONG_COLUMNS:
        return None
    unit, time, trial = (_named(columns, pattern) for pattern in (_UNIT, _TIME, TRIAL))
    is_named = unit is not None and time is not None
    if not is_named and len(columns.names) == 2 and (is_told or not any(columns.names)):
        unit = int(_distinct_share(columns.numbers(1)) < _distinct_share(columns.numbers(0)))
        time = 1 - unit
    if unit is None or time is None:
        return None
    times, name = columns.numbers(time), columns.names[time]
    is_spike = ~np.isnan(times)
    if is_spike.sum() < (1 if is_told else _FEWEST_SPIKES if is_named else _FEWEST_UNNAMED):
        return None
    units, codes = _levels(columns, unit)
    if not 1 < len(units) <= MOST_NEURONS:
        return None
    if not (is_told or "spike" in name.lower() or _are_spikes(columns, times, codes, is_named, trial)):
        return None
    subject = f"“{shorten(name)}”" if name else "One column"
    seen = f"{subject} has {counted(is_spike.sum(), 'time')}, shared among {counted(len(units), 'unit')}."
    origin, tick = ask_tick(answers, seen, _is_large_and_whole(times[is_spike]), name)
    if words := columns.words(time):
        stray = next(word for word, number in zip(words, times, strict=True) if word and np.isnan(number))
        raise InputError(f"“{shorten(stray)}” stands among the spike times. Correct it, or remove its row.")
    times, trials = times * tick, None
    is_spike &= codes >= 0
    if trial is not None:
        names, of_trial = _levels(columns, trial)
        if names and _restart(times, of_trial):
            is_spike &= of_trial >= 0
            trials = cut_trials(names, *_ends(times[is_spike], len(names)), TIME_ZERO)
            trials.labels.update(_of_each_trial(columns, of_trial, {unit, time, trial}))
            times = times + trials.events[TIME_ZERO][of_trial]
    trains = [spike_train(train) for train in split(times[is_spike], codes[is_spike], len(units))]
    return Spikes(trains, [_unit_name(unit) for unit in units], origin, trials, tick)


def in_wide_table(columns: Columns, answers: Mapping[str, str], is_told: bool) -> Spikes | None:
    """A column for each unit, with gaps below its last spike."""
    names, lists = list[str](), list[Array]()
    for column, name in enumerate(columns.names):
        values = columns.numbers(column)
        if column == 0 and is_counter(values):
            continue
        times = values[: np.count_nonzero(~np.isnan(values))]
        if not (is_told or (times[1:] >= times[:-1]).all()):
            return None
        if name or not np.isnan(values).all():
            names.append(_unit_name(name or str(len(names) + 1)))
            lists.append(values if is_told else times)
    if not lists or not (is_told or _are_trains(lists)) or any(map(columns.words, range(len(columns.names)))):
        return None
    seen = f"The file has {counted(len(lists), 'list')} of numbers, as for the spikes of as many neurons."
    origin, tick = ask_tick(answers, seen, all(map(_is_large_and_whole, lists)))
    return Spikes(
        [spike_train(times) * tick for times in lists], number_repeats(names, []), origin, tick=tick
    )


def in_variables(members: Sequence[Stored], answers: Mapping[str, str], is_told: bool) -> Spikes | None:
    """A vector for each unit, or in a 2-d cell array or a struct of cells, one for each unit and trial."""
    if not is_told and _have_one_length(members):
        return None
    is_named = bool(re.search("(?i)spike|spk", members[0].name))
    lists = []
    for member in members:
        lists.append(times := member.array().ravel() if isinstance(member, Numeric) else np.empty(0))
        if not (is_told or is_named or (times[1:] >= times[:-1]).all()):
            return None
    if not len(longest := max(lists, key=len)):
        return None
    # Under such a name they need not be sorted, but counts in bins are no times.
    if not (is_told or (_distinct_share(longest) > 0.5 if is_named else _are_trains(lists))):
        return None
    names = [member.name for member in members]
    seen = f"{listing(names, 2)} are lists of numbers, as for the spikes of neurons."
    origin, tick = ask_tick(answers, seen, _is_large_and_whole(np.concatenate(lists)))
    lists = [spike_train(times) * tick for times in lists]
    places = _places(members)
    if places is None:
        return Spikes(lists, names, origin, tick=tick)
    rows, columns = (places.max(axis=0) + 1).tolist()
    orders = {
        f"{counted(rows, 'neuron')} × {counted(columns, 'trial')}": places,
        f"{counted(rows, 'trial')} × {counted(columns, 'neuron')}": places[:, ::-1],
    }
    unit, trial = ask(answers, AXES, f"The lists stand in {rows:,} × {columns:,}. Which is which?", orders).T
    times, sizes = np.concatenate(lists), [len(one) for one in lists]
    count = int(trial.max()) + 1
    trials = cut_trials([str(one + 1) for one in range(count)], *_ends(times, count), TIME_ZERO)
    spikes = Spikes([], [f"unit {one + 1}" for one in range(unit.max() + 1)], origin, tick=tick)
    if _restart(times, np.repeat(trial, sizes)):
        spikes, times = (
            replace(spikes, trials=trials),
            times + np.repeat(trials.events[TIME_ZERO][trial], sizes),
        )
    trains = split(times, np.repeat(unit, sizes), len(spikes.neurons))
    return replace(spikes, trains=[spike_train(train) for train in trains])


def families(items: Sequence[Stored]) -> list[list[Stored]]:
    """The vectors, empty ones too, whose names differ only in numbers. The family with most entries is first."""
    found: dict[str, list[Stored]] = {}
    for item in items:
        found.setdefault(re.sub(r"\d+[a-z]?\b|\d+", "#", item.name), []).append(item)
    kept = [members for members in found.values() if len(members) > 1 and all(map(is_vector, members))]
    return sorted(kept, key=lambda members: -sum(math.prod(member.shape) for member in members))


def is_vector(item: Stored) -> bool:
    return 0 in item.shape or (
        isinstance(item, Numeric) and math.prod(item.shape) == max(item.shape, default=1)
    )


def _have_one_length(members: Sequence[Stored]) -> bool:
    return len({math.prod(member.shape) for member in members}) == 1


def _places(members: Sequence[Stored]) -> Indices | None:
    """Each member's row and column, from 0, if they stand in two dimensions."""
    indices = [[int(index) - 1 for index in _INDEX.findall(member.name)] for member in members]
    sides = [size for size in members[0].cell_shape if size > 1]
    if len(sides) > 2:
        raise InputError(
            "The spike times are in a cell array of over two dimensions. Save it as neuron × trial."
        )
    if len({len(index) for index in indices}) > 1 or not indices[0]:
        return None
    places = np.array(indices)
    if len(sides) == 2 and len(members) == math.prod(sides):
        return np.column_stack(np.unravel_index(places[:, -1], sides, order="F"))
    places = places[:, np.ptp(places, axis=0) > 0]
    if places.shape[1] > 2 or (places.shape[1] == 2 and len(sides) == 2):
        raise InputError(
            "The spike times are nested over two deep. Save them as a neuron × trial cell array."
        )
    return places - places.min(axis=0) if places.shape[1] == 2 else None


def _named(columns: Columns, pattern: re.Pattern[str]) -> int | None:
    """The first column that is named so, but before it one whose name has "spike" in it."""
    found = [column for column, name in enumerate(columns.names) if pattern.fullmatch(name)]
    return min(found, key=lambda column: "spike" not in columns.names[column].lower(), default=None)


def _distinct_share(values: Array) -> float:
    some = values[:: max(1, len(values) // 5_000)]
    return len(np.unique(some)) / len(some)


def _levels(columns: Columns, column: int) -> tuple[list[str], Indices]:
    """A column's different entries, numbers by value and words as they come, and each row's or −1 for a gap."""
    import pandas as pd

    if words := columns.words(column):
        codes, levels = pd.factorize(np.array([word or None for word in words], object))
    else:
        codes, levels = pd.factorize(columns.numbers(column), sort=True)
    return [as_text(level) for level in levels.tolist()], codes


def _are_spikes(columns: Columns, times: Array, codes: Indices, is_named: bool, trial: int | None) -> bool:
    """In a table of readings, the units are read at the same few times, and there is a column for what was read."""
    is_known = (codes >= 0) & ~np.isnan(times)
    lists = split(times[is_known], codes[is_known], codes.max() + 1)
    if len(lists) < 2 or len(lists) * 5 > len(times):
        return False
    if not is_named:
        return all((one[1:] >= one[:-1]).all() for one in lists) and _are_trains(lists)
    *_, second, longest = sorted(lists, key=len)
    is_bare = len(columns.names) - (trial is not None) == 2 and len({*map(len, lists)}) > 1
    return is_bare or bool(len(second) and np.isin(second[:2_000], longest).mean() < 0.5)


def _are_trains(lists: Sequence[Array]) -> bool:
    """Whether rising lists are of many lengths, with gaps as irregular as those between spikes."""
    lengths = [len(times) for times in lists]
    if sum(lengths) < _FEWEST_SPIKES or len(set(lengths)) < min(5, 1 + len(lists) // 2 + (len(lists) == 1)):
        return False
    gaps = [np.diff(times[:2_000]) for times in lists[:200] if len(times) > 3]
    is_irregular = [one.std() > _LEAST_VARIATION * one.mean() and np.mean(one == 0) < 0.1 for one in gaps]
    return bool(gaps) and bool(np.mean(is_irregular) > 0.8)


def _is_large_and_whole(times: Array) -> bool:
    times = times[np.isfinite(times)]
    return not len(times) or bool(times.max() > _LARGE and (times[:10_000] % 1 == 0).all())


def _restart(times: Array, trials: Indices) -> bool:
    """Whether the clock starts anew in each trial, so that their times overlap."""
    is_known = (trials >= 0) & np.isfinite(times)
    ends = [
        (one.min(), one.max())
        for one in split(times[is_known], trials[is_known], trials.max() + 1)
        if len(one)
    ]
    if len(ends) < 2:
        return False
    lows, highs = np.transpose(ends)
    return bool(np.quantile(lows, 0.75, method="higher") < np.quantile(highs, 0.25, method="lower"))


def _ends(times: Array, count: int) -> tuple[Array, Array]:
    """Nothing says how long a trial is, so each is taken to span all the spikes, to the next 10 ms."""
    low = min(0, math.floor(times.min() / _TRIAL_ENDS + 1e-6))
    high = math.ceil(times.max() / _TRIAL_ENDS - 1e-6)
    return np.full(count, low * _TRIAL_ENDS), np.full(count, high * _TRIAL_ENDS)


def _of_each_trial(columns: Columns, trials: Indices, taken: set[int]) -> dict[str, list[str]]:
    """The other columns that have one value in each trial."""
    rows = np.flatnonzero(trials >= 0)
    firsts = rows[np.unique(trials[rows], return_index=True)[1]]
    found = {}
    for column, name in enumerate(columns.names):
        if name and column not in taken:
            levels, codes = _levels(columns, column)
            if (codes[rows] == codes[firsts][trials[rows]]).all():
                found[name] = ["" if code < 0 else levels[code] for code in codes[firsts]]
    return found


def _unit_name(name: str) -> str:
    return f"unit {name}" if name.lstrip("-").isdigit() else name
