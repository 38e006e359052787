"""A lesson and its steps, as plain data. `.fourspaces` files hold these types, so a new field needs a default."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from ..dataset import new_id
from ..origins import Origin
from ..records import Id, Record

MOST_STEPS = 200
MOST_IN_A_TITLE = 200
MOST_IN_A_TEXT = 4_000

Title = Annotated[str, Meta(max_length=MOST_IN_A_TITLE)]
Markdown = Annotated[str, Meta(max_length=MOST_IN_A_TEXT)]
Page = Literal["subspaces", "svd", "duality", "pca", "potent-null", "data"]
Part = Literal["picture", "tab"]


class View(Struct, frozen=True):
    """A page as it stood. The first record is on show, and its settings or its sheet refer to the others."""

    page: Page
    records: Annotated[list[Record], Meta(min_length=1)]

    @property
    def private_names(self) -> list[str]:
        """The files that its numbers come from."""
        return [record.origin.name for record in self.records if record.is_private]


class Step(Struct):
    """The `part` of a view, with words. A `question` hides all but the title until it is revealed."""

    view: View
    title: Title
    text: Markdown = ""
    question: Markdown = ""
    answer: Markdown = ""
    part: Part = "picture"
    id: Id = msgspec.field(default_factory=new_id)


class Lesson(Struct):
    title: Title = "My lesson"
    # Undoing removals can take a full lesson past the limit, and it must still open.
    steps: Annotated[list[Step], Meta(max_length=2 * MOST_STEPS)] = []
    id: Id = msgspec.field(default_factory=new_id)

    @property
    def private_names(self) -> list[str]:
        return list(dict.fromkeys(name for step in self.steps for name in step.view.private_names))

    def first_step_with(self, origin: Origin) -> int | None:
        """Counted from 1."""
        uses = (any(record.origin == origin for record in step.view.records) for step in self.steps)
        return next((number for number, is_used in enumerate(uses, 1) if is_used), None)

    def for_browser(self) -> "Lesson":
        """As `Record.for_browser`."""
        replace = msgspec.structs.replace
        steps = [
            replace(step, view=View(step.view.page, [record.for_browser() for record in step.view.records]))
            for step in self.steps
        ]
        return replace(self, steps=steps)
