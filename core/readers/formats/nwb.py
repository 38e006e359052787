"""Neurodata Without Borders, version 2: the units' spike times, the trials and the behavioural series."""

from collections import Counter
from functools import partial
from typing import Any

import numpy as np

from ...errors import InputError
from ...spikes.arrangement import Arrangement
from ...spikes.arranging import arrange
from ...spikes.binning import spike_train
from ...spikes.raw import Series, Spikes, Trials
from ...spikes.trials import condition_labels
from ...table import Array, as_array
from ..choices import Choices
from ..tables.labels import number_repeats
from ..tables.tabulate import Draft
from .cf import attribute_text
from .hdf5 import Nodes, is_dataset, open_hdf5
from .hdf5_matrices import as_texts
from .items import Standing, Stored
from .stored import unpacking

_TRIALS, _INVALID = "intervals/trials", "intervals/invalid_times"
_MOST_CHANNELS = 64
# Series of these types are no behaviour.
_NEURAL = ("ElectricalSeries", "SpikeEventSeries", "RoiResponseSeries", "ClampSeries", "IntervalSeries")


class Units(Stored):
    """The units' lists of spike times. `load` gives `Spikes`, and its table is those in the usual arrangement."""

    kind = "group"

    def numbers(self) -> Any:
        return arrange(self.load(), Arrangement()).activity

    def draft(self, choices: Choices) -> Draft:
        return Draft(arrange(self.load(), Arrangement()).table, samples_in="columns")

    def arrays(self) -> list[Array]:
        return self.load().trains


def is_nwb(data: bytes) -> bool:
    """With no sorted units it is read as any HDF5 file."""
    units = Nodes(data, top_only=True).get("units")
    return units is not None and not is_dataset(units) and {"spike_times", "spike_times_index"} <= set(units)


def open_nwb(data: bytes) -> list[Stored]:
    """The item `units`, and each dataset as in any HDF5 file."""
    nodes = Nodes(data)
    sizes = np.diff(nodes.read("units/spike_times_index").astype(np.int64), prepend=0)
    shape = len(sizes), int(sizes.max(initial=0))
    return [Units("units", shape, partial(_spikes, nodes), standing=Standing.DECLARED), *open_hdf5(data)]


def _spikes(nodes: Nodes) -> Spikes:
    trains = [spike_train(times) for times in _ragged(nodes, "units/spike_times")]
    if not any(map(len, trains)):
        raise InputError("The file's units have no spikes.")
    names = [f"unit {id}" for id, _ in zip(as_texts(nodes.read("units/id")), trains, strict=True)]
    observed = _ragged(nodes, "units/obs_intervals") if "units/obs_intervals" in nodes else []
    return Spikes(
        trains,
        number_repeats(names, []),
        "",
        _trials(nodes) if f"{_TRIALS}/start_time" in nodes else None,
        observed=[one.reshape(-1, 2) for one, _ in zip(observed, trains, strict=True)]
        if any(map(len, observed))
        else None,
        invalid=np.column_stack(_ends(nodes, _INVALID)) if f"{_INVALID}/start_time" in nodes else None,
        series=_all_series(nodes),
    )


def _ragged(nodes: Nodes, path: str) -> list[Array]:
    """A column with a list in each row. Its index has the end of each."""
    values, ends = as_array(nodes.read(path)), nodes.read(f"{path}_index").astype(np.int64)
    if (np.diff(ends, prepend=0) < 0).any() or ends.max(initial=0) != len(values):
        raise InputError(f"The index of “{path}” does not fit its data. The file may be damaged.")
    return np.split(values, ends[:-1])


def _ends(nodes: Nodes, table: str) -> tuple[Array, Array]:
    return as_array(nodes.read(f"{table}/start_time")), as_array(nodes.read(f"{table}/stop_time"))


def _trials(nodes: Nodes) -> Trials | None:
    import h5py

    starts, stops = _ends(nodes, _TRIALS)
    if not len(starts):
        return None
    events, others = {"start_time": starts}, {}
    for name in as_texts(np.atleast_1d(nodes[_TRIALS].attrs.get("colnames", []))):
        node: Any = nodes.get(path := f"{_TRIALS}/{name}")
        is_plain = is_dataset(node) and node.shape == starts.shape and f"{path}_index" not in nodes
        if not is_plain or not (node.dtype.kind in "biuf" or h5py.check_string_dtype(node.dtype)):
            continue
        values = nodes.read(path)
        if name in ("start_time", "stop_time") or (
            values.dtype.kind == "f" and _is_event(values, starts, stops)
        ):
            events[name] = as_array(values)
        else:
            others[name] = as_texts(values)
    names = [id for id, _ in zip(as_texts(nodes.read(f"{_TRIALS}/id")), starts, strict=True)]
    return Trials(names, events, condition_labels(others), starts, stops)


def _is_event(values: Array, starts: Array, stops: Array) -> bool:
    """Whether a column's numbers lie, as a rule, in their trials or within a trial's length of them."""
    is_known, lengths = np.isfinite(values), stops - starts
    is_near = (starts - lengths <= values) & (values <= stops + lengths)
    return bool(is_known.any() and is_near[is_known].mean() > 0.8)


def _is_behaviour(nodes: Nodes, path: str) -> bool:
    data: Any = nodes.get(f"{path}/data")
    return bool(
        path.startswith(("processing/", "acquisition/"))
        and is_dataset(data)
        and data.dtype.kind in "biuf"
        and len(data.shape or ()) in (1, 2)
        and 0 < data.size <= _MOST_CHANNELS * len(data)
        and not attribute_text(nodes[path].attrs, "neurodata_type").endswith(_NEURAL)
        and {"timestamps", "starting_time"} & set(nodes[path])
    )


def _all_series(nodes: Nodes) -> dict[str, Series]:
    paths = [path for path in nodes if _is_behaviour(nodes, path)]
    uses = Counter(path.rpartition("/")[2] for path in paths)
    found = {}
    for path in paths:
        name = path.rpartition("/")[2]
        name, data = name if uses[name] == 1 else path, nodes[f"{path}/data"]
        count = data.size // len(data)
        is_spatial = attribute_text(nodes[path].attrs, "neurodata_type") == "SpatialSeries" and count <= 3
        marks = "xyz"[:count] if is_spatial else range(1, count + 1)
        channels = [f"{name} {mark}" for mark in marks] if count > 1 else [name]
        found[name] = Series(channels, partial(_samples, nodes, path))
    return found


@unpacking("series")
def _samples(nodes: Nodes, path: str) -> tuple[Array, Array]:
    import h5py

    attributes, values = nodes[f"{path}/data"].attrs, as_array(nodes.read(f"{path}/data"))
    values = values.reshape(len(values), -1) * attributes.get("conversion", 1) + attributes.get("offset", 0)
    if (start := f"{path}/starting_time") in nodes:
        times = nodes.read(start) + np.arange(len(values)) / float(nodes[start].attrs["rate"])
    else:
        # Series that share their timestamps link to one dataset.
        link = nodes[path].get("timestamps", getlink=True)
        shared = link.path.strip("/") if isinstance(link, h5py.SoftLink) else f"{path}/timestamps"
        times = as_array(nodes.read(shared)).reshape(len(values))
    order = np.argsort(times, kind="stable")[: np.count_nonzero(~np.isnan(times))]
    return times[order], values[order]
