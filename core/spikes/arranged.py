"""A recording as every page takes it: neuron × condition × time."""

from dataclasses import dataclass, field

from ..results import Frozen
from ..table import Array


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
    """

    activity: Array
    neurons: list[str]
    conditions: list[str]
    times: Array
    outputs: dict[str, Output] = field(default_factory=dict)
    description: str = ""
