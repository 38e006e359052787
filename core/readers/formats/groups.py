"""Items whose names differ in one number, such as trials → one item for them all."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...decisions import Kind, decide
from ...limits import MAX_CELLS
from .items import Frame, Group, Numeric, Stored, Text

_NUMBER = re.compile(r"(?P<index>(?<=[({\[])\d+(?=[)}\]]))|\d+")
# `X1` and `X2` are more often two things than two trials.
_FEWEST_NUMBERED = 5
_LONGEST_NAME = 300


def like_items(items: list[Stored]) -> Iterator[Stored]:
    """`D(:).A` and `C{:}` for names that differ in an index, and `trial_*` for numbered ones."""
    families: dict[tuple[str, int], list[tuple[int, Stored]]] = {}
    for item in items:
        for number in _NUMBER.finditer(item.name[:_LONGEST_NAME]):
            mark, fewest = (":", 2) if number["index"] else ("*", _FEWEST_NUMBERED)
            pattern = item.name[: number.start()] + mark + item.name[number.end() :]
            families.setdefault((pattern, fewest), []).append((int(number[0]), item))
    for (pattern, fewest), numbered in families.items():
        if len(numbered) < fewest:
            continue
        members = [item for _, item in sorted(numbered, key=lambda pair: pair[0])]
        standing = min(member.standing for member in members)
        if all(isinstance(one, Numeric) and len(one.shape) == len(members[0].shape) for one in members):
            longest = map(max, zip(*(member.shape for member in members), strict=True))
            shared = [one for one in members[0].decisions if all(one in other.decisions for other in members)]
            yield Group(pattern, (len(members), *longest), members.copy, tuple(shared), standing=standing)
        elif all(isinstance(one, Text) and one.shape == (1,) for one in members):
            texts = np.concatenate([member.load() for member in members])
            yield Text(pattern, texts.shape, texts.copy, standing=standing)


def stacked_frames(name: str, members: list[Stored]) -> Iterator[Stored]:
    """Frames with the same columns as one, each below the last, if the members are all such frames."""
    import pandas as pd

    if len(members) < 2 or not all(isinstance(member, Frame) for member in members):
        return
    frames = [member.load() for member in members]
    shape = sum(map(len, frames)), frames[0].shape[1]
    if shape[0] * shape[1] > MAX_CELLS or not all(one.columns.equals(frames[0].columns) for one in frames):
        return

    def load() -> Any:
        whole = pd.concat(frames, ignore_index=any(isinstance(one.index, pd.RangeIndex) for one in frames))
        origins = np.repeat([member.name for member in members], list(map(len, frames)))
        whole.insert(shape[1], "member", pd.Categorical(origins), allow_duplicates=True)
        return whole

    yield Frame(name, (shape[0], shape[1] + 1), load, (decide(Kind.JOINED_DOWN, count=len(members)),))
