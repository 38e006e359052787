"""What every result shares: read-only arrays, a short `repr` and `to_frame`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cached_property, wraps
from operator import attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

import numpy as np

from .dataframes import make_frame
from .errors import InputError
from .labels import Labels, numbered
from .phrases import listing, shorten

if TYPE_CHECKING:
    from pandas import DataFrame

    from .table import Table

Value = TypeVar("Value")


def read_only(value: Value) -> Value:
    """An array, or each in a tuple, as a view that refuses writes. The original stays as it was."""
    result: Any = value
    if type(value) is tuple:
        result = tuple(read_only(part) for part in result)
    elif isinstance(value, np.ndarray) and value.flags.writeable:
        result = value.view()
        result.flags.writeable = False
    return result


class Frozen:
    """A base for dataclasses whose arrays, in fields and from properties, are read-only."""

    # The attributes that `repr` shows; by default, the fields that are not None.
    _SHOWN: ClassVar[tuple[str, ...]] = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        for name, member in list(vars(cls).items()):
            if isinstance(member, cached_property):
                member.func = _read_only_result(member.func)
            elif isinstance(member, property) and member.fget:
                setattr(cls, name, property(_read_only_result(member.fget)))
        # `dataclass` writes a `repr` of every field unless the class itself has one.
        cls.__repr__ = cls.__repr__  # type: ignore[method-assign]

    def __post_init__(self) -> None:
        vars(self).update({name: read_only(value) for name, value in vars(self).items()})

    def __repr__(self) -> str:
        names = self._SHOWN or [f.name for f in fields(self) if getattr(self, f.name) is not None]
        present = (name for name in names if hasattr(self, name.partition(".")[0]))
        pairs = (f"{name}={_brief(attrgetter(name)(self))}" for name in present)
        return f"{type(self).__name__}({', '.join(pairs)})"


@dataclass(frozen=True)
class Layout:
    """How one quantity is labelled. A str is a prefix to number, and a vector needs no `columns`.

    `values` finds the numbers where they are not the attribute of the quantity's name.
    """

    rows: Labels | str
    columns: Labels | str | None = None
    values: Callable[[], Any] | None = None


class Result(Frozen):
    """A result whose quantities can be had as DataFrames."""

    def _layouts(self) -> Mapping[str, "Layout | Callable[[], Table]"]:
        """Each quantity by name, as a layout or as a function that gives it already labelled."""
        raise NotImplementedError

    def to_frame(self, name: str) -> "DataFrame":
        """The quantity `name` as a new DataFrame, with the input's labels and the text columns of its rows."""
        layouts = self._layouts()
        if not isinstance(name, str) or name not in layouts:
            raise InputError(f"There is no table named {name!r}; the names are {', '.join(layouts)}.")
        layout = layouts[name]
        if callable(layout):
            return layout().to_frame()
        values = np.asarray(layout.values() if layout.values else getattr(self, name))
        values = values[:, None] if values.ndim == 1 else values
        rows, columns = (
            numbered(side, size) if isinstance(side, str) else side
            for side, size in zip((layout.rows, layout.columns or Labels([name])), values.shape, strict=True)
        )
        return make_frame(values, rows, columns)


def _read_only_result(function: Callable[[Any], Value]) -> Callable[[Any], Value]:
    return wraps(function)(lambda self: read_only(function(self)))


def _brief(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.ndim > 1:
        return f"<{' × '.join(f'{size:,}' for size in value.shape)}>"
    if isinstance(value, np.ndarray | list | tuple):
        return f"[{listing([*map(_brief, value[:3]), *value[3:]], 3)}]"
    if isinstance(value, float):
        return f"{value:.4g}"
    if isinstance(value, str):
        return repr(shorten(value))
    return f"<{type(value).__name__}>" if is_dataclass(value) else str(value)
