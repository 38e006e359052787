"""The app's own Streamlit components, whose scripts are in `browser`."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

from . import assets
from .internals import IS_DETACHED


def mount(name: str, html: str | None = None, **arguments: Any) -> Any:
    """Draw `browser/name.js`, and give its state. `arguments` are those of a components-v2 mount."""
    # Mounting needs a running server, which `fourspaces export` does not have.
    if IS_DETACHED.get():
        return {}
    return _component(name, html)(**arguments)


@cache
def _component(name: str, html: str | None) -> Callable[..., Any]:
    # Plotly puts its styles in the document, where a shadow root would not see them.
    return st.components.v2.component(name, html=html, js=assets.source(f"{name}.js"), isolate_styles=False)
