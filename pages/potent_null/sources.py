"""Which variable, column or typed text plays which part."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from streamlit.delta_generator import DeltaGenerator

from fourspaces.core import InputError, Table
from fourspaces.core.neural.axes import Axes, Shape
from fourspaces.core.neural.columns import Parts, split_columns
from fourspaces.core.neural.variables import guess_variables
from fourspaces.shell import controls, snippet, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.session import session
from fourspaces.shell.settings import Choice

from . import typed, vectors
from .columns import DECODER_COLUMNS, OUTPUT_COLUMNS, TableColumns
from .references import Reference, SourceChoice
from .variables import COLUMNS, NONE, TYPED, Loaded, Variable, signal_shapes, usual_activity

_MATRIX = "a variable's name, `typed`, or `columns` of the activity's table"
_VECTOR = "a variable's name, `typed`, `none`, or a column of the activity's table, such as `column-3`"
MODE = Choice(
    "mode", "Mode", {"given": "I have the decoder", "fit": "Fit one"}, about="use a decoder, or fit one"
)
ACTIVITY = Choice[str]("activity", "Activity", about="a variable's name")
DECODER = SourceChoice("decoder", "Decoder", about=_MATRIX)
OUTPUT = SourceChoice("output", "Output", about=_MATRIX)
LABELS = SourceChoice("labels", "Labels of conditions or trials", about=_VECTOR)
TIME = SourceChoice("time", "Time vector", about=_VECTOR)
ROLES = {"decoder": DECODER, "output": OUTPUT, "times": TIME, "labels": LABELS}
# The same roles as `split_columns` names them.
_PARTS = {"labels": "label", "times": "time"}


@dataclass
class Sources:
    """The arguments of `analyse_activity` by name.

    Attributes:
        variables: where they came from, for those that are not typed.
        script: Python that sets a variable of each name.
        parts: set if columns were taken out of the activity's table.
        notes: what was decided in reading other datasets.
    """

    values: dict[str, Any] = field(default_factory=dict)
    variables: dict[str, Variable] = field(default_factory=dict)
    script: list[str] = field(default_factory=list)
    parts: Parts | None = None
    notes: list[str] = field(default_factory=list)
    is_starter: bool = False
    _setup: tuple[str, ...] = ()

    @property
    def axes(self) -> Axes | None:
        """The activity's axes, if its table's columns fix them."""
        return self.parts.axes if self.parts else None

    def add(self, role: str, loaded: Loaded) -> None:
        if loaded.setup and loaded.setup != self._setup:
            self.script += loaded.setup
            self._setup = loaded.setup
        self.values[role] = loaded.value
        self.script.append(f"{role} = {loaded.code}")


class Places(NamedTuple):
    """Where the controls go. All are in plain sight but `panel`, which is a popover."""

    mode: DeltaGenerator
    activity: DeltaGenerator
    partner: DeltaGenerator
    detail: DeltaGenerator
    offers: DeltaGenerator
    panel: DeltaGenerator


class Form:
    """The controls that choose the sources. Making it draws the activity and the mode, on which the rest depend.

    `shape` is the activity's without the columns that have other uses, and `guesses` are the dataset's own
    variables for each role.
    """

    def __init__(self, dataset: Dataset, own: dict[str, Variable], places: Places) -> None:
        self.dataset, self.own, self.places = dataset, own, places
        self.key = self._choose_activity()
        self.activity = own[self.key].load()
        # By name, since the activity may be listed twice: whole, and as on the Data page.
        self.others = {key: one for key, one in own.items() if one.name != own[self.key].name}
        table = self.activity.value if isinstance(self.activity.value, Table) else None
        if own[self.key].reader != "matrix":
            session().shown.decisions = table.decisions if table else []
        self.columns = dataset.cached(TableColumns, table)
        taken = {k for found in self.columns.guessed.values() for k in found if k < self.columns.width}
        self.shape: Shape = (table.shape[0], table.shape[1] - len(taken)) if table else own[self.key].shape
        self.guesses = self._guess()
        has_decoder = self.guesses["decoder"] or Reference.parse(DECODER.text)
        can_fit = self.guesses["output"] or self.columns.guessed["output"]
        usual = "fit" if can_fit and not has_decoder else "given"
        with places.mode:
            self.is_fit = controls.buttons(MODE.given(default=usual), label_visibility="collapsed") == "fit"

    def sources(self) -> Sources:
        """Draw the other controls, and read what they choose."""
        partner, places, columns = "output" if self.is_fit else "decoder", self.places, self.columns
        with places.partner:
            keys = {partner: self._choose_partner(partner)}
        with places.panel:
            keys |= {role: self._choose_vector(role, part) for role, part in _PARTS.items()}
        taken: dict[str, Any] = {part: columns.column(keys[role]) for role, part in _PARTS.items()}
        if keys[partner] == COLUMNS:
            with places.detail:
                setting = OUTPUT_COLUMNS if self.is_fit else DECODER_COLUMNS
                taken[partner] = columns.choose(setting, columns.guessed.get(partner, []))
        with places.panel:
            taken |= columns.others(has_output="output" in taken)
        sources = Sources(variables={"activity": self.own[self.key]})
        sources.add("activity", self.activity)
        for role, key in keys.items():
            with places.detail if role == partner else places.panel:
                self._read(sources, role, key)
        if keys[partner] == COLUMNS and not taken[partner]:
            raise InputError(f"Choose the columns that hold the {partner}.")
        self._split(sources, {name: chosen for name, chosen in taken.items() if chosen})
        # The starter needs the number of neurons, which is known only now.
        if keys.get("decoder") == TYPED:
            starter = typed.starter(sources.values["activity"], sources.axes)
            with places.detail:
                sources.add("decoder", typed.field("decoder", starter))
            sources.is_starter = typed.WEIGHTS.text is None
        return sources

    def _choose_activity(self) -> str:
        usual = usual_activity(self.dataset, self.own)
        if usual is None:
            _ = self.dataset.as_given.table  # The reader's own refusal says more.
            raise InputError(
                "The file has no array of up to three axes to serve as activity. The Data page can slice one."
            )
        largest = max((one for one in self.own.values() if one.is_signal), key=lambda one: one.cells)
        if len(largest.shape) > 3 and not self.dataset.choices:
            text.note(
                f"{largest.caption} has over three axes, so it is not offered. The Data page can slice it."
            )
        options = {key: self.own[key].caption for key in signal_shapes(self.own)}
        setting = ACTIVITY.given(options=options, default=usual)
        with self.places.activity:
            return controls.select(setting) if len(self.own) > 1 else usual

    def _guess(self) -> dict[str, str | None]:
        shape = {self.key: self.shape}
        partners = guess_variables(signal_shapes(self.others) | shape, self.key)
        rest = guess_variables({key: one.shape for key, one in self.others.items()} | shape, self.key)
        labels = rest.labels if len(self.shape) == 3 else None
        return {"decoder": partners.decoder, "output": partners.output, "times": rest.times, "labels": labels}

    def _choose_partner(self, role: str) -> str:
        def suits(variable: Variable) -> bool:
            return variable.is_signal and len(variable.shape) <= (3 if self.is_fit else 2)

        own = {key: one.caption for key, one in self.others.items() if suits(one)}
        own |= {COLUMNS: "Columns of the table"} if self.columns.width else {}
        usual = COLUMNS if self.is_fit and self.columns.width else TYPED
        return ROLES[role].select(own, suits, self.guesses[role] or usual)

    def _choose_vector(self, role: str, part: str) -> str:
        def suits(variable: Variable) -> bool:
            return vectors.may_hold(variable) and not (role == "times" and variable.is_text)

        guess = self.guesses[role]
        own = {key: one.caption for key, one in self.others.items() if key == guess or suits(one)}
        own = {NONE: "None"} | own | self.columns.options(part)
        return ROLES[role].select(own, suits, guess or self.columns.guess(part))

    def _read(self, sources: Sources, role: str, key: str) -> None:
        if key in self.own:
            variable, loaded = self.own[key], self.own[key].load()
        elif reference := Reference.parse(key):
            variable, loaded = reference.load(role)
            decisions = loaded.value.decisions if isinstance(loaded.value, Table) else []
            sources.notes += [
                f"In {reference.title}: {one.sentence}" for one in decisions if one.changes_numbers
            ]
        else:
            if key == TYPED and role != "decoder":
                sources.add(role, typed.field(role))
            return
        sources.variables[role] = variable
        sources.add(role, vectors.vector(role, variable, loaded, self.shape) if role in _PARTS else loaded)

    def _split(self, sources: Sources, taken: dict[str, Any]) -> None:
        """Take the columns with other uses out of the activity's table."""
        if not taken:
            return
        output = sources.values.get("output")
        sources.parts = self.dataset.cached(split_columns, self.columns.table, other_output=output, **taken)
        arguments = ["activity"] if output is None else ["activity", "other_output=output"]
        setup = (f"parts = {snippet.call('core.split_columns', *arguments, **taken)}",)
        for role in ("activity", *ROLES):
            # Labels that the user has chosen outrank the trial numbers.
            is_open = role in ("activity", "output") or role not in sources.values
            if is_open and (value := getattr(sources.parts, role)) is not None:
                sources.add(role, Loaded(value, f"parts.{role}", setup))
                sources.variables.setdefault(role, sources.variables["activity"])
