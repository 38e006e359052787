"""The page's main pictures. To add one, write what draws it and give it a row in `VIEWS`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

import numpy as np

from fourspaces.core import PCA, biplot, covariance_route, group_outlines, pair_covariance
from fourspaces.core.linalg.rank import tied
from fourspaces.core.phrases import listing
from fourspaces.core.stats.biplot import Biplot, Scaling
from fourspaces.core.stats.covariance import MAX_COVARIANCE_VARIABLES, CovarianceRoute
from fourspaces.core.stats.groups import LEAST_ELLIPSE_ROWS, Outline
from fourspaces.figures.numbers import number, percent
from fourspaces.figures.pca import overlay, scores, variance_by_angle
from fourspaces.figures.pca.cloud import MOST_IN_A_LINE
from fourspaces.figures.pca.look import Groups, Look
from fourspaces.figures.pca.paper import on_paper
from fourspaces.figures.scene import Scene
from fourspaces.figures.style import ACCENT, ROW
from fourspaces.shell import controls, snippet
from fourspaces.shell.settings import Choice, Number, Point, Switch
from fourspaces.shell.text import Words

from . import export, plot_controls, publishing, selection
from .fitted import Fitted, Flips, signed

Encloses = Literal["rows", "mean", "all"]

_LOOK_IMPORT = "from fourspaces.figures.pca.look import row_look"
_SAME = 1e-7
_FLATS = {1: "line", 2: "plane"}

OUTLINES = Choice[Encloses | Literal["none"]](
    "outlines",
    "Outlines",
    {"none": "None", "rows": "95% of the population", "mean": "95% for the mean", "all": "Hull"},
    about="round each group: nothing, a 95% prediction ellipse, a 95% confidence ellipse for its mean, or its hull",
)
SCALING = Choice[Scaling](
    "biplot",
    "Biplot scaling",
    {"distance": "Distance", "covariance": "Covariance", "symmetric": "Symmetric"},
    about="keeps distances between rows, angles between variables, or half of each",
)
ARROWS = Number("arrows", "Arrows", 12, 1, 40, about="how many of the biplot's longest arrows are drawn")
RANK = Number("rank", "Rank of the fit", 1, 1, about="how many components the overlay's fit uses")
FIT = Choice[overlay.Fit](
    "fit",
    "Fit",
    {"residuals": "With residuals", "points": "Points", "none": "Hidden"},
    about="how the overlay draws its fit",
)
SCORES = Choice[overlay.Place](
    "scores",
    "Scores",
    {"same": "On the same axes", "beside": "Beside", "none": "Hidden"},
    about="where the overlay draws the scores",
)
COVARIANCE = Switch(
    "covariance",
    "Scores from the covariance too",
    about="adds the scores from the covariance matrix's eigenvectors to the overlay",
)
LINE = Point(variance_by_angle.HANDLE, "Line", (0, 0), about="a point on the turned line, such as `1,-2`")


@dataclass(frozen=True)
class Picture:
    """What a view shows. The tabs follow its `colour`, its `groups` and its `components`, which are from 0.

    `code` is Python that makes the same `scene` from `result`, and `imports` are what that needs.
    """

    finding: list[Words]
    scene: Scene
    notes: list[str]
    imports: list[str]
    code: list[str]
    colour: str | int | None = None
    groups: Groups | None = None
    components: list[int] | None = None
    on_pick: Callable[[dict[str, Any]], None] | None = None


@dataclass(frozen=True)
class View:
    """`picture` puts the view's own controls in the toolbar, and gives its picture."""

    title: str
    is_offered: Callable[[PCA], bool]
    picture: Callable[[Fitted], Picture]

    def draw(self, fitted: Fitted) -> Picture:
        """The picture, with the size and type that its files are to have."""
        picture = self.picture(fitted)
        paper, is_previewed = publishing.paper(len(picture.scene.panes), picture.groups)
        export.add_figure(fitted, picture.scene, paper, picture.imports, picture.code)
        return replace(picture, scene=on_paper(picture.scene, paper, is_previewed))


