"""Figures and their numbers, without the app."""

import json
import subprocess
import sys
import types

import numpy as np
import pytest

from fourspaces.figures.charts import spectrum
from fourspaces.figures.numbers import number, percent
from fourspaces.figures.scene import charts
from tests.conftest import ROOT


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-0.0, "0"),
        (3e-17, "0"),
        (-1 / 3, "−0.3333"),
        (12345.6, "12346"),
        (9999.7, "10000"),
        (-4657179.8, "−4.657e6"),
        (1234567 * (1 + 1e-15), "1234567"),
        (1e-9, "1e−9"),
        (2e200, "2e200"),
    ],
)
def test_numbers_are_tidy(value, text):
    assert number(value, scale=1) == text


def test_percentages_do_not_round_to_all_or_nothing():
    assert [percent(share) for share in (0, 1e-5, 0.866, 0.99999, 1)] == [
        "0%",
        "<0.1%",
        "86.6%",
        ">99.9%",
        "100%",
    ]


def test_a_figure_is_sent_while_another_user_is_still_importing_pandas(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", types.ModuleType("pandas"))
    figure = {"data": [{"x": np.array([1.5, np.nan]), "y": [np.float32(2), np.int64(3)]}], "layout": {}}
    sent = json.loads(charts("chart", figure).to_json())
    assert sent["panes"][0]["figure"]["data"] == [{"x": [1.5, None], "y": [2, 3]}]


def test_figures_need_no_streamlit():
    code = """
import pkgutil, sys, types
sys.modules.setdefault("fourspaces", types.ModuleType("fourspaces")).__path__ = [sys.argv[1]]
from fourspaces import figures
for module in pkgutil.walk_packages(figures.__path__, "fourspaces.figures."):
    __import__(module.name)
print("streamlit" in sys.modules, "core" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code, ROOT], text=True).split() == [
        "False",
        "False",
    ]


def test_a_zero_on_a_log_axis_stands_at_a_tick_that_says_0():
    drawn = spectrum(np.array([2e4, 30, 0]), "", "σ", ["red"] * 3, log=True)
    axis, heights = drawn["layout"]["yaxis"], drawn["data"][0]["y"]
    assert heights[:2].tolist() == [2e4, 30]
    assert dict(zip(axis["tickvals"], axis["ticktext"], strict=True))[heights[2]] == "0"
