"""A file that is decoded in a child process, so that no file can stop or starve the program that opens it."""

from collections.abc import Mapping
from typing import Any, Unpack

import psutil

from ..spikes.arranged import Arranged
from ..spikes.arrangement import Arrangement, Offer
from ..table import Array, Table
from .choices import ChoiceKeywords, Choices, takes_choices
from .contents import Item
from .processes import POOL, Caps
from .samples.reading import Reading
from .samples.sheets import SampleSheet
from .source import Preview
from .tables.overview import Overview
from .typed.pasted import check_length, parse_matrix

_MOST_PARSED_HERE = 8_000


def caps_for(size: int) -> Caps:
    """What reading a file of `size` bytes may take. The figures leave room for a well-compressed workbook."""
    return Caps(30 + size / 2**20, min(2 * 2**30 + 40 * size, psutil.virtual_memory().total / 2))


class IsolatedSource:
    """The members of `Source`, computed in a child process. This process keeps only the file's bytes."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self._token = object()
        opened: tuple[str, list[Item], str] = self._ask("open")
        self.format, self.items, self.default = opened

    @takes_choices
    def table(self, item: str | None = None, **choices: Unpack[ChoiceKeywords]) -> Table:
        return self._ask("table", item, **choices)

    @takes_choices
    def guess(self, item: str | None = None, **choices: Unpack[ChoiceKeywords]) -> Choices:
        return self._ask("guess", item, **choices)

    @takes_choices
    def preview(
        self,
        item: str | None = None,
        *,
        top: int = 1,
        left: int = 1,
        size: int = 30,
        **choices: Unpack[ChoiceKeywords],
    ) -> Preview:
        return self._ask("preview", item, top=top, left=left, size=size, **choices)

    def reading(
        self, item: str | None, answers: Mapping[str, str], **choices: Unpack[ChoiceKeywords]
    ) -> Reading:
        return self._ask("reading", item, answers, **choices)

    def recording(
        self,
        item: str | None,
        answers: Mapping[str, str],
        trials: SampleSheet | None,
        arrangement: Arrangement,
        **choices: Unpack[ChoiceKeywords],
    ) -> Arranged | None:
        return self._ask("recordings.arranged", item, answers, trials, arrangement, Choices(**choices))

    def offer(
        self,
        item: str | None,
        answers: Mapping[str, str],
        trials: SampleSheet | None,
        arrangement: Arrangement,
        **choices: Unpack[ChoiceKeywords],
    ) -> Offer | None:
        return self._ask("recordings.offer", item, answers, trials, arrangement, Choices(**choices))

    def glimpse(
        self, item: str | None, answers: Mapping[str, str], **choices: Unpack[ChoiceKeywords]
    ) -> Table:
        return self._ask("glimpse", item, answers, **choices)

    def roles(self, item: str | None, *, top: int, left: int, **choices: Unpack[ChoiceKeywords]) -> Overview:
        return self._ask("roles", item, top=top, left=left, **choices)

    def sample_sheet(self, item: str | None) -> SampleSheet:
        return self._ask("sample_sheet", item)

    def array(self, item: str | None = None) -> Array:
        return self._ask("array", item)

    def arrays(self, item: str | None = None) -> list[Array]:
        return self._ask("arrays", item)

    def labels(self, item: str) -> list[str]:
        return self._ask("labels", item)

    def _ask(self, member: str, *arguments: Any, **keywords: Any) -> Any:
        with POOL.borrow(self._token) as worker:
            data, worker.holds = None if worker.holds is self._token else self.data, self._token
            return worker.call((data, member, arguments, keywords), caps_for(len(self.data)))


def parse_apart(text: str) -> Table:
    """`parse_matrix`, in a child process where the text is long enough to keep this one busy."""
    if len(text) <= _MOST_PARSED_HERE:
        return parse_matrix(text)
    check_length(text)
    with POOL.borrow(None) as worker:
        worker.holds = worker.holds or object()  # So that it is ended when idle, and its memory comes back.
        return worker.call((None, "parse_matrix", (text,), {}), caps_for(len(text)))
