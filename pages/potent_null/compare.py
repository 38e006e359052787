"""Two epochs or conditions compared by their principal components, which needs no decoder."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from fourspaces.core.neural.comparison import ActivityComparison, compare_activity
from fourspaces.core.neural.controls import alignment_control
from fourspaces.core.phrases import counted
from fourspaces.figures.neural.activity import activity_scene
from fourspaces.figures.neural.alignment import alignment_scene
from fourspaces.figures.neural.chance import histograms_scene
from fourspaces.figures.numbers import number
from fourspaces.shell import controls, scene, snippet, tables, text
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.settings import Choice, Number

from . import chance, epochs, export, layout
from .study import Request

COMPARE = Choice("compare", "Compare", {"epochs": "Two epochs", "conditions": "Two conditions"})
K = Number("k", "Components k", 4, 1, 1_000, about="how many principal components are compared")


def choose(asked: Request) -> dict[str, Any] | None:
    """Draw the controls. Gives the arguments of `compare_activity`, or None until both epochs are typed."""
    inputs = asked.inputs
    # Trials that share a label are one condition, with the number of the first.
    conditions = {inputs.all_names.index(name) + 1: name for name in dict.fromkeys(inputs.all_names)}
    fields = [
        field.given(label=label)
        for field, label in zip(epochs.fields(asked, False), ("First epoch", "Second epoch"), strict=True)
    ]
    chosen: dict[str, Any] = {}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        if len(conditions) > 1 and controls.buttons(COMPARE) == "conditions":
            chosen["conditions"] = layout.two_conditions(conditions, "With condition")
        else:
            for field in fields:
                field.draw(inputs)
        chosen["k"] = controls.number(
            K.given(default=min(K.default, inputs.activity.channels // 2) or 1), width=150
        )
    if "conditions" not in chosen:
        chosen["epochs"] = tuple(field.get(inputs) for field in fields)
    return chosen if all(chosen.get("epochs", ())) else None


def carry_out(dataset: Dataset, asked: Request, chosen: dict[str, Any]) -> ActivityComparison:
    arguments = _given(asked) | chosen
    return dataset.cached(
        compare_activity,
        **arguments,
        settings=asked.settings,
        doing="Comparing…",
        only_options=asked.sources.is_task,
    )


def heading(found: ActivityComparison, echo: str) -> None:
    (first, second), k = found.names, found.alignment.k
    text.finding(
        f"The alignment index of {first} with {second} is {number(found.alignment.index, digits=3)}.",
        note=f"It is the variance of the first along the top {counted(k, 'principal component')} of the second, "
        f"divided by its variance along its own: 0 for orthogonal subspaces, 1 for the same. {echo}",
    )


def panels(
    dataset: Dataset, asked: Request, chosen: dict[str, Any], found: ActivityComparison
) -> dict[str, Callable[[], None]]:
    """Draw the main figure, and give the tabs."""
    scene.show(alignment_scene(found))
    reverse = f"The other way round, the index is {number(found.alignment.reverse_index, digits=3)}."
    text.note(" ".join([reverse, found.preprocessed.description, *asked.sources.notes, *found.notes]))
    return {
        "time": lambda: scene.show(dataset.cached(activity_scene, asked.inputs, *chosen.get("epochs", ()))),
        "control": partial(_control, dataset, found),
        "tables": partial(_tables, found),
        "python": partial(export.in_python, asked.sources, _script(asked, chosen)),
    }


def _given(asked: Request) -> dict[str, Any]:
    """An output is only drawn, and has no part in the comparison."""
    return {role: value for role, value in asked.sources.values.items() if not role.startswith("output")}


def _draws() -> dict[str, Any]:
    return {"draws": chance.DRAWS.given(default=999).get(), "seed": chance.SEED.get()}


def _control(dataset: Dataset, found: ActivityComparison) -> None:
    control = dataset.cached(
        alignment_control, found.alignment, **_draws(), doing="Running the control…", only_options=True
    )
    scene.show(histograms_scene("alignment", {"covariance_aligned": control}))
    text.line(control.sentence())
    text.note("The subspaces favour the directions that the two use together (after Elsayed et al. 2016).")
    with st.container(horizontal=True):
        chance.choose_draws(999)


def _tables(found: ActivityComparison) -> None:
    with export.whole_tables(), st.container():
        tables.show("components", found.components(), corner="Component")
        tables.show("component-axes", found.axes(), corner="Neuron")


def _script(asked: Request, chosen: dict[str, Any]) -> str:
    arguments = [f"{role}={role}" for role in _given(asked)]
    return snippet.script(
        [
            "from fourspaces.core.neural.comparison import compare_activity",
            "from fourspaces.core.neural.controls import alignment_control",
            *asked.sources.script,
            f"settings = {snippet.call('core.NeuralSettings', **asked.settings.changes)}",
            f"found = {snippet.call('compare_activity', *arguments, 'settings=settings', **chosen)}",
            'print(f"Alignment index: {found.alignment.index}")',
            "print(found.components().to_frame())",
            f"print({snippet.call('alignment_control', 'found.alignment', **_draws())}.sentence())",
        ]
    )
