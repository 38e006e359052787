"""The choices of scaling and of the fit, as fields of `NeuralSettings`."""

from typing import Any

import streamlit as st

from fourspaces.core import NeuralSettings
from fourspaces.core.neural.decoder import PENALTIES
from fourspaces.shell import controls
from fourspaces.shell.settings import Choice, Number, Switch

_SCALINGS = {"none": "None", "range": "Range", "soft": "Soft range", "zscore": "Z-score"}
_NORMALISATIONS = {"none": None, "range": "range", "soft": "soft_range", "zscore": "zscore"}
_CENTRINGS = {
    "mean": "Each neuron's mean",
    "conditions": "The mean over conditions at each time",
    "none": "Nothing",
}
_FOLDS = {
    "auto": "Conditions, if there are 3 or more",
    "condition": "Whole conditions",
    "block": "Contiguous blocks",
}
_PENALTIES = {"auto": "Cross-validated"} | {f"{alpha:g}": f"{alpha:g}" for alpha in PENALTIES}
_MOST = 100_000

SCALE = Choice("scale", "Divide each neuron by", _SCALINGS, about="`soft` is the range plus a constant")
SOFT = Number("soft", "Added to the range", 5.0, 0, 1e9, about="the constant of `scale=soft`")
CENTRE = Choice(
    "centre", "Subtract", _CENTRINGS, about="each neuron's mean, the mean over conditions, or nothing"
)
PCS = Number("pcs", "Neural principal components (0 keeps the neurons)", 0, 0, _MOST)
DROP_SILENT = Switch("drop-silent", "Leave out silent neurons", about="those that never change")
KAUFMAN = Switch("kaufman", "After Kaufman et al.: 6 neural and 3 output components, α = 0")
LAG = Number("lag", "Lag in samples", 0, -_MOST, _MOST, about="how far activity leads the output")
ALPHA = Choice("alpha", "Penalty α", _PENALTIES, about="of the ridge fit; `auto` cross-validates it")
RANK = Number("rank", "Rank (0 is full)", 0, 0, _MOST, about="of the fitted decoder")
OUTPUT_PCS = Number("output-pcs", "Output PCs (0 is all)", 0, 0, _MOST, about="principal components kept")
# A soft range adds spikes per second, which mean nothing in an output's units.
OUTPUT_SCALE = Choice(
    "output-scale", "Divide each output by", {k: v for k, v in _SCALINGS.items() if k != "soft"}
)
FOLDS = Choice("folds", "Hold out", _FOLDS, about="what cross-validation leaves out of each fit")


def scaling(is_preset: bool, may_keep_mean: bool) -> dict[str, Any]:
    how = controls.buttons(SCALE)
    chosen: dict[str, Any] = {"normalise": _NORMALISATIONS[how]}
    if how == "soft":
        chosen["softening"] = controls.number(SOFT, step=1.0, format="%g")
    centre = controls.select(
        CENTRE.given(options={k: v for k, v in _CENTRINGS.items() if may_keep_mean or k != "none"})
    )
    chosen["centring"] = "cross_condition_mean" if centre == "conditions" else centre
    if not is_preset:
        chosen["neuron_components"] = controls.number(PCS) or None
    return chosen | {"drop_silent": controls.toggle(DROP_SILENT)}


def fitting() -> tuple[dict[str, Any], bool]:
    """The settings, and whether Kaufman's preset is on."""
    hint = "Choose the epochs in the Epochs tab, and the decoder is fitted on movement only."
    is_preset = controls.toggle(KAUFMAN, help=hint)
    with st.container(horizontal=True):
        chosen: dict[str, Any] = {"lag": controls.number(LAG, help="How far activity leads the output.")}
        if not is_preset:
            alpha = controls.select(ALPHA)
            chosen["penalty"] = None if alpha == "auto" else float(alpha)
    if is_preset:
        chosen |= NeuralSettings().after_kaufman().changes
    else:
        with st.container(horizontal=True):
            chosen["rank"] = controls.number(RANK) or None
            chosen["output_components"] = controls.number(OUTPUT_PCS) or None
    how, folds = controls.buttons(OUTPUT_SCALE), controls.select(FOLDS)
    chosen |= {"normalise_output": _NORMALISATIONS[how], "fold_by": None if folds == "auto" else folds}
    return chosen, is_preset
