"""Scenes in an HTML file that works offline, and the scripts that draw them."""

import base64
import gzip
import html
import re
from functools import cache
from importlib.resources import files

import msgspec

from .player import Deck
from .scene import Scene

_MODULES = (
    *("formulas", "projection", "labels", "strokes", "marks", "solids", "layer"),
    *("dragging", "keys", "controls", "grips", "pane", "paper", "saving", "preview", "legend", "scene"),
    *("player", "deck"),
)
# The policy has the browser itself refuse any request. Plotly's WebGL code is compiled with eval.
_DOCUMENT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data: blob:; \
style-src 'unsafe-inline'; script-src 'unsafe-inline' 'unsafe-eval'">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>{styles}</style>
<noscript>The figures need JavaScript. Open this file in a web browser.</noscript>
{body}
<script type="module">
async function unpacked(letters) {{
  const bytes = Uint8Array.from(atob(letters), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
}}
document.head.append(Object.assign(document.createElement("script"), {{ text: await unpacked("{plotly}") }}));
{modules}
{start}
</script>
</html>
"""


def to_html(*parts: Scene | str, title: str = "Fourspaces", styles: str = "") -> str:
    """One HTML document with these scenes, which can still be dragged and turned. A string is taken as HTML."""
    body = "\n".join(
        part if isinstance(part, str) else f'<div data-spec="{html.escape(part.to_json())}"></div>'
        for part in parts
    )
    start = 'for (const host of document.querySelectorAll("[data-spec]")) showScene(host, host.dataset.spec);'
    return _document(title, styles, f"<article><h1>{html.escape(title)}</h1>{body}</article>", start)


def deck_to_html(deck: Deck, styles: str = "") -> str:
    """One HTML document that plays the deck."""
    start = f'playDeck(document.body, JSON.parse(await unpacked("{_packed(msgspec.json.encode(deck))}")));'
    return _document(deck.title, styles + browser_file("player.css"), "<body class=fs-deck>", start)


def _document(title: str, styles: str, body: str, start: str) -> str:
    return _DOCUMENT.format(
        title=html.escape(title),
        styles=browser_file("document.css") + styles + browser_file("scene.css"),
        body=body,
        plotly=_packed_plotly(),
        modules=scene_script(),
        start=start,
    )


def _packed(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, 6, mtime=0)).decode()


@cache
def _packed_plotly() -> str:
    return _packed(plotly_script().encode())


@cache
def browser_file(name: str, package: str = __package__) -> str:
    """A file in a package's `browser` folder."""
    return (files(package) / "browser" / name).read_text(encoding="utf-8")


@cache
def scene_script() -> str:
    """The scene's modules as one, which a document can carry inside itself."""
    return re.sub(r"(?m)^import .*\n", "", "".join(browser_file(f"{module}.js") for module in _MODULES))


@cache
def plotly_script() -> str:
    return (files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8")
