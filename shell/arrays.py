"""A file's array of three or more axes, as an `Arranged` once the user has said which axis is which."""

from dataclasses import dataclass
from typing import Any

from fourspaces.core import Item
from fourspaces.core.neural.axes import MOST_AXES, Axes, Shape, shape_of
from fourspaces.core.neural.prefill import plain_variable
from fourspaces.core.readers.isolated import IsolatedSource
from fourspaces.core.spikes.arranged import Arranged
from fourspaces.core.spikes.arrays import arrange_array


@dataclass(frozen=True, eq=False)
class FileArray:
    """`variables` are the items that give `arrange_array` its "data" and perhaps its "times" and "labels"."""

    shape: Shape
    variables: dict[str, Item]


def file_array(source: IsolatedSource, name: str | None) -> FileArray | None:
    items = {item.name: item for item in source.items}
    item = items.get(name or source.default)
    if not item or item.kind not in ("numeric", "group") or source.format == "NWB":
        return None
    if not 3 <= sum(size > 1 for size in item.shape) <= len(item.shape) <= MOST_AXES:
        return None
    # A group is listed with the size of its longest member.
    shape = shape_of(source.arrays(item.name)) if item.kind == "group" else item.shape
    others = [one for one in source.items if one is not item and one.kind in ("numeric", "group", "text")]
    times = plain_variable("times", {one.name: one.shape for one in others if one.kind != "text"}, item.shape)
    labels = plain_variable("labels", {one.name: one.shape for one in others}, item.shape)
    found = {"data": item.name, "times": times, "labels": labels}
    return FileArray(shape, {role: items[one] for role, one in found.items() if one})


def member_for(role: str, item: Item) -> str:
    """The member of a source that reads the item in this role."""
    return "labels" if role == "labels" else "arrays" if item.kind == "group" else "array"


def arranged(source: IsolatedSource, array: FileArray, axes: Axes) -> Arranged:
    parts: dict[str, Any] = {
        role: getattr(source, member_for(role, item))(item.name) for role, item in array.variables.items()
    }
    return arrange_array(axes=axes, **parts)
