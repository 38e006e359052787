"""The wheel, away from the checkout."""

import os
import shutil
import socket
import subprocess
import sys

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from .driver import ROOT, serve


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder that the built wheel is installed in."""
    folder = tmp_path_factory.mktemp("wheel")
    shutil.copytree(
        ROOT,
        folder / "source",
        ignore=shutil.ignore_patterns(".venv", ".git", "*_cache", "build", "*.egg-info"),
    )
    install = [
        "install",
        "-q",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        folder / "site",
        folder / "source",
    ]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    shutil.rmtree(folder / "source")
    return folder / "site"


@pytest.fixture
def outside(installed, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(installed), prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)
    return [sys.executable, str(installed / "bin" / "fourspaces")]


def test_core_imports_under_the_package_name_without_the_app(installed, outside):
    code = "import sys, fourspaces.core as c\n"
    code += "print(c.__file__, c.subspaces([[1, 2], [3, 6]]).rank, 'streamlit' in sys.modules)"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert printed.split() == [str(installed / "fourspaces/core/__init__.py"), "1", "False"]
    assert not (installed / "core").exists()


def test_a_missing_file_is_named(outside):
    result = subprocess.run([*outside, "absent.csv"], capture_output=True, text=True)
    assert (result.returncode, "there is no file absent.csv" in result.stderr) == (2, True)


def test_the_command_opens_a_file_with_the_apps_own_settings(outside, visit, shared, tmp_path):
    shutil.copy(shared / "tables/hald_ingredients.csv", tmp_path)
    with serve([*outside, "hald_ingredients.csv"], tmp_path) as server:
        user = visit("/pca", url=server.url)
        assert "86.6%" in user.text and "11.3%" in user.text
        assert user.page.get_by_role("button", name="Deploy").count() == 0
        user.upload(shared / "neural/bci_neurons_golub2018.npz").go("Potent and null")
        assert "6.39%" in user.text and "2.33%" in user.text
        assert user.type("1 2 3; 4 5 6; 7 8 9").go("Subspaces").finding.startswith("Rank 2")
        assert visit("/duality?example=penguins", url=server.url).scene("grams").is_visible()

        listening = [
            held.laddr for held in psutil.Process(server.pid).net_connections() if held.status == "LISTEN"
        ]
        assert [address.ip for address in listening] == ["127.0.0.1"]
        with socket.create_connection(listening[0]) as local, pytest.raises(InvalidStatus):
            connect("ws://elsewhere.invalid/_stcore/stream", sock=local)
