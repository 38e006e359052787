"""All that one user has opened. Every tab of their browser shows the same workspace."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from fourspaces.core.readers.tables.labels import number_repeats

from .dataset import Dataset, new_id
from .lessons.lesson import Lesson, View
from .origins import Cells, File
from .records import Record


@dataclass(frozen=True)
class Undo:
    """`what` names a change to a lesson, and `revert` takes it back."""

    what: str
    revert: Callable[[], None]


@dataclass(eq=False)
class Workspace:
    """`latest` is the dataset that was shown last, and `settings` are those that hold for all of them.

    `lesson` is the one of `lessons` that views are added to, and `undos` are for their changes, the latest last.
    """

    datasets: list[Dataset] = field(default_factory=list)
    latest: Dataset | None = None
    settings: dict[str, str] = field(default_factory=dict)
    lessons: list[Lesson] = field(default_factory=list)
    lesson: Lesson | None = None
    undos: list[Undo] = field(default_factory=list)
    has_start_file: bool = False
    used: float = field(default_factory=time.monotonic)

    def find(self, id: str | None) -> Dataset | None:
        return next((dataset for dataset in self.datasets if dataset.id == id), None)

    def add(self, dataset: Dataset) -> None:
        if dataset not in self.datasets:
            self.datasets = [*self.datasets, dataset]
        # Datasets that read one file share its bytes, and one that has them brings back the others.
        twins = [other for other in self.datasets if other.origin == dataset.origin]
        for twin in twins:
            twin.data = twin.data or next((other.data for other in twins if other.data), None)

    def add_unless_open(self, datasets: list[Dataset]) -> Dataset:
        """Add a dataset with those that it refers to, and give it. A lone one may be open already."""
        if len(datasets) == 1:
            content = Record.of(datasets[0]).content
            datasets = [
                next((old for old in self.datasets if Record.of(old).content == content), datasets[0])
            ]
        for dataset in datasets:
            self.add(dataset)
        return datasets[0]

    def view(self, page: Any, dataset: Dataset) -> View:
        """The dataset as it stands on `page`, with the others that it refers to there."""
        needed, records = [dataset], []
        for one in needed:
            record = Record.of(one)
            record.settings = {name: record.settings[name] for name in (page, "") if name in record.settings}
            needed += [
                other for other in self.datasets if other not in needed and _refers(record, page, other)
            ]
            records.append(record)
        return View(page, records)

    def missing(self, view: View) -> list[str]:
        """The names of the view's files whose bytes are not here."""
        held = [dataset.origin for dataset in self.datasets if dataset.data is not None]
        origins = (record.origin for record in view.records)
        return [origin.name for origin in origins if isinstance(origin, File) and origin not in held]

    def find_lesson(self, id: str | None) -> Lesson | None:
        return next((lesson for lesson in self.lessons if lesson.id == id), None)

    def add_lesson(self, lesson: Lesson) -> Lesson:
        """It gets a new id if another lesson has its own."""
        if self.find_lesson(lesson.id):
            lesson.id = new_id()
        self.lessons, self.lesson = [*self.lessons, lesson], lesson
        return lesson

    def remove_lesson(self, lesson: Lesson) -> None:
        self.lessons = [kept for kept in self.lessons if kept is not lesson]
        if self.lesson is lesson:
            self.lesson = self.lessons[-1] if self.lessons else None

    def remove(self, *datasets: Dataset) -> None:
        self.datasets = [kept for kept in self.datasets if kept not in datasets]
        for dataset in datasets:
            dataset.data = None
            dataset.results.clear()
        for kept in self.datasets:
            kept.sheet = None if kept.sheet in datasets else kept.sheet
        # A removed step may hold a file's numbers.
        if any(dataset.is_private for dataset in datasets):
            self.undos = []
        if self.latest in datasets:
            self.latest = self.datasets[-1] if self.datasets else None

    def titles(self) -> dict[str, str]:
        """Each dataset's title by its id, numbered where names repeat."""
        titles = {dataset.id: dataset.title for dataset in self.datasets}
        return dict(zip(titles, number_repeats(list(titles.values()), []), strict=True))


def _refers(record: Record, page: str, other: Dataset) -> bool:
    # The potent and null page takes further variables from the file that a matrix was edited from.
    is_original = (
        page == "potent-null" and isinstance(record.origin, Cells) and record.origin.original == other.origin
    )
    return is_original or other.id == record.sheet or other.id in str(record.settings)
