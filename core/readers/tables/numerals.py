"""Cell texts → numbers: decimal marks, thousands separators and the spellings of "missing"."""

import re
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...decisions import Decision, Kind, decide
from ...errors import Question
from ...table import Array, Indices, Mask
from ..typed.expressions import DECIMAL
from . import quantities
from .grid import EMPTY, MISSING, NUMBER, WORD, Grid, Kinds

_MISSING = (
    r"(?i)^([-+]?nan|n\.?[ad]\.?|n/a|#n/a|#na|<na>|null|none|missing|[-–—.?]|--+"
    r"|#(div/0|value|ref|num|null)!|#name\?)$"
)
# Digits with signs and marks around them: the only words worth a closer look.
_NUMBER_LIKE = r"(?i)^([^\pL:/]*\p{Nd}[^\pL:/]*([ed][-+−]?[0-9]+)?|[-+−]?(inf|infinity|∞))$"
_LONGEST_NUMBER = 100
_PROBED = 2_000
# Kinds that last until `settled`: a number with a % sign; `Na` or `Nd`, an element or a gap; a word like `<2`.
_PERCENT, _ELEMENT, _QUALIFIED = WORD + 1, WORD + 2, WORD + 3
# Of a cell that is no number. The first that fits is taken.
_SPELLINGS = {EMPTY: "^$", _ELEMENT: "^N[ad]$", MISSING: _MISSING, _QUALIFIED: quantities.PATTERN}
_SPECIAL = "|".join(f"(?:{pattern})" for pattern in (_NUMBER_LIKE, *_SPELLINGS.values()))
_PLAIN_SIGNS = str.maketrans("−–－＋．，’\xa0\u202f\u2009", "---+.,'   ", "$€£¥")


@dataclass
class Mark:
    """A decimal mark, what was decided about it, and the cell that leaves it open if one does."""

    sign: str
    decisions: list[Decision] = field(default_factory=list)
    doubt: str | None = None


def matches(cells: pa.Array, pattern: str) -> Mask:
    return pc.match_substring_regex(cells, pattern).to_numpy(zero_copy_only=False)


def without_repeats(cells: pa.Array) -> tuple[pa.Array, Indices]:
    """Texts in order of appearance, and each cell's position among them. Rare repeats may be left in."""
    if len(cells) > 4 * _PROBED:
        # Groups and keys repeat, but row names would be hashed for nothing.
        probe = cells.take(np.random.default_rng(0).choice(len(cells), _PROBED, replace=False))
        if len(probe.unique()) == _PROBED:
            return cells, np.arange(len(cells))
    encoded = cells.dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy()


def plain_number(decimal: str) -> str:
    return "^[-+]?" + DECIMAL.replace(r"\.", re.escape(decimal)) + "$"


def _grouped_number(decimal: str) -> str:
    group = "," if decimal == "." else "."
    whole = rf"[1-9]\d{{0,2}}(?:[{group} '’\xa0{chr(0x202F)}]\d{{3}})+"
    return rf"^[-+]?{whole}(?:[{decimal}]\d*)?$"


def reads_as_number(cells: pa.Array, decimal: str) -> Mask:
    return matches(cells, f"{plain_number(decimal)}|{_grouped_number(decimal)}")


def guess_mark(cells: pa.Array, separator: str | None) -> Mark | None:
    """The decimal mark that more of these cells need. None if no cell bears on it."""
    bare = pc.utf8_trim(cells, " \xa0()%$€£¥−-<≤")
    point, comma = reads_as_number(bare, "."), reads_as_number(bare, ",")
    points, commas = np.sum(point & ~comma), np.sum(comma & ~point)
    if commas > points:
        return Mark(",", [decide(Kind.DECIMAL_COMMA)])
    if points:
        return Mark(".")
    open_commas = cells.filter(point & matches(cells, ","))
    if len(open_commas):
        example = open_commas[0].as_py()
        if separator not in (",", ";"):
            return Mark(".", doubt=example)
        if separator == ";":
            return Mark(",", [decide(Kind.COMMA_AS_DECIMAL, options=[{"decimal": "."}], text=example)])
        return Mark(".", [decide(Kind.COMMA_AS_THOUSANDS, options=[{"decimal": ","}], text=example)])
    if separator == ";" and len(open_points := cells.filter(comma & matches(cells, r"\."))):
        example = open_points[0].as_py()
        return Mark(".", [decide(Kind.POINT_AS_DECIMAL, options=[{"decimal": ","}], text=example)])
    return None


