"""A recording as every page takes it: neuron × condition × time."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..decisions import Kind, decide
from ..readers.tables.labels import number_repeats
from ..results import Frozen
from ..table import Array, Indices, Table

CONDITION, TRIAL = "condition", "trial"


@dataclass(frozen=True, eq=False)
class Output(Frozen):
    """A behavioural series in the recording's bins: `values` is channel × condition × time."""

    values: Array
    channels: list[str]


@dataclass(frozen=True, eq=False)
class Arranged(Frozen):
    """Activity that is aligned, binned and, unless each trial is a condition of its own, averaged.

    Attributes:
        activity: neuron × condition × time, in spikes/s, with NaN where no trial has data.
        neurons, conditions: a different name for each.
        times: the middle of each bin, in ms from the event that trials are aligned to.
        outputs: the behavioural series, by name.
        description: what was done, in a sentence.
        groups: by name, further labels of the conditions, such as each trial's condition.
        spike_counts: each neuron's spikes in the whole file.
        is_binned: False for an array that came arranged, whose numbers and times are in its file's own units.
    """

    activity: Array
    neurons: list[str]
    conditions: list[str]
    times: Array
    outputs: dict[str, Output] = field(default_factory=dict)
    description: str = ""
    groups: dict[str, list[str]] = field(default_factory=dict)
    spike_counts: Indices | None = None
    is_binned: bool = True

    _SHOWN = ("activity", "neurons", "conditions", "times")

    @property
    def path(self) -> str:
        """The annotation of `samples` that says which trajectory a row is on."""
        return TRIAL if CONDITION in self.groups else CONDITION

    @property
    def clock(self) -> str:
        """The annotation of `samples` that has each row's time."""
        return "time (ms)" if self.is_binned else "time"

    @cached_property
    def table(self) -> Table:
        """Neurons × bins, one condition after another."""
        times = [f"{time:.12g}" for time in self.times.tolist()]
        by_condition = [self.conditions, *self.groups.values()]
        columns = [[label for label in labels for _ in times] for labels in by_condition]
        names = number_repeats([self.path, *self.groups, self.clock], [])
        leads = [f"{name} at " for name in self.conditions] if len(self.conditions) > 1 else [""]
        return Table(
            self.activity.reshape(len(self.neurons), -1),
            self.neurons,
            [lead + (f"{time} ms" if self.is_binned else f"time {time}") for lead in leads for time in times],
            decisions=[decide(Kind.ARRANGED, description=self.description)],
            column_annotations=dict(zip(names, [*columns, times * len(leads)], strict=True)),
        )

    @cached_property
    def samples(self) -> Table:
        """`table` as PCA takes it, with a row for each bin and the neurons as variables."""
        return self.table.transposed()

    def by_neuron(self) -> Table:
        """Each neuron's spikes in the file, and its mean and highest rate in the bins that have data."""
        rates = self.table.values
        known = np.count_nonzero(~np.isnan(rates), axis=1)
        columns = {} if self.spike_counts is None else {"spikes in the file": self.spike_counts.astype(float)}
        columns["mean (spikes/s)"] = np.nansum(rates, axis=1) / np.where(known, known, np.nan)
        columns["highest (spikes/s)"] = np.fmax.reduce(rates, axis=1)
        return Table(np.column_stack([*columns.values()]), self.neurons, [*columns])
