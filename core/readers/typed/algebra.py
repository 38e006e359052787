"""Working out a script's matrices: exactly where the entries are rational, and otherwise within intervals.

The grammar is that of one entry, with names, brackets and functions of matrices added. Nothing is run as code.
"""

import operator
import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from ...limits import MAX_EXACT_CELLS
from ...linalg.budget import TooManyDigits, bits, budget, spend
from ...linalg.exact import eliminate
from ...linalg.matrices import identity, product, pseudoinverse
from ...linalg.roots import ENCLOSED_BITS
from ...phrases import counted, shorten
from ...table import Table
from .entries import parse_cells
from .expressions import FUNCTIONS, Parser, Undefined, bounded, explained, nearest_float
from .scalars import Enclosure, NotRational, Operation, Ratio, Scalar
from .script import IDENTITY, MATRIX_FUNCTIONS, Script, Statement, is_name

# Every value has two axes and holds `Scalar`s. A number is 1×1.
Matrix: TypeAlias = NDArray[Any]

_MAX_POWER = 10**6
_RANDOM_STEPS = 10**4
# A function of an interval takes as long as arithmetic on fractions of this many bits.
_FUNCTION_BITS = 30_000


@dataclass(frozen=True)
class _Identity:
    """`times`·I, which takes its size from the matrix that it meets."""

    times: Scalar = Fraction(1)

    def __neg__(self) -> "_Identity":
        return _Identity(-self.times)

    def of_side(self, side: int) -> Matrix:
        _check_size(side, side)
        return np.where(np.eye(side), *(as_matrix([[entry]]) for entry in (self.times, Fraction(0))))


def as_matrix(rows: Any) -> Matrix:
    return np.array(rows, object)


@budget()
def run(script: Script, given: Mapping[str, Matrix]) -> dict[str, Matrix]:
    """Every named matrix, with the last statement's also under the name "". `given` are defined at the start."""
    names, stream = dict(given), random.Random(0)
    if not script.statements:
        raise InputError("The matrix is empty.")
    for statement in script.statements:
        with _blaming(statement):
            if not statement.name and statement is not script.statements[-1]:
                raise InputError(
                    "has no name, and only the last line may lack one. Write a name and = before it"
                )
            names[""] = names[statement.name] = _sized(_Algebra(statement.tokens, names, stream).entry())
    return names


def as_table(matrix: Matrix, script: Script) -> Table:
    """The result of `script`. Its entries are decimals if the script has any, and they all can be."""
    if any(isinstance(entry, Enclosure) for entry in matrix.flat):
        with _blaming(script.statements[-1]):
            return Table(np.array([[nearest_float(_plain(entry)) for entry in row] for row in matrix]))
    tokens = [token for statement in script.statements for token in statement.tokens]
    is_decimal = any("." in token or token == "rand" for token in tokens)
    if is_decimal and all(10**12 % entry.denominator == 0 and abs(entry) < 10**12 for entry in matrix.flat):
        return parse_cells([[f"{Decimal(e.numerator) / e.denominator:f}" for e in row] for row in matrix])
    return parse_cells([list(map(str, row)) for row in matrix])


@contextmanager
def _blaming(statement: Statement) -> Iterator[None]:
    try:
        with explained():
            yield
    except (TooManyDigits, NotRational):
        raise
    except InputError as error:
        raise type(error)(f"“{shorten(' '.join(statement.text.split()))}” {error}.") from None


