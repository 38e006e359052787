"""Arithmetic on vectors of fractions, within the budget for exact work."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import TypeAlias

from .budget import bits, budget, spend, spend_on_integers

Vector: TypeAlias = list[Fraction]


def add_multiple(target: Vector, factor: Fraction, source: Vector) -> Vector:
    """target + factor·source."""
    size = bits(factor)
    spend(bits(a) + size + bits(b) for a, b in zip(target, source, strict=True) if b)
    return [a + factor * b if b else a for a, b in zip(target, source, strict=True)]


def multiple(factor: Fraction, vector: Vector) -> Vector:
    return add_multiple([Fraction(0)] * len(vector), factor, vector)


@budget()
def dot(a: Vector, b: Vector) -> Fraction:
    total = Fraction(0)
    for x, y in zip(a, b, strict=True):
        spend([bits(total) + bits(x) + bits(y)])
        total += x * y
    return total


@budget()
def orthogonalise(vectors: list[Vector]) -> list[Vector]:
    """Gram–Schmidt on independent vectors, without the square roots."""
    done: list[Vector] = []
    for vector in vectors:
        for earlier in done:
            vector = add_multiple(vector, -dot(vector, earlier) / dot(earlier, earlier), earlier)
        done.append(vector)
    return done


@budget()
def common_denominator(entries: Iterable[Fraction]) -> int:
    common = 1
    for denominator in dict.fromkeys(entry.denominator for entry in entries):
        spend([common.bit_length() + denominator.bit_length()])
        common = math.lcm(common, denominator)
    return common


@budget()
def whole_numbers(vector: Vector) -> list[int]:
    """The shortest whole-number vector that points the same way."""
    common = common_denominator(vector)
    spend_on_integers(len(vector), common.bit_length() + max(map(bits, vector), default=0))
    return lowest_terms([entry.numerator * (common // entry.denominator) for entry in vector])


def lowest_terms(entries: list[int]) -> list[int]:
    divisor = math.gcd(*entries)
    return [entry // divisor for entry in entries] if divisor > 1 else entries
