"""The browser's files, served by the app itself so that nothing comes from another host."""

import hashlib
import re
from functools import cache
from pathlib import Path

import plotly
import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

_BROWSER = Path(__file__).parent / "browser"
_MODULES = ("formulas", "projection", "labels", "marks", "dragging", "controls", "pane", "saving", "scene")


@cache
def source(name: str) -> str:
    return (_BROWSER / name).read_text(encoding="utf-8")


@cache
def scene_script() -> str:
    """The scene's modules as one, which a report can carry inside itself."""
    return re.sub(r"(?m)^import .*\n", "", "".join(source(f"{module}.js") for module in _MODULES))


@cache
def plotly_script() -> str:
    return (Path(plotly.__file__).parent / "package_data" / "plotly.min.js").read_text(encoding="utf-8")


@cache
def folder_url() -> str:
    """It names the content, so the browser may keep the files for good."""
    digest = hashlib.sha256((scene_script() + plotly.__version__).encode()).hexdigest()[:12]
    return "/" + "/".join(
        filter(None, [st.get_option("server.baseUrlPath").strip("/"), "fourspaces", digest])
    )


def routes() -> list[Route]:
    def serve(request: Request) -> Response:
        script = plotly_script() if request.url.path.endswith("plotly.js") else scene_script()
        return Response(script, media_type="text/javascript", headers={"Cache-Control": "max-age=31536000"})

    return [Route(f"{folder_url()}/{name}", serve) for name in ("scene.js", "plotly.js")]
