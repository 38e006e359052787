"""The Drivers tab: which annotation goes with each component."""

import html

import streamlit as st

from fourspaces.core.phrases import listing, percent, shorten
from fourspaces.core.stats.drivers import Drivers, drivers
from fourspaces.figures.pca.drivers import CHANCE, MOST_FACTORS, drivers_scene
from fourspaces.figures.scene import Scene
from fourspaces.shell import scene, text

from .fitted import Fitted

_METHOD = (
    "Each cell is the share of a component's variance that is explained: η² for groups, r² for a number. "
    f"A shaded cell is unlikely to be chance (p < {CHANCE})."
)


def has_annotations(fitted: Fitted) -> bool:
    """Whether any annotation can explain a component."""
    return bool(fitted.result.prepared.annotations) and any(
        factor.source == "annotation" for factor in _found(fitted).factors
    )


def render(fitted: Fitted) -> None:
    found = _found(fitted)
    left_out = (
        f"Left out, as nearly every row has its own value: {listing(found.unique)}." if found.unique else ""
    )
    if not found.factors:
        text.line("There is no annotation to compare the components with.")
        text.note(left_out)
        return
    grid, words = st.columns([3, 2], gap="medium")
    with grid:
        scene.show(drivers_scene(fitted.result, found))
    with words:
        text.line(_verdict(found))
        text.note(_METHOD)
        text.note(left_out)
        if len(found.factors) > MOST_FACTORS:
            text.note(f"The clearest {MOST_FACTORS} of {len(found.factors):,} are drawn.")


def for_saved_page(fitted: Fitted) -> list[str | Scene]:
    found = drivers(fitted.result)
    return (
        [drivers_scene(fitted.result, found), f'<p class="fs-note">{html.escape(_METHOD)}</p>']
        if found.factors
        else []
    )


def _found(fitted: Fitted) -> Drivers:
    return fitted.dataset.cached(drivers, fitted.result)


def _verdict(found: Drivers) -> str:
    clearest = found.clearest(CHANCE)
    parts = [
        f"PC{k + 1} goes with {shorten(found.factors[index].name)} ({percent(found.shares[index, k], 0)})."
        for k, index in clearest.items()
    ]
    return " ".join(parts[:3]) or "Nothing here clearly goes with a leading component."
