"""A finished potent and null analysis: its findings, controls and tables."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Literal, TypeAlias

import numpy as np

from ..checks import check_choice
from ..errors import InputError
from ..labels import Labels, numbered
from ..phrases import counted, percent
from ..results import Layout, Result
from ..table import Array, Mask, Progress, Table
from .controls import (
    SUBSPACE_DRAWS,
    SURROGATE_DRAWS,
    Control,
    random_subspace_control,
    rotation_control,
    surrogate_control,
)
from .decoder import FittedDecoder, PenaltyCurve
from .inputs import Inputs
from .preprocessing import Preprocessed
from .recording import Recording
from .settings import NeuralSettings
from .tuning import Tuning, tuning_ratio
from .variance import Courses, PotentNull, split

ControlKind: TypeAlias = Literal["uniform", "covariance_aligned", "surrogate"]

# Up to this many outputs are as a rule the axes of one movement.
_FEW_OUTPUTS = 3
_USE = "Use"


@dataclass(frozen=True, eq=False)
class NeuralAnalysis(Result):
    """`variance` is the result proper, and `fit` is None where the decoder was given."""

    settings: NeuralSettings
    inputs: Inputs
    preprocessed: Preprocessed
    fit: FittedDecoder | None
    variance: PotentNull
    preparation: Mask | None
    movement: Mask | None

    _SHOWN = ("variance.rank", "variance.potent_share", "variance.null_share", "variance.chance")

    @property
    def sentence(self) -> str:
        return self.variance.sentence(putative=self.fit is not None, quantity=self.quantity)

    @property
    def quantity(self) -> str:
        """What the shares are of."""
        whole = self.settings.measure.whole
        if self.preprocessed.axes is None:
            return whole
        return f"{whole} in {counted(self.variance.activity.channels, 'component')}"

    @cached_property
    def offset_sentence(self) -> str:
        """What centring takes from a difference, whose constant part is often the effect itself."""
        if self.settings.difference is None or self.settings.centring != "mean":
            return ""
        variance = self.variance
        whole = split(variance.activity, variance.spaces, np.zeros_like(variance.centre))
        return (
            f"Centring removes its constant part, {percent(1 - variance.total_ss / whole.total_ss)} of its sum of "
            f"squares; with that part kept, the potent share is {percent(whole.potent_share)}."
        )

    @property
    def method(self) -> str:
        """The scaling and centring used."""
        return self.preprocessed.description

    @property
    def notes(self) -> list[str]:
        """What was done to the data, and what to bear in mind."""
        activity, notes = self.variance.activity, self.inputs.notes + self.preprocessed.notes
        if activity.channels >= activity.samples:
            notes.append(
                f"{counted(activity.samples, 'sample')} cannot fill {activity.channels:,} dimensions, so "
                "the ceiling and the leading components hold more than they would of new data."
            )
        if self.fit is None:
            rescaled = self.settings.normalise is not None
            return [*notes, "The decoder is rescaled to keep its output."] if rescaled else notes
        if self.movement is not None:
            notes.append("The decoder is fitted on the movement epoch only.")
        if self.settings.output_components is not None:
            notes.append(f"R² is that of {counted(self.fit.targets.channels, 'output component')}.")
        elif self.settings.rank is None and self.variance.rank > _FEW_OUTPUTS:
            notes.append(
                "Each output adds a potent dimension, however poorly it is predicted; a rank limits them."
            )
        if self.settings.penalty is None:
            notes.append(
                f"Cross-validation chose α = {self.fit.penalty:g}, so its R² is slightly optimistic."
            )
        if self.fit.r2_cv <= 0:
            notes.append(
                "The decoder predicts held-out data no better than the mean, so its spaces say little."
            )
        return notes

    @cached_property
    def potent_courses(self) -> Courses:
        return self.variance.potent_courses()

    @cached_property
    def null_courses(self) -> Courses:
        return self.variance.null_courses()

    @property
    def trajectory(self) -> Courses:
        """Three axes: the potent plane and the leading null axis, or what stands in where one is lacking."""
        potent, null = self.potent_courses, self.null_courses
        count = min(len(potent.names), 2 if null.names else 3)
        return Courses(
            (potent.names[:count] + null.names)[:3],
            np.hstack([potent.axes[:, :count], null.axes])[:, :3],
            np.concatenate([potent.values[:count], null.values])[:3],
            np.concatenate([potent.shares[:count], null.shares])[:3],
        )

    @cached_property
    def penalty_curve(self) -> PenaltyCurve | None:
        return self.fit.penalty_curve(self.variance) if self.fit else None

    @cached_property
    def output(self) -> Recording:
        """The measured output or, for a given decoder, its output v = wn."""
        inputs = self.inputs
        if inputs.output or not inputs.decoder:
            return inputs.output or inputs.activity
        return Recording(inputs.decoder.values @ inputs.activity.values, inputs.activity.present)

    def with_epochs(self, settings: NeuralSettings) -> "NeuralAnalysis":
        """The same split and fit under the epochs of `settings`, which differ in nothing else."""
        if self.fit and settings.movement != self.settings.movement:
            raise InputError("The decoder is fitted on the movement epoch, so another one needs a new fit.")
        preparation, movement = self.inputs.epochs(settings)
        return replace(self, settings=settings, preparation=preparation, movement=movement)

    @cached_property
    def tuning(self) -> Tuning | None:
        """None without both epochs. Raises `InputError` where the ratio has no value."""
        if self.preparation is None or self.movement is None:
            return None
        activity = self.variance.activity
        return tuning_ratio(
            activity.keep(self.preparation),
            activity.keep(self.movement),
            self.variance.spaces.table,
            centring=self.settings.epoch_centring,
            grand_mean=activity.mean,
        )

    @property
    def control_kinds(self) -> tuple[ControlKind, ...]:
        """The controls that are valid for this mode."""
        return ("surrogate",) if self.fit else ("uniform", "covariance_aligned")

    def control(
        self,
        kind: ControlKind | None = None,
        *,
        draws: int | None = None,
        seed: int = 0,
        progress: Progress = None,
    ) -> Control:
        """The potent share against chance, from 10,000 subspaces or 999 refits unless `draws` is given."""
        chosen = check_choice(kind or self.control_kinds[0], self.control_kinds, "The control")
        draws = self._draws(draws)
        if self.fit:
            return surrogate_control(self.fit, self.variance, draws=draws, seed=seed, progress=progress)
        return random_subspace_control(self.variance, chosen, draws=draws, seed=seed, progress=progress)

    def tuning_control(
        self, *, draws: int | None = None, seed: int = 0, progress: Progress = None
    ) -> Control:
        """The tuning ratio against rotations of a given decoder, or against refits of a fitted one."""
        if self.tuning is None:
            raise InputError("The tuning ratio needs a preparation and a movement epoch.")
        draws = self._draws(draws)
        if self.fit:
            return surrogate_control(self.fit, self.tuning, draws=draws, seed=seed, progress=progress)
        return rotation_control(self.tuning, draws=draws, seed=seed, progress=progress)

    def basis(self, space: Literal["potent", "null"], limit: int | None = None) -> Table:
        """Orthonormal columns, with a row for each neuron as scaled."""
        check_choice(space, ("potent", "null"), "The space")
        vectors = self.preprocessed.on_neurons(getattr(self.variance, space).basis(limit))
        return self._by_neuron(vectors, numbered(f"{space} basis ", vectors.shape[1]))

    def fitted_weights(self) -> Table:
        """The fitted decoder on the neurons in their own units: a column for each output as scaled."""
        if self.fit is None:
            raise InputError("The decoder was given, not fitted.")
        weights = self.preprocessed.on_neurons(self.fit.weights.T)
        weights[self.preprocessed.kept] /= self.preprocessed.divisors[:, None]
        return self._by_neuron(weights, self._outputs)

    def neurons(self) -> Table:
        """A row for each neuron that was given: whether it is used, its scale, and how much of it is potent."""
        ready, activity = self.preprocessed, self.inputs.activity
        values = np.full((ready.neurons, 4), np.nan)
        values[ready.kept] = np.column_stack(
            [
                activity.mean[ready.kept],
                activity.values.std(axis=1, ddof=min(1, activity.samples - 1))[ready.kept],
                ready.divisors,
                (self.basis("potent").values[ready.kept] ** 2).sum(axis=1),
            ]
        )
        table = self._by_neuron(values, Labels(["Mean", "SD", "Divided by", "Potent part"]))
        return replace(table, annotations=table.annotations | {_USE: self.preprocessed.uses})

    def axes(self, most: int | None = None) -> Table:
        """The axes of `projections` as columns, with a row for each neuron as scaled."""
        spaces = self._courses(most)
        vectors = self.preprocessed.on_neurons(np.hstack([courses.axes for courses in spaces]))
        return self._by_neuron(vectors, Labels(spaces[0].names + spaces[1].names))

    def projections(self, most: int | None = None) -> Table:
        """A row for each sample: its time, and its place on each space's principal components, or the first `most`."""
        activity, inputs, spaces = self.variance.activity, self.inputs, self._courses(most)
        columns = [inputs.times[activity.time_index], *(c.values[:, activity.present] for c in spaces)]
        return Table(
            np.vstack(columns).T,
            column_labels=[f"Time ({inputs.time_unit})", *spaces[0].names, *spaces[1].names],
            annotations={"Condition": [inputs.condition_names[index] for index in activity.condition_index]},
        )

    def report(self) -> dict[str, float | str]:
        """Every headline figure by name."""
        variance = self.variance
        report: dict[str, float | str] = {
            "Finding": self.sentence,
            "Data": self.inputs.echo,
            "Scaling and centring": self.method,
            "Dimensions": variance.activity.channels,
            "Potent dimensions": variance.rank,
            "Potent share": variance.potent_share,
            "Null share": variance.null_share,
            "Chance": variance.chance,
            "Ceiling": variance.ceiling,
            "Variance per potent dimension": variance.potent_per_dimension,
            "Variance per null dimension": variance.null_per_dimension,
        }
        if fit := self.fit:
            report |= {"Penalty α": fit.penalty, "Lag (samples)": fit.lag, "Training R²": fit.r2_train}
            report |= {"Cross-validated R²": fit.r2_cv, "Cross-validation": fit.validation}
        try:
            if self.tuning:
                report |= {"γ": self.tuning.gamma, "Tuning ratio": self.tuning.ratio}
        except InputError as error:
            report["Tuning ratio"] = str(error)
        return report | {
            "Notes": " ".join([*self.notes, self.offset_sentence]).strip(),
            "Settings": repr(self.settings),
        }

    def _draws(self, draws: int | None) -> int:
        usual = SURROGATE_DRAWS if self.fit else SUBSPACE_DRAWS
        return usual if draws is None else draws

    def _courses(self, most: int | None) -> tuple[Courses, Courses]:
        count = self.variance.activity.channels if most is None else most
        return self.variance.potent_courses(count), self.variance.null_courses(count)

    def _by_neuron(self, values: Array, columns: Labels) -> Table:
        """A neuron that was left out keeps its row, which says so."""
        neurons = self.inputs.neurons
        texts = dict(neurons.annotations) | (
            {_USE: self.preprocessed.uses} if self.preprocessed.left_out else {}
        )
        return Table(
            values, neurons.names, columns.names, texts, row_keys=neurons.keys, column_keys=columns.keys
        )

    @property
    def _outputs(self) -> Labels:
        output = self.inputs.output
        return output.labels.or_numbered("output ", output.channels) if output else Labels()

    def _layouts(self) -> dict[str, Layout | Callable[[], Table]]:
        layouts: dict[str, Layout | Callable[[], Table]] = {
            "shares": self.variance._layouts()["shares"],
            "potent": partial(self.basis, "potent"),
            "null": partial(self.basis, "null"),
            "neurons": self.neurons,
            "axes": self.axes,
            "projections": self._labelled_projections,
        }
        return layouts | {"weights": lambda: self.fitted_weights().transposed()} if self.fit else layouts

    def _labelled_projections(self) -> Table:
        table, activity = self.projections(), self.variance.activity
        if len(self.inputs.all_names) > 1:
            return table
        samples = self.inputs.by_time.take(activity.time_index)
        texts = table.annotations | dict(samples.annotations)
        return replace(table, row_labels=samples.names, annotations=texts, row_keys=samples.keys)
