"""The potent share and the tuning ratio against what chance gives."""

from dataclasses import dataclass
from typing import Literal

import streamlit as st

from fourspaces.core import NeuralAnalysis
from fourspaces.core.neural.controls import Control, control_seconds
from fourspaces.figures.neural.chance import Comparison, histograms_scene
from fourspaces.figures.numbers import percent
from fourspaces.shell import controls, scene, snippet, text
from fourspaces.shell.settings import Choice, Number

from .study import Study

Statistic = Literal["share", "tuning"]

_AT_ONCE_SECONDS = 2
DRAWS = Choice(
    "draws",
    "Draws",
    {count: f"{count:,}" for count in (199, 999, 9_999, 99_999)},
    about="how many random cases a control compares with",
)
SEED = Number("seed", "Seed", 0, 0, 2**31, about="of the control's random draws")
_FITTED = (
    "A fit leans towards the activity's large components whatever its output is, so it beats random subspaces "
    "even on made-up outputs. Decoders refitted to surrogate outputs share that lean."
)


@dataclass(frozen=True)
class Test:
    """One control of a study."""

    analysis: NeuralAnalysis
    statistic: Statistic
    kind: Comparison
    draws: int
    seed: int

    @property
    def code(self) -> str:
        if self.statistic == "tuning":
            return snippet.call("analysis.tuning_control", draws=self.draws, seed=self.seed)
        return snippet.call("analysis.control", repr(self.kind), draws=self.draws, seed=self.seed)

    def run(self) -> Control:
        if self.statistic == "tuning" or self.kind == "rotation":
            return self.analysis.tuning_control(draws=self.draws, seed=self.seed)
        return self.analysis.control(self.kind, draws=self.draws, seed=self.seed)


def tests(study: Study, statistic: Statistic) -> list[Test]:
    analysis, draws, seed = study.analysis, DRAWS.given(default=_usual_draws(study)).get(), SEED.get()
    if statistic == "tuning":
        kind: Comparison = "surrogate" if analysis.fit else "rotation"
        return [Test(study.timed, statistic, kind, draws, seed)] if study.timed else []
    has_two_spaces = analysis.variance.rank and analysis.variance.null.dim
    return [Test(analysis, statistic, kind, draws, seed) for kind in analysis.control_kinds if has_two_spaces]


def finished(study: Study, statistic: Statistic) -> dict[Comparison, Control]:
    """The controls that have been run already."""
    done = [test for test in tests(study, statistic) if study.dataset.has(Test.run, test)]
    return {test.kind: study.dataset.cached(Test.run, test) for test in done}


def render(study: Study, statistic: Statistic = "share") -> None:
    analysis, wanted = study.analysis, tests(study, statistic)
    if not wanted:
        text.line("Every decoder of this rank gives the same share, so there is nothing to test.")
        return
    results = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        draws = choose_draws(_usual_draws(study))
        seconds = len(wanted) * control_seconds(analysis.variance, analysis.fit, draws)
        is_due = seconds <= _AT_ONCE_SECONDS or len(finished(study, statistic)) == len(wanted)
        if not is_due and not st.button(f"Run the control (about {seconds:.0f} s)", type="primary"):
            return
    # A result that this run has used outlives the new ones, so a moved epoch does not cost the share's controls.
    finished(study, "share" if statistic == "tuning" else "tuning")
    found = {
        test.kind: study.dataset.cached(Test.run, test, doing="Running the control…", only_options=True)
        for test in wanted
    }
    with results:
        scene.show(histograms_scene(statistic, found))
        for control in found.values():
            lower = f" For a lower value, p = {control.p_less:.2g}." if control.p_less < 0.05 else ""
            text.line(control.sentence() + lower)
        if statistic == "share":
            text.note(_FITTED if analysis.fit else _given(analysis))


def choose_draws(usual: int) -> int:
    draws = controls.select(DRAWS.given(default=usual), width=120)
    controls.number(SEED, width=140)
    return draws


def _given(analysis: NeuralAnalysis) -> str:
    mean, spread = percent(analysis.variance.chance, 2), percent(analysis.variance.chance_sd, 2)
    return (
        f"Uniform subspaces hold {mean} on average (SD {spread}). Covariance-aligned ones (Elsayed et al. "
        "2016) favour the directions that the activity uses, and are the stricter test."
    )


def _usual_draws(study: Study) -> int:
    return 999 if study.analysis.fit else 9_999
