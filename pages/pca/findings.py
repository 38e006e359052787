"""What the headline says beyond the shares: that the data is counts, or that something plain drives PC1."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from fourspaces.core.phrases import percent, shorten
from fourspaces.core.readers.samples.profiles import level_range
from fourspaces.core.stats.drivers import correlation_with_totals, lone_variable
from fourspaces.figures.style import ROW
from fourspaces.shell import text
from fourspaces.shell.text import Words

from . import preprocessing, steps
from .fitted import Fitted

_LEAST_ABUNDANCES = 100


@dataclass(frozen=True)
class Driver:
    """`claim` finishes a sentence that starts with "PC1". `remedies` are buttons, by their labels."""

    claim: str
    advice: str
    remedies: dict[str, Callable[[], None]] = field(default_factory=dict)


def find_driver(fitted: Fitted) -> Driver | None:
    """An example knows its own units, and the rows of a bare typed matrix are no samples with totals."""
    dataset, result = fitted.dataset, fitted.result
    if dataset.is_image or (dataset.example and not dataset.example.standardise):
        return None
    if lone := dataset.cached(lone_variable, result):
        remedies: dict[str, Callable[[], None]] = {}
        advice = "If it is an ID, a code or a total, set it aside."
        if _spans_decades(fitted):
            remedies["Take logarithms"] = partial(steps.LOG.set, "ln1p")
            advice = "The largest variables hide the rest. Logarithms let all of them count."
        elif result.options.scale is not True:
            remedies["Standardise"] = partial(steps.SCALE.set, "standardise")
            advice = "If its units make it large, standardise. " + advice
        column = int(result.variables[lone.variable])
        remedies["Set it aside"] = partial(preprocessing.set_aside, result.prepared.candidates, column)
        supplies = f"“{shorten(lone.name)}” supplies {percent(lone.share)} of PC1."
        return Driver(f"is mostly “{shorten(lone.name, 20)}”", f"{supplies} {advice}", remedies)
    if fitted.is_bare or not (r := dataset.cached(correlation_with_totals, result)):
        return None
    claim, follows = "follows the sample totals", f"PC1 has a correlation of {r:.2f} with the sample totals"
    if result.options.normalise:
        return Driver(claim, f"{follows}, even after normalising.")
    advice = f"{follows}. If those show only how much of each sample was measured, normalise."
    method = "total" if fitted.positions is None else "snv"
    return Driver(claim, advice, {"Normalise": partial(steps.NORMALISE.set, method)})


def _spans_decades(fitted: Fitted) -> bool:
    """As the levels of genes or proteins do, unless they have been logged or scaled."""
    options, table = fitted.result.options, fitted.dataset.samples
    is_raw = not (options.log or options.scale) and table.shape[1] >= _LEAST_ABUNDANCES
    return is_raw and level_range(table.values.T) > 1


def headline(fitted: Fitted, usual: list[Words], driver: Driver | None, components: list[int]) -> list[Words]:
    """Kept to the length of the `usual` one, as a second line would push an open popover down."""
    result = fitted.result
    if driver and 0 in components and not fitted.is_bare:
        first = sorted(components)[:2]
        names = " and ".join(f"PC{index + 1}" for index in first) + " hold" if first[1:] else "It holds"
        shares = " and ".join(percent(result.explained[index]) for index in first)
        noun = "variance" if result.options.centre else "sum of squares"
        return [("PC1", ROW), f" {driver.claim}. {names} {shares} of the {noun}."]
    if fitted.kind != "counts":
        return usual
    steps = [
        word
        for word, is_on in (("normalised", result.options.normalise), ("log", result.options.log))
        if is_on
    ]
    return [f"{' '.join(steps or ['raw']).capitalize()} counts. ", *usual]


def advise(driver: Driver | None, notes: Sequence[str] = ()) -> None:
    """The buttons come first, so that their place does not depend on the words."""
    with st.container(horizontal=True, gap="xsmall"):
        for label, remedy in driver.remedies.items() if driver else ():
            st.button(label, on_click=remedy)
        if driver or notes:
            with st.container(gap=None, height="stretch", vertical_alignment="center"):
                text.note(driver.advice if driver else "")
                text.note(" ".join(notes))
