"""Raw spikes → `Arranged`: align, bin, average by condition and smooth."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..errors import InputError
from ..limits import MAX_CELLS
from ..phrases import counted, listing, shorten
from ..readers.tables.labels import number_repeats
from ..table import Array, Indices, Mask
from .arranged import CONDITION, Arranged, Output
from .arrangement import Arrangement, check_names, offer
from .binning import Bins, check_smoothing, smooth
from .raw import Spikes, Trials

# Each neuron's trials are binned before they are averaged, which takes time though little memory.
_MOST_BINNED = 20 * MAX_CELLS
# Each bin of each condition gets a name.
_MOST_NAMED = 1_000_000
# A silence of up to this many mean gaps between spikes is no sign that the recording has ended.
_QUIET_GAPS = 5


@dataclass(frozen=True, eq=False)
class _Conditions:
    """`trials` are those that are used, a condition after another, and `firsts` is where each condition begins."""

    names: list[str]
    trials: Indices
    firsts: Indices
    groups: dict[str, list[str]]
    left_out: list[str]

    def sums(self, values: Any) -> Any:
        """Trial × bin → condition × bin."""
        if len(self.firsts) == len(self.trials):
            return values
        return np.add.reduceat(values, self.firsts, dtype=np.result_type(values, np.intp))

    def sizes(self, has_data: Mask) -> Array:
        """How many trials have data in each condition and bin, with NaN for none."""
        sizes = self.sums(has_data)
        return np.where(sizes, sizes, np.nan)


def arrange(spikes: Spikes, chosen: Arrangement) -> Arranged:
    """A bin's rate is the mean over those of a condition's trials that have data for the whole of it."""
    check_names(chosen, offered := offer(spikes, chosen))
    plan: Any = offered.filled
    trials = spikes.trials or Trials(["whole recording"], {})
    events = trials.events.get(plan.event, np.zeros(1))
    conditions = _conditions(trials, events, plan)
    bins = Bins.around(
        events[conditions.trials], plan.start_ms / 1000, plan.stop_ms / 1000, plan.bin_ms / 1000
    )
    _check(spikes, conditions, bins, plan)

    has_data = _recorded(spikes, bins, conditions.trials)
    activity = _rates(spikes, conditions, bins, has_data)
    if np.isnan(activity).all():
        raise InputError(f"Nothing was recorded from {plan.start_ms:,.10g} to {plan.stop_ms:,.10g} ms.")
    deviation = (plan.smooth_ms or 0) / plan.bin_ms
    outputs, skipped = _outputs(spikes, conditions, bins, has_data, deviation)
    sentences = [_description(spikes, conditions, bins, plan), *conditions.left_out]
    if short := np.count_nonzero(~has_data.all(axis=1)):
        where = f" in {counted(short, 'trial')}" if plan.event else ""
        sentences.append(f"Part of the window has no data{where}.")
    if skipped:
        sentences.append(f"Series left out as too large or unreadable: {listing(skipped)}.")
    return Arranged(
        smooth(activity, deviation),
        spikes.neurons,
        conditions.names,
        np.round(plan.start_ms + plan.bin_ms * (np.arange(bins.count) + 0.5), 9),
        outputs,
        " ".join(sentences),
        conditions.groups,
        np.array([len(train) for train in spikes.trains]),
    )


def _conditions(trials: Trials, events: Array, plan: Arrangement) -> _Conditions:
    by = plan.by or ()
    labels = list(zip(*(trials.labels[name] for name in by), strict=True)) or [()] * len(events)
    has_event, has_label = np.isfinite(events), np.array([all(label) or not plan.average for label in labels])
    left_out = [
        f"Left out: {counted(count, 'trial')} with no {shorten(name)}."
        for count, name in (
            ((~has_event).sum(), plan.event or ""),
            ((has_event & ~has_label).sum(), listing(by)),
        )
        if count
    ]
    used = np.flatnonzero(has_event & has_label)
    if not len(used):
        raise InputError(f"No trial is left. {' '.join(left_out)}")
    if not plan.average and plan.event:
        names = number_repeats([f"trial {trials.names[trial]}" for trial in used], [])
        groups = {CONDITION: [_name(by, labels[trial]) for trial in used]} if by else {}
        return _Conditions(names, used, np.arange(len(used)), groups, left_out)
    levels = sorted({labels[trial] for trial in used}, key=lambda label: [*map(_in_order, label)])
    places = {level: place for place, level in enumerate(levels)}
    codes = np.array([places[labels[trial]] for trial in used])
    order = np.argsort(codes, kind="stable")
    names = [_name(by, level) or ("all trials" if plan.event else trials.names[0]) for level in levels]
    groups = {name: [level[at] for level in levels] for at, name in enumerate(by) if len(by) > 1}
    firsts = np.searchsorted(codes[order], np.arange(len(levels)))
    return _Conditions(number_repeats(names, []), used[order], firsts, groups, left_out)


def _in_order(text: str) -> tuple[float, str]:
    """Numbers by value, and then words."""
    try:
        return float(text), text
    except ValueError:
        return np.inf, text


def _name(columns: tuple[str, ...], label: tuple[str, ...]) -> str:
    """A bare number does not say what it is, so it gets its column's name."""
    return " · ".join(
        f"{column} {text}" if np.isfinite(_in_order(text)[0]) else text
        for column, text in zip(columns, label, strict=True)
    )


