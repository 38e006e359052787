"""Long names, cut so that they can still be told apart."""

import re
from collections import defaultdict
from collections.abc import Sequence

from fourspaces.core.phrases import shorten

# A word starts at its separator. A point or a hyphen before a digit is part of a number.
_WORD = re.compile(r"(?=[/\\_ |]|[.-](?!\d))")
_SEPARATORS = "/\\_ |.-"
_FOLDER = re.compile(r"^([^/\\]+)[/\\](?=\1)")
_HEAD = 8
_LONGEST = 1_000


def distinct_names(names: Sequence[str], most: int) -> list[str]:
    """`names` in about `most` characters each. Those that differ still do, and if all fit, none is changed.

    The words that all begin or end with go first, and then what a name shares with those most like it.

    >>> distinct_names(["mapping/wt_1/wt_1.bam", "mapping/ko_1/ko_1.bam"], 12)
    ['wt_1', 'ko_1']
    """
    if all(len(name) <= most for name in names):
        return list(names)
    whole = [name for name in dict.fromkeys(names) if name]
    cores = _without_shared_words([name[:_LONGEST] for name in whole])
    if len(set(files := [_FOLDER.sub("", core) for core in cores])) == len(cores):
        cores = files
    short = dict(zip(whole, _cut(cores, most), strict=True))
    for twins in _alike(whole, list(short.values())):
        short |= {name: f"{short[name]} [{number}]" for number, name in enumerate(twins, 1)}
    return [short.get(name, "") for name in names]


def _without_shared_words(names: list[str]) -> list[str]:
    words = [_WORD.split(name) for name in names]
    spare = min(map(len, words)) - 1 if len(names) > 1 else 0
    # A number stays at the end of a name, and keeps the word before it: wt_1 says more than wt, or than 1.
    end = min(_shared([parts[::-1] for parts in words]), spare)
    if end and _is_number(words[0][-end]):
        end -= 1
    start = min(_shared(words), spare - end)
    if start and any(_is_number(parts[start]) for parts in words):
        start -= 1
    kept = ("".join(parts[start : len(parts) - end]) for parts in words)
    return [(core[1:] if start else core) or name for core, name in zip(kept, names, strict=True)]


def _shared(sequences: Sequence[Sequence[str]]) -> int:
    """The length of the start that all have."""
    parting = (place for place, items in enumerate(zip(*sequences, strict=False)) if len(set(items)) > 1)
    return next(parting, min(map(len, sequences)))


def _is_number(word: str) -> bool:
    return not any(letter.isalpha() for letter in word)


def _cut(names: list[str], most: int) -> list[str]:
    """Each loses its end, or else its middle if the end is what sets it apart."""
    short = {name: shorten(name, most) for name in names}
    for twins in _alike(list(short), list(short.values())):
        shared, room = twins[0][: _shared(twins)], most - _HEAD - 1
        # From the start of the word in which they part, or earlier if the whole end fits.
        word = max(max(map(shared.rfind, _SEPARATORS)) + 1, len(shared) - room // 2)
        start = min(word, max(map(len, twins)) - room)
        for name in twins:
            rest = name[start:]
            # What is left may set two of them apart at either end.
            ends = rest if len(rest) <= room else f"{rest[: room // 2]}…{rest[-(room // 2) :]}"
            short[name] = f"{name[:_HEAD]}…{ends}"
    return [short[name] for name in names]


def _alike(names: list[str], texts: list[str]) -> list[list[str]]:
    """The sets of two or more names that have the same text."""
    by_text = defaultdict(list)
    for name, text in zip(names, texts, strict=True):
        by_text[text].append(name)
    return [twins for twins in by_text.values() if len(twins) > 1]
