"""Characteristic polynomials in exact fractions. Coefficients run from the highest power down."""

import math
from fractions import Fraction

from ..table import ExactMatrix, transpose
from .exact import Vector, dot


def product(left: ExactMatrix, right: ExactMatrix) -> ExactMatrix:
    columns = transpose(right)
    return [[dot(row, column) for column in columns] for row in left]


def shifted(matrix: ExactMatrix, amount: Fraction) -> ExactMatrix:
    """matrix + amount·I."""
    return [[entry + amount * (i == j) for j, entry in enumerate(row)] for i, row in enumerate(matrix)]


def characteristic(matrix: ExactMatrix) -> Vector:
    """det(λI − matrix), by the Faddeev–LeVerrier recurrence."""
    coefficients, power = [Fraction(1)], matrix
    for k in range(1, len(matrix) + 1):
        coefficients.append(Fraction(-sum(power[i][i] for i in range(len(matrix))), k))
        power = product(matrix, shifted(power, coefficients[-1]))
    return coefficients


def rational_eigenvalues(gram: ExactMatrix) -> Vector | None:
    """The eigenvalues of AᵀA, descending, if all of them are rational."""
    # Scaled to whole entries, a matrix's rational eigenvalues are whole too.
    common = math.lcm(*(entry.denominator for row in gram for entry in row))
    polynomial = characteristic([[entry * common for entry in row] for row in gram])
    roots, guess = [], -polynomial[1]
    while len(polynomial) > 1:
        quotient, rest = _divide(polynomial, [Fraction(1), -guess])
        if not rest:
            roots.append(guess / common)
            polynomial = quotient
            continue
        slope = _divide(quotient, [Fraction(1), -guess])[1]
        if rest[0] < 0 or not slope or slope[0] < 0 or guess < 0:
            return None
        # All roots are real, so Newton's steps from above never pass the largest.
        guess -= max(1, rest[0] // slope[0])
    return roots


def repeated_factors(polynomial: Vector) -> dict[int, Vector]:
    """For each multiplicity from 2 up, the polynomial that has the roots of that multiplicity once."""
    at_least: list[Vector] = []
    while len(polynomial) > 1:
        degree = len(polynomial) - 1
        common = _gcd(polynomial, [entry * (degree - k) for k, entry in enumerate(polynomial[:-1])])
        at_least.append(_divide(polynomial, common)[0])
        polynomial = common
    at_least.append([Fraction(1)])
    factors = {k + 1: _divide(at_least[k], at_least[k + 1])[0] for k in range(1, len(at_least) - 1)}
    return {multiplicity: factor for multiplicity, factor in factors.items() if len(factor) > 1}


def _divide(dividend: Vector, divisor: Vector) -> tuple[Vector, Vector]:
    """Quotient and remainder; a remainder of zero is empty."""
    quotient, rest = [], list(dividend)
    while len(rest) >= len(divisor):
        quotient.append(rest[0] / divisor[0])
        rest = [a - quotient[-1] * b for a, b in zip(rest, divisor, strict=False)][1:] + rest[len(divisor) :]
    while rest and not rest[0]:
        rest.pop(0)
    return quotient, rest


def _gcd(a: Vector, b: Vector) -> Vector:
    while b:
        a, b = b, _divide(a, b)[1]
    return [entry / a[0] for entry in a]