class _Algebra(Parser):
    """An error's text continues "The statement …"."""

    def __init__(self, tokens: list[str], names: Mapping[str, Matrix], stream: random.Random) -> None:
        super().__init__(tokens, ENCLOSED_BITS)
        self.names, self.stream = names, stream

    def unexpected(self, token: str) -> InputError:
        if is_name(token) and len(token) > 2 and token.islower():
            known = ", ".join(sorted({*MATRIX_FUNCTIONS, "det", "trace"}))
            return InputError(f"uses “{shorten(token)}”, which is not defined above it, nor one of {known}")
        if is_name(token):
            return InputError(f"uses “{shorten(token)}”, which is not defined above it")
        return InputError(f"is not understood at “{shorten(token)}”" if token else "ends too soon")

    def is_factor(self, token: str) -> bool:
        return token in ("(", "[") or is_name(token)

    def bounded(self, value: Any) -> Any:
        for entry in [value.times] if isinstance(value, _Identity) else value.flat:
            if isinstance(entry, Fraction):
                bounded(entry)
        spend([0] * (np.size(value) // 8))
        return value

    def atom(self) -> Any:
        value = self.bare_atom()
        while self.peek() in ("'", "⁺"):
            value = _sized(value).T if self.take() == "'" else self.function("pinv", [_sized(value)])
            self.bounded(value)
        return value

    def bare_atom(self) -> Any:
        token = self.peek()
        if token in self.names and token:
            return self.names[self.take()]
        if token == IDENTITY:
            self.take()
            return _Identity()
        if token == "[":
            return self.brackets()
        if token == "(":
            parts = self.arguments()
            return parts[0] if len(parts) == 1 else _joined([[_sized(part)] for part in parts])
        if token in MATRIX_FUNCTIONS or token in ("det", "trace"):
            return self.function(self.take(), list(map(_sized, self.arguments())))
        if token.lower() in ("pi", *FUNCTIONS) or token[:1] in tuple(".0123456789"):
            self.tokens[-1] = token.lower()
        value = super().atom()
        return value if isinstance(value, np.ndarray) else as_matrix([[Enclosure.of(value)]])

    def arguments(self) -> list[Any]:
        if self.take() != "(":
            raise InputError("has a function with no round brackets after it")
        parts = [self.sum()]
        while (token := self.take()) == ",":
            parts.append(self.sum())
        if token != ")":
            raise self.unexpected(token) if token else InputError("has a bracket that is not closed")
        return parts

    def brackets(self) -> Matrix:
        """Entries or blocks, side by side and row under row. Lists within a list are rows, as in Python."""
        rows, are_lists, cells = [list[Any]()], True, 0
        self.take()
        while (token := self.peek()) != "]":
            if not token:
                raise InputError("has a bracket that is not closed")
            if token == ";":
                rows.append([])
                self.take()
                continue
            rows[-1].append(block := self.sum())
            are_lists &= token == "[" and len(_sized(block)) == 1
            _check_size(1, cells := cells + getattr(block, "size", 1), "has too many entries")
            if self.peek() == ",":
                self.take()
            elif self.peek() not in (";", "]", ""):
                raise self.unexpected(self.peek())
        self.take()
        return _joined([[block] for row in rows for block in row] if are_lists else list(filter(None, rows)))

    def combine(self, operation: Operation, left: Any, right: Any) -> Any:
        if operation in (operator.add, operator.sub):
            return self.bounded(_sum(operation, left, right))
        if operation is not operator.mul:
            right = as_matrix(
                [[1 / _number(right, "divides by a matrix; multiply by its inv or pinv instead")]]
            )
        return self.bounded(_product(left, right))

    def power(self, base: Any, exponent: Any) -> Any:
        base, times = _sized(base), _number(exponent, "has a matrix as a power")
        is_whole = isinstance(times, Fraction) and times.denominator == 1
        if base.size == 1 and not (is_whole and isinstance(base.item(), Ratio)):
            spend([0 if is_whole else _FUNCTION_BITS])
            return as_matrix([[Enclosure.of(super().power(_plain(base.item()), _plain(times)))]])
        count = _whole(exponent, -_MAX_POWER, _MAX_POWER, "a matrix's power")
        base = self.function("inv", [base]) if count < 0 else _square(base, "takes a power")
        result = as_matrix(identity(len(base)))
        for digit in f"{abs(count):b}":
            result = self.bounded(_product(result, result))
            result = self.bounded(_product(result, base)) if digit == "1" else result
        return result

    def call(self, name: str, argument: Any) -> Any:
        spend([_FUNCTION_BITS])
        number = _plain(_number(argument, f"takes {name} of a matrix, but that is for numbers only"))
        return as_matrix([[Enclosure.of(Parser([], self.bits).call(name, number))]])

    def function(self, name: str, arguments: list[Matrix]) -> Matrix:
        if name in ("eye", "ones", "zeros", "rand", "randi"):
            return self.filled(name, arguments)
        if name == "diag":
            matrix = _joined([arguments])
            if 1 not in matrix.shape:
                return matrix.diagonal()[:, None]
            _check_size(matrix.size, matrix.size)
            return np.diag(matrix.ravel()) + Fraction(0)
        if len(arguments) > 1:
            raise InputError(f"gives {name} {len(arguments)} matrices, and it takes one")
        return _of_matrix(name, arguments[0])

    def filled(self, name: str, arguments: list[Matrix]) -> Matrix:
        """`name(rows, columns)`. randi takes its largest entry first, and both random ones a seed last."""
        largest = _whole(arguments.pop(0), 1, _MAX_POWER, "randi's largest entry") if name == "randi" else 0
        has_seed = name.startswith("rand") and len(arguments) == 3
        stream = random.Random(_whole(arguments.pop(), 0, 2**32, "a seed")) if has_seed else self.stream
        sides = [_whole(side, 1, MAX_EXACT_CELLS, "a size") for side in arguments]
        if len(sides) not in (1, 2):
            raise InputError(f"gives {name} {counted(len(sides), 'size')}; it takes rows and columns")
        _check_size(rows := sides[0], columns := sides[-1])
        spend([0] * rows * columns)

        def entry(row: int, column: int) -> Fraction:
            # Of Python's generator, only random() is promised to give the same numbers in every version.
            if name == "rand":
                return Fraction(int(stream.random() * _RANDOM_STEPS), _RANDOM_STEPS)
            if name == "randi":
                return Fraction(1 + int(stream.random() * largest))
            return Fraction(name == "ones" or (name == "eye" and row == column))

        return as_matrix([[entry(row, column) for column in range(columns)] for row in range(rows)])


def _of_matrix(name: str, matrix: Matrix) -> Matrix:
    if name in ("inv", "det", "trace"):
        _square(matrix, f"takes {name}")
    if name == "trace":
        return as_matrix([[matrix.trace()]])
    reduction = eliminate(matrix.tolist())
    if name == "rref":
        return as_matrix(reduction.rref)
    if name == "null":
        _check_size(matrix.shape[1], max(1, len(reduction.free)))
        return as_matrix(reduction.null or [[Fraction(0)] * matrix.shape[1]]).T
    if name == "det":
        determinant = Fraction(reduction.rank == len(matrix))
        for step in reduction.steps:
            determinant /= -1 if step.kind == "swap" else step.factor if step.kind == "scale" else 1
        return as_matrix([[determinant]])
    if name == "inv" and reduction.rank < len(matrix):
        raise Undefined(f"inverts a {_shape(matrix)} matrix of rank {reduction.rank}, which has only a pinv")
    return as_matrix(pseudoinverse(reduction))


def _sum(operation: Operation, left: Any, right: Any) -> Any:
    if isinstance(left, _Identity) and isinstance(right, _Identity):
        return _Identity(operation(left.times, right.times))
    if isinstance(left, _Identity):
        left = left.of_side(len(_square(right, "adds a multiple of I", "to")))
    if isinstance(right, _Identity):
        right = right.of_side(len(_square(left, "adds a multiple of I", "to")))
    if left.shape != right.shape:
        if 1 in (left.size, right.size):
            raise InputError("adds a number to a matrix. Multiply the number by I, or by ones(m, n)")
        raise InputError(f"adds matrices of different sizes, {_shape(left)} and {_shape(right)}")
    return _each(operation, left, right)


def _product(left: Any, right: Any) -> Any:
    for one, other in ((left, right), (right, left)):
        if isinstance(one, _Identity):
            if isinstance(other, _Identity) or other.size == 1:
                return _Identity(one.times * (other.times if isinstance(other, _Identity) else other.item()))
            return _each(operator.mul, as_matrix([[one.times]]), other)
    if 1 in (left.size, right.size):
        return _each(operator.mul, left, right)
    if left.shape[1] != len(right):
        raise InputError(
            f"multiplies a {_shape(left)} matrix by a {_shape(right)} one. The first needs as many columns "
            "as the second has rows"
        )
    _check_size(len(left), right.shape[1])
    spend([0] * (left.size * right.shape[1] // 16))  # For the zeros, which the product passes over
    return as_matrix(product(left.tolist(), right.tolist()))


def _each(operation: Operation, left: Matrix, right: Matrix) -> Matrix:
    spend(bits(a) + bits(b) for a, b in np.broadcast(left, right))
    return operation(left, right)


def _joined(rows: list[list[Any]]) -> Matrix:
    if not rows:
        raise InputError("has empty brackets")
    lines = []
    for row in rows:
        heights = {len(block) for block in row if not isinstance(block, _Identity)}
        if len(heights) > 1:
            raise InputError(f"puts blocks of {min(heights)} and {max(heights)} rows side by side")
        sized = [b.of_side(*heights) if isinstance(b, _Identity) and heights else _sized(b) for b in row]
        _check_size(len(sized[0]), sum(block.shape[1] for block in sized))
        lines.append(np.hstack(sized))
        if lines[-1].shape[1] != lines[0].shape[1]:
            raise InputError(
                f"has rows that differ in length: row 1 has {lines[0].shape[1]:,} and row {len(lines)} has "
                f"{lines[-1].shape[1]:,}"
            )
    _check_size(sum(map(len, lines)), lines[0].shape[1])
    return np.vstack(lines)


def _sized(value: Any) -> Matrix:
    if isinstance(value, _Identity):
        raise InputError("has an I whose size cannot be told. Write eye(n)")
    return value


def _square(matrix: Matrix, doing: str, preposition: str = "of") -> Matrix:
    if len(matrix) != matrix.shape[1]:
        raise InputError(f"{doing} {preposition} a {_shape(matrix)} matrix, which is not square")
    return matrix


def _number(value: Any, otherwise: str) -> Scalar:
    if _sized(value).size > 1:
        raise InputError(otherwise)
    return value.item()


def _whole(value: Matrix, least: int, most: int, what: str) -> int:
    wanted = f"needs a whole number from {least:,} to {most:,} as {what}"
    number = _plain(_number(value, wanted))
    if not isinstance(number, Fraction) or number.denominator > 1 or not least <= number <= most:
        raise InputError(wanted)
    return number.numerator


def _plain(number: Scalar) -> Any:
    """A fraction or an interval, as the parser of entries takes them."""
    if isinstance(number, Ratio):
        raise NotRational
    return number if isinstance(number, Fraction) else number.value


def _check_size(rows: int, columns: int, fault: str = "") -> None:
    if rows * columns > MAX_EXACT_CELLS:
        fault = fault or f"makes a {rows:,} × {columns:,} matrix"
        raise InputError(f"{fault}, and algebra is limited to matrices of {MAX_EXACT_CELLS:,} entries")


def _shape(matrix: Matrix) -> str:
    return f"{len(matrix)} × {matrix.shape[1]}"
