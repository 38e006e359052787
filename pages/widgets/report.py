"""The page as one HTML file that works offline."""

import html
import re

import streamlit as st
from latex2mathml.converter import convert

from core import Table

from ..figures import latex
from ..figures.scene import Scene
from . import assets
from .state import Formula, Shown, session

_ROW_GAP = re.compile(r"(\\\\\[.*?\] )+")
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{ max-width: 1100px; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 Helvetica, Arial, sans-serif; }}
body > * {{ margin: 0.8rem 0 !important; }}
pre {{ padding: 1rem; overflow-x: auto; background: #f4f4f4; }}
math {{ font-size: 1.15em; padding: 0.2rem 0; overflow-x: auto; }}
/* Brackets stretch only in a mathematical font, which not every computer has. */
mo:has(+ mtable), mo + mtable + mo {{ display: none; }}
mo + mtable {{ margin: 0 0.2em; border-inline: 2px solid; border-radius: 5px; }}
menclose {{ border: 1px solid; padding: 0.1em 0.2em; }}
{styles}
</style>
<h1>{title}</h1>
{content}
{matrix}
<h2>Settings</h2>
<div class="fs-table" style="max-height: none"><table>{settings}</table></div>
<script>{plotly}</script>
<script type="module">{scene}
for (const host of document.querySelectorAll("[data-spec]")) showScene(host, host.dataset.spec);
</script>
</html>
"""


def button(title: str, table: Table) -> None:
    state = session()
    shown = state.shown
    st.download_button(
        "Report of this page",
        lambda: as_html(title, shown, None if shown.is_private else table),
        f"fourspaces-{state.page}.html",
        "text/html",
        key="report",
        on_click="ignore",
        icon=":material/download:",
        width="stretch",
        help="One HTML file with the figures and settings. It works offline.",
    )


def as_html(title: str, shown: Shown, table: Table | None = None) -> str:
    """`table` is written out if its entries were typed."""
    content = list(shown.content)
    for extra in shown.extras:
        drawn = {part.name if isinstance(part, Scene) else part for part in content}
        content += [part for part in extra() if (part.name if isinstance(part, Scene) else part) not in drawn]
    return _PAGE.format(
        title=html.escape(title),
        styles=assets.source("page.css") + assets.source("scene.css"),
        content="\n".join(map(_markup, content)),
        matrix=f"<h2>Matrix</h2>{_markup(Formula(latex.of_table(table)))}" if table and table.entries else "",
        settings="".join(
            f'<tr><th>{html.escape(label)}</th><td class="fs-words">{html.escape(value)}</td></tr>'
            for label, value in shown.settings.items()
        ),
        plotly=assets.plotly_script(),
        scene=assets.scene_script(),
    )


def _markup(part: str | Scene | Formula) -> str:
    if isinstance(part, Scene):
        return f'<div data-spec="{html.escape(part.to_json())}"></div>'
    if isinstance(part, str):
        return part
    # The converter knows no gaps between rows, and its long arrows run into what follows.
    plain = _ROW_GAP.sub(r"\\\\ ", part.latex).replace(r"\xrightarrow", r"\longrightarrow\limits^")
    return convert(plain, display="block")
