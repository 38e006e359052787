import re

from plotly.graph_objects import Figure

from fourspaces.figures.document import plotly_script
from fourspaces.shell.plotly_bundle import TRACES, trimmed
from tests.conftest import ROOT


def test_the_trimmed_script_has_the_wanted_traces_and_no_maps():
    script = trimmed(plotly_script())
    kinds = set(re.findall(r'moduleType:"trace",name:"(\w+)"', script))
    assert kinds >= TRACES and not kinds & {"scattermap", "scattergeo", "sankey"}
    assert len(script) < 0.5 * len(plotly_script())


def test_no_figure_uses_a_trace_that_is_trimmed_away():
    kinds = set(Figure()._data_validator.class_strs_map)
    files = [*ROOT.glob("figures/**/*.py"), *ROOT.glob("figures/browser/*.js"), *ROOT.glob("pages/**/*.py")]
    lines = [line for file in files for line in file.read_text().splitlines() if re.search("type|kind", line)]
    used = set(re.findall(r'"(\w+)"', "".join(lines))) & kinds
    assert {"scatter3d", "heatmap"} <= used <= TRACES
