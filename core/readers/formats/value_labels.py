"""Columns of codes with labels, as SPSS and Stata keep them: which are groups, and which are numbers."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeAlias

from ...decisions import Kind, decide
from ..tables.grid import as_text
from .items import Frame

ValueLabels: TypeAlias = Mapping[Any, str]

# A rating scale has this many steps in a row, and this many columns share it.
_STEPS = range(4, 12)
_FEWEST_ITEMS = 3
_NO_ANSWER = re.compile(r"9+[6-9]|77+|88+")


def labelled_frame(name: str, frame: Any, labels: Mapping[int, ValueLabels]) -> Frame:
    """The frame's item, given the value labels of some columns by position.

    Codes become their labels, as text, unless the column is an item on a rating scale or a measurement
    with a few labelled values. There, a labelled code off the scale, such as 99 for "Refused", is a gap.
    """
    frame = frame.copy(deep=False)
    scales = {at: _scale(own) for at, own in labels.items()}
    users = Counter(scales.values())
    groups, unanswered = [], []
    for at, own in labels.items():
        column, title = frame.iloc[:, at], as_text(frame.columns[at])
        observed = set(column.dropna().unique().tolist())
        if not _codes(own) and column.dtype.kind in "iuf":
            continue
        if column.dtype.kind not in "iuf":
            off = None
        elif scales[at] and users[scales[at]] >= _FEWEST_ITEMS:
            off = own.keys() - dict(scales[at]).keys()
        else:
            off = _off_scale(observed, own) if _is_measured(observed, own) else None
        if off is None:
            texts = {code: own.get(code) or as_text(code) for code in observed}
            frame.isetitem(at, column.map(texts).astype("category"))
            groups.append(title)
        elif (gaps := column.isin(off)).any():
            unanswered.append((int(gaps.sum()), f"“{as_text(own[column[gaps].iloc[0]])}” in “{title}”"))
            frame.isetitem(at, column.mask(gaps))
    decisions = [decide(Kind.VALUE_LABELS, names=groups)] if groups else []
    if unanswered:
        total = sum(count for count, _ in unanswered)
        decisions.append(decide(Kind.NO_ANSWER, count=total, first=unanswered[0][1]))
    return Frame(name, frame.shape, lambda: frame, tuple(decisions))


def _codes(labels: ValueLabels) -> list[float]:
    """The codes that are numbers, ascending. Stata also labels its kinds of gap."""
    return sorted(code for code in labels if isinstance(code, int | float) and code == code)


def _scale(labels: ValueLabels) -> tuple[tuple[float, str], ...]:
    """The longest run of labelled codes, with its labels, if it could be the steps of a rating scale."""
    runs: list[list[float]] = []
    for code in _codes(labels):
        if not runs or code != runs[-1][-1] + 1:
            runs.append([])
        runs[-1].append(code)
    # Surveys count their reasons for no answer down from −1, so those are no steps.
    steps = max((run for run in runs if run[-1] > 0), key=len, default=[])
    if steps and steps[0] != -steps[-1]:
        steps = [code for code in steps if code >= 0]
    return tuple((code, labels[code]) for code in steps) if len(steps) in _STEPS else ()


def _is_measured(observed: set[float], labels: ValueLabels) -> bool:
    """Whether most values have no label, or the labels only anchor a scale, as on its two ends."""
    anchors = sorted(set(_codes(labels)) - _off_scale(observed, labels))
    bare = observed - labels.keys()
    between = [value for value in bare if anchors and anchors[0] < value < anchors[-1]]
    return bool(bare) and (len(bare) > len(anchors) or len(between) >= len(anchors) - 1)


def _off_scale(observed: set[float], labels: ValueLabels) -> set[float]:
    """Labelled codes that stand for no answer: negative among values that are not, or like 99 and far above."""
    codes = _codes(labels)
    high = {code for code in codes if _NO_ANSWER.fullmatch(as_text(code))}
    low = {code for code in codes if code < 0}
    rest = (observed | set(codes)) - high - low
    if not rest:
        return set()
    is_bipolar = min(rest) < 0 or (bool(low) and -min(low) == max(rest))
    return {code for code in high if code > max(rest) + 1} | (set() if is_bipolar else low)
