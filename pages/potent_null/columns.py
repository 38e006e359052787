"""The columns of the activity's table that are not neurons. Settings hold their names, and links their numbers."""

from dataclasses import dataclass
from typing import Any

from fourspaces.core import Table
from fourspaces.core.names import Axis
from fourspaces.core.neural.columns import Column
from fourspaces.core.neural.variables import guess_columns
from fourspaces.shell import controls
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.settings import Choice, Names

from .variables import NONE

# Of a very wide table, this many columns from each end are listed and guessed from.
_LISTED = 250


@dataclass(frozen=True)
class ColumnList(Names):
    """Some columns of `among`, since the activity's table need not be the dataset's matrix."""

    side: str = "columns"
    among: Axis | None = None

    @property
    def axis(self) -> Axis:
        return self.among or super().axis


@dataclass(frozen=True)
class ColumnChoice(Choice[str]):
    """A choice in which a column is a key of `TableColumns.keys`, and `column-3` in a link."""

    def to_link(self, text: str, dataset: Dataset) -> str:
        return self._link_values(dataset).get(text, text)

    def from_link(self, text: str, dataset: Dataset) -> str:
        return next((key for key, value in self._link_values(dataset).items() if value == text), text)

    def _link_values(self, dataset: Dataset) -> dict[str, str]:
        return {
            key: f"column-{place + 1}"
            for place, key in dataset.cached(TableColumns, dataset.as_given.table).keys.items()
        }


DECODER_COLUMNS = ColumnList(
    "decoder-columns", "Decoder columns", about="those that hold the weights, with a row for each neuron"
)
OUTPUT_COLUMNS = ColumnList(
    "output-columns", "Output columns", about="those that hold the output to fit a decoder to"
)
OMIT = ColumnList("omit", "Other columns that are not neurons", about="left out of the activity")
TRIAL = ColumnChoice(
    "trial", "Trial column", about="`none`, or the column of trial numbers, such as `column-1`"
)


class TableColumns:
    """The columns by position from 0, those of text after the rest. With no table there are none to offer."""

    def __init__(self, table: Table | None) -> None:
        self.table, self.width = table, table.shape[1] if table else 0
        self.numeric = Axis(self.width, table.column_labels if table else None, "column")
        listed = sorted({*range(self.width)[:_LISTED], *range(self.width)[-_LISTED:]})
        self.names = dict(enumerate(table.annotations, self.width)) if table else {}
        self.names |= {place: table.column_name(place) for place in listed if table}
        places, names = list(self.names), list(self.names.values())
        axis = Axis(len(names), names)
        self.keys = {place: f"column:{axis.describe([k])}" for k, place in enumerate(places)}
        self.guessed = {
            role: [places[k] for k in found if role in ("trial", "label") or places[k] < self.width]
            for role, found in guess_columns(names).items()
        }

    def options(self, role: str) -> dict[str, str]:
        places = (place for place in self.names if role != "time" or place < self.width)
        return {self.keys[place]: f"{self.names[place]} (in the table)" for place in places}

    def guess(self, role: str) -> str:
        return next((self.keys[place] for place in self.guessed[role]), NONE)

    def column(self, key: str) -> Column | None:
        """The column with this key as `split_columns` takes it, or None for any other key."""
        places = (place for place, own in self.keys.items() if own == key)
        return next((place + 1 if place < self.width else self.names[place] for place in places), None)

    def choose(self, setting: ColumnList, usual: list[int]) -> list[int]:
        """Draw the control, and give the columns' numbers from 1."""
        return [place + 1 for place in controls.names(setting.given(among=self.numeric, default=usual))()]

    def others(self, has_output: bool) -> dict[str, Any]:
        """Draw the trial column and those to leave out, for a table with named columns."""
        if not self.numeric.labels:
            return {}
        trial = TRIAL.given(options={NONE: "None"} | self.options("trial"), default=self.guess("trial"))
        return {
            "trial": self.column(controls.select(trial)),
            "leave_out": self.choose(OMIT, [] if has_output else self.guessed["output"]),
        }
