"""The columns of the activity's table that are not neurons. Settings hold their names, and links their numbers."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from fourspaces.core import Table
from fourspaces.core.names import Axis
from fourspaces.core.neural.columns import Column
from fourspaces.core.neural.prefill import Part, column_groups, counting_columns, named
from fourspaces.core.phrases import counted, listing
from fourspaces.shell import controls
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.settings import Choice, Names

from . import asking
from .variables import NONE

# Of a very wide table, this many columns from each end are listed.
_LISTED = 250
# More columns than this are typed as ranges.
_MOST_TICKED = 16
_MOST_FAMILIES = 8
# A few like names in a typed matrix, such as x1 to x3 beside y, are no sign of anything.
_LEAST_IN_FILE, _LEAST_TYPED = 3, 8
_SINGLE: tuple[Part, ...] = ("trial", "labels", "times")


@dataclass(frozen=True)
class ColumnList(Names):
    """Some columns of `among`, since the activity's table need not be the dataset's matrix."""

    side: str = "columns"
    of_samples: bool = False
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
        columns = dataset.cached(TableColumns, dataset.as_given.table, dataset.is_private)
        return {key: f"column-{place + 1}" for place, key in columns.keys.items()}


DECODER_COLUMNS = ColumnList(
    "decoder-columns", "Decoder columns", about="those that hold the weights, with a row for each neuron"
)
OUTPUT_COLUMNS = ColumnList(
    "output-columns", "Output columns", about="those that hold the output to fit a decoder to"
)
OMIT = ColumnList("omit", "Columns that are not neurons", about="left out of the activity")
TRIAL = ColumnChoice("trial", "Trials", about="`none`, or the column of trial numbers, such as `column-1`")


class TableColumns:
    """The columns by position from 0, those of text after the rest. With no table there are none to offer.

    `others` are the columns of numbers that are plainly no neurons, and `output` those that are plainly the output.
    """

    def __init__(self, table: Table | None, is_from_file: bool) -> None:
        self.table, self.width = table, table.shape[1] if table else 0
        self.numeric = Axis(self.width, table.column_labels if table else None, "column")
        listed = sorted({*range(self.width)[:_LISTED], *range(self.width)[-_LISTED:]})
        self.names = dict(enumerate(table.annotations, self.width)) if table else {}
        self.names |= {place: table.column_name(place) for place in listed if table}
        places, names = list(self.names), list(self.names.values())
        axis = Axis(len(names), names)
        self.keys = {place: f"column:{axis.describe([k])}" for k, place in enumerate(places)}
        self.named = {
            part: [at for at, name in self.names.items() if named(part, [name]) and self._may_be(part, at)]
            for part in _SINGLE
        }
        self.groups = column_groups(
            self.numeric.labels or (), _LEAST_IN_FILE if is_from_file else _LEAST_TYPED
        )
        singles = (at for found in self.named.values() for at in found if at < self.width)
        counters = counting_columns(table.values) if table and table.column_labels and is_from_file else []
        # Beside a family, a smooth neuron must not pass for a counter.
        self.others = sorted({*self.groups.others, *singles, *([] if self.groups.families else counters)})
        is_plain = len(self.groups.outputs) == 1 or not is_from_file
        self.output = sorted(at for group in self.groups.outputs for at in group if is_plain)

    def options(self, part: Part) -> dict[str, str]:
        """Those that are no neurons come first."""
        places = sorted(self.names, key=lambda at: at < self.width and at not in self.others)
        return {self.keys[at]: f"{self.names[at]} (column)" for at in places if self._may_be(part, at)}

    def usual(self, part: Part) -> str:
        return next((self.keys[place] for place in self.named[part]), NONE)

    def column(self, key: str) -> Column | None:
        """The column with this key as `split_columns` takes it, or None for any other key."""
        places = (place for place, own in self.keys.items() if own == key)
        return next((place + 1 if place < self.width else self.names[place] for place in places), None)

    def listing(self, places: list[int], most: int = 3) -> str:
        return listing([self.table.column_name(at) for at in places if self.table], most)

    def choose(self, setting: ColumnList, usual: list[int]) -> list[int]:
        """Draw the control, and give the columns' numbers from 1."""
        setting = setting.given(among=self.numeric, default=usual)
        chosen = setting.get(skip_unknown=True)
        if not self.others or max(len(chosen), len(self.others)) > _MOST_TICKED or self.width > 2 * _LISTED:
            return [at + 1 for at in controls.names(setting)()]
        order = dict.fromkeys([*self.others, *range(self.width)])
        texts = controls.distinct({at: self.names[at] for at in order})
        places = {words: at for at, words in texts.items()}
        wiring = controls.tie(
            setting.name,
            [texts[at] for at in chosen],
            lambda new: setting.choose(map(places.__getitem__, new)),
            places,
        )
        st.multiselect(setting.label, list(places), placeholder="Choose…", wrap=False, **wiring)
        return [at + 1 for at in chosen]

    def check_neurons(self, output: list[int], is_counted: bool) -> None:
        """Ask which are the neurons where the names leave it open. A decoder's width `is_counted` as an answer."""
        if OMIT.text is not None:
            return
        omit, every = OMIT.given(among=self.numeric), {*range(self.width)}
        keep_all = {"All of these": partial(omit.choose, self.others)}
        rest = [at for at in sorted(every - {*self.others}) if at + 1 not in output]
        if self.width and not rest:
            raise asking.Open(
                "This table seems to hold no neurons.",
                "Each of its columns is taken for an output or has another use. You can change that below.",
                {},
            )
        if not self.groups.families and self.others and not is_counted:
            raise asking.Open(
                "Are all of these columns neurons?",
                f"{self.listing(rest, 20)}. If one is something else, add it to “{OMIT.label}” below.",
                keep_all,
            )
        families = [family for family in self.groups.families if any(at + 1 not in output for at in family)]
        if not 1 < len(families) <= _MOST_FAMILIES:
            return
        actions = {self.listing(one): partial(omit.choose, every - {*one}) for one in families} | keep_all
        raise asking.Open(
            "Which columns are the neurons?",
            f"The table has {counted(len(families), 'set')} of columns with like names.",
            actions,
        )

    def _may_be(self, part: Part, place: int) -> bool:
        return part != "times" or place < self.width
