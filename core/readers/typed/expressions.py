"""One typed entry → one number: `0.25`, `1/3`, `sqrt(2)/2`.

Rational arithmetic stays exact. Any other value is enclosed in an interval, with more and more bits
until both ends round to the same float.
"""

import math
import operator
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cache
from typing import Any, TypeAlias

from ...errors import InputError

Number: TypeAlias = Fraction | float
Interval: TypeAlias = Any  # mpmath's, whose ends are `a` and `b`
Value: TypeAlias = Fraction | Interval

MAX_LENGTH = 1_000
MAX_DEPTH = 30
MAX_BITS = 5_000
DECIMAL = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"

_TOKEN = re.compile(rf"{DECIMAL}|[a-z]+|\S")
FUNCTIONS = {"sqrt", "exp", "log", "ln", "sin", "cos", "tan"}
_IMAGINARY = {"i", "j", "im"}
_COMPLEX = "is complex; only real numbers are supported"
_MAX_EXPONENT = 2**32
# Bits of precision, and the relative cost of a token. Only an interval within 2⁻¹⁰⁷⁵ of 0 rounds to 0.
_COSTS = {128: 1, 1_280: 4, 6_400: 100}


class Budget:
    """The arithmetic that the entries of one matrix may take together, in proportion to their length."""

    def __init__(self, characters: int) -> None:
        self.left = 100_000 + 4 * characters

    def spend(self, cost: int) -> None:
        self.left -= cost
        if self.left < 0:
            raise InputError("is past the limit on arithmetic for one matrix; write the entries as decimals")


class Undefined(InputError):
    """There is no such number or matrix, as after a division by zero."""


class _LogarithmError(ArithmeticError):
    """The argument is not known to be positive."""


def evaluate(text: str, budget: Budget) -> Number:
    """An entry as a fraction, or else the nearest float. An error's text continues "The entry …"."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"is longer than {MAX_LENGTH:,} characters")
    tokens = _TOKEN.findall(text.lower().replace("**", "^"))

    def worked(bits: int) -> Value:
        budget.spend(len(tokens) * _COSTS[bits])
        return Parser(tokens, bits).entry()

    *rough, finest = _COSTS
    for bits in rough:
        with suppress(ArithmeticError):  # A divisor, say, that more bits may tell from 0
            low, high = _ends(worked(bits))
            if low == high:
                return high
    with explained():
        return nearest_float(worked(finest))


@contextmanager
def explained() -> Iterator[None]:
    """Turn the errors of arithmetic into the ends of sentences."""
    try:
        yield
    except ZeroDivisionError:
        raise Undefined("divides by zero") from None
    except OverflowError:
        raise InputError("is too large or too small to hold") from None
    except _LogarithmError:
        raise InputError("takes the logarithm of a number that is not positive") from None


def nearest_float(value: Value) -> float:
    low, high = map(float, _ends(value))
    if math.nextafter(low, high) != high:
        raise InputError("loses too many digits to be worked out")
    return float((Fraction(low) + Fraction(high)) / 2)  # Halfway between two floats, the even one wins.


def bit_length(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _ends(value: Value) -> tuple[Number, Number]:
    """An interval's ends as the nearest floats. A fraction is both its own ends."""
    low = high = value
    if not isinstance(value, Fraction):
        scale = 2**1_200  # Division of integers rounds correctly, which mpmath's float() does not.
        low, high = (int(end * scale) / scale for end in (value.a, value.b))
    if not (float(low) or float(high) or _may_be_zero(value)):
        raise InputError("is too close to 0 to hold")
    return low, high


def _may_be_zero(value: Value) -> bool:
    return not value if isinstance(value, Fraction) else 0 in value


def bounded(value: Value) -> Value:
    if (bit_length(value) > MAX_BITS) if isinstance(value, Fraction) else value.ctx.mag(value) > MAX_BITS:
        raise OverflowError
    return value


def _divide(dividend: Value, divisor: Value) -> Value:
    if _may_be_zero(divisor):
        raise ZeroDivisionError
    return dividend / divisor


@cache
def _intervals(bits: int) -> Any:
    """Interval arithmetic of a fixed precision. Sessions are threads, so mpmath's global one will not do."""
    # Rational matrices do without this import.
    from mpmath import MPIntervalContext

    context = MPIntervalContext()
    context.prec = bits
    return context


