"""Checks of options, and the words that messages share."""

from collections.abc import Callable
from numbers import Real
from typing import TypeAlias

from ..errors import InputError

# Called with the fraction of the work that is done.
Progress: TypeAlias = Callable[[float], object] | None

MOST_DIMENSIONS = 1_000_000


def percent(share: float) -> str:
    """Three digits, and more where three would round a part up to the whole."""
    return f"{100 * share:.{5 if 0.9995 <= share < 1 else 3}g}%" if share > 1e-12 else "0%"


def check_number(name: str, value: object, least: float, most: float = 1e12) -> None:
    if not isinstance(value, Real) or not least <= float(value) <= most:
        raise InputError(f"{name} is {value!r}; it must be a number from {least:g} to {most:g}.")
