"""Every choice of a potent and null analysis, as plain values whose repr rebuilds them."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from .axes import Axes
from .decoder import FoldKind
from .gaps import Missing
from .pairing import PairBy
from .tuning import EpochCentring

Normalisation: TypeAlias = Literal["range", "soft_range", "zscore"]
Centring: TypeAlias = Literal["mean", "cross_condition_mean", "none"]
Epoch: TypeAlias = tuple[float, float]


class Measure(NamedTuple):
    """The name of the whole, and the title of its mean over samples."""

    whole: str
    mean: str


@dataclass(frozen=True, repr=False)
class NeuralSettings:
    """The steps run in the order that they are described here. See docs/potent-null.md.

    Attributes:
        activity_axes, output_axes: the role of each axis, with a list as the first axis; None takes the
            most usual layout that the sizes allow.
        transpose_decoder, bias_column: from `decoder_offers`.
        pair_by: where neurons and a decoder's columns both have names, "name" needs the same ones, "shared"
            leaves out those that one side lacks, "number" takes `7` for `unit_7`, and "position" ignores them.
        bin_ms, times_in_seconds: the width of a sample where there is no time vector, and that vector's unit.
        missing: a gap costs its sample ("drop"), its neuron ("drop_neurons") or either ("auto"); None refuses it.
        unequal: "trim" keeps only the times that every condition has; "keep" uses every sample.
        average: average the trials that share a label.
        difference: the names of two conditions; the first less the second is analysed.
        drop_silent: leave out neurons that never change.
        normalise, normalise_output: divide each channel by its range, its range plus `softening`, its
            standard deviation, or its entry in a tuple.
        centring: what is subtracted before the variance is divided.
        neuron_components, output_components: keep at most this many principal components.
        preparation, movement: first and last time, both included, in the units of the time axis.
        lag, penalty, rank, fold_by, folds: as in `fit_decoder`. `rank` also limits a given decoder.
        epoch_centring: as `centring` in `tuning_ratio`.
    """

    activity_axes: Axes | None = None
    output_axes: Axes | None = None
    transpose_decoder: bool = False
    bias_column: int | None = None
    bin_ms: float | None = None
    times_in_seconds: bool = False
    missing: Missing | None = None
    unequal: Literal["keep", "trim"] = "keep"
    average: bool = False
    difference: tuple[str, str] | None = None
    drop_silent: bool = False
    normalise: Normalisation | tuple[float, ...] | None = None
    normalise_output: Normalisation | tuple[float, ...] | None = None
    softening: float = 5.0
    centring: Centring = "mean"
    neuron_components: int | None = None
    output_components: int | None = None
    preparation: Epoch | None = None
    movement: Epoch | None = None
    lag: int = 0
    penalty: float | None = None
    rank: int | None = None
    fold_by: FoldKind | None = None
    folds: int = 10
    epoch_centring: EpochCentring = "epoch_mean"
    pair_by: PairBy = "name"

    def __repr__(self) -> str:
        return f"NeuralSettings({', '.join(f'{name}={value!r}' for name, value in self.changes.items())})"

    @property
    def changes(self) -> dict[str, Any]:
        """The settings that differ from their defaults."""
        defaults = vars(NeuralSettings())
        # Divisors may be given as an array, which compares entry by entry.
        return {
            name: value for name, value in vars(self).items() if not np.array_equal(value, defaults[name])
        }

    @property
    def measure(self) -> "Measure":
        """What the shares are of: activity that is not centred has no variance to speak of."""
        return (
            Measure("sum of squares", "Mean square")
            if self.centring == "none"
            else Measure("variance", "Variance")
        )

    def after_kaufman(self) -> "NeuralSettings":
        """These settings with 6 neural and 3 output components, fitted by least squares."""
        return replace(self, neuron_components=6, output_components=3, penalty=0.0, rank=None)
