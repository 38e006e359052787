"""Two epochs, typed as times, and the tuning ratio between them."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import streamlit as st

from fourspaces.core import InputError
from fourspaces.core.examples.reaching import ReachingTask
from fourspaces.core.neural.inputs import Inputs
from fourspaces.core.neural.settings import Epoch
from fourspaces.core.phrases import shorten
from fourspaces.figures.neural.courses import epochs_scene
from fourspaces.shell import controls, scene, text
from fourspaces.shell.settings import Choice, Setting, Switch

from . import chance
from .study import Request, Study

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,2})?"
_ENDS = re.compile(rf"\s*({_NUMBER})(?:\s*(?:to|[–:,;])\s*|\s+-\s+|-|\s+)({_NUMBER})\s*(?:ms)?\s*")


@dataclass(frozen=True)
class EpochField(Setting):
    """A first and a last time, stored as `-400,-100`. Text that is neither is kept, and refused."""

    default: Epoch | None = None

    def get(self, inputs: Inputs) -> Epoch | None:
        """Each end moves to the nearest sample, or inwards from a bin's edge. One that misses them all stays."""
        ends = _parsed(self.text) if self.text else self.default
        if self.text and not ends:
            raise InputError(
                f"“{shorten(self.text)}” is no epoch. Type two times, such as {self.example(inputs)}."
            )
        times = inputs.times
        if ends and ends[0] <= times[-1] and ends[1] >= times[0]:
            nudge = 1e-6 * np.diff(times).min(initial=1) * (ends[0] < ends[1])
            first, last = (times[np.abs(times - end).argmin()] for end in (ends[0] + nudge, ends[1] - nudge))
            ends = _rounded(first), _rounded(last)
        self._record(_written(ends))
        return ends

    def example(self, inputs: Inputs) -> str:
        return _written(_halves(inputs)[self.name == MOVEMENT.name])

    def draw(self, inputs: Inputs) -> None:
        try:
            shown = _written(self.get(inputs))
        except InputError:
            shown = self.text or ""
        wiring = controls.tie(
            self.name, shown, lambda typed: self.set(_parsed(typed) or typed.strip() or None)
        )
        label = f"{self.label} ({inputs.time_unit})"
        st.text_input(label, placeholder=f"Such as {self.example(inputs)}", width=190, **wiring)


_CENTRINGS = {
    "epoch": "The epoch's mean",
    "grand": "The grand mean",
    "conditions": "The cross-condition mean",
}
_FIELDS = {"epoch": "epoch_mean", "grand": "grand_mean", "conditions": "cross_condition_mean"}
EPOCHS = Switch("epochs", "Use epochs", about="compare preparation with movement")
PREPARATION = EpochField("prep", "Preparation", about="or the first epoch: its ends, such as `-400,-100`")
MOVEMENT = EpochField("move", "Movement", about="or the second epoch: its ends, such as `0,500`")
CENTRE = Choice(
    "epoch-centre",
    "Subtract in each epoch",
    _CENTRINGS,
    about="its own mean, that of all samples, or the mean over conditions",
)
_FORMULA = (
    "After Kaufman et al. 2014: the tuning ratio is (null / potent sum of squares in preparation) / γ, "
    "and γ is null / potent in movement."
)


def fields(asked: Request, is_prefilled: bool = True) -> list[EpochField]:
    """They start as the simulated task's own epochs, or else as the two halves of the time or empty."""
    usual: Any = _halves(asked.inputs) if is_prefilled else (None, None)
    usual = (ReachingTask.preparation, ReachingTask.movement) if _is_task(asked) else usual
    return [field.given(default=ends) for field, ends in zip((PREPARATION, MOVEMENT), usual, strict=True)]


def are_on(asked: Request) -> bool:
    return len(asked.inputs.times) > 1 and EPOCHS.given(default=_is_task(asked)).get()


def timing(asked: Request) -> dict[str, Any]:
    """The epochs as fields of `NeuralSettings`. They hold whichever tab is open."""
    if not are_on(asked):
        return {}
    before, during = (field.get(asked.inputs) for field in fields(asked))
    return {"preparation": before, "movement": during, "epoch_centring": _FIELDS[CENTRE.get()]}


def chooser(asked: Request) -> None:
    if len(asked.inputs.times) < 2:
        text.note("Epochs need a time axis of at least two samples.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        if not controls.toggle(EPOCHS.given(default=_is_task(asked))):
            text.aside(
                "Mark preparation and movement to get γ and the tuning ratio. A fit then uses movement only."
            )
            return
        for field in fields(asked):
            field.draw(asked.inputs)
        controls.select(CENTRE, width=220)


def render(asked: Request, study: Study) -> None:
    chooser(asked)
    if study.epoch_problem:
        text.problem(study.epoch_problem)
    tuning, chosen = study.timed.tuning if study.timed else None, timing(asked)
    if tuning:
        text.line(tuning.sentence())
    ends = chosen.get("preparation"), chosen.get("movement")
    scene.show(study.dataset.cached(epochs_scene, study.analysis, *ends, tuning))
    if tuning:
        text.note(_FORMULA)
        chance.render(study, "tuning")


def _is_task(asked: Request) -> bool:
    times = asked.sources.variables.get("times")
    return bool(times and times.reader == "task" and not asked.settings.times_in_seconds)


def _parsed(typed: str) -> Epoch | None:
    found = _ENDS.fullmatch(typed[:200].replace("−", "-").lower())
    return (float(found[1]), float(found[2])) if found and float(found[1]) <= float(found[2]) else None


def _written(ends: Epoch | None) -> str:
    return f"{ends[0]:.10g} to {ends[1]:.10g}" if ends else ""


def _rounded(time: float) -> float:
    return float(f"{time:.14g}")


def _halves(inputs: Inputs) -> tuple[Epoch, Epoch]:
    times = inputs.times
    first, before, after, last = map(_rounded, times[[0, len(times) // 2 - 1, len(times) // 2, -1]])
    return (first, before), (after, last)
