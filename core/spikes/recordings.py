"""The spikes in an opened file, found once and arranged many times."""

from collections.abc import Mapping

from ..errors import InputError
from ..phrases import listing
from ..readers.choices import Choices
from ..readers.contents import Contents
from ..readers.samples.sheets import SampleSheet
from .arranged import Arranged
from .arrangement import Arrangement, Offer, offer
from .arranging import arrange
from .finding import OF_CELLS, find_spikes
from .raw import Spikes
from .reading import RecordingReading
from .trials import sheet_columns, with_trials


class Recordings:
    """Each member gives None if the item's numbers do not look like spikes. `trials` is a table of trials."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._last: tuple[object, Spikes | None] = None, None

    def arranged(
        self,
        item: str | None = None,
        answers: Mapping[str, str] | None = None,
        trials: SampleSheet | None = None,
        arrangement: Arrangement | None = None,
        choices: Choices | None = None,
    ) -> Arranged | None:
        spikes = self._spikes(item, answers or {}, trials, choices or Choices())
        return arrange(spikes, arrangement or Arrangement()) if spikes else None

    def offer(
        self,
        item: str | None = None,
        answers: Mapping[str, str] | None = None,
        trials: SampleSheet | None = None,
        arrangement: Arrangement | None = None,
        choices: Choices | None = None,
    ) -> Offer | None:
        """The events and conditions that `arranged` can use, and its usual choices: also if it fails."""
        spikes = self._spikes(item, answers or {}, trials, choices or Choices())
        return offer(spikes, arrangement or Arrangement()) if spikes else None

    def reading(
        self, item: str | None, answers: Mapping[str, str], choices: Choices
    ) -> RecordingReading | None:
        """The usual arrangement, in the place of a table."""
        if not (arranged := self.arranged(item, answers, choices=choices)):
            return None
        if unused := choices.keywords().keys() - set(OF_CELLS):
            raise InputError(f"A recording is no table, so it takes no {listing(sorted(unused))}.")
        return RecordingReading.of(arranged)

    def _spikes(
        self, item: str | None, answers: Mapping[str, str], trials: SampleSheet | None, choices: Choices
    ) -> Spikes | None:
        """The last are kept, so that another window or bin width does not read them again."""
        if self._last[0] != (key := (item, dict(answers), choices)):
            self._last = key, find_spikes(self._contents, item, answers, choices)
        spikes = self._last[1]
        return with_trials(spikes, sheet_columns(trials)) if spikes and trials else spikes
