"""Share links: a typed matrix or an example, and the page's settings. See docs/links.md."""

from collections.abc import Mapping
from urllib.parse import quote, urlencode

from fourspaces.core import InputError

from . import settings
from .algebra import algebra_of, values_of
from .dataset import Dataset, Unreadable
from .editing import bare_entries
from .origins import Builtin, Typed
from .session import session
from .tables import as_csv

# Servers and chat programs cut addresses much longer than this.
_MAX_LENGTH = 8_000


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