def draw_scores(fitted: Fitted, has_arrows: bool = False) -> Picture:
    colour, components = plot_controls.colour_column(fitted), plot_controls.components(fitted.result)
    box = publishing.popover()
    look, keywords = plot_controls.look(fitted, colour, box, is_busy=has_arrows)
    result, count = fitted.signed(max(components) + 1), len(fitted.result.variables)
    groups = look.groups
    encloses: Encloses | Literal["none"] = "none"
    scaling: Scaling = "distance"
    options: dict[str, Any] = {}
    with box:
        if len(components) == 2 and not look.paths and (not groups or groups.is_listed):
            is_few = groups and len(groups.levels) <= MOST_IN_A_LINE
            encloses = controls.buttons(OUTLINES.given(default="rows" if is_few else "none"))
        if has_arrows:
            scaling = options["scaling"] = controls.buttons(SCALING)
            options["arrows"] = controls.slider(
                ARROWS.given(high=min(count, ARROWS.high), default=min(count, ARROWS.default))
            )
    plot = fitted.dataset.cached(_biplot, fitted.result, fitted.flips, components, scaling, only_options=True)
    code = [_look_code(keywords), f"plot = core.biplot(result, {components}, {scaling!r})"]
    arguments = ["result", "plot", "look"]
    notes = [plot.meaning] if has_arrows else []
    outlines: list[Outline] = []
    if encloses != "none":
        column, options["encloses"] = groups.column if groups else None, encloses
        outlines = fitted.dataset.cached(
            _outlines, fitted.result, fitted.flips, components, column, encloses, only_options=True
        )
        code.append(
            f"outlines = core.group_outlines(result, {column!r}, {components}, encloses={encloses!r})"
        )
        arguments.append("outlines")
        notes += _outline_notes(outlines, encloses)
    if any(k in components or k + 1 in components for k in tied(fitted.result.singular_values)):
        notes.append("A component here is tied with its neighbour, so its direction is not unique.")
    look, shown = replace(look, selected=selection.mask(result, look.picks)), _rows_shown(result, groups)
    return Picture(
        _variance_finding(result, components),
        scores.scores_scene(result, plot, look, outlines, **options),
        notes + _group_notes(look),
        [_LOOK_IMPORT, "from fourspaces.figures.pca.scores import scores_scene"],
        [*code, f"scene = {snippet.call('scores_scene', *arguments, **options)}"],
        colour,
        groups,
        components,
        # Streamlit keeps a callback after its widget has gone, so it must not hold the whole result.
        partial(selection.choose, result.rows[shown], scores.plane(result, plot.points)[shown]),
    )


def draw_overlay(fitted: Fitted) -> Picture:
    colour, variables = plot_controls.colour_column(fitted), plot_controls.variables(fitted.result, 3)
    box = publishing.popover()
    look, keywords = plot_controls.look(fitted, colour, box, is_busy=True)
    result, count = fitted.result, len(fitted.result.variables)
    is_whole = len(variables) == count
    places = {
        key: words for key, words in SCORES.options.items() if key != "same" or not result.options.scale
    }
    with box:
        k, fit = controls.slider(RANK.given(high=result.k)), controls.buttons(FIT)
        is_near = is_whole and "same" in places and overlay.is_near_origin(result, variables)
        usual = "same" if is_near and count == 2 else "beside" if is_whole or len(variables) == 2 else "none"
        place = controls.buttons(SCORES.given(options=places, default=usual))
        can_compare = place != "none" and count <= MAX_COVARIANCE_VARIABLES
        compares = can_compare and controls.toggle(COVARIANCE.given(default=is_whole))
    route = fitted.dataset.cached(_covariance_route, result, fitted.flips) if compares else None
    options: dict[str, Any] = {"rank": k, "fit": fit, "scores": place}
    scene = overlay.overlay_scene(fitted.signed(max(k, 3)), variables, look, route, **options)
    arguments = ["result", str(variables), "look", *(["core.covariance_route(result)"] if route else [])]
    imports = [_LOOK_IMPORT, "from fourspaces.figures.pca.overlay import overlay_scene"]
    code = [_look_code(keywords), f"scene = {snippet.call('overlay_scene', *arguments, **options)}"]
    notes = ["Arrows are two standard deviations long.", *_group_notes(look)]
    if not is_whole:
        notes.append(f"This is a shadow of all {count:,} variables, so right angles may not show as such.")
    if place == "same":
        notes.append("The scores are the data, centred and turned until PC1 lies along the first axis.")
    ending = f"; PC2 adds {percent(result.explained[1])}." if k == 1 < result.k else "."
    if route and route.gap <= _SAME * result.deviations[0]:
        ending = "; covariance and SVD give the same scores."
    elif route:
        notes.append(
            f"The two routes differ by up to {number(route.gap)}: tied components have no one direction."
        )
    span = "PC1" if k == 1 else "PC1 and PC2" if k == 2 else f"PC1 to PC{k}"
    finding: list[Words] = [
        (f"The {_FLATS.get(k, 'space')} of {span}", ROW),
        f" holds {percent(result.cumulative[k - 1])} of the {_variance_noun(result)}",
        ending,
    ]
    return Picture(finding, scene, notes, imports, code, colour, look.groups)


