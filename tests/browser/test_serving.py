"""The app behind nginx, as docs/serving.md sets it up: under a prefix, on plain HTTP, and not on localhost."""

import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlencode

import numpy as np
import pytest

from .driver import ROOT, free_port, serve, wait_for

PREFIXES = ("fourspaces", "physics")
# Debian's own nginx.conf would surround the manual's block.
_AROUND = """daemon off; master_process off; pid nginx.pid; error_log error.log warn; events {{}}
http {{ access_log access.log; {folders} {server} }}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("nginx")


@pytest.fixture(scope="module")
def host(browser, folder):
    """The address of nginx, with a copy of the app under each of `PREFIXES`."""
    if not shutil.which("nginx"):
        pytest.skip("needs nginx on the PATH")
    manual = (ROOT / "docs" / "serving.md").read_text(encoding="utf-8")
    command, block = re.search(r"(?s)## Behind nginx.*?```sh\n(.*?)```.*?```nginx\n(.*?)```", manual).groups()
    options = command.replace("\\\n", "").removeprefix("fourspaces --server.port 8501")
    location, port = re.search(r"(?ms)^    location.*^    }$", block)[0], free_port()
    with ExitStack() as running:
        apps, locations = [], ""
        for prefix in PREFIXES:
            start = [sys.executable, "cli.py", *shlex.split(options.replace("fourspaces", prefix))]
            apps.append(app := running.enter_context(serve(start, prefix=f"/{prefix}")))
            locations += location.replace("fourspaces", prefix).replace(
                "http://127.0.0.1:8501", app.url.removesuffix(f"/{prefix}")
            )
        server = block.replace(location, locations).replace("listen 80;", f"listen 127.0.0.1:{port};")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (folder / "nginx.conf").write_text(_AROUND.format(folders=folders, server=server))
        nginx = running.enter_context(
            subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "error.log"])
        )
        running.callback(nginx.terminate)
        nginx.url, nginx.log = f"http://127.0.0.1:{port}/fourspaces", (folder / "error.log").read_text
        wait_for(nginx)
        yield f"http://maths.example.org:{port}"
        # nginx warns when it puts a request or an answer on disk.
        assert "temporary file" not in nginx.log()
        assert all("Traceback" not in app.log() for app in apps)


def copy_link(user):
    """What pasting gives after a click on the button."""
    user.click("Copy link to this view").page.get_by_role("button", name="Link copied").wait_for()
    elsewhere = user.page.context.new_page()
    elsewhere.set_content("<textarea></textarea>")
    elsewhere.locator("textarea").press("ControlOrMeta+V")
    return elsewhere.locator("textarea").input_value()


def test_a_link_is_really_copied_and_opens_the_same_view(visit, host):
    user = visit("/fourspaces?A=1,2;3,6", url=host)
    assert user.page.evaluate("navigator.clipboard") is None
    for page in ("SVD", "Subspaces"):
        link = copy_link(user.go(page).type(f"1 2; 3 {len(page)}"))
        assert link.startswith(f"{host}/fourspaces") and f"A=1,2;3,{len(page)}" in link
    assert visit(link.removeprefix(host), url=host).text == user.text


def test_the_lesson_plays(visit, host):
    user = visit("/fourspaces/?lesson=tour", url=host)
    assert "1 / " in user.text and "2 / " in user.click("Next").text
    assert "2 / " in user.reload().text and user.page.url.startswith(f"{host}/fourspaces/")


def test_the_longest_link_passes_and_is_not_logged(visit, host, folder):
    matrix = ";".join(
        ",".join(map(str, row)) for row in np.random.default_rng(0).integers(1e8, 1e9, (399, 2))
    )
    user = visit(f"/fourspaces/data?{urlencode({'A': matrix}, safe=',;')}", url=host)
    assert "399 rows" in user.text
    assert matrix[:9] not in (folder / "access.log").read_text()
    assert user.page.goto(f"{host}/fourspaces/_stcore/metrics").status == 404


def test_files_come_and_go_and_each_prefix_keeps_its_own_workspace(visit, host, tmp_path):
    # Over nginx's usual limit of 1 MB
    np.save(tmp_path / "lab.npy", np.random.default_rng(0).normal(size=(80_000, 2)))
    user = visit("/fourspaces/data", url=host).upload(tmp_path / "lab.npy")
    saved = user.download(user.page.get_by_role("button", name="Save workspace"))
    assert user.open("/physics/data?A=1,2;3,6").listed == ["1,2;3,6"]
    assert user.open("/fourspaces/data").listed == ["lab.npy"] and "80,000 rows" in user.text
    user.open("/physics/data").upload(shutil.copy(saved, tmp_path / "saved.fourspaces"))
    assert user.reload().listed == ["1,2;3,6", "lab.npy"]
    ours = [cookie for cookie in user.page.context.cookies() if cookie["name"].startswith("fourspaces")]
    assert sorted(cookie["path"] for cookie in ours) == ["/fourspaces", "/physics"]
