"""Entries that are no fractions, but calculate like them, so that the exact routines take them too.

Neither kind is ever zero: a result that is zero is the fraction 0.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

from ...errors import InputError
from ...linalg.budget import TooManyDigits, spend
from ...linalg.roots import ENCLOSED_BITS, MAX_COEFFICIENT_BITS, MAX_DEGREE, Root
from .expressions import as_interval, bounded

Operation: TypeAlias = Callable[[Any, Any], Any]

# Nearer to 0 than any float
_ZERO_BITS = -1_100


def _methods(operation: Operation) -> tuple[Operation, Operation]:
    def method(own: "_Scalar", other: Any, is_reflected: bool = False) -> Any:
        if not isinstance(other, int | Fraction | _Scalar):
            return NotImplemented
        if isinstance(other, _Scalar) and type(other) is not type(own):
            raise NotRational
        operands = own.value, other.value if isinstance(other, _Scalar) else own.lift(Fraction(other))
        return own.apply(operation, *operands[:: -1 if is_reflected else 1])

    return method, lambda own, other: method(own, other, is_reflected=True)


@dataclass(frozen=True, eq=False)
class _Scalar:
    value: Any

    def lift(self, number: Fraction) -> Any:
        raise NotImplementedError

    def apply(self, operation: Operation, left: Any, right: Any) -> "Scalar":
        raise NotImplementedError

    __add__, __radd__ = _methods(operator.add)
    __sub__, __rsub__ = _methods(operator.sub)
    __mul__, __rmul__ = _methods(operator.mul)
    __truediv__, __rtruediv__ = _methods(operator.truediv)

    def __neg__(self) -> "Scalar":
        return self.apply(operator.sub, self.lift(Fraction(0)), self.value)


Scalar: TypeAlias = Fraction | _Scalar


class Enclosure(_Scalar):
    """An irrational number, within an interval of some 600 digits."""

    @staticmethod
    def of(value: Any) -> Scalar:
        if isinstance(bounded(value), Fraction):
            return value
        if 0 not in value:
            return Enclosure(value)
        if value.ctx.mag(value) > _ZERO_BITS:
            raise InputError("loses too many digits to be worked out")
        return Fraction(0)

    @staticmethod
    def around(root: Root) -> Scalar:
        if isinstance(root.value, Fraction):
            return root.value
        low, high = (as_interval(end, ENCLOSED_BITS) for end in root.ends)
        return Enclosure(low.ctx.mpf([low.a, high.b]))

    def lift(self, number: Fraction) -> Any:
        return as_interval(number, ENCLOSED_BITS)

    def apply(self, operation: Operation, left: Any, right: Any) -> Scalar:
        spend([ENCLOSED_BITS])
        return Enclosure.of(operation(left, right))


class NotRational(InputError):
    """The parameter is under a root or in a function, or stands beside an irrational number."""


@dataclass(frozen=True, eq=False)
class Ratio(_Scalar):
    """A ratio of polynomials in the parameter. `divisors` collects the numerators of all that is divided by."""

    divisors: set[Any]

    @staticmethod
    def parameter() -> "Ratio":
        from sympy import ZZ, field  # type: ignore[import-untyped]

        return Ratio(field("x", ZZ)[1], set())

    def lift(self, number: Fraction) -> Any:
        return self.value.field(number.numerator) / number.denominator

    def apply(self, operation: Operation, left: Any, right: Any) -> Scalar:
        spend([sum(map(_work, (left.numer, left.denom, right.numer, right.denom)))])
        if operation is operator.truediv:
            self.divisors.add(right.numer)
        result = operation(left, right)
        if result.numer.is_ground and result.denom.is_ground:
            return Fraction(int(result.numer.LC), int(result.denom.LC))
        for part in (result.numer, result.denom):
            if part.degree() > MAX_DEGREE or int(part.max_norm()).bit_length() > MAX_COEFFICIENT_BITS:
                raise TooManyDigits
        return Ratio(result, self.divisors)


def _work(polynomial: Any) -> int:
    """As bits of a fraction whose arithmetic takes as long."""
    return 3_000 + len(polynomial) * (1_000 + 2 * int(polynomial.max_norm()).bit_length())
