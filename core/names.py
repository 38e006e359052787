"""Rows and columns by the names that they go by: from typed text to positions, and back."""

import csv
import itertools
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .errors import InputError
from .phrases import shorten
from .table import Array

_NUMBER = r"\d+(?:\.\d+)?(?:[eE][-+]?\d+)?"
# A minus is a sign only at the start: `s-12` is numbered 12.
_NUMBERED = re.compile(rf"(\D*?)((?:^-)?{_NUMBER})(.*)")
_NUMBERED_SHARE = 0.8
_SPAN = re.compile(rf"(#?)(-?{_NUMBER})(?:\s*(?:[-–:]|to)\s*#?(-?{_NUMBER}))?")
_POSITION = re.compile(r"#\d+")
_BETWEEN = re.compile(r" to |[-–:]")
_LONGEST_PART = 1_000
_LOOKED_AT = 200


@dataclass(frozen=True, eq=False)
class Axis:
    """The `size` rows or columns of a table. Without `labels` they go by their numbers, from 1.

    >>> samples = Axis(4, ["1", "3", "12", "16"])
    >>> samples.select("12, 1-3")
    [2, 0, 1]
    >>> samples.describe([1, 2, 3])
    '3-16'
    """

    size: int
    labels: Sequence[str] | None = None
    noun: str = "row"

    def select(self, text: str, *, skip_unknown: bool = False) -> list[int]:
        """The positions, from 0 and in the order given, of names and ranges of names between commas.

        A number means the label with that number in it, and `#3` means the third whatever its name.
        """
        found: dict[int, None] = {}
        for part in dict.fromkeys(self._parts(text)):
            if not (places := self._find(part)) and not skip_unknown:
                raise InputError(self._unknown(part))
            found |= dict.fromkeys(places)
        return list(found)

    def positions(self, text: str) -> list[int]:
        """As links and `read_table` read text: a number is a position from 1, if there is such a position."""
        found: dict[int, None] = {}
        for part in dict.fromkeys(self._parts(text)):
            span = re.fullmatch(r"(\d{1,9})(?:\s*[-–:]\s*(\d{1,9}))?", part)
            if span and 1 <= int(span[1]) <= int(span[2] or span[1]) <= self.size:
                found |= dict.fromkeys(range(int(span[1]) - 1, int(span[2] or span[1])))
            else:
                found |= dict.fromkeys(self.named(part))
        return list(found)

    def named(self, label: str) -> list[int]:
        """The positions with exactly this label, of which there must be one."""
        if label not in self.places:
            raise InputError(
                f"There is no {self.noun} named “{shorten(label)}”, and positions run from 1 to {self.size:,}."
            )
        return self.places[label]

    def describe(self, positions: Iterable[int]) -> str:
        """Text that `select` reads back to these positions, in this order."""
        parts: list[str] = []
        for run in runs(positions):
            first, last = self._name(run[0]), self._name(run[-1])
            is_plain = all(re.fullmatch(_NUMBER, end) for end in (first, last))
            span = f"{first}{'-' if is_plain else ' to '}{last}"
            parts += [span] if len(run) > 2 and self._find(span) == list(run) else map(self._name, run)
        return ", ".join(
            '"' + part.replace('"', '""') + '"' if re.search('[,"]', part) else part for part in parts
        )

    @cached_property
    def example(self) -> str:
        """Something that could be typed, for a hint."""
        # Indexing all the labels of a long table would take most of a second.
        start = Axis(min(self.size, _LOOKED_AT), self.labels and self.labels[:_LOOKED_AT], self.noun)
        return shorten(start.describe(place for place in (0, 1, 2, 4) if place < self.size))

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """The positions of each label."""
        places: dict[str, list[int]] = {}
        for place, label in enumerate(self.labels or ()):
            places.setdefault(label, []).append(place)
        return places

    @cached_property
    def _numbers(self) -> Array | None:
        """The number that each goes by: that in labels like 400, `s12` or `400 nm`, or else its position."""
        if not any(re.search(r"\d", label) for label in self.labels or ()):
            return np.arange(1.0, self.size + 1)
        matches = [_NUMBERED.fullmatch(label.replace("−", "-")) for label in self.labels or ()]
        forms = [match and (match[1], match[3]) for match in matches]
        # A few others, such as a column of concentrations before a spectrum, go by their names alone.
        ((usual, count),) = Counter(forms).most_common(1)
        if not usual or count < _NUMBERED_SHARE * self.size:
            return None
        return np.array(
            [
                match[2] if match and form == usual else "nan"
                for match, form in zip(matches, forms, strict=True)
            ],
            float,
        )

    @cached_property
    def _caseless(self) -> dict[str, str]:
        return {label.casefold(): label for label in self.places}

    def _parts(self, text: str) -> list[str]:
        try:
            cells = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True))
        except csv.Error:
            raise InputError(self._unknown(text)) from None
        return [cell.strip() for cell in cells if cell.strip()]

    def _named(self, name: str) -> list[int]:
        if not self.labels and (number := re.fullmatch(rf"{self.noun} (\d{{1,9}})", name, re.I)):
            return self._find(number[1])
        return self.places.get(name) or self.places.get(self._caseless.get(name.casefold(), name), [])

    def _find(self, part: str) -> list[int]:
        # `#3` is a position even where some label is written so, or that position could not be chosen.
        named = [] if _POSITION.fullmatch(part) else self._named(part)
        if named or len(part) > _LONGEST_PART:
            return named
        if span := _SPAN.fullmatch(part):
            low, high = sorted((float(span[2]), float(span[3] or span[2])))
            # A lasso gives thousands of parts, which is too many to scan every row for each.
            if span[1] or not self.labels:
                counts = range(1, self.size + 1)
                return list(range(bisect_left(counts, low), bisect_right(counts, high)))
            if (numbers := self._numbers) is not None:
                return np.flatnonzero((low <= numbers) & (numbers <= high)).tolist()
        for mark in _BETWEEN.finditer(part):
            first, last = self._named(part[: mark.start()].strip()), self._named(part[mark.end() :].strip())
            if first and last:
                return list(range(min(first + last), max(first + last) + 1))
        return []

    def _name(self, place: int) -> str:
        if not self.labels:
            return str(place + 1)
        label = self.labels[place]
        is_typable = label == label.strip() != "" and not _POSITION.fullmatch(label)
        return label if is_typable and len(self.places[label]) == 1 else f"#{place + 1}"

    def _unknown(self, part: str) -> str:
        ends = " to ".join(f"“{shorten(self._name(place))}”" for place in (0, self.size - 1))
        by_position = " For a position, write it like #3." if self.labels else ""
        return f"There is no {self.noun} “{shorten(part)}”: they run from {ends}.{by_position}"


def runs(positions: Iterable[int]) -> list[range]:
    """0, 1, 2, 5 → range(0, 3), range(5, 6)."""
    groups = itertools.groupby(enumerate(map(int, positions)), lambda pair: pair[1] - pair[0])
    return [range(run[0][1], run[-1][1] + 1) for run in (list(group) for _, group in groups)]
