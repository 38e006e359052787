"""Fourspaces: navigation only. Run with `streamlit run app.py`."""

import sys
from pathlib import Path
from types import ModuleType

import streamlit as st
from starlette.middleware import Middleware

# This folder is the package `fourspaces`, whether it is installed or only cloned.
package = sys.modules.setdefault("fourspaces", ModuleType("fourspaces"))
package.__path__ = [str(Path(__file__).parent)]

from fourspaces.shell import assets, housekeeping, turns


def main() -> None:
    layout = housekeeping.load_app()
    from fourspaces.shell import rendering

    with turns.RUNS.take():
        pages = rendering.pages()
        layout.run(pages, st.navigation(list(pages.values()), position="top"))


app = st.App(
    main,
    middleware=[Middleware(assets.StaticFiles), Middleware(assets.uncompressed_downloads)],
    lifespan=housekeeping.lifespan,
    on_script_error=lambda _: housekeeping.load_app().recover(main),
)
