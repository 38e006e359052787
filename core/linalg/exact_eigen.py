"""Eigenvalues and eigenvectors as they are written on paper, where one square root is enough."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from ..table import ExactMatrix
from .budget import TooManyDigits, budget
from .by_hand import MAX_SIDE, square_root
from .eigen import Eigen
from .exact import eliminate
from .vectors import common_denominator, whole_numbers

# Past this a float no longer tells which whole number it stands for, and nobody would write it by hand.
_LARGEST = 10**6


@dataclass(frozen=True)
class Quadratic:
    """whole + factor·√radicand, which is complex if the radicand is negative."""

    whole: Fraction
    factor: Fraction = Fraction(0)
    radicand: int = 1

    def __complex__(self) -> complex:
        return float(self.whole) + float(self.factor) * complex(self.radicand) ** 0.5


@dataclass(frozen=True)
class ExactEigenspace:
    """An eigenvalue, and a basis of its eigenvectors without fractions."""

    value: Quadratic
    vectors: list[list[Quadratic]]


def exact_eigenspaces(matrix: ExactMatrix | None, found: Eigen) -> list[ExactEigenspace | None]:
    """One for each of `found.spaces`: None unless the eigenvalue is rational or the root of a rational quadratic.

    With the denominators cleared, such a value, or its sum and product with its partner, are whole numbers.
    They are guessed by rounding, and proved by elimination in fractions.
    """
    if matrix and len(matrix) <= MAX_SIDE:
        with suppress(TooManyDigits), budget():
            common = common_denominator(entry for row in matrix for entry in row)
            if common < _LARGEST and common * abs(found.spaces[0].value) < _LARGEST:
                values = [common * space.value for space in found.spaces]
                return [_proved(matrix, _guesses(value, values, common)) for value in values]
    return [None] * len(found.spaces)


def _guesses(value: complex, values: list[complex], common: int) -> list[Quadratic]:
    guesses = [Quadratic(Fraction(round(value.real), common))]
    for partner in values:
        total, product = round((value + partner).real), round((value * partner).real)
        discriminant = total**2 - 4 * product
        root = square_root(Fraction(abs(discriminant)))
        if discriminant < 0 or (discriminant and root.radicand > 1):
            radicand = root.radicand if discriminant > 0 else -root.radicand
            middle, half = Fraction(total, 2 * common), root.factor / (2 * common)
            guesses += [Quadratic(middle, sign * half, radicand) for sign in (1, -1)]
    noise = 1e-12 * max(map(abs, values))
    return [guess for guess in guesses if abs(common * complex(guess) - value) <= noise]


def _proved(matrix: ExactMatrix, guesses: list[Quadratic]) -> ExactEigenspace | None:
    for value in guesses:
        # (A − λI)(u + √d·w) = 0 is two rational equations for each row, in u₁, w₁, u₂, w₂, …
        system = []
        for i, row in enumerate(matrix):
            first, second = [], []
            for j, entry in enumerate(row):
                own, mixed = entry - value.whole * (i == j), -value.factor * (i == j)
                first += [own, mixed * value.radicand]
                second += [mixed, own]
            system += [first, second]
        # Free variables come in pairs, and the second of each gives √d times the vector of the first.
        if solutions := [whole_numbers(vector) for vector in eliminate(system).null[::2]]:
            vectors = [
                [
                    Quadratic(Fraction(u), Fraction(w), value.radicand)
                    for u, w in zip(both[::2], both[1::2], strict=True)
                ]
                for both in solutions
            ]
            return ExactEigenspace(value, vectors)
    return None
