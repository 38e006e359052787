"""Typed algebra → statements of tokens: which words are names, and where rows and entries end."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from ...errors import InputError
from ...phrases import shorten
from .entries import plain_signs
from .expressions import DECIMAL, FUNCTIONS

MAX_ALGEBRA_CHARACTERS = 30_000
MATRIX_FUNCTIONS = {"inv", "pinv", "rref", "null", "eye", "ones", "zeros", "diag", "rand", "randi"}
SCALAR_FUNCTIONS = {*FUNCTIONS, "det", "trace"}
IDENTITY = "I"

_CONSTANTS = {"pi", "e", "i", "j", "inf"}
_NAME = r"[^\W\d_]\w*"
_TOKEN = re.compile(rf"{DECIMAL}|{_NAME}|[^\S\n]+|.", re.S)
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_SPELLINGS = [
    (r"(?m)(?:^|(?<=[\s;]))[%#].*|^ *```\w*", ""),
    (r"\*\*", "^"),
    (r"[×·⋅@]", "*"),
    (r"\^T(?![a-z])|\^\{T\}|\.T\b|\.'|[ᵀ′’]", "'"),
    (r"\^\+(?![\d.])", "⁺"),
    (r"√(\d+\.?\d*)", r"sqrt(\1)"),
    (r"√", "sqrt"),
    (r"\\?lambda\b", "λ"),
    (r":=|<-", "="),
]


@dataclass
class Statement:
    """`name = tokens`. Rows that were typed bare are in brackets here, with "," and ";" between all entries."""

    name: str
    tokens: list[str]
    text: str


@dataclass
class Script:
    """Attributes:
    statements: the last one gives the matrix.
    letters: the lower-case letters that nothing defines, in the order of their first use.
    unknown: any other words that mean nothing where they stand.
    matrices: the names so far that stand for matrices.
    uses_matrices: a named matrix or a function of matrices is used.
    """

    statements: list[Statement] = field(default_factory=list)
    letters: list[str] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    matrices: set[str] = field(default_factory=set)
    uses_matrices: bool = False

    @property
    def names(self) -> set[str]:
        return {statement.name for statement in self.statements if statement.name}

    @property
    def words(self) -> set[str]:
        return {token for statement in self.statements for token in statement.tokens if is_name(token)}


def is_name(token: str) -> bool:
    return bool(re.fullmatch(_NAME, token))


def read_script(text: str, matrices: Collection[str] = (), numbers: Collection[str] = ()) -> Script:
    """The statements of `text`, in which these names are defined already. Nothing is worked out yet."""
    if len(text) > MAX_ALGEBRA_CHARACTERS:
        raise InputError(f"Algebra is limited to {MAX_ALGEBRA_CHARACTERS:,} characters.")
    script, defined = Script(matrices=set(matrices)), {*matrices, *numbers}
    pieces = list(_pieces(_tokens(text)))
    last_use = {token: at for at, (_, tokens) in enumerate(pieces) for token in tokens}
    rows: Statement | None = None
    for at, (name, tokens) in enumerate(pieces):
        if rows and (name or _is_over(rows, tokens, defined, last_use.get(rows.name, -1) >= at)):
            _close(script, rows, defined)
            rows = None
        written = "".join(tokens).strip()
        tokens = [part for token in tokens for part in _parted(token, defined)]
        is_row = not {*tokens} & (script.matrices | MATRIX_FUNCTIONS | {"[", IDENTITY})
        if rows and not is_row:
            _close(script, rows, defined)
            rows = None
        _note_words(script, tokens, defined)
        if not is_row:
            script.statements.append(Statement(name, _separated(tokens, False), written))
            script.matrices.add(name)
            defined.add(name)
        elif rows:
            rows.tokens += [";", *_separated(tokens, True)]
            rows.text += f"; {written}"
        else:
            rows = Statement(name, _separated(tokens, True), written)
    if rows:
        _close(script, rows, defined)
    return script


def _close(script: Script, rows: Statement, defined: set[str]) -> None:
    if not _is_one_entry(rows.tokens):
        rows.tokens = ["[", *rows.tokens, "]"]
        script.matrices.add(rows.name)
    script.statements.append(rows)
    defined.add(rows.name)


def _is_one_entry(tokens: list[str]) -> bool:
    return "," not in tokens and ";" not in tokens


def _is_over(rows: Statement, tokens: list[str], defined: set[str], is_used_later: bool) -> bool:
    """Whether a line with no name ends the definition above it, as in `c = 2; 1 3; c 4`, or is its next row."""
    known = defined | {rows.name}
    if any(rows.name in _parted(token, known) for token in tokens):
        return True
    return is_used_later and _is_one_entry(rows.tokens) and not _is_one_entry(_separated(tokens, True))


def _note_words(script: Script, tokens: list[str], defined: set[str]) -> None:
    for word in filter(is_name, tokens):
        if word in script.matrices or word in MATRIX_FUNCTIONS or word in (IDENTITY, "det", "trace"):
            script.uses_matrices = True
        elif word not in defined and word.lower() not in _CONSTANTS | SCALAR_FUNCTIONS:
            found = script.letters if len(word) == 1 and word.islower() else script.unknown
            found += [] if word in found else [word]


def _tokens(text: str) -> list[str]:
    text = plain_signs(text).replace("\r", "\n")
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda power: "^" + power[0].translate(_SUPERSCRIPTS) + "\0", text)
    for pattern, plain in _SPELLINGS:
        text = re.sub(pattern, plain, text)
    return [token for token in _TOKEN.findall(text) if token != "\0"]


def _pieces(tokens: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each line, or part of one between semicolons, with the name that it is given."""
    depth, name, piece = 0, "", list[str]()
    for token in [*tokens, ""]:
        depth += (token in ("(", "[")) - (token in (")", "]"))
        solid = [part for part in piece if part.strip()] if token == "=" and len(piece) < 4 else []
        if len(solid) == 1 and is_name(solid[0]) and not name:
            name, piece = solid[0], []
        elif token and (depth or token not in ";\n"):
            piece.append(token)
        elif "".join(piece).strip():
            yield name, piece
            name, piece = "", []
    if name:
        raise InputError(f"Nothing follows “{shorten(name)} =”.")


def _parted(token: str, defined: Collection[str]) -> list[str]:
    """`AB` and `cI` are products, if all their letters but one are defined."""
    is_word = token in defined or token.lower() in _CONSTANTS | SCALAR_FUNCTIONS | MATRIX_FUNCTIONS
    free = [letter for letter in token if letter not in defined and letter != IDENTITY]
    is_product = token.isalpha() and not is_word and (not free or (len(free) == 1 and free[0].islower()))
    return list(token) if is_product else [token]


def _separated(tokens: list[str], is_row: bool) -> list[str]:
    """Without spaces. In a row, as in MATLAB, `1 - 2` is one entry and `1 -2` is two."""
    result, in_row = list[str](), [is_row]
    for token, following, then in zip(tokens, [*tokens[1:], " "], [*tokens[2:], " ", " "], strict=False):
        if token in ("(", "["):
            in_row.append(token == "[")
        elif token in (")", "]") and len(in_row) > 1:
            in_row.pop()
        if token.strip():
            result.append(token)
        elif in_row[-1] and result and token == "\n":
            result.append(";")
        elif in_row[-1] and result and _ends_entry(result[-1]):
            starts = following[0].isalnum() or following[0] in "([."
            result += [","] if starts or (following in "+-" and then.strip()) else []
    return result


def _ends_entry(token: str) -> bool:
    return token[-1].isalnum() or token[-1] in ")]'⁺."
