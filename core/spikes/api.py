"""A file of spikes as neuron × condition × time."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..errors import InputError
from ..readers.choices import Choices
from ..readers.samples.api import as_source
from ..readers.samples.sheets import SampleSheet
from ..readers.source import FileLike
from .arranged import Arranged
from .arrangement import Arrangement
from .questions import LOOK_FOR_SPIKES


def read_recording(
    source: FileLike | Any,
    item: str | None = None,
    *,
    trials: FileLike | Any = None,
    answers: Mapping[str, str] | None = None,
    event: str | None = None,
    start_ms: float | None = None,
    stop_ms: float | None = None,
    bin_ms: float | None = None,
    smooth_ms: float | None = None,
    by: str | Sequence[str] | None = None,
    average: bool = True,
    separator: str | None = None,
    decimal: str | None = None,
) -> Arranged:
    r"""Read an NWB file, lists of spike times or a raster, and arrange it as the app does.

    Args:
        source: a path, a binary file object or a DataFrame.
        item: the sheet or variable that holds the spikes; by default they are looked for.
        trials: a table with a row for each trial, in any of those forms or as a `Source`'s `sample_sheet`.
        answers: for each `Question` that was raised, its `name` and one of its `options`.
        event, start_ms, stop_ms, bin_ms, smooth_ms, by, average: `Arrangement` explains each.
        separator, decimal: as for `read_table`.

    Returns:
        The activity as neuron × condition × time in spikes/s, with its names and any behavioural series.

    Raises:
        Question: where the file does not say what its numbers are, their unit, or which axis is time.

    >>> from io import BytesIO
    >>> file = BytesIO(b"unit,spike_ms\na,5\na,30\nb,10\nb,45")
    >>> read_recording(file, start_ms=0, stop_ms=40).activity.tolist()
    [[[50.0, 50.0]], [[50.0, 0.0]]]
    """
    columns: Any = by
    arrangement = Arrangement(
        event=event,
        start_ms=start_ms,
        stop_ms=stop_ms,
        bin_ms=bin_ms,
        smooth_ms=smooth_ms,
        by=columns,
        average=average,
    )
    sheet = trials if trials is None or isinstance(trials, SampleSheet) else as_source(trials).sample_sheet()
    told = {**(answers or {}), **LOOK_FOR_SPIKES}
    choices = Choices(separator=separator, decimal=decimal)
    found = as_source(source).recordings.arranged(item, told, sheet, arrangement, choices)
    if not found:
        raise InputError("The file holds no spikes.")
    return found
