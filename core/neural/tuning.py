"""The tuning ratio, after Kaufman et al. 2014."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike

from ..checks import check_choice
from ..errors import InputError
from ..phrases import counted
from ..results import Frozen
from ..table import Array, MatrixLike, as_array
from .pairing import order_by_name
from .recording import RecordingLike, as_recording
from .variance import PotentNull, decoder_spaces, split

EpochCentring: TypeAlias = Literal["epoch_mean", "grand_mean", "cross_condition_mean"]

# A share this small is rounding, and no ratio is formed with it.
_NO_SHARE = 1e-20


@dataclass(frozen=True, eq=False)
class Tuning(Frozen):
    preparation: PotentNull
    movement: PotentNull
    centring: EpochCentring

    _SHOWN = ("ratio", "gamma", "centring")

    @property
    def gamma(self) -> float:
        """Null over potent sum of squares during movement."""
        return self.movement.null_ss / self.movement.potent_ss

    @property
    def preparation_null_over_potent(self) -> float:
        return self.preparation.null_ss / self.preparation.potent_ss

    @property
    def ratio(self) -> float:
        return self.preparation_null_over_potent / self.gamma

    def sentence(self) -> str:
        return (
            f"Null over potent variance is {self.preparation_null_over_potent:.3g} in preparation and "
            f"γ = {self.gamma:.3g} in movement: a tuning ratio of {self.ratio:.3g}, where a ratio above 1 "
            "means that preparation keeps to the null space more than movement does."
        )


def tuning_ratio(
    preparation: RecordingLike,
    movement: RecordingLike,
    decoder: MatrixLike,
    *,
    centring: EpochCentring = "epoch_mean",
    grand_mean: ArrayLike | None = None,
) -> Tuning:
    """(null/potent sum of squares in preparation) / γ, where γ is null/potent in movement.

    Args:
        preparation, movement: each N neurons × time, or N × condition × time.
        decoder: outputs × N.
        centring: removes each neuron's mean within the epoch, its grand mean, or its mean over conditions at
            each time.
        grand_mean: N means; by default those over both epochs.

    Returns:
        `ratio`, `gamma`, and each epoch's split as from `potent_null`.

    >>> tuning = tuning_ratio([[1, -1], [3, -3]], [[2, -2], [1, -1]], [[1, 0]])
    >>> round(tuning.gamma, 9), round(tuning.ratio, 9)
    (0.25, 36.0)
    """
    check_choice(centring, get_args(EpochCentring), "centring")
    names = ("The preparation epoch", "The movement epoch")
    epochs = [as_recording(data, name) for data, name in zip((preparation, movement), names, strict=True)]
    first, second = (epoch.channels for epoch in epochs)
    if first != second:
        raise InputError(f"Preparation has {counted(first, 'neuron')} and movement has {second:,}.")
    epochs[1] = epochs[1].take(order_by_name(epochs[0].labels, epochs[1].labels, first, "The two epochs"))
    spaces = decoder_spaces(decoder, epochs[1])
    if spaces.rank in (0, first):
        lacking = "null" if spaces.rank else "potent"
        raise InputError(f"The decoder has rank {spaces.rank}, so there is no {lacking} space and no ratio.")
    centre: Array | None = None
    if centring == "cross_condition_mean":
        epochs = [epoch.less_cross_condition_mean() for epoch in epochs]
    elif centring == "grand_mean":
        pooled = np.average([epoch.mean for epoch in epochs], 0, [epoch.samples for epoch in epochs])
        centre = pooled if grand_mean is None else as_array(grand_mean, "The grand mean").reshape(-1, 1)
        if len(centre) != first or not np.isfinite(centre).all():
            raise InputError(f"The grand mean needs one finite number for each of {first:,} neurons.")
    before, during = (split(epoch, spaces, centre, name) for epoch, name in zip(epochs, names, strict=True))
    for share, lack in (
        (during.potent_share, "Movement has no potent variance"),
        (during.null_share, "Movement has no null variance"),
        (before.potent_share, "Preparation lies wholly in the null space"),
    ):
        if share < _NO_SHARE:
            raise InputError(f"{lack}, so the tuning ratio has no finite value.")
    return Tuning(before, during, centring)
