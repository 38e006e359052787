"""Dropping, scaling, centring and reducing neurons, and the matching change to a given decoder."""

from dataclasses import dataclass, replace
from typing import get_args

import numpy as np

from ..checks import check_choice, check_count, check_number
from ..errors import InputError
from ..labels import numbered
from ..limits import MAX_DIMENSIONS
from ..linalg.conventions import frobenius
from ..linalg.lengths import lengths
from ..linalg.rounding import inherited_precisions
from ..phrases import counted, percent
from ..results import Frozen
from ..table import EPS, Array, Indices, Table, as_array
from .components import centred_values, check_size, triples
from .inputs import Inputs
from .recording import Recording
from .settings import Centring, NeuralSettings, Normalisation

_CENTRINGS = {
    "mean": "each neuron's mean removed",
    "cross_condition_mean": "the mean over conditions removed at each time",
    "none": "no centring, so the shares are of sums of squares about 0",
}


@dataclass(frozen=True, eq=False)
class Preprocessed(Frozen):
    """`activity` is axesᵀ · (the `kept` neurons / divisors), with `axes` None where there is no reduction.

    `left_out` has the reason for each of the other neurons, by position.
    """

    activity: Recording
    neurons: int
    kept: Indices
    left_out: dict[int, str]
    divisors: Array
    axes: Array | None
    notes: list[str]
    description: str

    _SHOWN = ("neurons", "description")

    @property
    def uses(self) -> list[str]:
        """What became of each neuron."""
        return [
            f"left out: {self.left_out[at]}" if at in self.left_out else "used" for at in range(self.neurons)
        ]

    def decoder(self, given: Table) -> Table:
        """The decoder that gives the same output, up to a constant and what a reduction leaves out."""
        if len(self.kept) == self.neurons and self.axes is None and (self.divisors == 1).all():
            return given
        with np.errstate(over="ignore", invalid="ignore"):
            weights = given.values[:, self.kept] * self.divisors
            precisions = given.precisions_at(columns=self.kept)
            if self.axes is None:
                return Table(weights).with_precisions(precisions)
            reduced = weights @ self.axes
            errors = lengths(precisions * weights, axis=0) @ np.abs(self.axes)
            # The axes are themselves only as good as the arithmetic that found them.
            errors += len(self.axes) * EPS * frobenius(weights)
            return Table(reduced).with_precisions(inherited_precisions(errors, lengths(reduced, axis=0)))

    def on_neurons(self, vectors: Array) -> Array:
        """Columns in the analysed space, written on all the scaled neurons, with 0 for those dropped."""
        result = np.zeros((self.neurons, vectors.shape[1]))
        result[self.kept] = vectors if self.axes is None else self.axes @ vectors
        return result


def preprocess(inputs: Inputs, settings: NeuralSettings) -> Preprocessed:
    activity, left_out = inputs.activity, dict(inputs.left_out)
    check_choice(settings.centring, get_args(Centring), "centring")
    check_number(settings.softening, "The softening", 0)
    check_size(activity, "The activity")
    neurons, notes = activity.channels, []
    divisors = _divisors(activity, settings.normalise, settings.softening)
    silent = [at for at in np.flatnonzero(activity.silent).tolist() if at not in left_out]
    if silent and not activity.silent.all():
        if settings.drop_silent:
            left_out |= dict.fromkeys(silent, "no change")
        else:
            notes.append(
                f"{counted(len(silent), 'silent neuron')} kept ({inputs.named(silent)}); each adds a dimension "
                "and so lowers chance."
            )
    for reason in dict.fromkeys(left_out.values()):
        some = sorted(at for at, own in left_out.items() if own == reason)
        notes.append(f"{counted(len(some), 'neuron')} with {reason} left out: {inputs.named(some)}.")
    kept = np.delete(np.arange(neurons), list(left_out))
    if left_out:
        activity, divisors = activity.take(kept), divisors[kept]
    activity = _scaled_and_centred(activity, divisors, settings.centring)
    axes = None
    if settings.neuron_components is not None:
        most = check_count(settings.neuron_components, MAX_DIMENSIONS, "The number of neural components")
        centred = activity.values if settings.centring == "none" else centred_values(activity, "The activity")
        parts = triples(centred, activity, most)
        if not len(parts.s):
            raise InputError("The activity does not vary, so it has no principal components.")
        axes, share = parts.u, (frobenius(parts.s) / frobenius(centred)) ** 2
        notes.append(
            f"Neurons reduced to {counted(len(parts.s), 'principal component')} with {percent(share)} of the "
            "variance. Shares and chance are within those."
        )
        reduced = Recording(axes.T @ activity.values, activity.present, labels=numbered("PC", len(parts.s)))
        activity = reduced.with_errors(activity.errors @ np.abs(axes))
    description = f"{_scaling(settings)}; {_CENTRINGS[settings.centring]}."
    return Preprocessed(activity, neurons, kept, left_out, divisors, axes, notes, description)


def preprocess_output(output: Recording, settings: NeuralSettings) -> Recording:
    check_size(output, "The output")
    divisors = _divisors(output, settings.normalise_output, settings.softening)
    return _scaled_and_centred(output, divisors, settings.centring)


def _scaled_and_centred(recording: Recording, divisors: Array, centring: Centring) -> Recording:
    if (divisors != 1).any():
        recording = replace(recording, values=recording.values / divisors[:, None])
    return recording.less_cross_condition_mean() if centring == "cross_condition_mean" else recording


def _divisors(recording: Recording, how: Normalisation | tuple[float, ...] | None, softening: float) -> Array:
    if how is None:
        return np.ones(recording.channels)
    if not isinstance(how, str):
        given = as_array(how, "The list of divisors").ravel()
        if len(given) != recording.channels or not ((given > 1e-100) & (given < 1e100)).all():
            raise InputError(
                f"Normalising needs a positive divisor for each of {recording.channels:,} channels."
            )
        return given
    check_choice(how, get_args(Normalisation), "The normalisation")
    ranges = np.ptp(recording.values, axis=1)
    # Scaling a channel that varies only by rounding would turn that rounding into a signal.
    varies = ranges > 8 * recording.precision * np.abs(recording.mean[:, 0])
    if how == "soft_range":
        return np.where(varies | (softening > 0), ranges + softening, 1)
    spreads = ranges if how == "range" else recording.values.std(axis=1, ddof=min(1, recording.samples - 1))
    return np.where(varies & (spreads > 0), spreads, 1)


def _scaling(settings: NeuralSettings) -> str:
    by = {"range": "its range", "soft_range": f"its range + {settings.softening:g}", "zscore": "its SD"}
    scaled = [
        f"each {channel} divided by {by.get(str(how), 'a given number')}"
        for channel, how in (("neuron", settings.normalise), ("output", settings.normalise_output))
        if how is not None
    ]
    words = " and ".join(scaled) or "no scaling"
    return words[0].upper() + words[1:]
