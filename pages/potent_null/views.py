"""The tabs that picture a study: over time, in three dimensions, and against the penalty or the rank."""

from functools import partial

from fourspaces.core.neural.decoder import FittedDecoder
from fourspaces.figures.neural import courses
from fourspaces.figures.neural.chance import penalty_scene, rank_scene
from fourspaces.figures.neural.trajectory import MOMENT, STAGES, trajectory_scene
from fourspaces.figures.numbers import number, percent
from fourspaces.figures.style import NULL, ROW
from fourspaces.shell import scene, text
from fourspaces.shell.settings import Number

from . import asking, options
from .study import Study

NOW = Number(MOMENT, "Moment of the trajectory", 0.0, 0, STAGES, about="from the first time to the last")


def over_time(study: Study) -> None:
    analysis = study.analysis
    scene.show(study.dataset.cached(courses.courses_scene, analysis))
    text.note(
        "Each space is drawn along its own principal components, all on one scale, with each one's share of "
        f"the {analysis.quantity}. {courses.sampling_note(analysis.inputs)}"
    )


def trajectory(study: Study) -> None:
    analysis = study.analysis
    if len(analysis.trajectory.names) < 2:
        text.line("The activity varies along one direction only, so it has no trajectory to draw.")
        return
    output = "fitted decoder's prediction" if analysis.fit else "output"
    text.line(
        ("Potent", ROW),
        f" activity moves the {output}, and ",
        ("null", NULL),
        " activity leaves it as it is.",
    )
    scene.show(trajectory_scene(analysis, NOW.get()))
    text.note(courses.sampling_note(analysis.inputs))


def penalty(study: Study) -> None:
    analysis = study.analysis
    curve = study.dataset.cached(getattr, analysis, "penalty_curve", doing="Refitting…")
    if curve and (fit := analysis.fit):
        low, high = percent(curve.potent_share.min()), percent(curve.potent_share.max())
        text.line(
            f"The penalty alone moves the putative potent share from {low} to {high}, so report it with α."
        )
        scene.show(penalty_scene(curve, fit.penalty, analysis.variance.chance))
        text.note(
            f"At α = {fit.penalty:g}, R² is {number(fit.r2_cv)} over {fit.validation} and "
            f"{number(fit.r2_train)} on the fitted samples. Ridge regression with λ = α‖X‖²/N."
        )


def rank(study: Study, fit: FittedDecoder) -> None:
    curve = study.dataset.cached(getattr, fit, "rank_curve", doing="Refitting…")
    if curve.r2.max() <= 0:
        text.line("No rank predicts held-out data better than its mean, so none is suggested.")
    else:
        text.line(
            f"Rank {curve.suggested} is suggested: the smallest whose R² is within one standard error of the best."
        )
        if curve.suggested != study.analysis.variance.rank and not options.KAUFMAN.get():
            asking.buttons(
                "rank", {f"Use rank {curve.suggested}": partial(options.RANK.set, curve.suggested)}
            )
    scene.show(rank_scene(curve))
    text.note(
        f"The mean R² of {fit.validation} at α = {fit.penalty:g}, each about its own mean, with its standard "
        "error (after Semedo et al. 2019). The rank is the number of potent dimensions."
    )
