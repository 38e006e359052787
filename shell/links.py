"""Share links: a typed matrix or an example, and the page's settings. See docs/links.md."""

import re
from collections.abc import Mapping
from urllib.parse import quote, urlencode

from fourspaces.core import InputError

from . import settings
from .algebra import algebra_of, values_of
from .dataset import Dataset, Unreadable
from .editing import bare_entries
from .lessons.tour import TOUR
from .origins import Builtin, Typed
from .session import session
from .tables import as_csv

# Servers and chat programs cut addresses much longer than this.
_MAX_LENGTH = 8_000
# The parameters that say how a view or a lesson is played, and not what it holds.
PLAYING = ("lesson", "lesson-step", "present", "part")


class NoLink(InputError):
    """Why a view has no link."""


def open_link(given: Mapping[str, str], example: str) -> None:
    """Show what these link parameters say. `example` is the page's own, for a link that names no matrix."""
    state = session()
    typed = Typed.of(given["A"], given.get("at", "")) if "A" in given else None
    try:
        dataset = Dataset(typed or Builtin(given.get("example", example)))
        _ = dataset.table
    except InputError as error:
        state.refuse(f"The link's matrix could not be opened. {error}")
        return
    for name, text in given.items():
        if setting := settings.find(state.page, name):
            setting.holder(state, dataset, state.page)[name] = setting.from_link(text, dataset)
    # A dataset with other settings is the user's own work, and the link opens beside it.
    twins = (old for old in state.workspace.datasets if _is_same_view(old, dataset))
    state.pick(next(twins, dataset))


def query_of(dataset: Dataset) -> str:
    """The link to `dataset` on this page, from `?` on. It holds the stored settings, whatever is drawn just now."""
    state = session()
    stored = dataset.settings.get(state.page, {}) | dataset.settings.get("", {}) | state.workspace.settings
    others = [
        other for other in state.workspace.datasets if any(other.id in text for text in stored.values())
    ]
    if any(one.is_private for one in [dataset, *others]):
        raise NoLink("Data from a file never goes into a link.")
    if others:
        raise NoLink("A link holds one matrix, and this view uses several.")
    try:
        if dataset.reading.choices.roles or (state.page == "pca" and not dataset.is_plain):
            raise NoLink("A link cannot hold this table's roles or sample sheet. Save the workspace instead.")
        given = {"example": dataset.example_id} if dataset.example_id else _matrix(dataset)
    except Unreadable:
        raise NoLink("There is no matrix to link to.") from None
    for name, text in stored.items():
        if setting := settings.find(state.page, name):
            given[name] = setting.to_link(text, dataset)
    query = "?" + urlencode(given, safe=",;/", quote_via=quote)
    if len(query) > _MAX_LENGTH:
        raise NoLink("This matrix is too long for a link.")
    return query


def open_playing(given: Mapping[str, str]) -> None:
    """Follow those of `PLAYING` that a link has."""
    state = session()
    state.is_presenting = given.get("present", "").lower() in ("1", "true")
    state.part = "tab" if given.get("part") == "tab" else "picture"
    if "lesson" not in given:
        return
    name, step = given["lesson"].strip().lower(), given.get("lesson-step", "")
    state.next_page = "lesson"
    if name != TOUR.id and not state.workspace.find_lesson(name):
        state.is_presenting = False
        state.refuse(
            "The link's lesson is not in this browser. Open the .fourspaces file that it was saved in."
        )
        return
    state.open_lesson(name)
    state.step = int(step) - 1 if re.fullmatch("[0-9]{1,4}", step) else 0


def with_playing(query: str) -> str:
    """`query` with the tab's place in a lesson or a presentation, so that a reload comes back to it."""
    state = session()
    given = _place_in_lesson() if state.page == "lesson" else {}
    if state.is_presenting:
        given |= {"present": "1"} | ({"part": "tab"} if state.part == "tab" and not given else {})
    return f"{query}{'&' if query else '?'}{urlencode(given, safe='@')}" if given else query


def of_lesson() -> str:
    """The link to the step on show, from `?` on."""
    if session().lesson != TOUR.id:
        raise NoLink("Your own lesson has no link. Pass it on as a workspace or an interactive page.")
    return f"?{urlencode(_place_in_lesson())}"


def _place_in_lesson() -> dict[str, str]:
    state = session()
    return {"lesson": state.lesson or TOUR.id} | ({"lesson-step": str(state.step + 1)} if state.step else {})


def _is_same_view(old: Dataset, new: Dataset) -> bool:
    try:
        return type(old.origin) is type(new.origin) and {*query_of(old).split("&")} == {
            *query_of(new).split("&")
        }
    except NoLink:
        return old.origin == new.origin and old.settings == new.settings and not old.choices


def _matrix(dataset: Dataset) -> dict[str, str]:
    """Algebra travels as it was typed, with its letter's value."""
    if dataset.text and algebra_of(dataset):
        values = values_of(dataset).values()
        return {"A": dataset.text} | ({"at": "".join(values)} if values else {})
    return {"A": _matrix_text(dataset)}


def _matrix_text(dataset: Dataset) -> str:
    table = dataset.table
    if entries := bare_entries(table):
        return ";".join(",".join(row) for row in entries)
    return (dataset.text or dataset.cached(as_csv, table))[:_MAX_LENGTH]
