"""A second table, with a row for each trial → its events and its conditions."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..phrases import counted, listing
from ..readers.samples.sheets import SampleSheet
from ..readers.tables.labels import number_repeats
from ..table import Array
from .columns import is_counter
from .questions import MILLISECONDS, SECONDS, named_tick
from .raw import Spikes, Trials

TRIAL = re.compile(r"(?i)trials?([\W_]?(id|no|num|number|idx|index))?")
TABLE_NAME = re.compile("(?i)trial|event")
_START = re.compile(r"(?i)(t|trial)?[\W_]?(start|begin)")
_STOP = re.compile(r"(?i)(t|trial)?[\W_]?(stop|end)")
EVENT = re.compile(
    r"(?i)time|onset|offset|start|begin|stop|end(?![a-z])|cue|event|(?<![a-z])(go|on|t)(?![a-z])"
)
_LENGTH = re.compile(r"(?i)reaction|duration|latency|delay|(?<![a-z])(rt|iti)(?![a-z])")
_GAPS = {"", "na", "n/a", "#n/a", "nan"}
# Seconds that are read as milliseconds all fall in the first thousandth of a recording.
_LEAST_REACH = 0.02


def sheet_columns(sheet: SampleSheet) -> dict[str, list[str]]:
    heading, *body = sheet.cells
    if np.isfinite(_numbers(heading)).all():
        heading, body = [""] * len(heading), sheet.cells
    names = number_repeats([name or f"column {place}" for place, name in enumerate(heading, 1)], [])
    return {name: [row[place] for row in body] for place, name in enumerate(names)}


def is_named_for_trials(name: str, sheet: SampleSheet) -> bool:
    """Whether the file's name or a heading says so. A trial column that repeats belongs to samples or spikes."""
    columns = sheet_columns(sheet)
    if key := next(filter(TRIAL.fullmatch, columns), None):
        return len(set(columns[key])) == len(columns[key])
    return bool(
        TABLE_NAME.search(name) or any(_START.match(one) or "onset" in one.lower() for one in columns)
    )


def with_trials(spikes: Spikes, columns: Mapping[str, list[str]]) -> Spikes:
    """`spikes` with these trials. Trials that it is cut into already are matched by number, or else by order."""
    own = spikes.trials if spikes.trials and spikes.trials.is_cut else None
    key = next((name for name in columns if TRIAL.fullmatch(name)), None)
    if own:
        columns = _matched(own, columns, key)
    count = len(next(iter(columns.values())))
    numbers = {name: _numbers(cells) for name, cells in columns.items() if name != key}
    times = {name: values for name, values in numbers.items() if _may_be_times(name, values)}
    events = _events_in_trials(spikes, own, times) if own else _events_on_clock(spikes, times)
    labels = condition_labels({name: cells for name, cells in columns.items() if name not in events})
    if own:
        return replace(spikes, trials=replace(own, events=own.events | events, labels=own.labels | labels))
    if not events:
        raise InputError(
            f"The table of trials has no column of times within the recording, which runs from "
            f"{spikes.span[0]:,.6g} to {spikes.span[1]:,.6g} s. Its columns are {listing(list(columns))}. "
            "A name that ends in a unit, such as onset_s or onset_ms, is taken at its word."
        )
    start, stop = (
        next((name for name in events if one.match(name.rpartition(" + ")[2])), "") for one in (_START, _STOP)
    )
    events = dict(sorted(events.items(), key=lambda pair: (pair[0] != start, pair[0] == stop)))
    names = columns[key] if key else [str(trial + 1) for trial in range(count)]
    return replace(spikes, trials=Trials(names, events, labels, events.get(start), events.get(stop)))


