"""A dataset as plain data, which saved files, the browser's copy and a lesson's steps all hold."""

import json
import re
from collections.abc import Mapping
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from fourspaces.core import Choices, InputError
from fourspaces.core.readers.samples.reading import AS_WRITTEN
from fourspaces.core.spikes.arrangement import Arrangement

from .dataset import Dataset
from .origins import Cells, File, Origin

_ID = "@[0-9a-f]{12}"
Id = Annotated[str, Meta(pattern=f"^{_ID}$")]
# Longer typed text is not copied to the browser on every run.
_MOST_IN_A_BROWSER = 20_000


class Record(Struct):
    """A `Dataset` without its file's bytes and its results. `sheet` is another record's id."""

    id: Id
    origin: Origin
    item: str | None
    choices: Choices
    settings: dict[str, dict[str, str]]
    # Version 1 has none of these, and guessed no roles.
    answers: dict[str, str] = msgspec.field(default_factory=AS_WRITTEN.copy)
    sheet: str | None = None
    arrangement: Arrangement = msgspec.field(default_factory=Arrangement)

    def __post_init__(self) -> None:
        if not all(isinstance(side, str | None) for side in (self.choices.rows, self.choices.columns)):
            raise InputError("Rows and columns are stored as text.")

    @classmethod
    def of(cls, dataset: Dataset) -> "Record":
        return cls(
            dataset.id,
            dataset.origin,
            dataset.item,
            Choices(**dataset.choices),
            {page: dict(named) for page, named in list(dataset.settings.items()) if named},
            dict(dataset.answers),
            dataset.sheet.id if dataset.sheet else None,
            dataset.arrangement,
        )

    def dataset(self, ids: Mapping[str, str]) -> Dataset:
        """A new dataset, as yet without bytes or sheet. `ids` go from old to new."""
        settings = {
            page: {name: renumber(ids, text) for name, text in named.items()}
            for page, named in self.settings.items()
        }
        return Dataset(
            self.origin,
            None,
            self.item,
            self.choices.keywords(),
            settings,
            renumber(ids, self.id),
            dict(self.answers),
            arrangement=self.arrangement,
        )

    @property
    def is_private(self) -> bool:
        """Whether its numbers come from a file."""
        return self.dataset({}).is_private

    @property
    def content(self) -> str:
        """All but its id, as text that is equal for equal datasets."""
        return json.dumps(msgspec.to_builtins(msgspec.structs.replace(self, id="")), sort_keys=True)

    def for_browser(self) -> "Record":
        """With only a name in place of numbers that are private or long."""
        origin = self.origin
        is_edited_file = isinstance(origin, Cells) and origin.is_private
        if is_edited_file or len(msgspec.json.encode(origin)) > _MOST_IN_A_BROWSER:
            return msgspec.structs.replace(self, origin=File(origin.name, 0, 0, is_pasted=True))
        return self


def renumber(ids: Mapping[str, str], text: str) -> str:
    """`text` with each id that is a key of `ids` replaced by its value."""
    return re.sub(_ID, lambda found: ids.get(found[0], found[0]), text)
