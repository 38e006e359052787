"""The parts of a file that are plain without asking: one candidate has the usual name, and its sizes agree."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from ..readers.samples.families import affix_families, counted_from_one
from ..table import Array
from .axes import MOST_AXES, Axes, Shape, layouts, output_layouts, size_of

Part: TypeAlias = Literal["activity", "decoder", "output", "times", "labels", "trial", "neurons"]

# Whole names, as lower-case words with spaces between.
_SIGNALS = r"v[xyz]|vel[xyz]?|velocity|emg|muscles?|force|torque|outputs?"
_NAMES: dict[Part, str] = {
    "activity": r"a|x|spikes|(firing )?rates?|fr|psths?|activity|counts|dff",
    "decoder": r"w|decoder|readout|weights|m2",
    "output": rf"v|y|m|push|(hand |cursor |trial )?({_SIGNALS})",
    "times": r"ms|seconds|(t|times?|timestamps?|bin)( (ms|s|sec|bin|bins))*",
    "labels": r"(trial )?(labels?|conds?|conditions?|targets?|angles|directions?|outcomes?|success)( \w+)?",
    "trial": r"trial( (id|no|number|index))?",
    "neurons": r"(unit|neuron|cell|channel|cluster|roi)s?( (ids?|names?|labels?|no|number|index))?",
}
_COUNTERS = r"frame|sample|index|cond|condition"
# In a table most columns are neurons, so one letter says nothing.
_OUTPUT_COLUMN = rf"(\w+ )?({_SIGNALS}|cursor|hand)\d*( \w+)*"
_COUNTED = 12
_MANY = 8


def named(part: Part, names: Iterable[str]) -> list[str]:
    """Those that have a usual name for this part. A struct's field or a cell array goes by its own name."""
    return [name for name in names if re.fullmatch(_NAMES[part], _phrase(name.rpartition(".")[2]))]


def key_columns(names: Iterable[str]) -> list[str]:
    """Those that say which sample a row is, and are no measurement."""
    usual = "|".join([_NAMES["times"], _NAMES["trial"], _COUNTERS])
    return [name for name in names if re.fullmatch(usual, _phrase(name))]


def names_of_decoder(decoder: str, names: Iterable[str]) -> list[str]:
    """Those that are called like a list of the neurons that this decoder reads: `w_units` or `decoder_names`."""
    usual = rf"({re.escape(_phrase(decoder))}|{_NAMES['decoder']}) (names|labels|{_NAMES['neurons']})"
    return [name for name in names if re.fullmatch(usual, _phrase(name))]


def plain_variable(part: Part, shapes: Mapping[str, Shape], activity: Shape = ()) -> str | None:
    """The one variable that is named for this part and fits activity of this shape, if there is just one."""
    found = [name for name in named(part, shapes) if fits(part, shapes[name], activity)]
    return found[0] if len(found) == 1 else None


def fits(part: Part, shape: Shape, activity: Shape) -> bool:
    """Whether an array of this shape could play the part beside such activity, on some reading of its axes."""
    if not 1 <= len(shape) <= MOST_AXES:
        return False
    if part == "activity":
        return sum(size != 1 for size in shape) > 1
    if part == "decoder":
        neurons = {size + bias for size in activity if size for bias in (0, 1)}
        return len(shape) <= 2 and not neurons.isdisjoint(shape)
    if part == "output":
        return any(_shares_samples(shape, activity, axes) for axes in layouts(activity))
    sizes = [size for size in shape if size != 1]
    if part == "times":
        # A struct array has a time vector for each condition.
        is_vector = len(sizes) == 1 or (len(sizes) == 2 and len(shape) == 3 and shape[0] == activity[0])
        return is_vector and sizes[-1] in activity
    conditions = {size_of("condition", activity, axes) for axes in layouts(activity)}
    return len(sizes) == 1 and sizes[0] in conditions


@dataclass(frozen=True)
class Columns:
    """What a table's column names say, by position.

    Attributes:
        families: sets of like names that may be the neurons, such as `unit_…`, if they make up most of the table.
        outputs: the columns that are named like an output, in groups such as `hand_vel_x` and `hand_vel_y`.
        others: those that are no neurons: outside every family, or named like an output.
    """

    families: list[list[int]]
    outputs: list[list[int]]
    others: list[int]


def column_groups(names: Sequence[str], least: int = 3) -> Columns:
    """Families have at least `least` members. Numbered or many names beside them make one more."""
    outputs: dict[str, list[int]] = {}
    for place, name in enumerate(names):
        if re.fullmatch(_OUTPUT_COLUMN, phrase := _phrase(name)):
            outputs.setdefault(re.sub(r" ?([xyz]|\d+)$", "", phrase), []).append(place)
    taken = {place for group in outputs.values() for place in group}
    rest = [place for place in range(len(names)) if place not in taken]
    families = [[rest[at] for at in found] for found in _families([names[at] for at in rest], least)]
    members = {place for family in families for place in family}
    if 2 * len(members) <= len(rest):
        return Columns([], list(outputs.values()), sorted(taken))
    loose = [at for at in rest if at not in members and not _is_key(names[at])]
    # They may be the few units of a second area, or the neurons that have been identified.
    if doubtful := [at for at in loose if len(loose) >= _MANY or re.search(r"\d$", names[at])]:
        families.append(doubtful)
        members.update(doubtful)
    return Columns(families, list(outputs.values()), [at for at in range(len(names)) if at not in members])


def counting_columns(values: Array) -> list[int]:
    """The columns that start by rising in even steps, as frame numbers and clocks do and neurons do not."""
    steps = np.diff(values[:_COUNTED], axis=0)
    if len(values) < _COUNTED:
        return []
    return np.flatnonzero(
        (steps[0] > 0) & np.isclose(steps, steps[0], rtol=0.05, atol=0).all(axis=0)
    ).tolist()


def _families(names: list[str], least: int) -> list[list[int]]:
    """Names that are alike up to their first number, as `ch1a` and `ch7` are, and then those that share their
    first or last words. The larger of two that overlap counts.
    """
    numbered: dict[str, list[int]] = {}
    for place, name in enumerate(counted_from_one(names)):
        if start := re.match(r"\D*(?=\d)", name):
            numbered.setdefault(start[0].casefold(), []).append(place)
    worded = [sorted(members.values()) for members in affix_families(names).values()]
    found: list[list[int]] = []
    taken: set[int] = set()
    for family in sorted(numbered.values(), key=len, reverse=True) + sorted(worded, key=len, reverse=True):
        if len(family) >= least and taken.isdisjoint(family):
            found.append(family)
            taken.update(family)
    return sorted(found)


def _is_key(name: str) -> bool:
    return bool(key_columns([name]) or named("labels", [name]))


def _shares_samples(output: Shape, activity: Shape, axes: Axes) -> bool:
    own = output_layouts(output, activity, axes)[0]
    same = (size_of(role, output, own) == size_of(role, activity, axes) for role in ("condition", "time"))
    return all(same) and size_of("time", activity, axes) != 1


def _phrase(name: str) -> str:
    """`trialCounts_V2` as `trial counts v2`."""
    return " ".join(re.findall(r"[^\W\d_]+\d*|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))
