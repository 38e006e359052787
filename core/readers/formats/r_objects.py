"""R's serialised objects, as `rdata` parses them → arrays, texts and attributes. Nothing is evaluated.

Its own converter is not used: that drops repeated column names, and fails on a workspace with a function.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from ...errors import InputError
from ...limits import check_cells
from ..tables.grid import as_text, tidy

VECTORS = ("LGL", "INT", "REAL", "CPLX", "STR")

_LATIN1 = 1 << 2
_SECONDS = {"Date": 86_400, "POSIXct": 1}


class RValue:
    """One object. `type` is R's own name for its storage, such as REAL, STR, VEC, S4 or CLO."""

    def __init__(self, node: Any) -> None:
        self.node = node.referenced_object or node
        self.type: str = self.node.info.type.name

    @cached_property
    def attributes(self) -> dict[str, "RValue"]:
        """Those of an S4 object are its slots."""
        return dict(RValue(self.node.attributes).pairs()) if self.node.attributes else {}

    @property
    def classes(self) -> list[str]:
        return self.names("class") or []

    @property
    def shape(self) -> tuple[int, ...]:
        dim = self.attributes.get("dim")
        return tuple(map(int, dim.node.value)) if dim else (len(self.node.value),)

    def pairs(self) -> Iterator[tuple[str, "RValue"]]:
        """The named entries of a pairlist, such as a workspace."""
        node = self.node
        while node.info.type.name == "LIST":
            yield _text(RValue(node.tag).node.value) if node.tag else "", RValue(node.value[0])
            node = node.value[1]

    def members(self) -> list["RValue"]:
        return [RValue(node) for node in self.node.value]

    def names(self, attribute: str = "names") -> list[str] | None:
        return self.attributes[attribute].texts() if attribute in self.attributes else None

    def texts(self) -> list[str] | None:
        """A vector as text, with "" for NA. None for NULL and for what is no vector."""
        if isinstance(self.node.value, np.ndarray):
            return ["" if value != value else as_text(value) for value in self.numbers().ravel("F").tolist()]
        return [_text(node) for node in self.node.value] if self.type == "STR" else None

    def named(self) -> dict[str, "RValue"]:
        """The slots of an S4 object, the variables of an environment, or the named members of a list."""
        if self.type == "ENV":
            frame, table = RValue(self.node.value.frame), RValue(self.node.value.hash_table)
            chains = [frame, *(table.members() if table.type == "VEC" else ())]
            return dict(pair for chain in chains for pair in chain.pairs())
        if self.type == "VEC":
            return dict(zip(self.names() or (), self.members(), strict=False))
        return self.attributes

    def find(self, *path: str) -> "RValue | None":
        """What lies at a path of `named` parts, if anything."""
        part = self.named().get(path[0])
        return part.find(*path[1:]) if part and path[1:] else part

    def values(self) -> Any:
        """A vector or array as numbers, times, or an object array of texts."""
        if self.type == "STR":
            return np.array(self.texts(), object).reshape(self.shape, order="F")
        numbers = self.numbers()
        if "factor" in self.classes:
            return np.array(["", *(self.names("levels") or ())], object)[np.nan_to_num(numbers).astype(int)]
        if unit := next((_SECONDS[one] for one in self.classes if one in _SECONDS), None):
            return np.where(np.isfinite(numbers), numbers * float(unit), np.nan).round().astype("M8[s]")
        return numbers

    def numbers(self) -> Any:
        """A vector or array in its shape, with NaN for NA."""
        values = self.node.value
        if "integer64" in self.classes:  # The bits of an integer, in a double.
            values = np.ma.masked_equal(values.view(np.int64), np.iinfo(np.int64).min)
        if np.ma.is_masked(values):
            values = values.astype(float).filled(np.nan)
        elif values.dtype.kind == "f":  # R's NA is a signalling NaN, on which NumPy warns.
            values[np.isnan(values)] = np.nan
        return np.asarray(values).reshape(self.shape, order="F")


def parse(data: bytes) -> RValue:
    """The object of an rds file, or the pairlist of a workspace. `data` is not compressed."""
    from rdata.parser import DEFAULT_ALTREP_MAP, RObjectInfo, RObjectType, parse_data

    def info(kind: RObjectType) -> RObjectInfo:
        return RObjectInfo(kind, object=False, attributes=False, tag=False, gp=0, reference=0)

    constructors = {
        **DEFAULT_ALTREP_MAP,
        b"compact_intseq": lambda state: (info(RObjectType.INT), _sequence(*state.value).astype(np.int32)),
        b"compact_realseq": lambda state: (info(RObjectType.REAL), _sequence(*state.value)),
        # `as.character(x)` is saved as x, whose numbers `texts` writes out.
        b"deferred_string": lambda state: (info(RObjectType.STR), state.value[0].value),
        b"wrap_list": DEFAULT_ALTREP_MAP[b"wrap_real"],
    }
    try:
        return RValue(parse_data(data, altrep_constructor_dict=constructors).object)
    except (NotImplementedError, RecursionError) as error:
        raise InputError(
            "This R file is damaged, or holds a kind of object that cannot be read, such as raw bytes. "
            "Save the data frame or matrix by itself, with saveRDS."
        ) from error


def _sequence(count: float, start: float, step: float) -> Any:
    """`1:n` is saved as three numbers, however long it is."""
    check_cells([int(count)], "A sequence")
    return start + step * np.arange(int(count))


def _text(node: Any) -> str:
    letters = node.value or b""
    if not node.info.gp & _LATIN1:
        try:
            return tidy(letters.decode())
        except UnicodeDecodeError:  # Older R on Windows leaves its own encoding unmarked.
            pass
    return tidy(letters.decode("cp1252", "replace"))
