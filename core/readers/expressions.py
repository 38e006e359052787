"""One typed entry → one number: `0.25`, `1/3`, `sqrt(2)/2`. Rational arithmetic stays exact."""

import math
import re
from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from ..errors import InputError

Number: TypeAlias = Fraction | float

MAX_LENGTH = 1_000
MAX_DEPTH = 30
MAX_BITS = 5_000
DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"

_TOKEN = re.compile(rf"{DECIMAL}|[a-z]+|\S")
_CONSTANTS = {"pi": math.pi, "e": math.e}
_IMAGINARY = {"i", "j", "im"}


def evaluate(text: str) -> Number:
    """The value of an entry. An error's text continues the phrase "The entry …"."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"is longer than {MAX_LENGTH:,} characters")
    parser = _Parser(_TOKEN.findall(text.lower().replace("**", "^")))
    try:
        value = parser.sum()
        if parser.peek():
            raise InputError("is not a number")
        if math.isinf(value):
            raise OverflowError
        if value and not float(value):
            raise InputError("is too close to 0 to hold")
    except ZeroDivisionError:
        raise InputError("divides by zero") from None
    except OverflowError:
        raise InputError("is too large or too small to hold") from None
    return value


def _bounded(value: Number) -> Number:
    if (_bits(value) > MAX_BITS) if isinstance(value, Fraction) else not math.isfinite(value):
        raise OverflowError
    return value


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator == 1:
        if (_bits(base) - 1) * abs(exponent) > MAX_BITS:
            raise OverflowError
        return base**exponent.numerator
    if base < 0 and exponent != round(exponent):
        raise InputError("is complex; only real numbers are supported")
    return float(base) ** float(exponent)


def _sqrt(value: Number) -> Number:
    if value < 0:
        raise InputError("is complex; only real numbers are supported")
    if isinstance(value, Fraction):
        root = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
        if root * root == value:
            return root
    return math.sqrt(value)


def _log(value: Number) -> Number:
    if value <= 0:
        raise InputError("takes the logarithm of a number that is not positive")
    return math.log(value)


def _wave(function: Callable[[Number], float]) -> Callable[[Number], Number]:
    """sin(pi) is 0, and not the rounding error in pi, which would count towards the rank."""
    return lambda angle: 0.0 if abs(function(angle)) < math.ulp(angle) <= 1e-9 else function(angle)


_FUNCTIONS: dict[str, Callable[[Number], Number]] = {
    "sqrt": _sqrt,
    "exp": math.exp,
    "log": _log,
    "ln": _log,
    "sin": _wave(math.sin),
    "cos": _wave(math.cos),
    "tan": lambda angle: _wave(math.sin)(angle) / _wave(math.cos)(angle),
}


class _Parser:
    """Recursive descent, with a method for each level of precedence."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens[::-1]
        self.depth = 0

    def peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self) -> str:
        return self.tokens.pop() if self.tokens else ""

    def sum(self) -> Number:
        value = self.product()
        while self.peek() in ("+", "-"):
            value = _bounded(value + self.product())
        return value

    def product(self) -> Number:
        value, divided = self.signed(), False
        while (token := self.peek()) in ("*", "/", "(") or token.isalpha():
            if token in ("*", "/"):
                divided = self.take() == "/"
            elif token == "e":
                raise InputError("is not a number")
            elif divided and token not in _IMAGINARY:
                raise InputError("can be read in two ways; put brackets around the divisor, or add *")
            value = _bounded(value / self.signed() if token == "/" else value * self.signed())
        return value

    def signed(self) -> Number:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise InputError("is nested too deeply")
        if self.peek() in ("+", "-"):
            value = self.signed() if self.take() == "+" else -self.signed()
        else:
            value = self.atom()
            if self.peek() == "^":
                self.take()
                value = _power(value, self.signed())
        self.depth -= 1
        return _bounded(value)

    def atom(self) -> Number:
        token = self.take()
        if token == "(":
            value = self.sum()
            if self.take() != ")":
                raise InputError("has a bracket that is not closed")
            return value
        if token in _FUNCTIONS and self.peek() == "(":
            return _FUNCTIONS[token](self.atom())
        if token in _CONSTANTS:
            return _CONSTANTS[token]
        if token in _IMAGINARY:
            raise InputError("is complex; only real numbers are supported")
        if token in ("inf", "infinity", "oo", "∞"):
            raise InputError("is infinite")
        if not re.fullmatch(DECIMAL, token):
            raise InputError("is not a number")
        if abs(int(token.partition("e")[2] or 0)) > MAX_BITS:
            raise OverflowError
        return Fraction(token)
