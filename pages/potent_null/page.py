"""How neural activity divides between a decoder's potent and output-null spaces."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fourspaces.core import InputError, NeuralAnalysis
from fourspaces.core.phrases import counted, listing
from fourspaces.figures.neural.activity import activity_scene
from fourspaces.figures.neural.courses import sampling_note
from fourspaces.figures.neural.variance import per_dimension_scene, variance_scene
from fourspaces.figures.numbers import number, percent
from fourspaces.figures.style import NULL, ROW
from fourspaces.shell import controls, notices, scene, text
from fourspaces.shell.dataset import Dataset, Unreadable
from fourspaces.shell.settings import tab_setting

from . import asking, chance, compare, epochs, export, shortcuts, toy, views
from .study import Bar, Request, Study, carry_out

EXAMPLE = "reaching"

TAB = tab_setting(
    time="Over time",
    trajectory="Trajectory",
    penalty="Penalty",
    rank="Rank",
    control="Control",
    epochs="Epochs",
    toy="Drag a point",
    tables="Tables",
    python="Python",
)
_WANTED = {
    "given": (
        "Which decoder reads this activity?",
        "Choose or type its weights, or upload them in the sidebar. If you have none, fit one to an output "
        "such as hand velocity, or compare two epochs without one.",
    ),
    "fit": (
        "Which output should the decoder predict?",
        "Choose what was measured at the same times, such as hand velocity or muscle activity.",
    ),
    "compare": ("Which two epochs should be compared?", "Type the first and last time of each."),
}


def render(dataset: Dataset) -> None:
    # With no gap, the spinners that come and go do not shift the figure.
    heading, place = st.container(gap="xsmall"), st.container(gap=None)
    bar = asked = None
    try:
        with place:
            bar = Bar(dataset)
            asked = bar.request()
        if bar.form.mode == "compare":
            _comparison(dataset, bar, asked, heading)
        elif bar.form.partner not in asked.sources.values:
            _activity_alone(dataset, bar, asked, heading)
        else:
            with place:
                study = carry_out(dataset, asked, epochs.timing(asked))
            _result(asked, study, heading)
    except Unreadable as error:
        with heading:
            notices.unreadable(dataset, error)
    except asking.Open as question:
        with heading:
            text.finding(str(question), note=question.note)
            question.draw()
            if bar:
                shortcuts.as_decoder(bar.form)
    except InputError as error:
        with heading:
            text.finding("These inputs give no result yet.", note=asked.inputs.echo if asked else "")
        text.problem(str(error))
        # The epochs may be the cause, and must then stay within reach.
        if bar and asked and bar.form.partner and epochs.are_on(asked):
            epochs.chooser(asked)
        elif bar and not asked:
            shortcuts.to_partner(bar.form)


def _activity_alone(dataset: Dataset, bar: Bar, asked: Request, heading: DeltaGenerator) -> None:
    """No finding can be had from activity alone."""
    prompt, advice = _WANTED[bar.form.mode]
    with heading:
        text.finding(prompt, note=f"{_source(asked)} {advice}")
        shortcuts.to_partner(bar.form)
        shortcuts.as_decoder(bar.form)
    scene.show(dataset.cached(activity_scene, asked.inputs))
    text.note(" ".join([*asked.inputs.notes, sampling_note(asked.inputs)]).strip())
    if bar.form.partner:
        _definition()
        controls.tabs(TAB, {"toy": toy.render})


def _comparison(dataset: Dataset, bar: Bar, asked: Request, heading: DeltaGenerator) -> None:
    chosen = compare.choose(asked)
    if not chosen:
        _activity_alone(dataset, bar, asked, heading)
        return
    found = compare.carry_out(dataset, asked, chosen)
    with heading:
        compare.heading(found, _source(asked, found.preprocessed.left_out))
    controls.tabs(TAB, compare.panels(dataset, asked, chosen, found))


def _result(asked: Request, study: Study, heading: DeltaGenerator) -> None:
    analysis = study.analysis
    with heading:
        text.finding(*_finding(analysis), note=_echo(asked, analysis))
        _definition()
    scene.show(variance_scene(analysis))
    text.note(_notes(study))
    panels: dict[str, Callable[[], None]] = {
        "time": partial(views.over_time, study),
        "trajectory": partial(views.trajectory, study),
        "control": partial(_control, study),
        "epochs": partial(epochs.render, asked, study),
        "toy": partial(toy.render, analysis),
        "tables": partial(export.in_tables, study),
        "python": lambda: export.in_python(study.sources, export.script(study)),
    }
    if fit := analysis.fit:
        panels |= {"penalty": partial(views.penalty, study), "rank": partial(views.rank, study, fit)}
    controls.tabs(TAB, panels)
    export.add_to_saved_page(study)


def _control(study: Study) -> None:
    chance.render(study)
    scene.show(per_dimension_scene(study.analysis))


def _definition() -> None:
    text.line(
        "A decoder w turns activity n into output v = wn. ",
        ("Potent", ROW),
        " is w's row space, which moves v. ",
        ("Null", NULL),
        " is its null space, which does not.",
    )


def _finding(analysis: NeuralAnalysis) -> list[text.Words]:
    variance, quantity = analysis.variance, analysis.quantity
    if not variance.rank:
        return [f"The decoder is zero, so all the {quantity} is ", ("output-null", NULL), "."]
    if not variance.null.dim:
        return [f"The decoder reads every dimension, so all the {quantity} is ", ("potent", ROW), "."]
    share, luck, ceiling = (percent(x, 2) for x in (variance.potent_share, variance.chance, variance.ceiling))
    space = "putative potent space" if analysis.fit else "potent space"
    return [
        "The ",
        (f"{space} holds {share}", ROW),
        f" of the {quantity} (chance {luck}, ceiling {ceiling}).",
    ]


def _source(asked: Request, left_out: dict[int, str] | None = None) -> str:
    """What the activity is, and which of its neurons are not used."""
    inputs = asked.inputs
    simulated = "Simulated: " if asked.sources.variables["activity"].reader == "task" else ""
    unused = sorted(inputs.left_out if left_out is None else left_out)
    return f"{simulated}{inputs.echo}{f'; left out: {inputs.named(unused)}' if unused else ''}."


def _echo(asked: Request, analysis: NeuralAnalysis) -> str:
    variance, fit = analysis.variance, analysis.fit
    parts = [
        _source(asked, analysis.preprocessed.left_out),
        f"Difference: {analysis.inputs.condition_names[0]}." if analysis.settings.difference else "",
        analysis.offset_sentence,
        f"Dimensions: {variance.rank:,} potent, {variance.null.dim:,} null.",
    ]
    if fit:
        parts += [
            f"Fitted to {listing(fit.by_output.names, 3)}." if fit.by_output.names else "",
            f"Cross-validated R² = {number(fit.r2_cv, digits=3)} (α = {fit.penalty:g}, lag {fit.lag}).",
            "The fit predicts no better than the mean, so this share says little." if fit.r2_cv <= 0 else "",
        ]
    return " ".join(filter(None, parts))


def _notes(study: Study) -> str:
    analysis, rank = study.analysis, study.analysis.variance.rank
    reading = (
        f"Chance is what {counted(rank, 'random direction')} would hold on average. "
        f"The ceiling is the most that any {rank:,} could."
    )
    if analysis.fit:
        reading += (
            " A fitted decoder tends to beat chance whatever its output; the Control tab has the fair test."
        )
    parts = [reading] if rank and analysis.variance.null.dim else []
    parts += [analysis.method, study.epoch_problem, *study.sources.notes, *analysis.notes]
    return " ".join(filter(None, [*parts, sampling_note(analysis.inputs)]))