def draw_variance_by_angle(fitted: Fitted) -> Picture:
    variables, through = plot_controls.variables(fitted.result, 2), LINE.get()
    publishing.popover()
    pair = fitted.dataset.cached(pair_covariance, fitted.result, variables)
    share, angle = percent(float(pair.captured(pair.best_angle))), f"{np.degrees(pair.best_angle):.1f}°"
    notes = ["The line that captures most also has the least sum of squared residuals."]
    if len(fitted.result.variables) > 2:
        notes.append("PC1 here is that of these two variables alone.")
    return Picture(
        [("Turn the line", ACCENT), ": it captures most along ", ("PC1", ROW), f", {share} at {angle}."],
        variance_by_angle.angle_scene(pair, through),
        notes,
        ["from fourspaces.figures.pca.variance_by_angle import angle_scene"],
        [f"scene = angle_scene(core.pair_covariance(result, {variables}), {through.tolist()})"],
    )


VIEWS = {
    "scores": View("Scores", lambda result: True, draw_scores),
    "biplot": View("Biplot", lambda result: result.k > 1, partial(draw_scores, has_arrows=True)),
    "overlay": View("Overlay", lambda result: len(result.variables) > 1, draw_overlay),
    "turn": View("Turn a line", lambda result: len(result.variables) > 1, draw_variance_by_angle),
}


def _biplot(result: PCA, flips: Flips, components: list[int], scaling: Scaling) -> Biplot:
    return biplot(signed(result, flips, max(components) + 1), components, scaling)


def _outlines(
    result: PCA, flips: Flips, components: list[int], column: str | None, encloses: Encloses
) -> list[Outline]:
    return group_outlines(signed(result, flips, max(components) + 1), column, components, encloses=encloses)


def _covariance_route(result: PCA, flips: Flips) -> CovarianceRoute:
    return covariance_route(signed(result, flips, 3))


def _look_code(keywords: dict[str, Any]) -> str:
    return f"look = {snippet.call('row_look', 'result', **keywords)}"


def _rows_shown(result: PCA, groups: Groups | None) -> np.ndarray | slice:
    """Among all the analysed rows, those in no hidden group."""
    if not groups or not groups.hidden:
        return slice(None)
    levels, codes = result.prepared.groups(groups.column)
    return np.array([level not in groups.hidden for level in levels])[codes]


def _group_notes(look: Look) -> list[str]:
    groups = look.groups
    notes = ["A line follows the neurons' activity, with a dot for each step of time."] if look.paths else []
    if groups and not groups.is_listed:
        notes.append(f"Colours repeat among the {len(groups.levels):,} groups; hover on a point for its own.")
    elif groups and groups.hidden:
        notes.append(
            f"Hidden, but still analysed: {listing([level or '(blank)' for level in groups.hidden])}."
        )
    return notes


def _variance_noun(result: PCA) -> str:
    return "variance" if result.options.centre else "sum of squares"


def _variance_finding(result: PCA, components: list[int]) -> list[Words]:
    def joined(parts: list[str]) -> str:
        return f"{', '.join(parts[:-1])} and {parts[-1]}"

    shares = result.explained[components]
    total = f"{percent(shares.sum())} of the {_variance_noun(result)}"
    if len(components) == 1:
        return [("PC1", ROW), f" holds {total}: there is only one component."]
    names = joined([f"PC{index + 1}" for index in components])
    return [(names, ROW), f" hold {total}: {joined([percent(share) for share in shares])}."]


def _outline_notes(outlines: list[Outline], encloses: Encloses) -> list[str]:
    meanings = {outline.kind: outline.meaning for outline in outlines}
    small = "" if encloses == "all" else f", for groups of under {LEAST_ELLIPSE_ROWS}"
    return [
        f"An ellipse encloses {meaning}." if kind == "ellipse" else f"A hull encloses {meaning}{small}."
        for kind, meaning in meanings.items()
    ]
