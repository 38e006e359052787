"""R's rds files and workspaces → items, named as R spells them: `study$counts`, `trials[[2]]`, `x@data`."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...errors import InputError
from ...labels import Labels
from ...limits import MAX_CELLS, check_cells
from .groups import stacked_frames
from .items import Standing, Stored, Unsupported
from .matrices import Labelled, stored_matrix
from .r_objects import RValue, parse
from .stored import column_names, stored_array
from .value_labels import ValueLabels, labelled_frame

_VECTORS = ("LGL", "INT", "REAL", "CPLX", "STR")
_NOT_DATA = {"CLO": "a function", "ENV": "an environment", "LANG": "a formula or call", "NILVALUE": "NULL"}
# Classes that leave a list a plain list.
_LISTS = {"list", "AsIs", "listof", "vctrs_list_of", "vctrs_vctr"}
_SECONDS = {"Date": 86_400, "POSIXct": 1}


def open_r(data: bytes) -> list[Stored]:
    root = parse(data)
    variables = root.pairs() if data.startswith(b"RD") else [("data", root)]
    # R keeps its random state in a workspace, under a name with a leading dot.
    return [item for name, value in variables if name != ".Random.seed" for item in _items(name, value)]


def _items(name: str, value: RValue) -> Iterator[Stored]:
    if "data.frame" in value.classes:
        yield _frame(name, value)
    elif value.type in _VECTORS:
        yield from _array(name, value)
    elif value.type == "S4" and value.classes[0] in ("dgCMatrix", "dgRMatrix", "dgTMatrix", "dgeMatrix"):
        yield from _package_matrix(name, value.attributes)
    elif value.type == "VEC" and set(value.classes) <= _LISTS:
        yield from (parts := list(_parts(name, value)))
        if len(parts) == len(value.members()):
            yield from stacked_frames(f"{name}[[:]]", parts)
    elif value.type == "S4" and "Dim" in value.attributes:
        advice = 'Save as.matrix(x), or as(x, "generalMatrix") to keep it sparse'
        yield Unsupported(name, f"“{name}” is a {value.classes[0]}, which cannot be read. {advice}.")
    else:
        # A model holds matrices too, but none of them is the user's data unless they say so.
        parts = list(_parts(name, value))
        has_numbers = any(part.is_candidate() for part in parts)
        what = (
            f"an R object of class {value.classes[0]}"
            if value.classes
            else _NOT_DATA.get(value.type, "R code")
        )
        advice = "Choose one of its parts, or save" if has_numbers else "Save"
        yield Unsupported(
            name, f"“{name}” is {what}, not a table. {advice} a data frame or matrix with saveRDS."
        )
        for part in parts:
            part.standing = Standing.AUXILIARY
            if part.kind != "unsupported":
                yield part


def _parts(name: str, value: RValue) -> Iterator[Stored]:
    if value.type == "S4":
        for slot, member in value.attributes.items():
            if slot != "class":
                yield from _items(f"{name}@{slot}", member)
    elif value.type == "VEC":
        members, seen = value.members(), {""}
        for at, (key, member) in enumerate(
            zip(value.names() or [""] * len(members), members, strict=True), 1
        ):
            yield from _items(f"{name}[[{at}]]" if key in seen else f"{name}${key}", member)
            seen.add(key)


def _array(name: str, value: RValue) -> list[Stored]:
    array = _values(value)
    array = array.astype(str) if array.dtype == object else array
    if array.dtype.kind in "biuf" and array.ndim == 2 and "dimnames" in value.attributes:
        whole = Labelled(array, *_dimnames(value.attributes["dimnames"]))
        if array.size <= MAX_CELLS:
            return stored_matrix(name, array.shape, array.dtype, lambda: whole)
    return [stored_array(name, array.shape, array.dtype, lambda: array)]


def _values(value: RValue) -> Any:
    """A vector or array as numbers, times, or an object array of texts."""
    if value.type == "STR":
        return np.array(value.texts(), object).reshape(value.shape, order="F")
    numbers = value.numbers()
    if "factor" in value.classes:
        return np.array(["", *(value.names("levels") or ())], object)[np.nan_to_num(numbers).astype(int)]
    if unit := next((_SECONDS[one] for one in value.classes if one in _SECONDS), None):
        return np.where(np.isfinite(numbers), numbers * float(unit), np.nan).round().astype("M8[s]")
    return numbers


def _dimnames(dimnames: RValue) -> tuple[Labels, Labels]:
    rows, columns = dimnames.members()
    return Labels(rows.texts()), Labels(columns.texts())


def _package_matrix(name: str, slots: dict[str, RValue]) -> list[Stored]:
    """A general matrix of the Matrix package."""
    from scipy.sparse import coo_array, csc_array, csr_array

    height, width = map(int, slots["Dim"].numbers())

    def load() -> Labelled:
        parts: list[Any] = [slots[key].numbers() if key in slots else None for key in "xijp"]
        x, i, j, p = parts
        arguments: Any = x, j if i is None else i, p
        if p is not None:
            values: Any = (csr_array if i is None else csc_array)(arguments, shape=(height, width))
        elif i is not None:
            values = coo_array((x, (i, j)), shape=(height, width))
        else:
            values = x.reshape((height, width), order="F")
        return Labelled(values, *_dimnames(slots["Dimnames"]))

    return stored_matrix(name, (height, width), np.dtype(float), load, usual_features="rows")


def _frame(name: str, value: RValue) -> Stored:
    import pandas as pd

    rows = value.attributes["row.names"]
    # Rows that are only counted are saved as NA and their number.
    is_counted = rows.type == "INT" and rows.shape == (2,) and np.isnan(rows.numbers()[0])
    height = abs(int(rows.numbers()[1])) if is_counted else rows.shape[0]
    try:
        check_cells((height, len(value.members())), f"“{name}”")
    except InputError as error:
        return Unsupported(name, str(error), (height, len(value.members())))
    columns = list(_columns(value, height))
    frame = pd.DataFrame({at: column for at, (_, column, _) in enumerate(columns)}, index=range(height))
    frame = frame.set_axis([title for title, _, _ in columns], axis=1)
    if not is_counted and (names := rows.texts()) != [str(row + 1) for row in range(height)]:
        frame.index = pd.Index(names or [], name="row names")
    return labelled_frame(name, frame, {at: labels for at, (_, _, labels) in enumerate(columns) if labels})


def _columns(frame: RValue, height: int, prefix: str = "") -> Iterator[tuple[str, Any, ValueLabels]]:
    """Each column's name, values and value labels. A matrix or a frame in one column gives several."""
    import pandas as pd

    members = frame.members()
    names = frame.names() or [f"V{at + 1}" for at in range(len(members))]
    for name, member in zip(names, members, strict=True):
        if "data.frame" in member.classes:
            yield from _columns(member, height, f"{prefix}{name}.")
        elif member.type not in _VECTORS:
            yield prefix + name, [""] * height, {}
        elif len(member.shape) > 1:
            block = _values(member).reshape(height, np.prod(member.shape[1:]), order="F")
            own = (
                member.attributes["dimnames"].members()[1].texts()
                if "dimnames" in member.attributes
                else None
            )
            titles = [f"{name}.{one}" for one in own or ()]
            if len(titles) != block.shape[1] or len(titles) == 1:
                titles = column_names(name, block.shape[1], names)
            yield from ((prefix + title, column, {}) for title, column in zip(titles, block.T, strict=True))
        elif member.type == "LGL":
            yield prefix + name, pd.Series(member.numbers().astype(float)).map({0: "FALSE", 1: "TRUE"}), {}
        else:
            yield prefix + name, *_labelled(member)


def _labelled(column: RValue) -> tuple[Any, ValueLabels]:
    """A column's values, and the labels that haven keeps from SPSS or Stata. Its missing codes are gaps."""
    values, declared = _values(column), column.attributes
    if "haven_labelled" not in column.classes:
        return values, {}
    if column.type != "STR":
        low, high = declared["na_range"].numbers() if "na_range" in declared else (np.inf, np.inf)
        missing = np.isin(values, declared["na_values"].numbers() if "na_values" in declared else [])
        values = np.where(missing | ((low <= values) & (values <= high)), np.nan, values)
    if "labels" not in declared:
        return values, {}
    return values, dict(
        zip(_values(declared["labels"]).tolist(), declared["labels"].names() or (), strict=True)
    )
