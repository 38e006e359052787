"""The real roots of polynomials with whole coefficients, which run from the highest power down."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from typing import Any

from .budget import budget, spend
from .by_hand import square_root

# Factoring cannot be stopped halfway, and its worst case doubles with every second degree.
MAX_DEGREE = 24
MAX_COEFFICIENT_BITS = 1_000
ENCLOSED_BITS = 2_048


@dataclass(frozen=True)
class Root:
    """The one root between `low` and `high` of a polynomial that has no rational factors."""

    polynomial: tuple[int, ...]
    low: Fraction
    high: Fraction

    @cached_property
    def ends(self) -> tuple[Fraction, Fraction]:
        """Bounds that agree to `ENCLOSED_BITS`, by Newton's steps where they hold and otherwise by halving."""
        low, high, degree = self.low, self.high, len(self.polynomial) - 1
        slope = [coefficient * (degree - k) for k, coefficient in enumerate(self.polynomial[:-1])]

        def is_below(x: Fraction) -> bool:
            return (_value(self.polynomial, x) > 0) == is_positive_below

        is_positive_below = _value(self.polynomial, low) > 0
        while (high - low) * 2**ENCLOSED_BITS > abs(low):
            middle = (low + high) / 2
            known = min(int(abs(middle) / (high - low)).bit_length(), ENCLOSED_BITS)
            if known > 16 and (rise := _value(slope, middle)):
                step = Fraction(2) ** (_log2(high - low) - known // 2)
                guess = round((middle - _value(self.polynomial, middle) / rise) / step) * step
                if low < guess < high and is_below(guess - step) and not is_below(guess + step):
                    low, high = max(low, guess - step), min(high, guess + step)
                    continue
            low, high = (middle, high) if is_below(middle) else (low, middle)
        return low, high

    @property
    def value(self) -> Fraction | float:
        """A fraction if the root is one, and otherwise the nearest float."""
        return self.low if len(self.polynomial) == 2 else float(self.ends[0])

    @property
    def text(self) -> str:
        """As an entry is typed: `1/3`, `(1-sqrt(5))/2`, or past degree 2 the nearest float."""
        if len(self.polynomial) != 3:
            return str(self.value)
        a, b, c = self.polynomial
        centre, root = Fraction(-b, 2 * a), square_root(Fraction(b * b - 4 * a * c))
        half = root.factor / abs(2 * a)
        below = math.lcm(centre.denominator, half.denominator)
        sign, times = "-" if self.ends[0] < centre else "+", half * below
        top = f"{centre * below or ''}{sign}{'' if times == 1 else f'{times}*'}sqrt({root.radicand})"
        top = top.removeprefix("+")
        return top if below == 1 else f"({top})/{below}" if centre else f"{top}/{below}"


@budget()
def real_roots(polynomials: Iterable[Any]) -> list[Root]:
    """The distinct roots, ascending, of polynomials from one of sympy's rings, within the limits above."""
    factors = set()
    for polynomial in polynomials:
        spend([2_000 * polynomial.degree()] * polynomial.degree())
        factors |= {factor for factor, _ in polynomial.factor_list()[1]}
    roots = []
    for factor in factors:
        coefficients = tuple(map(int, factor.to_dense()))
        if len(coefficients) == 2:
            root = Fraction(-coefficients[1], coefficients[0])
            roots.append(Root(coefficients, root, root))
            continue
        for ends in factor.ring.dup_isolate_real_roots_sqf(factor, fast=True):
            low, high = (Fraction(int(end.numerator), int(end.denominator)) for end in ends)
            roots.append(Root(coefficients, low, high))
    return sorted(roots, key=lambda root: root.ends[0])


def _value(polynomial: Iterable[int], x: Fraction) -> Fraction:
    top, bottom = x.as_integer_ratio()
    whole, power = reduce(
        lambda sum, term: (sum[0] * top + term * sum[1], sum[1] * bottom), polynomial, (0, 1)
    )
    spend([whole.bit_length() + power.bit_length()])
    return Fraction(whole * bottom, power)


def _log2(value: Fraction) -> int:
    return value.numerator.bit_length() - value.denominator.bit_length()
