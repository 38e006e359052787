"""A table with its roles guessed, and the samples that it holds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...decisions import Decision, Kind, decide
from ...errors import InputError, Question
from ...phrases import counted, listing
from ...table import Side, Table
from ..choices import Choices
from ..tables.headings import feature_noun
from ..tables.long import Key
from ..tables.tabulate import Draft
from .families import replicate_groups, without_shared_words
from .findings import Finding, ForSamples, Guess
from .orientation import SAMPLES, Verdict, orientation, samples_question
from .rules import RULES
from .sheets import SampleSheet, join

# Answers to no question. The first guesses no roles. The second guesses nothing: the samples are in the rows.
AS_GIVEN = {"roles": "as given"}
AS_WRITTEN = {"roles": "as written"}
FROM_NAMES = "from names"

_VERDICTS = {"rows": Verdict.ROWS, "columns": Verdict.COLUMNS}
_MOST_COVARIANCES = 5_000
_MOST_FROM_NAMES = 20_000
_MOST_GROUPS = 40
_GLIMPSED = 3
_MOST_NAMED = 4


@dataclass(frozen=True, eq=False)
class Reading:
    """Attributes:
    table: the measurements, the way round that they were written unless the choices transpose them.
    choices: those that give `table`, with the guessed roles in them.
    verdict: on which side of `table` the samples are.
    is_covariance: whether `table` holds covariances or correlations instead.
    question: one that must be answered before `samples`, though `table` can be used as it is.
    noun: what the measurements are, in the plural.
    is_as_written: whether every guess is turned off.
    set_aside: in words, the columns and rows of numbers that are no measurements.
    """

    table: Table
    choices: Choices
    verdict: Verdict
    is_covariance: bool = False
    question: Question | None = None
    noun: str = "measurements"
    is_as_written: bool = False
    set_aside: str = ""

    @property
    def summary(self) -> Decision:
        """What was taken, where the matrix is used as it stands."""
        height, width = self.table.shape
        return decide(
            Kind.MATRIX, rows=counted(height, "row"), columns=counted(width, "column"), aside=self.set_aside
        )

    def side(self, sheet: SampleSheet | None = None) -> Side | None:
        """The side of `table` that holds the samples, or None if that is open. A sheet that fits one settles it."""
        table = self.table
        if self.verdict in (Verdict.ROWS, Verdict.COLUMNS) or not sheet:
            return (
                None
                if self.verdict is Verdict.OPEN
                else "columns"
                if self.verdict is Verdict.COLUMNS
                else "rows"
            )
        fits_rows = sheet.match(table.row_labels, table.shape[0])
        fits_columns = sheet.match(table.column_labels, table.shape[1])
        if bool(fits_rows) == bool(fits_columns):
            return self.side()
        return "rows" if fits_rows else "columns"

    def samples(self, sheet: SampleSheet | None = None) -> Table:
        """The table with a row for each sample. Raises `Question` where one is open."""
        table = self.table
        if self.is_covariance:
            values = np.where(np.isnan(table.values), table.values.T, table.values)
            decisions = [decide(Kind.COVARIANCES, size=len(values)), *table.decisions]
            return replace(table, values=values, is_covariance=True, decisions=decisions)
        side = self.side(sheet)
        if self.question or not side:
            raise self.question or samples_question()
        if side == "columns":
            table = table.transposed()
            if table.row_labels and table.column_annotations:  # As in an instrument's table
                table = replace(table, row_labels=without_shared_words(table.row_labels))
        written = "columns" if (side == "columns") != self.choices.transpose else "rows"
        count, size = table.shape
        noun = self.noun if written == "columns" or self.choices.pivot else "measurements"
        summary = decide(
            Kind.SAMPLES,
            count=counted(count, "sample"),
            side=written,
            size=size,
            noun=noun if size > 1 else "measurement",
            aside=self.set_aside,
        )
        table = replace(table, decisions=[summary, *table.decisions])
        table = join(table, sheet) if sheet else table
        return table if self.is_as_written else _with_groups_from_names(table)

    def joined(self, sheet: SampleSheet | None) -> Table:
        """`samples`, with any question that `sheet` leaves open taken the usual way."""
        verdict = self.verdict if self.side(sheet) else Verdict.USUAL
        return replace(self, question=None, verdict=verdict).samples(sheet)

    def glimpse(self) -> Table:
        """The first, middle and last of the samples and measurements, with the decision that sums them up."""
        table = self.joined(None)
        rows, columns = (
            np.unique(np.linspace(0, size - 1, _GLIMPSED, dtype=np.intp)) for size in table.shape
        )
        names = list(map(table.row_name, rows.tolist())), list(map(table.column_name, columns.tolist()))
        return Table(table.values[np.ix_(rows, columns)], *names, decisions=table.decisions[:1])


def read(
    drafting: Callable[[Choices], Draft],
    choices: Choices,
    answers: Mapping[str, str],
    finishing: Callable[[Draft, Choices], Table],
) -> Reading:
    """Guess the roles that `choices` and `answers` leave open.

    `drafting` gives the draft under any choices, and `finishing` makes the table of one.
    Raises `Question` where the numbers cannot be had without an answer.
    """
    while True:
        try:
            return _read(drafting, choices, answers, finishing)
        except Question as question:
            answered = choices.updated(question.readings.get(answers.get(question.name, ""), {}))
            if answered == choices:
                raise
            choices = answered


def _read(
    drafting: Callable[[Choices], Draft],
    given: Choices,
    answers: Mapping[str, str],
    finishing: Callable[[Draft, Choices], Table],
) -> Reading:
    draft = drafting(given)
    is_as_written = answers.items() >= AS_WRITTEN.items()
    side = answers.get(SAMPLES, "rows" if is_as_written else None)
    if side not in (None, *_VERDICTS):
        raise samples_question()
    is_covariance = not side and _is_covariance(draft.table)
    is_labelled = draft.plan or draft.table.column_labels
    is_guessed = is_labelled and not (answers.keys() >= AS_GIVEN.keys() or is_covariance or draft.samples_in)
    rules = RULES if is_guessed and not given.pivot else ()
    draft, choices, decisions, postponed = _apply(rules, drafting, draft, given, answers)
    table = finishing(draft, choices)
    is_lettered = draft.plan and choices.roles and not (choices.transpose or choices.columns)
    if is_lettered and not table.column_labels:
        # With some columns set aside, a number would not be the sheet's.
        table = replace(table, column_labels=list(map(draft.column_name, range(table.shape[1]))))
    # In one piece they cross from a child process with no further copy, and round there as in a script.
    values = table.values if table.values.flags.forc else np.ascontiguousarray(table.values)
    is_told = side or choices.transpose or choices.pivot
    verdict = _VERDICTS[side or "rows"] if is_told else orientation(draft)
    return Reading(
        replace(table, values=values, decisions=[*decisions, *table.decisions]),
        choices,
        verdict,
        is_covariance and _is_covariance(table),
        postponed,
        feature_noun(choices.pivot or draft.places.corner) or "measurements",
        is_as_written,
        _set_aside(drafting, choices, draft),
    )


def _apply(
    rules: Sequence[Callable[[Draft], Finding]],
    drafting: Callable[[Choices], Draft],
    draft: Draft,
    given: Choices,
    answers: Mapping[str, str],
) -> tuple[Draft, Choices, list[Decision], Question | None]:
    """The draft and the choices after each rule in turn, the reasons, and a question that the matrix can wait for."""
    guessed, choices = replace(given, roles=None), given
    decisions: list[Decision] = []
    postponed = None
    for rule in rules:
        found = rule(draft)
        question = found.question if isinstance(found, ForSamples) else found
        if isinstance(question, Question) and (option := answers.get(question.name, "")) in question.readings:
            found = Guess(question.readings[option])
        if isinstance(found, Question):
            raise found
        if isinstance(found, ForSamples):
            postponed = postponed or found.question
        elif found and found.keywords:
            guessed = guessed.updated(found.keywords)
            # The caller's own roles come last, and so stand.
            before, roles, choices = draft, choices.roles, guessed.updated({"roles": given.roles or {}})
            draft = draft if choices.roles == roles else drafting(choices)
            if found.decision and draft.table.shape != before.table.shape:
                decisions.append(found.decision)
            if choices.pivot:
                break
    return draft, choices, decisions, postponed


def _set_aside(drafting: Callable[[Choices], Draft], choices: Choices, draft: Draft) -> str:
    """The columns and rows that would be measurements if no roles were given."""
    if not choices.roles or choices.pivot:
        return ""
    try:
        plain = drafting(replace(choices, roles=None))
    except InputError:
        return ""
    columns, rows = (
        np.flatnonzero(
            ~np.isin(getattr(plain.places, side).measurements, getattr(draft.places, side).measurements)
        )
        for side in ("columns", "rows")
    )
    named = [plain.table.row_name(row) for row in rows[: _MOST_NAMED + 1].tolist()]
    parts = (
        listing([plain.column_name(column) for column in columns.tolist()], _MOST_NAMED),
        counted(len(rows), "row") if len(rows) > _MOST_NAMED else listing(named),
    )
    return ", and ".join(filter(None, parts))


def _is_covariance(table: Table) -> bool:
    """Symmetric or one triangle, with no entry larger than its two variances allow, and named alike on both sides."""
    values, (height, width) = table.values, table.shape
    if not 1 < height == width <= _MOST_COVARIANCES or not np.all(np.diag(values) > 0):
        return False
    is_named_alike = bool(table.row_labels) and table.row_labels == table.column_labels
    if not is_named_alike and not (width > 2 and np.all(np.diag(values) == 1)):
        return False
    if np.isinf(values).any():
        return False
    scales = np.sqrt(np.diag(values))
    with np.errstate(all="ignore"):
        correlations = np.where(np.isnan(values), values.T, values) / scales / scales[:, None]
        return bool(
            np.all(np.abs(correlations) < 1.01) and np.allclose(correlations, correlations.T, atol=1e-4)
        )


def _with_groups_from_names(table: Table) -> Table:
    """Unless an annotation sorts the samples in just that way already."""
    is_offered = (
        table.row_labels and table.shape[0] <= _MOST_FROM_NAMES and FROM_NAMES not in table.annotations
    )
    groups = replicate_groups(table.row_labels or []) if is_offered else None
    if not groups or len(set(groups)) > _MOST_GROUPS:
        return table
    codes = Key(groups).codes
    if any(np.array_equal(Key(cells).codes, codes) for cells in table.annotations.values()):
        return table
    return replace(table, annotations=table.annotations | {FROM_NAMES: groups})
