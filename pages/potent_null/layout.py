"""How the chosen arrays are taken: time, gaps, trials, differences, and how the decoder meets the neurons."""

import zlib
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fourspaces.core import NeuralSettings, Table
from fourspaces.core.neural.arranging import decoder_offers, decoder_ranks
from fourspaces.core.neural.axes import flat_labels, shape_of
from fourspaces.core.neural.clock import looks_like_seconds
from fourspaces.core.neural.gaps import Missing
from fourspaces.core.neural.inputs import Inputs, arrange_inputs
from fourspaces.core.neural.pairing import OtherNeurons, OtherWidth, PairBy
from fourspaces.core.phrases import counted
from fourspaces.figures.numbers import shape_text
from fourspaces.shell import controls, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.settings import Choice, Number, Scope, Switch

from . import asking, options
from .form import Sources


@dataclass(frozen=True)
class DifferenceSwitch(Switch):
    """A difference's constant part is often the effect itself, so centring goes off and on again with it."""

    def set(self, value: object) -> None:
        super().set(value)
        if value or options.CENTRE.text == "none":
            options.CENTRE.set("none" if value else None)


UNIT = Choice("unit", "The times are in", {"ms": "Milliseconds", "s": "Seconds"}, scope=Scope.DATASET)
BIN = Number(
    "bin",
    "Bin width in ms (0 counts samples)",
    0.0,
    0,
    1e6,
    about="where no times are given",
    scope=Scope.DATASET,
)
AVERAGE = Switch("average", "Average the trials of each label")
GAPS = Choice[Missing](
    "gaps",
    "A gap leaves out",
    {"drop": "Its sample", "drop_neurons": "Its neuron"},
    about="its sample, or its neuron",
)
UNEQUAL = Choice[Literal["keep", "trim"]](
    "unequal",
    "Unequal lengths",
    {"keep": "Use every sample", "trim": "Trim to the shared times"},
    about="use every sample, or only the times that all conditions have",
)
DIFFERENCE = DifferenceSwitch("difference", "Analyse the difference of two conditions")
FIRST = Choice[int]("first", "Condition", about="the number of the condition to subtract from, or to compare")
SECOND = Choice[int](
    "second", "less condition", about="the number of the condition that is subtracted, or compared with"
)
MEND = Choice[int]("mend", "Decoder's shape", about="the number of an offered change to it, or 0 for none")
DIGITS = Choice(
    "digits",
    "Decoder's rank",
    {"rounded": "", "exact": ""},
    about="allow for the rounding of its weights, or take them as exact",
)


PAIR = Choice[str](
    "pair",
    "Other neurons",
    about="where a decoder names other neurons: `shared` uses those in both, "
    "`number` goes by the numbers in the names, and `position` ignores names",
)
_PAIRINGS: dict[PairBy, str] = {
    "shared": "Use only the neurons that both have",
    "number": "Match them by the numbers in their names",
    "position": "Ignore the names, and pair them in order",
}


def arranged(
    dataset: Dataset, sources: Sources, panel: DeltaGenerator, offers: DeltaGenerator, may_subtract: bool
) -> tuple[NeuralSettings, Inputs]:
    """The settings of the layout, and the inputs that they give before any difference is taken."""
    values = sources.values
    settings = NeuralSettings(sources.axes, sources.output_axes, missing="auto")
    # A recording has controls of its own for these.
    if sources.variables["activity"].reader != "recording":
        with panel:
            settings = replace(settings, **_time(values.get("times")))
            labels = flat_labels(values.get("labels", []))
            if len(set(labels)) < len(labels):
                settings = replace(settings, average=controls.toggle(AVERAGE))
    if "decoder" in values:
        with offers:
            settings = _paired(dataset, sources, settings)
    with panel:
        inputs = _inputs(dataset, sources, settings)
        if usual := inputs.gap_choice:
            settings = replace(settings, missing=controls.buttons(GAPS.given(default=usual)))
            inputs = inputs if settings.missing == usual else _inputs(dataset, sources, settings)
        if inputs.is_unequal:
            settings = replace(settings, unequal=controls.buttons(UNEQUAL))
        if may_subtract:
            settings = replace(settings, difference=_difference(inputs.all_names))
    if inputs.decoder:
        with offers:
            settings = replace(settings, rank=_rank(dataset, sources, inputs.decoder))
    return settings, inputs


