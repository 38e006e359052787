"""The form that says which variable, column or typed text plays which part."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fourspaces.core import InputError, Table
from fourspaces.core.decisions import Kind
from fourspaces.core.neural.axes import MOST_AXES, Axes, is_pieces, layouts, output_layouts, shape_of, size_of
from fourspaces.core.neural.columns import measured_columns, split_columns
from fourspaces.core.neural.inputs import layouts_of
from fourspaces.core.neural.pairing import weighted_names
from fourspaces.core.neural.prefill import Part, fits, named, names_of_decoder, plain_variable
from fourspaces.core.spikes.arranged import CONDITION, Arranged
from fourspaces.shell import controls, recordings, snippet, text
from fourspaces.shell.array_axes import AXES, OUTPUT_AXES
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.session import session
from fourspaces.shell.settings import Choice, Scope

from . import asking, typed, vectors
from .columns import DECODER_COLUMNS, OMIT, OUTPUT_COLUMNS, TRIAL, TableColumns
from .references import Reference, SourceChoice
from .variables import COLUMNS, NONE, RECORDING, TYPED, Loaded, Variable, own_variables, signal_shapes

_MATRIX = "a variable's name, `typed`, or `columns` of the activity's table"
_VECTOR = "a variable's name, `typed`, `none`, or a column of the activity's table, such as `column-3`"
MODE = Choice(
    "mode",
    "Mode",
    {"given": "Use a decoder", "fit": "Fit one", "compare": "Compare epochs"},
    about="use a decoder, fit one, or compare two epochs or conditions",
)
ACTIVITY = Choice[str]("activity", "Activity", about="a variable's name")
DECODER = SourceChoice("decoder", "Decoder", about=_MATRIX)
OUTPUT = SourceChoice("output", "Output", about=_MATRIX)
LABELS = SourceChoice("labels", "Conditions", about=_VECTOR)
TIME = SourceChoice("time", "Time", about=_VECTOR, scope=Scope.DATASET)
_PARTNERS: dict[str, Part] = {"given": "decoder", "fit": "output"}
_MEASURED = ("from fourspaces.core.neural.columns import measured_columns",)
_REPLACE = ("from dataclasses import replace",)
ROLES = {"decoder": DECODER, "output": OUTPUT, "labels": LABELS, "times": TIME}


@dataclass
class Sources:
    """The arguments of `analyse_activity` by name.

    Attributes:
        variables: where they came from, for those that are not typed.
        script: Python that sets a variable of each name.
        axes, output_axes: the layouts, once they are settled.
        notes: what was decided in reading other datasets.
    """

    values: dict[str, Any] = field(default_factory=dict)
    variables: dict[str, Variable] = field(default_factory=dict)
    script: list[str] = field(default_factory=list)
    axes: Axes | None = None
    output_axes: Axes | None = None
    notes: list[str] = field(default_factory=list)
    _setup: tuple[str, ...] = ()

    @property
    def is_task(self) -> bool:
        """Whether every value is a field of the simulated task, so that users may share what follows from them."""
        return all(role in self.variables and self.variables[role].reader == "task" for role in self.values)

    def add(self, role: str, loaded: Loaded) -> None:
        if loaded.value is None:
            return
        if loaded.setup and loaded.setup != self._setup:
            self.script += loaded.setup
            self._setup = loaded.setup
        self.values[role] = loaded.value
        self.script.append(f"{role} = {loaded.code}")


class Places(NamedTuple):
    """Where the controls go. `panel` is a popover, which for the page's own example also holds `row`."""

    mode: DeltaGenerator
    row: DeltaGenerator
    below: DeltaGenerator
    panel: DeltaGenerator


