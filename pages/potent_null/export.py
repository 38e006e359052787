"""The figures, bases, projections and script of a study, and its part of a saved page."""

import html
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fourspaces.core import NeuralAnalysis, Table
from fourspaces.figures.neural.chance import histograms_scene, penalty_scene
from fourspaces.figures.neural.courses import courses_scene, epochs_scene
from fourspaces.figures.neural.trajectory import trajectory_scene
from fourspaces.figures.scene import Scene
from fourspaces.shell import snippet, tables, text
from fourspaces.shell.session import session

from . import chance
from .form import Sources
from .study import Study

_STATISTICS: tuple[chance.Statistic, ...] = ("share", "tuning")


def in_tables(study: Study) -> None:
    analysis = study.analysis
    _downloads(analysis)
    text.note(
        "A neuron's potent part is 1 if its own axis lies in the potent space, and 0 if the decoder ignores it."
    )
    with whole_tables():
        with st.container(width="content"):
            tables.show("figures", _figures(study.timed or analysis))
        with st.container(width="content"):
            tables.show("neurons", study.dataset.cached(NeuralAnalysis.neurons, analysis), corner="Neuron")


def whole_tables() -> DeltaGenerator:
    """A row for tables that show to their end, where others scroll."""
    st.html("<style>.st-key-whole-tables .fs-table { max-height: none; }</style>")
    return st.container(horizontal=True, gap="large", key="whole-tables")


def in_python(sources: Sources, code: str) -> None:
    files = {one.dataset for one in sources.variables.values() if one.dataset.is_file}
    if len({file.name for file in files}) < len(files):
        text.aside("Two of your files share a name, so give each its own path before you run this.")
    elif files:
        text.aside("Run it in the folder that holds your files, with Fourspaces installed.")
    snippet.show(code)


def add_to_saved_page(study: Study) -> None:
    """The main figures and the script, whichever tab is open, and the controls that have been run."""
    analysis, timed, code = study.analysis, study.timed, script(study)
    controls = {statistic: chance.finished(study, statistic) for statistic in _STATISTICS}

    def parts() -> list[str | Scene]:
        found: list[str | Scene] = [_paragraph(analysis.sentence), courses_scene(analysis)]
        if len(analysis.trajectory.names) > 1:
            found.append(trajectory_scene(analysis))
        if analysis.fit and (curve := analysis.penalty_curve):
            found.append(penalty_scene(curve, analysis.fit.penalty, analysis.variance.chance))
        if timed and timed.tuning:
            found += [
                _paragraph(timed.tuning.sentence()),
                epochs_scene(analysis, timed.settings.preparation, timed.settings.movement, timed.tuning),
            ]
        for statistic, results in controls.items():
            if results:
                found += [
                    histograms_scene(statistic, results),
                    *(_paragraph(one.sentence()) for one in results.values()),
                ]
        neurons = tables.for_saved_page(analysis.neurons(), corner="Neuron")
        return [*found, tables.for_saved_page(_figures(timed or analysis)), neurons, snippet.as_html(code)]

    session().shown.extras.append(parts)


def script(study: Study) -> str:
    arguments = [role if role == "activity" else f"{role}={role}" for role in study.sources.values]
    settings = snippet.call("core.NeuralSettings", **(study.timed or study.analysis).settings.changes)
    return snippet.script(
        [
            *study.sources.script,
            f"settings = {settings}",
            f"analysis = {snippet.call('core.analyse_activity', *arguments, 'settings=settings')}",
            "for name, value in analysis.report().items():",
            '    print(f"{name}: {value}")',
            *(f"print({test.code}.sentence())" for name in _STATISTICS for test in chance.tests(study, name)),
        ]
    )


def _downloads(analysis: NeuralAnalysis) -> None:
    variance = analysis.variance
    most = max(1, tables.MOST_DOWNLOADED // analysis.preprocessed.neurons)
    # Each space's components are padded to every condition and time.
    deepest = max(1, min(most, tables.MOST_DOWNLOADED // variance.activity.present.size))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        with st.container(width="content"):
            text.aside("Bases and projections, as CSV:")
        with tables.menu():
            if variance.rank:
                tables.download(
                    "potent-basis", partial(analysis.basis, "potent", most), "Potent basis", "Neuron"
                )
            if variance.null.dim:
                tables.download("null-basis", partial(analysis.basis, "null", most), "Null basis", "Neuron")
            tables.download("projections", partial(analysis.projections, deepest), "Projections")
            tables.download("projection-axes", partial(analysis.axes, deepest), "Projections' axes", "Neuron")
            if analysis.fit:
                tables.download("fitted-decoder", analysis.fitted_weights, "Fitted decoder", "Neuron")
    largest = max(variance.rank, variance.null.dim)
    if largest > most:
        text.aside(f"A basis file holds the first {most:,} vectors, which is the size limit.")
    if largest > deepest:
        text.aside(
            f"The projections hold each space's first {deepest:,} components, which is the size limit."
        )


def _figures(analysis: NeuralAnalysis) -> Table:
    figures = {}
    for name, value in analysis.report().items():
        if not isinstance(value, str):
            is_share = name in ("Potent share", "Null share", "Chance", "Ceiling")
            figures[f"{name} (%)" if is_share else name] = 100 * value if is_share else value
    return Table(np.array([[*figures.values()]], float).T, list(figures), ["value"])


def _paragraph(sentence: str) -> str:
    return f'<p class="fs-line">{html.escape(sentence)}</p>'