def ambiguous_comma(cell: str) -> Question:
    return Question(
        "decimal",
        f"Is the comma in cell {cell} a decimal mark or a thousands separator? No other cell tells which.",
        {"decimal mark": {"decimal": ","}, "thousands separator": {"decimal": "."}},
        "Choose the decimal mark, or write the numbers without commas.",
    )


def read_numbers(cells: pa.Array, decimal: str, met: dict[Kind, Decision]) -> tuple[Array, Kinds]:
    """Each cell's number and its kind for `settled`. `met` gains a decision for each unusual form."""
    texts, codes = without_repeats(cells)
    texts = pc.utf8_trim_whitespace(texts)
    numbers, kinds = np.full(len(texts), np.nan), np.full(len(texts), WORD, np.uint8)
    # Most of these cells are labels, which one pass tells from all the rest.
    rest = np.flatnonzero(matches(texts, f"{plain_number(decimal)}|{_SPECIAL}"))
    is_plain = matches(texts.take(rest), plain_number(decimal))
    plain, rest = rest[is_plain], rest[~is_plain]
    numbers[plain] = pc.replace_substring(texts.take(plain), ",", ".").cast(pa.float64()).to_numpy()
    kinds[plain] = NUMBER
    if rest.size:
        numbers[rest], kinds[rest] = _read_special(texts.take(rest), decimal, met)
    return numbers.take(codes), kinds.take(codes)


def _read_special(words: pa.Array, decimal: str, met: dict[Kind, Decision]) -> tuple[Array, Kinds]:
    found = np.full(len(words), np.nan)
    likely = matches(words, _NUMBER_LIKE) & ~matches(words, r"^\d+-\d")
    likely &= pc.utf8_length(words).to_numpy() <= _LONGEST_NUMBER  # Python's patterns backtrack.
    forms = re.compile(plain_number(decimal).replace("[0-9]", r"\d")), re.compile(_grouped_number(decimal))
    found[likely] = [
        _formatted_number(word, decimal, forms, met) for word in words.filter(likely).to_pylist()
    ]
    is_number = ~np.isnan(found)
    tests = {_PERCENT: is_number & matches(words, "%"), NUMBER: is_number}
    tests |= {kind: matches(words, pattern) for kind, pattern in _SPELLINGS.items()}
    return found, np.select(list(tests.values()), list(tests), WORD).astype(np.uint8)


def settled(grid: Grid) -> Grid:
    """Finish, in place, the kinds that depend on a cell's neighbours.

    `Na` and `Nd` are gaps among numbers, and elements in a row or a column that has none.
    """
    kinds = grid.kinds
    if kinds.max(initial=EMPTY) <= WORD:
        return grid
    percent, element, qualified = kinds == _PERCENT, kinds == _ELEMENT, kinds == _QUALIFIED
    kinds[percent] = NUMBER
    number = kinds == NUMBER
    kinds[element | qualified] = WORD
    kinds[element & number.any(axis=0) & number.any(axis=1, keepdims=True)] = MISSING
    grid = replace(grid, percent=percent if percent.any() else None)
    return quantities.read_quantities(grid, qualified) if qualified.any() else grid


def _formatted_number(
    word: str, decimal: str, forms: tuple[re.Pattern[str], ...], met: dict[Kind, Decision]
) -> float:
    text, used = word.translate(_PLAIN_SIGNS).strip().lower(), []
    if text.lstrip("+-") in ("inf", "infinity", "∞"):
        return np.inf
    if (text.startswith("(") and text.endswith(")")) or text.endswith("-"):
        text = "-" + text[:-1].removeprefix("(")
        used.append(Kind.NEGATIVES)
    if text.endswith("%"):
        text = text[:-1].rstrip() + "e-2"
        used.append(Kind.PERCENTAGES)
    if decimal in text:
        text = text.replace("d", "e")  # Fortran's exponent
    plain, grouped = forms
    if grouped.match(text):
        text = re.sub(rf"[^-\d{decimal}]", "", text)
        used.append(Kind.THOUSANDS)
    if not plain.match(text):
        return np.nan
    value = float(text.replace(",", "."))
    for kind in used:
        if kind not in met:
            met[kind] = decide(kind, text=word, value=value)
    return value