def two_conditions(options: dict[int, str], second: str = SECOND.label) -> tuple[str, str]:
    """Draw the two lists, of names by number."""
    first = controls.select(FIRST.given(options=options))
    others = {number: name for number, name in options.items() if number != first}
    return options[first], options[controls.select(SECOND.given(label=second, options=others))]


def _inputs(dataset: Dataset, sources: Sources, settings: NeuralSettings) -> Inputs:
    return dataset.cached(
        arrange_inputs, **sources.values, settings=settings, doing="Arranging…", only_options=sources.is_task
    )


def _time(times: Any) -> dict[str, Any]:
    if times is not None:
        unit = controls.buttons(UNIT.given(default="s" if looks_like_seconds(times) else "ms"))
        return {"times_in_seconds": unit == "s"}
    return {"bin_ms": controls.number(BIN, step=5.0, format="%g") or None}


def _difference(names: list[str]) -> tuple[str, str] | None:
    counts = Counter(names)
    options = {number: name for number, name in enumerate(names, 1) if counts[name] == 1}
    hint = "Such as failed less successful trials. It switches centring off, to keep the constant part."
    if len(options) < 2 or not controls.toggle(DIFFERENCE, help=hint):
        return None
    with st.container(horizontal=True):
        return two_conditions(options)


def _paired(dataset: Dataset, sources: Sources, settings: NeuralSettings) -> NeuralSettings:
    """Settings under which the decoder meets the neurons. What it needs changed is shown, or asked."""
    try:
        _inputs(dataset, sources, settings)
    except OtherNeurons as error:
        # An answer is stored with the digest of what was asked, so that it does not pass to another decoder.
        digest = f"{zlib.crc32(str(error).encode()):x}"
        chosen = next((way for way in error.options if PAIR.text in (way, f"{way}-{digest}")), None)
        if not chosen:
            actions = {_PAIRINGS[way]: partial(PAIR.set, f"{way}-{digest}") for way in error.options}
            prompt = "The decoder and the activity do not name the same neurons."
            raise asking.Open(prompt, str(error), actions) from None
        with _offer(f"The decoder names other neurons, and you chose: {_PAIRINGS[chosen].lower()}."):
            st.button("Undo", on_click=PAIR.set, args=(None,))
        return replace(settings, pair_by=chosen)
    except OtherWidth as error:
        return replace(settings, **_mending(sources.values["decoder"], error.neurons))
    return settings


def _mending(decoder: Any, neurons: int) -> dict[str, Any]:
    offers = dict(enumerate(decoder_offers(decoder, neurons), 1))
    if not offers:
        return {}
    sizes = shape_text(size or 0 for size in shape_of(decoder))
    with _offer(f"The decoder is {sizes}, for {counted(neurons, 'neuron')}."):
        options = {0: "Leave it"} | {number: offer.label for number, offer in offers.items()}
        # A transpose can be told from the shapes, but not which column is the bias.
        usual = 1 if len(offers) == 1 else 0
        chosen = controls.buttons(MEND.given(options=options, default=usual), label_visibility="collapsed")
    if not chosen:
        return {}
    return {"transpose_decoder": offers[chosen].transpose_decoder, "bias_column": offers[chosen].bias_column}


def _rank(dataset: Dataset, sources: Sources, decoder: Table) -> int | None:
    """A Kalman gain saved as text has dependent rows, whose rounding would count as potent dimensions."""
    lower, rank = dataset.cached(decoder_ranks, decoder)
    if lower == rank:
        return None
    with _offer(f"The decoder has rank {rank}, but is within its digits' rounding of rank {lower}."):
        options = {"rounded": f"Use rank {lower}", "exact": f"Use rank {rank}"}
        # Typed numbers are exact, as on every page.
        origin = sources.variables.get("decoder")
        usual = "rounded" if origin and origin.dataset.is_private else "exact"
        chosen = controls.buttons(DIGITS.given(options=options, default=usual), label_visibility="collapsed")
    return lower if chosen == "rounded" else None


def _offer(reason: str) -> DeltaGenerator:
    st.space("xxsmall")
    row = st.container(horizontal=True, vertical_alignment="center")
    with row.container(width="content"):
        text.aside(reason)
    return row
