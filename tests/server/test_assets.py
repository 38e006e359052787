"""The files that a browser fetches before it can draw, and those that it downloads."""

import gzip
import http.client
import re

from fourspaces.shell import internals
from tests.browser.driver import FROM_CLONE, serve

from .client import Client


def test_scripts_come_compressed_to_those_who_take_it_and_other_paths_go_to_streamlit():
    def get(path, encoding="identity"):
        web.request("GET", path, headers={"Accept-Encoding": encoding})
        answer = web.getresponse()
        return answer, answer.read()

    with serve(FROM_CLONE) as server:
        web = http.client.HTTPConnection(server.url.removeprefix("http://"))
        answer, page = get("/pca?tab=scree")
        assert answer.headers["Cache-Control"] == "no-cache"
        script = re.search(r'src="\./(static/js/index[^"]+)"', page.decode())[1]
        assert get(f"/{script}")[1] == (internals.frontend_folder() / script).read_bytes()
        for path in (f"/{script}", *re.findall(r'"(/fourspaces/\w+/\w+\.js)"', page.decode())):
            (answer, packed), (_, plain) = get(path, "gzip, br"), get(path)
            assert gzip.decompress(packed) == plain and len(packed) < 0.4 * len(plain)
            assert answer.headers["Content-Type"].startswith("text/javascript")
            assert "immutable" in answer.headers["Cache-Control"]
        assert path.endswith("plotly.js")
        assert get("/_stcore/health")[1] == b"ok"
        assert get("/static/js/../../../config.py")[0].status == 400
        web.close()


def test_a_download_is_not_compressed_also_under_a_prefix():
    with serve((*FROM_CLONE, "--server.baseUrlPath", "course"), prefix="/course") as server:
        client = Client(server.url, "data", f"A={(matrix := ';'.join(['1,2'] * 300))}")
        web = http.client.HTTPConnection(client.host.removesuffix("/course"))
        path = client.download_path("Save workspace")
        web.request("GET", f"/course{path}", headers={"Accept-Encoding": "gzip"})
        with web.getresponse() as answer:
            assert "Content-Encoding" not in answer.headers
            assert matrix.encode() in answer.read()
        web.close()
        client.leave()
