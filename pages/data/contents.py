"""The sheets or variables that a file holds."""

import html

import streamlit as st

from fourspaces.core.phrases import counted
from fourspaces.shell import text
from fourspaces.shell.session import session

from .layout import MOST_ITEMS, size_of
from .reading import Survey

_KINDS = {
    "sheet": "sheet",
    "frame": "table",
    "numeric": "numbers",
    "group": "like arrays, taken together",
    "text": "text, for labels",
    "unsupported": "cannot be read",
}


def items(survey: Survey) -> None:
    body = "".join(
        f"<tr><th>{html.escape(item.name[:120])}</th><td>{size_of(item)}</td>"
        f'<td class="fs-words">{_KINDS[item.kind]}</td></tr>'
        for item in survey.items[:MOST_ITEMS]
    )
    head = "<thead><tr><th></th><th>size</th><th></th></tr></thead>"
    markup = f'<div class="fs-table"><table>{head}<tbody>{body}</tbody></table></div>'
    session().shown.content.append(markup)
    st.html(markup)
    if len(survey.items) > MOST_ITEMS:
        text.aside(f"The first {MOST_ITEMS:,} of {counted(len(survey.items), 'item')}.")
