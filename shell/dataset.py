"""One file, typed matrix or example, with how it is read, its settings and its results."""

import copy
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias, TypeVar

from fourspaces.core import InputError, Question, Source, Table
from fourspaces.core.examples import EXAMPLES, Example
from fourspaces.core.names import Axis
from fourspaces.core.readers.isolated import IsolatedSource
from fourspaces.core.readers.samples.orientation import SAMPLES
from fourspaces.core.readers.samples.reading import AS_GIVEN, AS_WRITTEN, Reading
from fourspaces.core.readers.samples.sheets import SampleSheet
from fourspaces.core.readers.tables.overview import Overview
from fourspaces.core.spikes.arranged import Arranged
from fourspaces.core.spikes.arrangement import Arrangement
from fourspaces.core.spikes.reading import RecordingReading
from fourspaces.core.table import Side

from . import recordings
from .origins import Builtin, Cells, File, Origin, Typed
from .results import Call, Results

T = TypeVar("T")
Whole: TypeAlias = IsolatedSource | Source

_CUTS = {"rows": "row", "columns": "column"}


class Unreadable(InputError):
    """The dataset gives no matrix as it is read now. `question` is the one whose answer may give one."""

    def __init__(self, message: str, question: Question | None = None) -> None:
        super().__init__(message)
        self.question = question


def new_id() -> str:
    return "@" + secrets.token_hex(6)


