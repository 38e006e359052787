"""A dataset that is a recording: a file of spikes, or an array whose axes the user has named."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from fourspaces.core import InputError
from fourspaces.core.neural.axes import Axes, stored_axes
from fourspaces.core.readers.isolated import IsolatedSource
from fourspaces.core.readers.samples.reading import AS_GIVEN
from fourspaces.core.spikes.arranged import Arranged
from fourspaces.core.spikes.arrangement import Arrangement, Offer

from . import arrays

if TYPE_CHECKING:
    from .dataset import Dataset

T = TypeVar("T")


def has_spikes(dataset: "Dataset") -> bool:
    """Whether it is settled that the file holds spikes, though they may give no result as they are arranged."""
    with suppress(InputError):
        return _probe(dataset)
    return False


def binned(dataset: "Dataset") -> Arranged | None:
    """The spikes, arranged, if there are any. Raises `Unreadable` while a question about them is open."""
    return _of_spikes(dataset, IsolatedSource.recording, "Binning the spikes…")


def offer(dataset: "Dataset") -> Offer | None:
    """What the spikes can be aligned to and grouped by."""
    return _of_spikes(dataset, IsolatedSource.offer, "Reading…")


def offer_with(dataset: "Dataset", trials: "Dataset") -> Offer | None:
    """`offer`, were that the table of trials."""
    arguments = dataset.source, dataset.item, dataset.answers, trials.sample_sheet, Arrangement()
    return dataset.unless_unreadable(IsolatedSource.offer, *arguments, **dataset.uncut_choices)


def array(dataset: "Dataset") -> arrays.FileArray | None:
    """A file's array of three or more axes, unless it is a raster of spikes or is read as a table by choice."""
    is_table = dataset.choices or dataset.sheet or dataset.answers.keys() >= AS_GIVEN.keys()
    if not dataset.is_file or is_table or _probe(dataset):
        return None
    with suppress(InputError):
        return dataset.unless_unreadable(arrays.file_array, dataset.source, dataset.item)
    return None


def named_axes(dataset: "Dataset") -> Axes | None:
    """Those of `array`, as `array_axes.AXES` stores them."""
    stored = dataset.settings.get("", {}).get("axes")
    return stored_axes(stored, found.shape) if stored and (found := array(dataset)) else None


def arranged(dataset: "Dataset") -> Arranged | None:
    if axes := named_axes(dataset):
        return dataset.unless_unreadable(arrays.arranged, dataset.source, array(dataset), axes)
    return binned(dataset)


def _probe(dataset: "Dataset") -> bool:
    return dataset.is_file and dataset.unless_unreadable(
        _finds_spikes, dataset.source, dataset.item, dataset.answers, dataset.uncut_choices
    )


def _finds_spikes(
    source: IsolatedSource, item: str | None, answers: dict[str, str], choices: dict[str, Any]
) -> bool:
    return source.offer(item, answers, None, Arrangement(), **choices) is not None


def _of_spikes(dataset: "Dataset", member: Callable[..., T | None], doing: str) -> T | None:
    if not _probe(dataset):
        return None
    arguments = dataset.source, dataset.item, dataset.answers, dataset.sheet_cells, dataset.arrangement
    return dataset.unless_unreadable(member, *arguments, doing=doing, **dataset.uncut_choices)
