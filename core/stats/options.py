"""The choices that prepare a table for PCA."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, Literal, TypeAlias

import numpy as np

from ..errors import InputError
from ..linalg.svd import check_count
from .moments import Indices, Scale

Missing: TypeAlias = Literal["drop", "mean", "iterative"] | None
Log: TypeAlias = bool | Literal["1+x"]
Keys: TypeAlias = Sequence[int | str]

MAX_FILL_RANK = 100
_CHOICES: dict[str, tuple[object, ...]] = {
    "scale": (False, True, "pareto"),
    "missing": (None, "drop", "mean", "iterative"),
    "centre": (True, False),
    "log": (False, True, "1+x"),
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

    def __post_init__(self) -> None:
        for name, allowed in _CHOICES.items():
            object.__setattr__(self, name, check_choice(getattr(self, name), allowed, name))
        for name in _LISTS:
            if name != "variables" or self.variables is not None:
                object.__setattr__(self, name, _plain_keys(getattr(self, name), name))
        object.__setattr__(self, "fill_rank", check_count(self.fill_rank, MAX_FILL_RANK, "fill_rank"))

    def keywords(self) -> dict[str, Any]:
        """The options that differ from the defaults, for `pca(table, k, **keywords)`."""
        pairs = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in pairs if value != field.default}


def check_choice(value: Any, allowed: Sequence[Any], name: str) -> Any:
    """The member of `allowed` that equals `value`."""
    if not (value is None or np.isscalar(value)) or value not in allowed:
        raise InputError(f"{name} is {value!r}; it must be one of {', '.join(map(repr, allowed))}.")
    return allowed[allowed.index(value)]


def check_share(value: float, name: str) -> float:
    if not isinstance(value, float | np.floating) or not 0 < value < 1:
        raise InputError(f"{name} is {value}; it must lie strictly between 0 and 1.")
    return float(value)


def locate(keys: Keys | Indices, labels: Sequence[str] | None, size: int, what: str) -> Indices:
    """The positions of rows or columns that are given by label or by position from 0."""
    plain = _plain_keys(keys, f"The choice of {what}s")
    places: dict[str, list[int]] = {}
    if any(isinstance(key, str) for key in plain):
        for place, label in enumerate(labels or ()):
            places.setdefault(label, []).append(place)
    found = []
    for key in plain:
        if not isinstance(key, str):
            found.append(check_count(key, size - 1, f"The {what} position", least=0))
        elif key not in places:
            raise InputError(f"No {what} is named {key!r}; give a name or a position from 0 to {size - 1:,}.")
        elif len(places[key]) > 1:
            raise InputError(f"{len(places[key])} {what}s are named {key!r}; give a position instead.")
        else:
            found.append(places[key][0])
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
