"""What the data is, and the steps that this sets: normalising, the logarithm, the cut, centring and scaling."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import streamlit as st

from fourspaces.core.stats.kinds import KINDS, USUAL_TOP, Kind, suggest_kind
from fourspaces.core.stats.moments import Scale
from fourspaces.core.stats.normalisation import Normalise
from fourspaces.core.stats.options import Log, Options
from fourspaces.shell import controls
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.settings import Choice, Number, Switch

_NORMALISINGS: dict[str, Normalise] = {
    "none": None,
    "total": "total",
    "median-ratio": "median_ratio",
    "snv": "snv",
}
_LOGS: dict[str, Log] = {"none": False, "ln": True, "ln1p": "1+x"}
_SCALES: dict[str, Scale] = {"none": False, "standardise": True, "pareto": "pareto"}
_ABOUT_KINDS = (
    "This sets the steps below, and each can then be changed. Measurements are only centred. Counts are "
    f"normalised, logged and cut to the {USUAL_TOP} most variable. Concentrations are logged and standardised. "
    "Spectra are normalised by SNV."
)
_ABOUT_NORMALISING = (
    "Total rescales each row to the mean total. Median ratio divides it by DESeq2's size factor. "
    "SNV, the standard normal variate, gives it mean 0 and standard deviation 1."
)


@dataclass(frozen=True)
class _KindChoice(Choice[Kind]):
    def set(self, value: object) -> None:
        """The steps follow the new kind, whatever they were set to for the last."""
        for step in (NORMALISE, LOG, TOP, SCALE):
            step.set(None)
        super().set(value)


KIND = _KindChoice(
    "kind",
    "The data is",
    {kind: kind.capitalize() for kind in KINDS},
    about="sets the defaults of `normalise`, `log`, `top` and `scale`",
)
NORMALISE = Choice(
    "normalise",
    "Normalise each row",
    {"none": "No", "total": "Total", "median-ratio": "Median ratio", "snv": "SNV"},
)
LOG = Choice("log", "Logarithm", {"none": "None", "ln": "ln x", "ln1p": "ln(1 + x)"})
TOP = Number(
    "top", "Most variable", 0, 0, 10**9, about="how many of the most variable columns are kept; `0` is all"
)
SCALE = Choice(
    "scale",
    "Scaling",
    {"none": "None", "standardise": "Standardise", "pareto": "Pareto"},
    about="divides each variable by nothing, its standard deviation, or the square root of that",
    suggested=lambda example: "standardise" if example.standardise else None,
)
CENTRE = Switch("centre", "Centre", True, about="subtracts each variable's mean")


def kind_control(dataset: Dataset) -> Kind:
    """Only a file is guessed at, so that a link or an example always means the same."""
    # Rates in bins of a second are whole numbers, but no counts of genes.
    is_guessed = dataset.is_private and not (dataset.is_image or dataset.arranged)
    usual = dataset.cached(suggest_kind, dataset.samples) if is_guessed else "measurements"
    return controls.buttons(KIND.given(default=usual), help=_ABOUT_KINDS)


def controls_for(usual: Options) -> dict[str, Any]:
    """Draw each step, with these defaults. Gives the keywords for `pca`."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        normalise = _buttons(NORMALISE, _NORMALISINGS, usual.normalise, help=_ABOUT_NORMALISING)
        log = _buttons(LOG, _LOGS, usual.log)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        scale, top, centre = scale_control(usual.scale), _top_control(usual.top), controls.toggle(CENTRE)
    return {"normalise": normalise, "log": log, "top": top, "scale": scale, "centre": centre}


def scale_control(usual: Scale = False) -> Scale:
    return _buttons(SCALE, _SCALES, usual)


def _buttons(setting: Choice[str], meanings: Mapping[str, Any], usual: object, **look: Any) -> Any:
    default = next(key for key, meaning in meanings.items() if meaning == usual)
    return meanings[controls.buttons(setting.given(default=default), **look)]


def _top_control(usual: int | None) -> int | None:
    """An empty field keeps every variable."""
    top = TOP.given(default=usual or 0).get() or None
    wiring = controls.tie(TOP.name, top, lambda count: TOP.set(count or 0))
    about = "Keep only this many variables: those that vary most, before scaling."
    st.number_input(
        TOP.label, 1, int(TOP.high), None, 100, placeholder="All", help=about, width=150, **wiring
    )
    return top
