"""Scenes in an HTML file that works offline, and the scripts that draw them."""

import html
import re
from functools import cache
from importlib.resources import files

from .scene import Scene

_MODULES = (
    *("formulas", "projection", "labels", "strokes", "marks", "solids", "layer"),
    *("dragging", "keys", "controls", "grips", "pane", "paper", "saving", "preview", "legend", "scene"),
)
_DOCUMENT = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>
body {{ max-width: 1100px; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 Helvetica, Arial, sans-serif; }}
body > * {{ margin: 0.8rem 0 !important; }}
{styles}
</style>
<h1>{title}</h1>
{body}
<script>{plotly}</script>
<script type="module">{scene}
for (const host of document.querySelectorAll("[data-spec]")) showScene(host, host.dataset.spec);
</script>
</html>
"""


def to_html(*parts: Scene | str, title: str = "Fourspaces", styles: str = "") -> str:
    """One HTML document with these scenes, which can still be dragged and turned. A string is taken as HTML."""
    return _DOCUMENT.format(
        title=html.escape(title),
        styles=styles + browser_file("scene.css"),
        body="\n".join(
            part if isinstance(part, str) else f'<div data-spec="{html.escape(part.to_json())}"></div>'
            for part in parts
        ),
        plotly=plotly_script(),
        scene=scene_script(),
    )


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