@dataclass(eq=False)
class Dataset:
    """Attributes:
    data: a file's bytes, or None once they have left the server's memory.
    item, choices: as `read_table` takes them, but `rows` and `columns` hold names, as the user typed them.
    settings: by page and then by name, as text. The page "" has those that hold on every page.
    answers: as `read_samples` takes them. By default nothing is guessed, as for an example or a link.
    sheet: the dataset that is its sample sheet or, for a raw recording, its table of trials.
    arrangement: how a raw recording is aligned, binned and averaged.
    id: by which another dataset's settings can refer to this one.
    draft: text typed over this matrix that is not applied yet, or gives no matrix.
    named_in: while a change of reading gives no matrix, the last one, whose names the settings use.
    """

    origin: Origin
    data: bytes | None = field(default=None, repr=False)
    item: str | None = None
    choices: dict[str, Any] = field(default_factory=dict)
    settings: dict[str, dict[str, str]] = field(default_factory=dict)
    id: str = field(default_factory=new_id)
    answers: dict[str, str] = field(default_factory=AS_WRITTEN.copy)
    sheet: "Dataset | None" = None
    arrangement: Arrangement = field(default_factory=Arrangement)
    draft: str | None = None
    named_in: Table | None = None
    results: Results = field(default_factory=Results)

    @property
    def name(self) -> str:
        return self.origin.name

    @property
    def title(self) -> str:
        """The name, with the sheet or variable if the user has chosen one."""
        return f"{self.name}: {self.item.strip()}" if self.item else self.name

    @property
    def is_file(self) -> bool:
        return isinstance(self.origin, File)

    @property
    def is_gone(self) -> bool:
        return self.is_file and self.data is None

    @property
    def is_private(self) -> bool:
        """Numbers from a file stay out of links, even once edited."""
        return self.is_file or (isinstance(self.origin, Cells) and self.origin.is_private)

    @property
    def example_id(self) -> str | None:
        """None also for an example that is transposed or cut, since its question no longer fits."""
        return self.origin.example if isinstance(self.origin, Builtin) and not self.choices else None

    @property
    def example(self) -> Example | None:
        return EXAMPLES[self.example_id] if self.example_id else None

    @property
    def text(self) -> str | None:
        """What was typed or pasted, if the matrix is just that."""
        if isinstance(self.origin, File) and self.origin.is_pasted and self.data:
            return self.data.decode(errors="replace")
        return self.origin.text if isinstance(self.origin, Typed) and not self.choices else None

    @property
    def is_image(self) -> bool:
        if self.is_file:
            return self.source.format == "image"
        return isinstance(self.origin, Builtin) and EXAMPLES[self.origin.example].is_image

    @property
    def source(self) -> IsolatedSource:
        """The opened file. Raises `Unreadable` for any other dataset, and for a file that is gone or damaged."""
        if self.data is None:
            raise Unreadable(f"{self.name} is no longer in the app's memory. Open that file again.")
        return self.unless_unreadable(IsolatedSource, self.data, doing="Opening the file…")

    @property
    def reading(self) -> Reading:
        """The table with its roles. Raises `Unreadable` if there is none, as do the next three."""
        if arranged := self.arranged:
            return self.cached(RecordingReading.of, arranged)
        arguments = self._whole, self.item, self.answers, self.keywords
        return self.unless_unreadable(_read, *arguments, only_options=not self.choices)

    @property
    def arranged(self) -> Arranged | None:
        """Neuron × condition × time, if it holds spikes, or an array whose axes are named."""
        return recordings.arranged(self)

    @property
    def table(self) -> Table:
        """The measurements as a matrix, the way round that they were written."""
        return self.reading.table

    @property
    def samples(self) -> Table:
        """The table that PCA analyses, with a row for each sample."""
        if arranged := self.arranged:
            return arranged.samples
        return self.unless_unreadable(Reading.samples, self.reading, self.sheet_cells)

    @property
    def side(self) -> Side | None:
        """The side of `table` that holds the samples. None while that is open, and for a covariance matrix."""
        with suppress(Unreadable):
            return (
                None
                if self.reading.is_covariance
                else self.cached(Reading.side, self.reading, self.sheet_cells)
            )
        return None

    @property
    def as_given(self) -> Reading:
        """The reading with no role guessed, for a page that gives columns roles of its own."""
        if self.arranged:
            return self.reading
        with suppress(Unreadable):
            # The positions in a cut count among the guessed measurements.
            if self.reading.choices.roles == self.choices.get("roles") or self.choices != self.uncut_choices:
                return self.reading
        return self.unless_unreadable(_read_as_given, self._whole, self.item, self.answers, self.keywords)

    @property
    def is_plain(self) -> bool:
        """Whether the samples are just the rows, as they stand."""
        return self.side == "rows" and not (self.reading.choices.roles or self.sheet)

    @property
    def has_question(self) -> bool:
        """Whether the matrix waits for an answer."""
        try:
            _ = self.table
        except Unreadable as error:
            return error.question is not None
        return False

    @property
    def sample_sheet(self) -> SampleSheet:
        return self.unless_unreadable(_sample_sheet, self._whole, self.item)

    def glimpse(self, answers: dict[str, str]) -> Table:
        """A few of the samples that these answers would give."""
        return self.unless_unreadable(_glimpse, self._whole, self.item, answers, self.uncut_choices)

    def overview(self, top: int, left: int) -> Overview:
        """The cells with their roles: those guessed too, unless a question comes first."""
        keywords = self.uncut_choices
        with suppress(Unreadable):
            keywords = self.reading.choices.keywords()
        return self.unless_unreadable(_overview, self._whole, self.item, top, left, keywords)

    @property
    def keywords(self) -> dict[str, Any]:
        """The choices for `read_table`, with rows and columns by position."""
        chosen = dict(self.choices)
        for side in _CUTS.keys() & chosen.keys():
            chosen[side] = self.unless_unreadable(_positions, self.uncut_axes[side], chosen[side])
        return chosen

    @property
    def uncut_choices(self) -> dict[str, Any]:
        return {name: choice for name, choice in self.choices.items() if name not in _CUTS}

    @property
    def uncut_axes(self) -> dict[str, Axis]:
        """The "rows" and the "columns" before any are left out."""
        return self.unless_unreadable(_uncut_axes, self._whole, self.item, self.answers, self.uncut_choices)

    def axis(self, side: str) -> Axis:
        """The "rows" or "columns" of `samples`."""
        return self.cached(axes_of, self.samples)[side]

    def cached(
        self,
        function: Callable[..., T],
        *arguments: Any,
        doing: str = "Computing…",
        only_options: bool = False,
        **keywords: Any,
    ) -> T:
        """`function(*arguments, **keywords)`, which must depend on nothing else, and so is no lambda or closure.

        Every page gets the same result, until a run calls the function with other arguments only. Users share it
        if all the arguments come from built-in examples. A number or a word counts as the user's own, unless
        `only_options` says that it is one of the app's choices, and never a typed matrix, vector or text.
        """
        return self.results.get(Call(function, arguments, keywords, only_options), doing)

    def has(self, function: Callable[..., Any], *arguments: Any, **keywords: Any) -> bool:
        """Whether `cached` would answer at once."""
        return self.results.has(Call(function, arguments, keywords))

    def rewrite(self, edited: "Dataset") -> None:
        """Take over another's numbers, with what has been computed from them."""
        self.origin, self.results, self.draft = edited.origin, edited.results, None

    def copy_as(self, origin: Origin) -> "Dataset":
        """An edited copy, which goes on with this one's settings."""
        edited = Dataset(origin, settings=copy.deepcopy(self.settings), sheet=self.sheet)
        if self.side == "columns":
            edited.answers = AS_GIVEN | {SAMPLES: "columns"}
        return edited

    @property
    def sheet_cells(self) -> SampleSheet | None:
        return self.sheet.sample_sheet if self.sheet else None

    @property
    def _whole(self) -> Whole:
        if isinstance(self.origin, File):
            return self.source
        return self.unless_unreadable(_source_of, self.origin)

    def unless_unreadable(
        self, function: Callable[..., T], *arguments: Any, doing: str = "Reading…", **keywords: Any
    ) -> T:
        """`cached`, with a refusal raised as `Unreadable`."""
        try:
            return self.cached(function, *arguments, doing=doing, **keywords)
        except InputError as error:
            raise Unreadable(str(error), error if isinstance(error, Question) else None) from None