def _check(spikes: Spikes, conditions: _Conditions, bins: Bins, plan: Any) -> None:
    neurons, trials = len(spikes.trains), len(conditions.trials)
    for sizes, nouns, most in (
        ((neurons, len(conditions.names), bins.count), ("neuron", "condition", "bin"), MAX_CELLS),
        ((len(conditions.names), bins.count), ("condition", "bin"), _MOST_NAMED),
        ((trials, bins.count), ("trial", "bin"), MAX_CELLS),
        ((neurons, trials, bins.count), ("neuron", "trial", "bin"), _MOST_BINNED),
    ):
        if np.prod(sizes, dtype=float) > most:
            raise InputError(
                f"{' × '.join(map(counted, sizes, nouns))} is past the limit of {most:,}. "
                "Choose wider bins or a shorter window."
            )
    steps = bins.width / spikes.tick
    if spikes.is_raster and not np.isclose(steps, max(1, round(steps)), rtol=1e-9):
        raise InputError(f"A bin must be a whole number of the raster's steps of {1000 * spikes.tick:g} ms.")
    check_smoothing(plan.smooth_ms, plan.bin_ms)


def _recorded(spikes: Spikes, bins: Bins, used: Indices) -> Mask:
    """Trial × bin: where the recording was running."""
    trials = spikes.trials
    if trials and trials.is_cut and trials.starts is not None and trials.stops is not None:
        return bins.between(trials.starts[used, None], trials.stops[used, None])
    first, last = spikes.span
    quiet = _QUIET_GAPS * (last - first) / max(1, sum(map(len, spikes.trains)))
    ends = [first if first == 0 else first - quiet, last + quiet]
    for known in (trials.starts, trials.stops) if trials else ():
        ends += [] if known is None else [np.fmin.reduce(known), np.fmax.reduce(known)]
    has_data = bins.between(np.nanmin(ends), np.nanmax(ends))
    if spikes.observed:  # They say when the recording ran, also past its last spike.
        has_data = bins.within(np.vstack(spikes.observed))
    if spikes.invalid is not None and len(spikes.invalid):
        lows, highs = spikes.invalid[np.argsort(spikes.invalid[:, 0])].T
        has_data &= bins.within(
            np.column_stack([np.r_[-1e300, np.fmax.accumulate(highs)], np.r_[lows, 1e300]])
        )
    return has_data


def _rates(spikes: Spikes, conditions: _Conditions, bins: Bins, has_data: Mask) -> Array:
    rates = np.empty((len(spikes.trains), len(conditions.names), bins.count))
    is_seen, seconds, intervals = has_data, conditions.sizes(has_data) * bins.width, None
    for neuron, train in enumerate(spikes.trains):
        # As a rule all neurons have the same intervals.
        if spikes.observed and (intervals is None or not np.array_equal(intervals, spikes.observed[neuron])):
            is_seen = has_data & bins.within(intervals := spikes.observed[neuron])
            seconds = conditions.sizes(is_seen) * bins.width
        counts = bins.counts(train)
        np.divide(conditions.sums(counts if is_seen.all() else counts * is_seen), seconds, out=rates[neuron])
    return rates


def _outputs(
    spikes: Spikes, conditions: _Conditions, bins: Bins, has_data: Mask, deviation: float
) -> tuple[dict[str, Output], list[str]]:
    """The series, averaged and smoothed as the activity is, and the names of those that could not be."""
    outputs, room = {}, MAX_CELLS
    for name, series in spikes.series.items():
        if (cells := len(series.channels) * has_data.size) > room:
            continue
        try:
            times, values = series.load()
        except InputError:
            continue
        room -= cells
        channels = []
        for channel in values.T:
            means = bins.means(times, channel)
            is_known = has_data & ~np.isnan(means)
            channels.append(conditions.sums(np.where(is_known, means, 0)) / conditions.sizes(is_known))
        outputs[name] = Output(smooth(np.array(channels), deviation), series.channels)
    return outputs, [name for name in spikes.series if name not in outputs]


def _description(spikes: Spikes, conditions: _Conditions, bins: Bins, plan: Any) -> str:
    sizes = [counted(len(spikes.trains), "neuron"), f"{counted(bins.count, 'bin')} of {plan.bin_ms:,.10g} ms"]
    start, stop = plan.start_ms, plan.start_ms + bins.count * plan.bin_ms
    parts = [f"from {start / 1000:,.12g} to {stop / 1000:,.12g} s, with no trials"]
    if plan.event:
        sizes.insert(1, counted(len(conditions.names), "condition" if plan.average else "trial"))
        parts = [f"from {start:,.10g} to {stop:,.10g} ms after {shorten(plan.event)}"]
    if plan.event and plan.average:
        by = f" by {listing(plan.by)}" if plan.by else ""
        parts.append(f"{counted(len(conditions.trials), 'trial')} averaged{by}")
    parts.append(f"smoothed with σ = {plan.smooth_ms:,.10g} ms" if plan.smooth_ms else "not smoothed")
    origin = f" Read as {spikes.origin}." if spikes.origin else ""
    return f"{' × '.join(sizes)}, {'; '.join(parts)}; in spikes/s.{origin}"
