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


def with_trials(spikes: Spikes, columns: Mapping[str, list[str]]) -> Spikes:
    """`spikes` with these trials. Trials that it is cut into already are matched by number, or else by order."""
    own = spikes.trials if spikes.trials and spikes.trials.is_cut else None
    key = next((name for name in columns if TRIAL.fullmatch(name)), None)
    if own:
        columns = _matched(own, columns, key)
    count = len(next(iter(columns.values())))
    events = {}
    for name, cells in columns.items():
        if name != key and (times := _event(spikes, own, name, _numbers(cells))) is not None:
            events[name] = times
    labels = condition_labels({name: cells for name, cells in columns.items() if name not in events})
    if own:
        return replace(spikes, trials=replace(own, events=own.events | events, labels=own.labels | labels))
    if not events:
        raise InputError(
            f"The table of trials has no column of times within the recording, which runs from "
            f"{spikes.span[0]:,.6g} to {spikes.span[1]:,.6g} s. Its columns are {listing(list(columns))}."
        )
    start, stop = (next((name for name in events if one.match(name)), "") for one in (_START, _STOP))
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


def _event(spikes: Spikes, own: Trials | None, name: str, values: Array) -> Array | None:
    """A column as times on the recording's clock, in the unit that puts it there. None if it holds no times."""
    known = values[~np.isnan(values)]
    if not len(known) or is_counter(values) or _LENGTH.search(name):
        return None
    named = named_tick(name)
    ticks = [named] if named else [*[spikes.tick] * (not spikes.is_raster), SECONDS, MILLISECONDS]
    is_named = bool(named or EVENT.search(name))
    if own and own.starts is not None and own.stops is not None:
        zeros = next(iter(own.events.values()))
        low, high = (own.starts - zeros).min(), (own.stops - zeros).max()
        is_event = is_named and len(set(known)) > 1
    else:
        zeros, (low, high) = np.zeros(1), spikes.span
        is_event = len(set(known)) > 0.9 * len(known) and (is_named or bool((np.diff(known) > 0).all()))
    if not is_event:
        return None
    inside = [tick for tick in ticks if np.mean((low <= known * tick) & (known * tick <= high)) >= 0.5]
    reaching = [tick for tick in inside if np.abs(known).max() * tick >= _LEAST_REACH * max(high, -low)]
    # Times that stay near the start are taken only in the unit that is stated, or is the spikes' own.
    fitting = reaching or [tick for tick in inside if tick == ticks[0] and is_named]
    return zeros + values * fitting[0] if fitting else None
