"""R's rds files and workspaces → items, named as R spells them: `study$counts`, `trials[[2]]`, `x@data`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ...labels import Labels
from ..tables.frames import column_text
from .groups import stacked_frames
from .items import Standing, Stored, Unsupported
from .matrices import Labelled, stored_matrix
from .r_experiments import Assay, Experiment, find_experiment
from .r_frames import frame_columns, frame_item
from .r_objects import VECTORS, RValue, parse
from .stored import stored_array

_NOT_DATA = {"CLO": "a function", "ENV": "an environment", "LANG": "a formula or call", "NILVALUE": "NULL"}
# Classes that leave a list a plain list.
_LISTS = {"list", "AsIs", "listof", "vctrs_list_of", "vctrs_vctr"}
# Those of the Matrix package that store every entry.
_GENERAL = {"dgCMatrix", "dgRMatrix", "dgTMatrix", "dgeMatrix"}


def open_r(data: bytes) -> list[Stored]:
    root = parse(data)
    variables = root.pairs() if data.startswith(b"RD") else [("data", root)]
    return [item for name, value in variables if name != ".Random.seed" for item in _items(name, value)]


def _items(name: str, value: RValue) -> Iterator[Stored]:
    if "data.frame" in value.classes:
        yield frame_item(name, value)
    elif shape := _matrix_shape(value):
        yield from stored_matrix(name, shape, np.dtype(float), partial(_matrix, value), usual_features="rows")
    elif "dist" in value.classes or "Dim" in value.attributes:
        yield Unsupported(name, f"“{name}” is stored as a {value.classes[0]}. Save as.matrix of it instead.")
    elif value.type in VECTORS:
        yield _array(name, value)
    elif value.type == "VEC" and set(value.classes) <= _LISTS:
        yield from (parts := list(_parts(name, value)))
        if len(parts) == len(value.members()):
            yield from stacked_frames(f"{name}[[:]]", parts)
    elif (experiment := find_experiment(value)) and (assays := list(_assays(name, experiment))):
        yield from assays
    else:
        yield from _object(name, value)


def _object(name: str, value: RValue) -> Iterator[Stored]:
    """A model holds matrices too, but none of them is the data unless the user says so."""
    parts = [part for part in _parts(name, value) if part.is_candidate()]
    what = (
        f"an R object of class {value.classes[0]}" if value.classes else _NOT_DATA.get(value.type, "R code")
    )
    advice = "Choose one of its parts, or save" if parts else "Save"
    yield Unsupported(name, f"“{name}” is {what}, not a table. {advice} a data frame or matrix with saveRDS.")
    for part in parts:
        part.standing = Standing.AUXILIARY
        yield part


def _parts(name: str, value: RValue) -> Iterator[Stored]:
    if value.type == "S4":
        for slot, member in value.attributes.items():
            yield from _items(f"{name}@{slot}", member)
    elif value.type == "VEC":
        members, seen = value.members(), {""}
        for at, (key, member) in enumerate(
            zip(value.names() or [""] * len(members), members, strict=True), 1
        ):
            yield from _items(f"{name}[[{at}]]" if key in seen else f"{name}${key}", member)
            seen.add(key)


def _array(name: str, value: RValue) -> Stored:
    array = value.values()
    array = array.astype(str) if array.dtype == object else array
    return stored_array(name, array.shape, array.dtype, lambda: array)


def _matrix_shape(value: RValue) -> tuple[int, ...] | None:
    """Of a matrix of real numbers, and None of anything else."""
    if _GENERAL & set(value.classes):
        return tuple(map(int, value.attributes["Dim"].numbers()))
    is_real = value.type in ("LGL", "INT", "REAL") and "factor" not in value.classes
    return value.shape if is_real and len(value.shape) == 2 else None


def _matrix(value: RValue) -> Labelled:
    from scipy.sparse import coo_array, csc_array, csr_array

    slots, shape = value.attributes, _matrix_shape(value)
    parts: list[Any] = [shape, *(slots[key].numbers() if key in slots else None for key in "xijp")]
    size, x, i, j, p = parts
    values: Any
    if value.type != "S4":
        values = value.numbers()
    elif p is not None:
        values = csr_array((x, j, p), shape=size) if i is None else csc_array((x, i, p), shape=size)
    else:
        values = x.reshape(size, order="F") if i is None else coo_array((x, (i, j)), shape=size)
    dimnames = slots.get("dimnames") or slots.get("Dimnames")
    rows, columns = (side.texts() for side in dimnames.members()) if dimnames else (None, None)
    return Labelled(values, Labels(rows), Labels(columns))


def _assays(name: str, experiment: Experiment) -> Iterator[Stored]:
    """The first matrix that is not empty is the data."""
    standing = Standing.DECLARED
    for title, assay in experiment.assays.items():
        if (shape := _matrix_shape(assay.matrix)) and 0 not in shape:
            if standing is Standing.DECLARED and shape[1] < len(experiment.samples or ()):
                split = (
                    f"The cells of “{name}” are split among layers. Choose one, or save it after JoinLayers."
                )
                yield Unsupported(name, split, standing=standing)
                standing = Standing.ORDINARY
            load = partial(_assay, assay, experiment)
            yield from stored_matrix(
                f"{name}${title}", shape, np.dtype(float), load, samples_in="columns", standing=standing
            )
            standing = Standing.ORDINARY


def _assay(assay: Assay, experiment: Experiment) -> Labelled:
    import pandas as pd

    whole = _matrix(assay.matrix)
    names = assay.samples or whole.columns.names
    count = len(experiment.samples or ()) or whole.values.shape[1]
    columns = frame_columns(experiment.about, count) if experiment.about else ()
    texts = {title: column_text(pd.DataFrame({0: column}), 0) for title, column, _ in columns}
    samples = Labels(experiment.samples, {title: cells for title, cells in texts.items() if any(cells)})
    if experiment.samples and names and names != experiment.samples:  # A layer may hold only some cells.
        places = {sample: at for at, sample in enumerate(experiment.samples)}
        samples = samples.take(np.array([places[sample] for sample in names]))
    return Labelled(whole.values, Labels(assay.features or whole.rows.names), replace(samples, names=names))
