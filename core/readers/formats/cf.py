"""The CF conventions for gaps, packed numbers and coordinates, which NetCDF and many HDF5 files follow."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ...decisions import Kind, decide
from ..tables.grid import as_text
from .items import Stored, Unsupported
from .stored import record_fields

# What NetCDF leaves in unwritten cells of a variable with no `_FillValue`. Bytes have no such mark.
_DEFAULT_FILLS = {
    "i2": -32767,
    "u2": 65535,
    "i4": -2147483647,
    "u4": 4294967295,
    "i8": -9223372036854775806,
    "u8": 18446744073709551614,
    "f4": 9.969209968386869e36,
    "f8": 9.969209968386869e36,
}

# The attributes by which a variable names those that describe it.
_REFERENCES = ("coordinates", "bounds", "climatology", "grid_mapping", "ancillary_variables", "cell_measures")


class Variable(NamedTuple):
    """What a file declares of a dataset. `fillvalue` is what its unwritten cells hold."""

    dtype: np.dtype[Any]
    attrs: Mapping[str, Any]
    fillvalue: Any = None


def attribute_text(attributes: Mapping[str, Any], key: str) -> str:
    return " ".join(map(as_text, np.ravel(attributes.get(key, "")).tolist()))


def described_by(attributes: Mapping[str, Any]) -> list[str]:
    """The names of a variable's coordinates, bounds, quality flags and the like."""
    return [
        name for key in _REFERENCES if key in attributes for name in attribute_text(attributes, key).split()
    ]


def default_fill(array: Any) -> Any:
    """NetCDF's mark of an unwritten cell, if the array has one."""
    fill = _DEFAULT_FILLS.get(array.dtype.str[1:])
    return fill if fill is not None and (array == fill).any() else None


def cf_records(stored: Stored, dataset: Variable) -> Stored:
    """A compound dataset's frame with its gaps. A mark is a record, or a number that holds for every field."""
    fields = [(block.dtype, block.shape[1]) for _, block in record_fields(np.empty(0, dataset.dtype))]
    types = [dtype for dtype, width in fields for _ in range(width)]
    marks: dict[int, list[Any]] = {at: [] for at, dtype in enumerate(types) if dtype.kind in "iuf"}
    for key in ("_FillValue", "missing_value"):
        declared = np.ravel(dataset.attrs.get(key, []))
        if declared.dtype.names:
            by_column = [column for _, block in record_fields(declared) for column in block.T]
        else:
            by_column = [_numbers(Variable(np.dtype(float), dataset.attrs), key)] * len(types)
        for at, found in marks.items():
            given = by_column[at].astype(types[at]) if types[at].kind == "f" else by_column[at]
            found.extend(given[~np.isnan(given)])
    if not any(marks.values()):
        return stored

    def load() -> Any:
        frame = stored.load()
        for at, found in marks.items():
            frame.isetitem(at, frame.iloc[:, at].mask(frame.iloc[:, at].isin(found)))
        return frame

    every = dict.fromkeys(as_text(mark) for found in marks.values() for mark in found)
    return replace(stored, load=load, decisions=(decide(Kind.FILL_VALUES, marks=tuple(every)),))


def cf_decoded(stored: Stored, dataset: Variable) -> Stored:
    """A numeric dataset's item, with NaN in its gaps and with its scale and offset applied."""
    name = stored.name
    packing = {key: _numbers(dataset, key) for key in ("scale_factor", "add_offset") if key in dataset.attrs}
    for key, numbers in packing.items():
        if numbers.size != 1 or not np.isfinite(numbers).all():
            return Unsupported(name, f"The {key} of “{name}” is not one number, so it cannot be applied.")
    scale, offset = packing.get("scale_factor", [1])[0], packing.get("add_offset", [0])[0]
    is_packed = scale != 1 or offset != 0
    marks, (low, high) = _gap_marks(dataset), _valid_range(dataset)
    decisions = []
    if marks.size:
        decisions.append(decide(Kind.FILL_VALUES, marks=tuple(marks)))
    if low > -np.inf or high < np.inf:
        decisions.append(decide(Kind.VALID_RANGE, low=low, high=high))
    if is_packed:
        decisions.append(decide(Kind.UNPACKED, scale=scale, offset=offset))
    if not decisions and "_Unsigned" not in dataset.attrs:
        return stored

    def load() -> Any:
        raw = _with_sign(stored.load(), dataset)
        values = raw.astype(np.float64)
        values *= scale
        values += offset
        values[np.isin(raw, marks) | (raw < low) | (raw > high)] = np.nan
        return values.astype(
            _unpacked_type(raw.dtype, list(packing.values()) if is_packed else []), copy=False
        )

    return replace(stored, load=load, decisions=tuple(decisions))


def _unpacked_type(stored: np.dtype[Any], packing: list[Any]) -> np.dtype[Any]:
    """The type sets the precision: floats gain none by scaling, and bare integers stay exact."""
    if stored.kind == "f":
        return np.result_type(stored, np.float32) if packing else stored
    floats = [numbers.dtype for numbers in packing if numbers.dtype.kind == "f"]
    return np.result_type(stored, np.float32, *floats) if floats else np.dtype(np.float64)


def _gap_marks(dataset: Variable) -> Any:
    fills = _numbers(dataset, "_FillValue")
    default = _DEFAULT_FILLS.get(dataset.dtype.str[1:])
    if not fills.size and dataset.fillvalue == default:
        fills = np.array([default], dataset.dtype)
    marks = np.concatenate(
        [_with_sign(part, dataset) for part in (fills, _numbers(dataset, "missing_value"))]
    )
    if dataset.dtype.kind == "f":  # 1e20 as a float64 attribute must match 1e20 in float32 data.
        marks = marks.astype(dataset.dtype)
    return np.unique(marks[~np.isnan(marks)])


def _valid_range(dataset: Variable) -> tuple[Any, Any]:
    """A bound of another type than the data's is left out, since it may be in unpacked units."""

    def bounds(key: str) -> list[Any]:
        numbers = _numbers(dataset, key)
        return list(_with_sign(numbers, dataset)) if numbers.dtype.name == dataset.dtype.name else []

    both = bounds("valid_range")
    return max(both[:1] + bounds("valid_min"), default=-np.inf), min(
        both[1:] + bounds("valid_max"), default=np.inf
    )


def _with_sign(array: Any, dataset: Variable) -> Any:
    """`_Unsigned` marks unsigned integers in a format that had only signed ones."""
    is_unsigned = np.ravel(dataset.attrs.get("_Unsigned", "")).astype(str)[0].lower() == "true"
    return array.astype(f"u{dataset.dtype.itemsize}") if is_unsigned and array.dtype.kind == "i" else array


def _numbers(dataset: Variable, key: str) -> Any:
    """An attribute's numbers, which some writers give as text. Empty if it has none."""
    values = np.ravel(dataset.attrs.get(key, np.empty(0, dataset.dtype)))
    try:
        return values if values.dtype.kind in "iuf" else values.astype(np.float64)
    except (TypeError, ValueError):
        return np.empty(0, dataset.dtype)
