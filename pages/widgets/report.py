"""The page as one HTML file that works offline."""

import html

import streamlit as st

from ..figures.scene import Scene
from . import assets
from .state import Shown, session

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{ max-width: 1100px; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 Helvetica, Arial, sans-serif; }}
body > * {{ margin: 0.8rem 0 !important; }}
pre {{ padding: 1rem; overflow-x: auto; background: #f4f4f4; }}
{styles}
</style>
<h1>{title}</h1>
{content}
<h2>Settings</h2>
<div class="fs-table" style="max-height: none"><table>{settings}</table></div>
<script>{plotly}</script>
<script type="module">{scene}
for (const host of document.querySelectorAll("[data-spec]")) showScene(host, host.dataset.spec);
</script>
</html>
"""


def button(title: str) -> None:
    state = session()
    shown = state.shown
    st.download_button(
        "Report of this page",
        lambda: as_html(title, shown),
        f"fourspaces-{state.page}.html",
        "text/html",
        key="report",
        on_click="ignore",
        icon=":material/download:",
        width="stretch",
        help="One HTML file with the figures and settings. It works offline.",
    )


def as_html(title: str, shown: Shown) -> str:
    content = list(shown.content)
    for extra in shown.extras:
        drawn = {part.name if isinstance(part, Scene) else part for part in content}
        content += [part for part in extra() if (part.name if isinstance(part, Scene) else part) not in drawn]
    return _PAGE.format(
        title=html.escape(title),
        styles=assets.source("page.css") + assets.source("scene.css"),
        content="\n".join(
            f'<div data-spec="{html.escape(part.to_json())}"></div>' if isinstance(part, Scene) else part
            for part in content
        ),
        settings="".join(
            f'<tr><th>{html.escape(label)}</th><td class="fs-words">{html.escape(value)}</td></tr>'
            for label, value in shown.settings.items()
        ),
        plotly=assets.plotly_script(),
        scene=assets.scene_script(),
    )
