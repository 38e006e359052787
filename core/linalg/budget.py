"""The limit on exact work, counted from the numbers' lengths before each step is taken.

A count, unlike a clock, accepts and refuses the same matrices on every machine.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction

from ..errors import InputError

# An operation on fractions of b bits in all costs (b + _OVERHEAD_BITS)², and this much takes about a second.
_BUDGET = 2 * 10**12
_OVERHEAD_BITS = 2_500

_spent: ContextVar[int | None] = ContextVar("spent", default=None)


class TooManyDigits(InputError):
    """Exact work would pass its limit."""

    def __init__(
        self, message: str = "Exact work on this matrix needs fractions with too many digits."
    ) -> None:
        super().__init__(message)


@contextmanager
def budget() -> Iterator[None]:
    """All exact work inside this block, or decorated function, shares one limit. The outermost one counts."""
    token = _spent.set(0) if _spent.get() is None else None
    try:
        yield
    finally:
        if token:
            _spent.reset(token)


def spend(sizes: Iterable[int]) -> None:
    """Count operations on numbers of these sizes in bits, and refuse them if they would pass the limit."""
    total = (_spent.get() or 0) + sum((size + _OVERHEAD_BITS) ** 2 for size in sizes)
    if total > _BUDGET:
        raise TooManyDigits
    if _spent.get() is not None:
        _spent.set(total)


def spend_on_integers(count: int, size: int) -> None:
    """`spend` for products of whole numbers, of `size` bits in all. Their overhead is a tenth of a fraction's."""
    spend([3 * size] * (count // 10 + 1))


def bits(number: object) -> int:
    """The length of a fraction. Other kinds of number count their own work."""
    if type(number) is not Fraction:
        return 0
    numerator, denominator = number.as_integer_ratio()
    return numerator.bit_length() + denominator.bit_length()
