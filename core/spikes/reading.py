"""An arranged recording in the place of a table that was read."""

from dataclasses import dataclass

from ..decisions import Decision
from ..errors import InputError
from ..readers.choices import Choices
from ..readers.samples.orientation import Verdict
from ..readers.samples.reading import Reading
from ..readers.samples.sheets import SampleSheet
from ..table import Table
from .arranged import Arranged


@dataclass(frozen=True, eq=False)
class RecordingReading(Reading):
    """Its samples are the bins, and a second table gives it trials before it is arranged."""

    @classmethod
    def of(cls, recording: Arranged) -> "RecordingReading":
        return cls(recording.table, Choices(), Verdict.COLUMNS, noun="neurons")

    @property
    def summary(self) -> Decision:
        return self.table.decisions[0]

    def samples(self, sheet: SampleSheet | None = None) -> Table:
        return self.table.transposed()

    def joined(self, sheet: SampleSheet | None) -> Table:
        if sheet:
            raise InputError(
                "A recording has no sample sheet. Spikes can take a table of trials, on the Data page."
            )
        return self.samples()