def condition_labels(columns: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """Those that hold words, or numbers that repeat, and more than one value. A gap becomes ""."""
    found = {}
    for name, cells in columns.items():
        cells = ["" if cell.lower() in _GAPS else cell for cell in cells]
        filled = [cell for cell in cells if cell]
        levels = list(set(filled))
        is_repeated = 3 * len(levels) <= 2 * len(filled)
        if len(levels) > 1 and (is_repeated or np.isnan(_numbers(levels)).any()):
            found[name] = cells
    return found


def _numbers(cells: Sequence[str]) -> Array:
    import pandas as pd

    numbers = pd.to_numeric(pd.Series([cell.replace(",", ".") for cell in cells], dtype=object), "coerce")
    return np.where(np.isfinite(values := numbers.to_numpy(float)), values, np.nan)


def _matched(trials: Trials, columns: Mapping[str, list[str]], key: str | None) -> Mapping[str, list[str]]:
    rows = {name: row for row, name in enumerate(columns[key])} if key else {}
    count = len(next(iter(columns.values())))
    if len(rows) == count and rows.keys() >= set(trials.names):
        return {name: [cells[rows[trial]] for trial in trials.names] for name, cells in columns.items()}
    if count != len(trials.names):
        raise InputError(
            f"The table of trials has {counted(count, 'row')}, but the spikes are in "
            f"{counted(len(trials.names), 'trial')}."
        )
    # Trials that have no names of their own are counted from 1, and the table may count from 0.
    if key and not is_counter(_numbers(trials.names)):
        raise InputError(f"The table's “{key}” lacks trials {listing([*set(trials.names) - rows.keys()])}.")
    return columns


def _may_be_times(name: str, values: Array) -> bool:
    """By its name, or because it rises without just counting the rows."""
    known = values[~np.isnan(values)]
    if not len(known) or is_counter(values) or _LENGTH.search(name):
        return False
    return bool(named_tick(name) or EVENT.search(name) or (len(known) > 1 and (np.diff(known) > 0).all()))


def _ticks(spikes: Spikes, name: str) -> list[float]:
    """The units that a column may be in, the likeliest first."""
    named = named_tick(name)
    return [named] if named else [*[spikes.tick] * (not spikes.is_raster), SECONDS, MILLISECONDS]


def _placed(values: Array, ticks: list[float], low: float, high: float) -> Array | None:
    """In seconds, by the first unit that puts most values from `low` to `high`, and not all next to 0."""
    known = values[~np.isnan(values)]
    for tick in ticks:
        is_inside = np.mean((low <= known * tick) & (known * tick <= high)) >= 0.5
        if is_inside and (len(ticks) == 1 or np.abs(known).max() * tick >= _LEAST_REACH * max(high, -low)):
            return values * tick
    return None


def _events_in_trials(spikes: Spikes, trials: Trials, columns: Mapping[str, Array]) -> dict[str, Array]:
    """The columns that vary, and count from the same moment as each trial's spikes."""
    zeros = next(iter(trials.events.values()))
    offsets = [ends - zeros for ends in (trials.starts, trials.stops) if ends is not None]
    low, high = np.min(offsets), np.max(offsets)
    return {
        name: zeros + times
        for name, values in columns.items()
        if np.nanmin(values) < np.nanmax(values)
        and (times := _placed(values, _ticks(spikes, name), low, high)) is not None
    }


def _events_on_clock(spikes: Spikes, columns: Mapping[str, Array]) -> dict[str, Array]:
    """The column that spreads most widely over the recording, and those that keep close to it.

    Beside a column of starts, one that is shorter than a trial counts from it, and its name then says so.
    """
    placed = {
        name: times
        for name, values in columns.items()
        if len(set(known := values[~np.isnan(values)])) > 0.9 * len(known)
        and (times := _placed(values, _ticks(spikes, name), *spikes.span)) is not None
    }
    if not placed:
        return {}
    widest = max(placed, key=lambda name: np.nanmax(placed[name]) - np.nanmin(placed[name]))
    gaps = np.diff(np.unique(placed[widest][~np.isnan(placed[widest])]))
    period = float(np.median(gaps)) if len(gaps) else np.inf
    events = {}
    for name, times in placed.items():
        distances = np.abs(times - placed[widest])
        if np.count_nonzero(distances <= period) > np.count_nonzero(distances > period):
            events[name] = times
    start = next(filter(_START.match, events), None)
    for name, values in columns.items() if start else ():
        if name not in events and (delays := _placed(values, _ticks(spikes, name), 0, period)) is not None:
            events[f"{start} + {name}"] = events[start or ""] + delays
    return events
