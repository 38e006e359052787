"""What is asked before numbers are taken for spikes. Only an NWB file says it all itself."""

import re
from collections.abc import Mapping
from typing import TypeVar

from ..errors import Question

T = TypeVar("T")

SPIKES, AXES, STEP = "spikes", "spike axes", "raster step"
NO_SPIKES = "no spikes: keep the numbers as they are"
# An answer to no question: the user says that there are spikes where none were seen.
LOOK_FOR_SPIKES = {"look for spikes": "yes"}

SECONDS, MILLISECONDS = 1.0, 0.001
_TICKS = {"seconds": SECONDS, "milliseconds": MILLISECONDS}
_FINE_TICKS = {"microseconds": 1e-6} | {
    f"samples at {rate} kHz": 0.001 / rate for rate in (20, 25, 30, 32, 40)
}
_NAMED_TICKS = {SECONDS: r"s|secs?|seconds", MILLISECONDS: r"ms|msecs?|milliseconds"}


def ask(answers: Mapping[str, str], name: str, prompt: str, options: Mapping[str, T]) -> T:
    """What the answer stands for. The first question also offers to leave the numbers alone."""
    answer = answers.get(name, "")
    if answer in options:
        return options[answer]
    if name != SPIKES and len(options) == 1:
        return next(iter(options.values()))
    raise Question(name, prompt, {option: {} for option in [*options, *[NO_SPIKES] * (name == SPIKES)]})


def ask_tick(
    answers: Mapping[str, str], seen: str, is_large_and_whole: bool, name: str = ""
) -> tuple[str, float]:
    """The times' unit, in words and in seconds. `seen` says what was found. A `name` like `spike_ms` answers."""
    ticks = _TICKS | (_FINE_TICKS if is_large_and_whole else {})
    options = {f"spike times in {unit}": tick for unit, tick in ticks.items()}
    if named := named_tick(name):
        options = {words: tick for words, tick in options.items() if tick == named}
        if "spike" in name.lower():
            return next(iter(options.items()))
    prompt = f"{seen} Are they the times of spikes{'' if named else ', and in what unit'}?"
    return ask(answers, SPIKES, prompt, {words: (words, tick) for words, tick in options.items()})


def named_tick(name: str) -> float | None:
    """The unit at the end of a name such as `time_ms` or `Onset (s)`."""
    found = (tick for tick, units in _NAMED_TICKS.items() if re.search(rf"(?i)[\W_]({units})[)\]]?$", name))
    return next(found, None)