class Form:
    """Making it draws the activity and the mode, on which the other controls depend.

    `partner` is "decoder" or "output", or None where the mode needs neither. `second` is the same, but is
    also "output" where epochs are compared and there is one to draw them over.
    """

    def __init__(self, dataset: Dataset, places: Places) -> None:
        self.dataset, self.places = dataset, places
        self.own, usual = own_variables(dataset)
        self.variable = self._choose_activity(usual)
        self.activity = self.variable.load()
        # By name, since the activity may be listed twice: whole, and as on the Data page.
        self.others = {key: one for key, one in self.own.items() if one.name != self.variable.name}
        table = self.activity.value if isinstance(self.activity.value, Table) else None
        self.columns = dataset.cached(TableColumns, table, dataset.is_private)
        # The form itself shows which columns are no neurons.
        told = Kind.ROW_COUNTER if 0 in self.columns.others else None
        session().shown.decisions = [one for one in table.decisions if one.kind is not told] if table else []
        self.shape = (
            (table.shape[0], table.shape[1] - len(self.columns.others)) if table else self.variable.shape
        )
        has_decoder = self._plain("decoder") or Reference.parse(DECODER.text)
        can_fit = self._plain("output") or self.columns.groups.outputs or self.series
        with places.mode:
            usual = "fit" if can_fit and not has_decoder else "given"
            self.mode = controls.buttons(MODE.given(default=usual), label_visibility="collapsed")
        self.partner = _PARTNERS.get(self.mode)
        self.second: Part | None = self.partner or ("output" if can_fit or OUTPUT.text else None)

    def sources(self) -> Sources:
        """Draw the other controls, and read what they choose. A part that is not chosen yet is absent."""
        sources, keys = Sources(variables={"activity": self.variable}), {}
        sources.add("activity", self.activity)
        # A typed matrix with no names seldom has conditions or times.
        is_bare = len(self.shape) == 2 and not (self.dataset.is_private or self.columns.numeric.labels)
        place = self.places.panel if is_bare else self.places.row
        with self.places.row:
            if self.second:
                keys[self.second] = self._choose_partner(self.second)
            detail = st.container() if {TYPED, COLUMNS} & {*keys.values()} else place
        if recording := recordings.binned(self.dataset):
            self._read_recording(sources, recording)
        else:
            with place:
                keys |= {"labels": self._choose_vector("labels"), "times": self._choose_vector("times")}
        for role, key in keys.items():
            with detail if role == self.second else place:
                self._read(sources, role, key)
        self._split(sources, self._choose_columns(keys, sources.values.get("decoder"), detail))
        self._settle_axes(sources, place)
        self._name_neurons(sources)
        return sources

    @property
    def series(self) -> list[str]:
        return [key for key, one in self.others.items() if one.reader == "series"]

    def _plain(self, part: Part) -> str | None:
        is_signal = part in ("decoder", "output")
        shapes = {key: one.shape for key, one in self.others.items() if one.is_signal or not is_signal}
        return None if part == "labels" and len(self.shape) < 3 else plain_variable(part, shapes, self.shape)

    def _choose_activity(self, usual: str | None) -> Variable:
        if usual is None:
            _ = self.dataset.as_given.table  # The reader's own refusal says more.
            raise InputError("The file has no array of numbers to serve as activity.")
        options = {key: self.own[key].caption for key in signal_shapes(self.own)}
        with self.places.row:
            has_choice = len(self.own) > 1 and self.own[usual].reader != RECORDING
            return self.own[
                controls.select(ACTIVITY.given(options=options, default=usual)) if has_choice else usual
            ]

    def _choose_partner(self, role: Part) -> str:
        def suits(variable: Variable) -> bool:
            return variable.is_signal and len(variable.shape) <= (MOST_AXES if role == "output" else 2)

        own = {NONE: "Choose…"} | {key: one.caption for key, one in self.others.items() if suits(one)}
        own |= {COLUMNS: "Columns of the table"} if self.columns.width else {}
        if role == "output" and self.columns.width and (self.columns.numeric.labels or len(self.own) == 1):
            usual = COLUMNS
        else:
            usual = TYPED if not self.dataset.is_private or typed.FIELDS[role][0].text else NONE
        return ROLES[role].select(own, suits, self._plain(role) or usual)

    def _choose_vector(self, role: Part) -> str:
        def suits(variable: Variable) -> bool:
            return vectors.may_hold(variable) and not (role == "times" and variable.is_text)

        plain = self._plain(role)
        own = {key: one.caption for key, one in self.others.items() if key == plain or suits(one)}
        own = {NONE: "None"} | own | self.columns.options(role)
        return ROLES[role].select(own, suits, plain or self.columns.usual(role))

    def _read_recording(self, sources: Sources, recording: Arranged) -> None:
        sources.axes, session().shown.decisions = ("channel", "condition", "time"), recording.table.decisions
        labels = self.variable.part("conditions")
        if CONDITION in recording.groups:  # Single trials, which go by their conditions' names
            labels = Loaded(recording.groups[CONDITION], f"recording.groups[{CONDITION!r}]")
        sources.add("neurons", self.variable.part("neurons"))
        sources.add("labels", labels)
        sources.add("times", self.variable.part("times"))

    def _read(self, sources: Sources, role: Part, key: str) -> None:
        if reference := Reference.parse(key):
            variable, loaded = reference.load(role)
            decisions = loaded.value.decisions if isinstance(loaded.value, Table) else []
            sources.notes += [
                f"In {reference.title}: {one.sentence}" for one in decisions if one.changes_numbers
            ]
        elif key in self.own:
            variable, loaded = self.own[key], self.own[key].load()
        else:
            if key == TYPED:
                sources.add(role, typed.field(role))
            return
        sources.variables[role] = variable
        sources.add(
            role, loaded if role == self.second else vectors.vector(role, variable, loaded, self.shape)
        )
        if variable.reader == "series":
            sources.add("output_names", variable.part("channels"))

    def _choose_columns(self, keys: dict[Part, str], decoder: Any, detail: DeltaGenerator) -> dict[str, Any]:
        """The uses of the table's columns, as `split_columns` takes them."""
        columns, (_, row, below, panel) = self.columns, self.places
        taken: dict[str, Any] = {
            "label": columns.column(keys.get("labels", NONE)),
            "time": columns.column(keys.get("times", NONE)),
        }
        with detail:
            if keys.get("output") == COLUMNS:
                taken["output"] = columns.choose(OUTPUT_COLUMNS, columns.output)
            elif keys.get("decoder") == COLUMNS:
                taken["decoder"] = columns.choose(DECODER_COLUMNS, [])
        if names := columns.numeric.labels:
            trial = TRIAL.given(
                options={NONE: "None"} | columns.options("trial"), default=columns.usual("trial")
            )
            with panel if trial.get() == NONE else row:
                taken["trial"] = columns.column(controls.select(trial))
            weighted = weighted_names(list(names), decoder) if isinstance(decoder, Table) else set()
            with row if columns.others or OMIT.text else panel:
                taken["leave_out"] = columns.choose(
                    OMIT, [at for at in columns.others if names[at] not in weighted]
                )
            if not weighted:
                is_counted = self.partner == "decoder" or not self.dataset.is_private
                columns.check_neurons(taken.get("output", []), is_counted)
            # The list itself has room for one or two names.
            if len(left_out := [number - 1 for number in taken["leave_out"]]) > 1:
                with below:
                    text.note(f"Not neurons: {columns.listing(left_out, 12)}.")
        return {name: chosen for name, chosen in taken.items() if chosen}

    def _split(self, sources: Sources, taken: dict[str, Any]) -> None:
        """Take the columns with other uses out of the activity's table."""
        output = sources.values.get("output")
        if not taken:
            if isinstance(output, Table) and output.column_labels:
                measured = self.dataset.cached(measured_columns, output)
                sources.add("output", Loaded(measured, "measured_columns(output)", _MEASURED))
            return
        parts = self.dataset.cached(split_columns, self.columns.table, other_output=output, **taken)
        arguments = ["activity"] if output is None else ["activity", "other_output=output"]
        setup = (f"parts = {snippet.call('core.split_columns', *arguments, **taken)}",)
        sources.axes = parts.axes
        for role in ("activity", *ROLES):
            # Labels that the user has chosen outrank the trial numbers.
            is_open = role in ("activity", "output") or role not in sources.values
            if is_open and (value := getattr(parts, role)) is not None:
                sources.add(role, Loaded(value, f"parts.{role}", setup))
                sources.variables.setdefault(role, self.variable)

    def _name_neurons(self, sources: Sources) -> None:
        """From lists of words such as `unit_names` and `w_units`, beside arrays that have no names of their own."""
        if not sources.axes or self.columns.numeric.labels or "neurons" in sources.values:
            return
        count = size_of("channel", shape_of(sources.values["activity"]), sources.axes)
        lists = [key for key, one in self.others.items() if one.reader == "labels" and one.shape == (count,)]
        if len(keys := named("neurons", lists)) != 1:
            return
        sources.add("neurons", self.others[keys[0]].load())
        decoder, origin = sources.values.get("decoder"), sources.variables.get("decoder")
        if (
            origin
            and origin.dataset is self.dataset
            and isinstance(decoder, Table)
            and count in decoder.shape
        ):
            for key in names_of_decoder(origin.name, lists)[:1]:
                names, side = self.others[key].load(), "column" if decoder.shape[1] == count else "row"
                table = self.dataset.cached(replace, decoder, **{f"{side}_labels": names.value})
                sources.add(
                    "decoder", Loaded(table, f"replace(decoder, {side}_labels={names.code})", _REPLACE)
                )

    def _settle_axes(self, sources: Sources, place: DeltaGenerator) -> None:
        """From the columns, the user's choice, or sizes that leave one way. Otherwise the user is asked."""
        activity, output = sources.values["activity"], sources.values.get("output")
        shape = shape_of(activity, "The activity")
        if not sources.axes:
            found = layouts_of(activity, *map(sources.values.get, ("decoder", "output", "labels", "times")))
            # A typed matrix is read as the page's formula writes it.
            usual = found[0] if len(found) == 1 or not self.dataset.is_private else None
            if not usual and self.columns.numeric.labels and not activity.row_labels:
                usual = ("time", "channel")
            with place if len(found) > 1 or AXES.get(shape) else self.places.panel:
                sources.axes = AXES.select(shape, usual) if len(layouts(shape)) > 1 else usual
            if not sources.axes:
                raise asking.Open(
                    f"Which axis of {self.variable.title} holds what?",
                    "Its sizes allow several readings, so no result is shown until you choose.",
                    AXES.answers(shape, found),
                )
        if output is not None:
            own = shape_of(output, "The output")
            if self.variable.reader == RECORDING and not fits("output", own, shape):
                raise InputError(
                    "Only an NWB file's own series are binned with its spikes. Any other output must already be "
                    "channels × conditions × bins, in the same bins as the activity."
                )
            found = output_layouts(own, shape, sources.axes, is_pieces(output))
            is_split = is_pieces(activity) and self.columns.table
            with self.places.panel:
                sources.output_axes = (
                    found[0] if is_split or len(own) == 1 else OUTPUT_AXES.select(own, found[0])
                )