def _source_of(origin: Builtin | Typed | Cells) -> Source:
    return Source(origin.table())


def _read(whole: Whole, item: str | None, answers: dict[str, str], keywords: dict[str, Any]) -> Reading:
    reading = whole.reading(item, answers, **keywords)
    table = reading.table
    # A row or column keeps its number as its name, so that a setting goes on meaning the same one.
    for side, noun in _CUTS.items():
        if side in keywords and not getattr(table, f"{noun}_labels") and isinstance(whole, IsolatedSource):
            names: Any = [f"{noun} {place + 1}" for place in Axis(2**31).positions(keywords[side])]
            table = replace(table, **{f"{noun}_labels": names})
    return replace(reading, table=table)


def _read_as_given(
    whole: Whole, item: str | None, answers: dict[str, str], keywords: dict[str, Any]
) -> Reading:
    return _read(whole, item, answers | AS_GIVEN, keywords)


def _sample_sheet(whole: Whole, item: str | None) -> SampleSheet:
    return whole.sample_sheet(item)


def _glimpse(whole: Whole, item: str | None, answers: dict[str, str], choices: dict[str, Any]) -> Table:
    return whole.glimpse(item, answers, **choices)


def _overview(whole: Whole, item: str | None, top: int, left: int, choices: dict[str, Any]) -> Overview:
    return whole.roles(item, top=top, left=left, **choices)


def axes_of(table: Table) -> dict[str, Axis]:
    labels = (table.row_labels, table.column_labels)
    return {
        side: Axis(size, names, _CUTS[side])
        for side, size, names in zip(_CUTS, table.shape, labels, strict=True)
    }


def _uncut_axes(
    whole: Whole, item: str | None, answers: dict[str, str], choices: dict[str, Any]
) -> dict[str, Axis]:
    # A stray word may be in a column that is then left out.
    return axes_of(_read(whole, item, answers, {"strays": "missing"} | choices).table)


def _positions(axis: Axis, names: str) -> str:
    return Axis(axis.size).describe(axis.select(names))
