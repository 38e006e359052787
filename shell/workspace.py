"""All that one user has opened. Every tab of their browser shows the same workspace."""

import time
from collections import Counter
from dataclasses import dataclass, field

from .dataset import Dataset


@dataclass(eq=False)
class Workspace:
    """`latest` is the dataset that was shown last, and `settings` are those that hold for all of them."""

    datasets: list[Dataset] = field(default_factory=list)
    latest: Dataset | None = None
    settings: dict[str, str] = field(default_factory=dict)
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

    def remove(self, *datasets: Dataset) -> None:
        self.datasets = [kept for kept in self.datasets if kept not in datasets]
        for dataset in datasets:
            dataset.data = None
            dataset.results.clear()
        for kept in self.datasets:
            kept.sheet = None if kept.sheet in datasets else kept.sheet
        if self.latest in datasets:
            self.latest = self.datasets[-1] if self.datasets else None

    def titles(self) -> dict[str, str]:
        """Each dataset's title by its id, numbered where names repeat."""
        seen: Counter[str] = Counter()
        titles = {}
        for dataset in self.datasets:
            seen[dataset.title] += 1
            titles[dataset.id] = dataset.title + (
                f" ({seen[dataset.title]})" if seen[dataset.title] > 1 else ""
            )
        return titles
