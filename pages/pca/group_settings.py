"""Settings that hold something for each group of rows, and their controls.

A group is stored with its annotation's name, so that what is set for batch 1 does not pass to cage 1.
"""

from dataclasses import dataclass
from functools import partial
from urllib.parse import unquote

import streamlit as st

from fourspaces.core.phrases import listing
from fourspaces.figures.pca import cloud
from fourspaces.figures.pca.look import HEX_COLOUR, Groups, group_key
from fourspaces.shell import controls, text
from fourspaces.shell.settings import Setting


@dataclass(frozen=True)
class PerGroup(Setting):
    """Entries of `annotation:level` or `annotation:level:value`, with commas between them."""

    def get(self, column: str) -> dict[str, str]:
        """This annotation's values by level."""
        found = {unquote(level): value for name, level, value in self._entries() if unquote(name) == column}
        self._record(listing([f"{level} {value}".strip() for level, value in found.items()], 40))
        return found

    def choose(self, column: str, values: dict[str, str]) -> None:
        """Replace this annotation's entries."""
        kept = [
            (f"{name}:{level}", value) for name, level, value in self._entries() if unquote(name) != column
        ]
        kept += [(group_key(column, level), value) for level, value in values.items()]
        self.set([f"{key}:{value}" if value else key for key, value in kept])

    def set(self, value: object) -> None:
        super().set(value or None)

    def _entries(self) -> list[list[str]]:
        return [[*entry.split(":"), ""][:3] for entry in (self.text or "").split(",") if ":" in entry]


HIDDEN = PerGroup(cloud.HIDE, "Hidden groups", about="groups that are not drawn, such as `species:Gentoo`")
COLOURS = PerGroup("colours", "Group colours", about="such as `species:Adelie:ff8c00,species:Gentoo:008b8b`")


def chosen_colours(column: str) -> dict[str, str]:
    """As `#rrggbb`, by level."""
    colours = {level: f"#{value}" for level, value in COLOURS.get(column).items()}
    return {level: colour for level, colour in colours.items() if HEX_COLOUR.fullmatch(colour)}


def hidden_control(groups: Groups) -> None:
    titles = controls.distinct(dict(zip(groups.levels, groups.titles(), strict=True)))
    levels = {title: level for level, title in titles.items()}

    def store(chosen: list[str]) -> None:
        HIDDEN.choose(groups.column, {levels[title]: "" for title in chosen})

    wiring = controls.tie(
        HIDDEN.name, [titles[level] for level in groups.hidden], store, (groups.column, levels)
    )
    about = "They stay in the analysis. A click in the legend does the same."
    st.multiselect(HIDDEN.label, list(levels), placeholder="None", select_all=False, help=about, **wiring)


def colour_controls(groups: Groups) -> None:
    def store(level: str, colour: str) -> None:
        COLOURS.choose(groups.column, COLOURS.get(groups.column) | {level: colour.removeprefix("#")})

    with st.container(horizontal=True, vertical_alignment="bottom"):
        for level, title, colour in zip(groups.levels, groups.titles(20), groups.colours, strict=True):
            wiring = controls.tie(COLOURS.name, colour, partial(store, level), (groups.column, level))
            st.color_picker(text.plain(title), **wiring)
        if chosen_colours(groups.column):
            st.button("Usual colours", on_click=COLOURS.choose, args=(groups.column, {}), type="tertiary")
