"""The choices that prepare a table for PCA."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, TypeAlias

import numpy as np

from ..checks import check_choice, check_count
from ..errors import InputError
from ..names import Axis
from ..table import Indices, Keys
from .moments import Scale
from .normalisation import Normalise

Missing: TypeAlias = Literal["drop", "mean", "iterative"] | None
Log: TypeAlias = bool | Literal["1+x"]

MAX_FILL_RANK = 100
_CHOICES: dict[str, tuple[object, ...]] = {
    "scale": (False, True, "pareto"),
    "missing": (None, "drop", "mean", "iterative"),
    "centre": (True, False),
    "log": (False, True, "1+x"),
    "normalise": (None, "total", "median_ratio", "snv"),
}
_LISTS = ("variables", "exclude_rows", "supplementary_rows", "supplementary_variables")


@dataclass(frozen=True)
class Options:
    """The keyword arguments of `pca`, checked and held as plain, hashable values."""

    scale: Scale = False
    missing: Missing = None
    centre: bool = True
    log: Log = False
    variables: Keys | None = None
    exclude_rows: Keys = ()
    supplementary_rows: Keys = ()
    supplementary_variables: Keys = ()
    fill_rank: int = 2
    normalise: Normalise = None
    top: int | None = None

    def __post_init__(self) -> None:
        for name, allowed in _CHOICES.items():
            object.__setattr__(self, name, check_choice(getattr(self, name), allowed, name))
        for name in _LISTS:
            if name != "variables" or self.variables is not None:
                object.__setattr__(self, name, _plain_keys(getattr(self, name), name))
        object.__setattr__(self, "fill_rank", check_count(self.fill_rank, MAX_FILL_RANK, "fill_rank"))
        if self.top is not None:
            object.__setattr__(self, "top", check_count(self.top, 10**9, "top"))

    def keywords(self) -> dict[str, Any]:
        """The options that differ from the defaults, for `pca(table, k, **keywords)`."""
        pairs = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in pairs if value != field.default}


def locate(keys: Keys | Indices, labels: Sequence[str] | None, size: int, what: str) -> Indices:
    """The positions of rows or columns that are given by label or by position from 0."""
    axis, found = Axis(size, labels, what), []
    for key in _plain_keys(keys, f"The choice of {what}s"):
        if not isinstance(key, str):
            found.append(check_count(key, size - 1, f"The {what} position", least=0))
        elif not (places := axis.places.get(key)):
            raise InputError(f"No {what} is named {key!r}; give a name or a position from 0 to {size - 1:,}.")
        elif len(places) > 1:
            raise InputError(f"{len(places)} {what}s are named {key!r}; give a position instead.")
        else:
            found.append(places[0])
    return np.array(found, dtype=np.intp)


def _plain_keys(keys: Any, name: str) -> tuple[int | str, ...]:
    if isinstance(keys, np.ndarray):
        keys = keys.tolist()
    if isinstance(keys, str) or not isinstance(keys, Iterable):
        raise InputError(f"{name} is {keys!r}; it must be a list of names or positions.")
    plain = tuple(key.item() if isinstance(key, np.generic) else key for key in keys)
    for key in plain:
        if type(key) not in (int, str):
            raise InputError(f"{name} holds {key!r}; it may hold only names and whole positions.")
    return plain