def as_interval(value: Value, bits: int) -> Interval:
    return _intervals(bits).mpf(value.numerator) / value.denominator if isinstance(value, Fraction) else value


class Parser:
    """Recursive descent, with a method for each level of precedence."""

    def __init__(self, tokens: list[str], bits: int) -> None:
        self.tokens = tokens[::-1]
        self.bits = bits
        self.depth = 0

    def peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self) -> str:
        return self.tokens.pop() if self.tokens else ""

    def unexpected(self, token: str) -> InputError:
        return InputError("is not a number")

    def is_factor(self, token: str) -> bool:
        """Whether a product goes on at this token, with no sign before it."""
        return token == "(" or token.isalpha()

    def bounded(self, value: Value) -> Value:
        return bounded(value)

    def entry(self) -> Value:
        value = self.sum()
        if self.peek():
            raise self.unexpected(self.peek())
        return value

    def sum(self) -> Value:
        value = self.product()
        while self.peek() in ("+", "-"):
            value = self.combine(operator.add, value, self.product())
        return value

    def product(self) -> Value:
        value, divided = self.signed(), False
        while (token := self.peek()) in ("*", "/") or self.is_factor(token):
            if token in ("*", "/"):
                divided = self.take() == "/"
            elif token == "e":
                raise InputError("is not a number")
            elif divided and token not in _IMAGINARY:
                raise InputError("can be read in two ways; put brackets around the divisor, or add *")
            value = self.combine(_divide if token == "/" else operator.mul, value, self.signed())
        return value

    def signed(self) -> Value:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise InputError("is nested too deeply")
        if self.peek() in ("+", "-"):
            value = self.signed() if self.take() == "+" else -self.signed()
        else:
            value = self.atom()
            if self.peek() == "^":
                self.take()
                value = self.power(value, self.signed())
        self.depth -= 1
        return self.bounded(value)

    def atom(self) -> Value:
        token = self.take()
        if token == "(":
            value = self.sum()
            if self.take() != ")":
                raise InputError("has a bracket that is not closed")
            return value
        if token in FUNCTIONS and self.peek() == "(":
            return self.bounded(self.call(token, self.atom()))
        if token in ("pi", "e"):
            return +getattr(_intervals(self.bits), token)
        if token in _IMAGINARY:
            raise InputError(_COMPLEX)
        if token in ("inf", "infinity", "oo", "∞"):
            raise InputError("is infinite")
        if not re.fullmatch(DECIMAL, token):
            raise self.unexpected(token)
        if len(token) > MAX_LENGTH or abs(int(token.partition("e")[2] or 0)) > MAX_BITS:
            raise OverflowError
        return Fraction(token)

    def interval(self, value: Value) -> Interval:
        return as_interval(value, self.bits)

    def combine(self, operation: Callable[[Value, Value], Value], left: Value, right: Value) -> Value:
        if not (isinstance(left, Fraction) and isinstance(right, Fraction)):
            left, right = self.interval(left), self.interval(right)
        return bounded(operation(left, right))

    def power(self, base: Value, exponent: Value) -> Value:
        if isinstance(base, Fraction) and isinstance(exponent, Fraction) and exponent.denominator == 1:
            if (bit_length(base) - 1) * abs(exponent) > MAX_BITS:
                raise OverflowError
            return base**exponent.numerator
        base, exponent = self.interval(base), self.interval(exponent)
        if abs(exponent).b > _MAX_EXPONENT:
            raise OverflowError
        if exponent.a < 0 and 0 in base:
            raise ZeroDivisionError
        if exponent == int(exponent.a):
            return base**exponent
        if base.b < 0:
            raise InputError(_COMPLEX)
        return abs(base) ** exponent  # The interval round a 0 reaches below it.

    def call(self, name: str, argument: Value) -> Value:
        if name == "sqrt":
            if isinstance(argument, Fraction):
                root = Fraction(math.isqrt(abs(argument.numerator)), math.isqrt(argument.denominator))
                if root * root == argument:
                    return root
            return self.power(argument, Fraction(1, 2))
        context, argument = _intervals(self.bits), self.interval(argument)
        if name == "tan":
            return _divide(context.sin(argument), context.cos(argument))
        if name == "exp" and abs(argument).b > _MAX_EXPONENT:
            raise OverflowError
        if name in ("log", "ln") and argument.a <= 0:
            raise _LogarithmError
        return getattr(context, name)(argument)
