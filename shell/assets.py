"""The browser's files, served by the app itself so that nothing comes from another host.

Each is compressed once and then kept, because a whole class asks for it within seconds. This module is loaded
before the server listens, so it leaves the figures' modules, which are slow to import, until they are asked for.
"""

import asyncio
import gzip
import hashlib
import mimetypes
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import plotly
import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from . import housekeeping, internals, plotly_bundle

_ROOT = Path(__file__).parents[1]
# The browser starts on the figures' scripts while it still waits for Streamlit's. The components take the promise.
_HEAD = """<title>Fourspaces</title>
<script>
// Apps under different prefixes of one host share its storage and cookies, so each keeps to its own.
window.fourspacesHome = new URL(".", location).pathname.slice(0, -1);
window.fourspaces = Promise.all([
  import("{folder}/scene.js"),
  new Promise((onload, onerror) => {{
    const src = "{folder}/plotly.js";
    document.head.append(Object.assign(document.createElement("script"), {{ src, onload, onerror }}));
  }}),
]).then(([module]) => module);
</script>"""
# Every page has these. Streamlit would fetch their scripts only once the first run has named them.
_WIDGETS = (
    *("BidiComponent", "Button", "ButtonGroup", "Checkbox", "DownloadButton", "FileUploader"),
    *("Html", "MenuButton", "Radio", "Selectbox", "TextArea"),
)
_STYLES = (
    *("shell/browser/page.css", "shell/browser/reading.css"),
    *("figures/browser/scene.css", "figures/browser/player.css"),
)
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html"}


@cache
def source(name: str) -> str:
    """A file of `shell/browser`."""
    return (_ROOT / "shell" / "browser" / name).read_text(encoding="utf-8")


def base_path() -> str:
    """Where the app is on its host, with a slash at each end."""
    return f"/{st.get_option('server.baseUrlPath').strip('/')}/".replace("//", "/")


@cache
def folder_url() -> str:
    """It names the content, so the browser may keep the files for good."""
    digest = hashlib.sha256(plotly.__version__.encode())
    for file in [*sorted((_ROOT / "figures" / "browser").glob("*.js")), Path(plotly_bundle.__file__)]:
        digest.update(file.read_bytes())
    return f"{base_path()}fourspaces/{digest.hexdigest()[:12]}"


class StaticFiles:
    """Middleware that answers for a page's HTML, for Streamlit's static files and for the figures' scripts."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, base, frontend = app, base_path(), internals.frontend_folder()
        self._page = re.compile(re.escape(base) + r"[\w-]*")
        self._sources: dict[str, Callable[[], bytes]] = {
            **{
                base + file.relative_to(frontend).as_posix(): file.read_bytes
                for file in frontend.glob("static/*/*")
            },
            f"{folder_url()}/scene.js": _scene_script,
            f"{folder_url()}/plotly.js": _plotly_script,
            "page.html": partial(_page, frontend),
        }
        self._answers: dict[tuple[str, bool], asyncio.Future[Response]] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scope["path"] if scope.get("method") == "GET" else ""
        path = "page.html" if self._page.fullmatch(path) else path
        if path not in self._sources:
            return await self._app(scope, receive, send)
        key = (path, "gzip" in Headers(scope=scope).get("accept-encoding", ""))
        if key not in self._answers:
            self._answers[key] = asyncio.get_running_loop().run_in_executor(None, self._answer, *key)
        # Others wait for the same answer, so one who gives up must not cancel it.
        return await (await asyncio.shield(self._answers[key]))(scope, receive, send)

    def _answer(self, path: str, takes_gzip: bool) -> Response:
        content, suffix = self._sources[path](), Path(path).suffix
        headers = {
            "Cache-Control": "no-cache" if suffix == ".html" else "public, immutable, max-age=31536000",
            "Vary": "Accept-Encoding",
        }
        if takes_gzip and suffix in _TYPES:
            content, headers["Content-Encoding"] = gzip.compress(content, 5), "gzip"
        return Response(content, 200, headers, _TYPES.get(suffix) or mimetypes.guess_type(path)[0])


def uncompressed_downloads(app: ASGIApp) -> ASGIApp:
    """Middleware that keeps Streamlit from compressing a download, which takes far longer than making it."""
    folder = f"{base_path()}media/"

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("path", "").startswith(folder):
            scope = {**scope, "headers": [one for one in scope["headers"] if one[0] != b"accept-encoding"]}
        await app(scope, receive, send)

    return answer


def _page(frontend: Path) -> bytes:
    """Streamlit's page with our scripts and styles. These come last, so that they win over its own."""
    styles = "".join((_ROOT / name).read_text(encoding="utf-8") for name in _STYLES)
    widgets = "".join(
        f'<script type="module" crossorigin src="./static/js/{file.name}"></script>'
        for file in (frontend / "static" / "js").iterdir()
        if file.name.partition(".")[0] in _WIDGETS
    )
    page = (frontend / "index.html").read_text(encoding="utf-8")
    page = page.replace("</body>", f"{widgets}<style>{styles}</style></body>")
    return page.replace("<title>Streamlit</title>", _HEAD.format(folder=folder_url())).encode()


def _scene_script() -> bytes:
    housekeeping.load_app()
    from fourspaces.figures.document import scene_script

    return scene_script().encode()


def _plotly_script() -> bytes:
    whole = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"
    # With this comment, Chromium compiles the script as it arrives, and not on the thread that draws the page.
    return (
        f"//# allFunctionsCalledOnLoad\n{plotly_bundle.trimmed(whole.read_text(encoding='utf-8'))}".encode()
    )
