"""The whole potent and null analysis in one call."""

from dataclasses import fields
from typing import Any, Literal

from ..errors import InputError
from ..phrases import listing
from ..table import MatrixLike, Progress, Table
from .analysis import NeuralAnalysis
from .arranging import limit_rank
from .axes import Axes
from .decoder import FoldKind, fit_decoder
from .gaps import Missing
from .inputs import arrange_inputs
from .pairing import PairBy
from .preprocessing import preprocess, preprocess_output
from .settings import Centring, Epoch, NeuralSettings, Normalisation
from .tuning import EpochCentring
from .variance import potent_null


def analyse_activity(
    activity: Any,
    *,
    decoder: MatrixLike | None = None,
    output: Any = None,
    labels: Any = None,
    times: Any = None,
    neurons: Any = None,
    output_names: Any = None,
    activity_axes: Axes | None = None,
    output_axes: Axes | None = None,
    transpose_decoder: bool = False,
    bias_column: int | None = None,
    bin_ms: float | None = None,
    times_in_seconds: bool = False,
    missing: Missing | None = None,
    unequal: Literal["keep", "trim"] = "keep",
    average: bool = False,
    difference: tuple[str, str] | None = None,
    drop_silent: bool = False,
    normalise: Normalisation | tuple[float, ...] | None = None,
    normalise_output: Normalisation | tuple[float, ...] | None = None,
    softening: float = 5.0,
    centring: Centring = "mean",
    neuron_components: int | None = None,
    output_components: int | None = None,
    preparation: Epoch | None = None,
    movement: Epoch | None = None,
    lag: int = 0,
    penalty: float | None = None,
    rank: int | None = None,
    fold_by: FoldKind | None = None,
    folds: int = 10,
    epoch_centring: EpochCentring = "epoch_mean",
    pair_by: PairBy = "name",
    settings: NeuralSettings | None = None,
    progress: Progress = None,
) -> NeuralAnalysis:
    """Arrange raw arrays, take a decoder or fit one, and divide the variance between its two spaces.

    Args:
        activity: N neurons, time and perhaps conditions on 2 to 5 axes in any order, or a list with an array
            or a DataFrame for each condition or trial.
        decoder: outputs × N. Give this or `output`.
        output: what to fit a decoder to, with the activity's conditions and samples.
        labels: a name for each condition or trial.
        times: a time for each sample, or a list of them for each condition.
        neurons, output_names: names for the rows of arrays, which have none of their own.
        activity_axes … pair_by: the attributes of `NeuralSettings`, which describes each.
        settings: all of those as one object, in their place.
        progress: called with the fraction of the fit that is done.

    Returns:
        `variance` as from `potent_null`, `fit` as from `fit_decoder`, `tuning` as from `tuning_ratio`, and
        `sentence`, `notes`, `report()` and `control()`.

    >>> analysis = analyse_activity([[3, 0, -3], [4, 0, -4]], decoder=[[1, 0]], normalise="zscore")
    >>> analysis.inputs.echo, round(analysis.variance.potent_share, 9)
    ('2 neurons × 3 samples', 0.5)
    """
    arguments = locals()
    chosen = NeuralSettings(**{field.name: arguments[field.name] for field in fields(NeuralSettings)})
    if settings is not None and chosen.changes:
        raise InputError(f"Give {listing(list(chosen.changes))} inside settings, or give no settings.")
    if (decoder is None) == (output is None):
        raise InputError("Give either a decoder or an output to fit one to, and not both.")
    settings = settings or chosen
    inputs = arrange_inputs(
        activity,
        decoder=decoder,
        output=output,
        labels=labels,
        times=times,
        neurons=neurons,
        output_names=output_names,
        settings=settings,
    )
    before, during = inputs.epochs(settings)
    ready = preprocess(inputs, settings)
    fit = None
    if inputs.output is not None:
        fitted = inputs.activity.present if during is None else during
        fit = fit_decoder(
            ready.activity.keep(fitted),
            preprocess_output(inputs.output, settings).keep(fitted),
            lag=settings.lag,
            penalty=settings.penalty,
            rank=settings.rank,
            output_components=settings.output_components,
            fold_by=settings.fold_by,
            folds=settings.folds,
            is_centred_by_time=settings.centring == "cross_condition_mean",
            progress=progress,
        )
        weights = Table(fit.weights)
    elif inputs.decoder is not None:
        weights = ready.decoder(limit_rank(inputs.decoder, settings.rank))
    variance = potent_null(ready.activity, weights, centre=settings.centring != "none")
    return NeuralAnalysis(settings, inputs, ready, fit, variance, before, during)
