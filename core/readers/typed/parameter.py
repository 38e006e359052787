"""A script's free letter: the values that it is given, and those at which the rank drops."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from numbers import Rational, Real
from typing import Any, TypeAlias

from ...errors import InputError
from ...linalg.budget import TooManyDigits, budget
from ...linalg.exact import eliminate
from ...linalg.roots import MAX_DEGREE, Root, real_roots
from ...phrases import listing, shorten
from ...table import ExactMatrix
from .algebra import Matrix, as_matrix, run
from .expressions import DECIMAL, Undefined
from .scalars import Enclosure, NotRational, Ratio, Scalar
from .script import Script, read_script

# A number, or an entry as it is typed
Given: TypeAlias = float | Fraction | str

# A decimal of more digits than this may be a rounded critical value.
_MOST_TYPED_DIGITS = 12


def run_at(script: Script, values: Mapping[str, Given]) -> dict[str, Matrix]:
    """The script's matrices by name, with these values for its letters."""
    if strangers := [name for name in values if name not in script.letters]:
        raise InputError(f"The text has no free letter “{shorten(strangers[0])}” to give a value to.")
    missing = [letter for letter in script.letters if letter not in values]
    if len(missing) > 1:
        raise InputError(
            f"Only one letter can be free, and here are {listing(missing)}. "
            f"Define the others first, as in “{missing[-1]} = 2”."
        )
    if missing:
        raise InputError(f"“{missing[0]}” is not defined. If it is a parameter, it needs a value.")
    return run(script, {letter: _value(script, letter, given) for letter, given in values.items()})


def usual_value(script: Script) -> str:
    """The first of 1, 2, 3, … at which the script's one letter gives a matrix, and one of the usual rank."""
    drops = []
    with suppress(InputError):
        drops = [root.value for root in rank_drops(script)]
    with suppress(InputError), budget():
        for value in (value for value in range(1, 2 * MAX_DEGREE) if value not in drops):
            with suppress(Undefined):
                run_at(script, {script.letters[0]: value})
                return str(value)
    return "1"


@budget()
def rank_drops(script: Script) -> list[Root]:
    """Where the rank is lower than for most values of the script's one letter, ascending.

    The script and the elimination are worked once with the letter left standing. That work holds for any value
    at which nothing in it is divided by zero, so only the roots of its divisors need to be tried. Of those
    that only the elimination brings, most cancel in the product of the pivots.
    """
    if len(script.letters) != 1:
        raise InputError(f"The text needs one free letter, and has {listing(script.letters) or 'none'}.")
    (letter,), parameter = script.letters, Ratio.parameter()
    try:
        usual, suspects = _usual_rank(script, parameter)
        return [root for root in real_roots(suspects) if _is_lower(script, root, usual)]
    except NotRational:
        raise InputError(
            f"Where the rank drops is found only if the entries are ratios of polynomials in {letter}, "
            "with rational coefficients."
        ) from None
    except (TooManyDigits, OverflowError):
        raise TooManyDigits(
            f"The polynomials in {letter} are too long to find where the rank drops."
        ) from None


def _matrix_at(script: Script, value: Scalar) -> ExactMatrix:
    return run(script, {script.letters[0]: as_matrix([[value]])})[""].tolist()


def _usual_rank(script: Script, parameter: Ratio) -> tuple[int, set[Any]]:
    """The rank for most values, and polynomials whose roots include all at which it is lower."""
    matrix = _matrix_at(script, parameter)
    of_script, reduction = set(parameter.divisors), eliminate(matrix)
    # The product of the pivots is a minor of that rank. If it is too long to form, every pivot is suspect.
    with suppress(TooManyDigits):
        inverse: Any = math.prod(step.factor for step in reduction.steps if step.kind == "scale")
        return reduction.rank, of_script | ({inverse.value.denom} if isinstance(inverse, Ratio) else set())
    return reduction.rank, parameter.divisors


def _is_lower(script: Script, root: Root, usual: int) -> bool:
    try:
        return eliminate(_matrix_at(script, Enclosure.around(root))).rank < usual
    except Undefined:
        return False


def _value(script: Script, letter: str, given: Given) -> Matrix:
    if isinstance(given, Rational):
        return as_matrix([[Fraction(int(given.numerator), int(given.denominator))]])
    if not isinstance(given, str) and not (isinstance(given, Real) and math.isfinite(given)):
        raise InputError(f"{letter} is {shorten(repr(given))}; it must be a real number.")
    text = str(given).strip()
    value = run(read_script(text), {})[""]
    if value.size > 1:
        raise InputError(f"{letter} is “{shorten(text)}”; it must be one number.")
    if re.fullmatch(f"-?{DECIMAL}", text) and float(f"{float(text):.{_MOST_TYPED_DIGITS}g}") != float(text):
        with suppress(InputError):
            for root in rank_drops(script):
                if float(root.value) == float(text):
                    return as_matrix([[Enclosure.around(root)]])
    return value
