"""PCA's main figure: its names, groups and paper, and the script that draws it."""

import html
import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from fourspaces import core
from fourspaces.figures.pca.look import row_look
from fourspaces.figures.pca.names import distinct_names
from fourspaces.figures.pca.paper import Paper
from fourspaces.figures.scene import Scene

from ..conftest import ROOT
from .harness import Page


def figure(page, scene="scores"):
    return page.scenes[scene].panes[0].figure


def drawn(page, scene="scores"):
    """The traces that hold rows and are not hidden, by name."""
    data = figure(page, scene)["data"]
    return {trace["name"]: trace for trace in data if "text" in trace and trace.get("visible", True) is True}


def labels(page, scene="scores"):
    return [mark.label for mark in page.scenes[scene].panes[0].marks if mark.kind == "Label"]


def annotated(monkeypatch, **annotations):
    """The scores plot of random numbers with these annotations."""
    texts = {name: list(map(str, column)) for name, column in annotations.items()}
    count = len(next(iter(texts.values())))
    table = core.Table(np.random.default_rng(0).normal(size=(count, 4)), annotations=texts)
    page = Page("pca", view="scores")
    monkeypatch.setattr(type(page.dataset), "samples", table)
    return page.set(colour=next(iter(texts)))


def script_spec(folder):
    document = Path(folder, "fourspaces_pca.html").read_text("utf-8")
    return json.loads(html.unescape(re.search(r'data-spec="(.*?)"', document)[1]))


def page_spec(page):
    return json.loads(next(part for part in page.session.shown.content if isinstance(part, Scene)).to_json())


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["a.bam", "b.bam"], ["a.bam", "b.bam"]),
        (["RNASeq/mapping/HBR_1/HBR_1.bam", "RNASeq/mapping/UHR_1/UHR_1.bam"], ["HBR_1", "UHR_1"]),
        ([rf"D:\runs\2020\{name}.sorted.bam" for name in ("wt", "ko")], ["wt", "ko"]),
        ([f"liver of a mouse at dose_{dose}" for dose in ("0.5", "0.25")], ["dose_0.5", "dose_0.25"]),
        ([f"a sample that was kept at {degrees}" for degrees in (-20, -80)], ["at -20", "at -80"]),
        (
            ["Reporter intensity corrected 1", "Reporter intensity corrected 2", "Score", ""],
            ["Reporter…corrected 1", "Reporter…corrected 2", "Score", ""],
        ),
    ],
)
def test_long_names_lose_what_they_share(names, short):
    assert distinct_names(names, 20) == short


def test_different_names_stay_different_and_short():
    chance = random.Random(0)
    parts = ["mapping/", "a_very_long_shared_word", "_", "1", "2", ".bam", "x" * 30, " ", "-", "…"]
    for _ in range(500):
        names = ["".join(chance.choices(parts, k=chance.randrange(7))) for _ in range(chance.randint(1, 12))]
        short = distinct_names(names, 20)
        assert len({*short}) == len({*names}) == len({*zip(names, short, strict=True)})
        assert max(map(len, short)) <= 26


def test_a_hidden_group_takes_its_ellipse_labels_and_room_but_stays_analysed():
    page = Page("pca", view="scores", labels="species")
    whole = np.ptp(figure(page)["layout"]["xaxis"]["range"])
    hidden = next(box for box in page.app.multiselect if box.label == "Hidden groups")
    hidden.set_value(["Gentoo"])
    assert "342 rows" in page.run().text and "Hidden, but still analysed: Gentoo." in page.text
    ellipses = [trace for trace in figure(page)["data"] if trace["name"] == "ellipse"]
    assert [trace["legendgroup"] for trace in ellipses if trace["visible"] is not True] == ["species:Gentoo"]
    assert {*drawn(page)} == {*labels(page)} == {"Adelie", "Chinstrap"}
    assert np.ptp(figure(page)["layout"]["xaxis"]["range"]) < 0.7 * whole
    assert len(drawn(page.set(colour="island"))) == 3


@pytest.mark.parametrize("view", ["scores", "biplot", "overlay"])
def test_every_group_can_be_hidden(view):
    page = Page("pca", view=view, labels="names", hide="species:Adelie,species:Chinstrap,species:Gentoo")
    assert not drawn(page, view) and not page.errors


def test_a_colour_stays_with_its_group():
    page = Page("pca", view="scores", preview=1)
    before = drawn(page)["Gentoo"]["marker"]
    page.app.color_picker[1].set_value("#ff0000")
    assert "colours=species%3AChinstrap%3Aff0000" in page.run().link
    without_adelie = drawn(page.set(exclude="1-152"))
    assert without_adelie["Chinstrap"]["marker"]["color"] == "rgba(255,0,0,0.8)"
    assert without_adelie["Gentoo"]["marker"] == before
    assert "255,0,0" not in str(figure(page.click("Usual colours")))


def test_settings_that_make_no_sense_give_the_usual_figure():
    link = {
        "width": "1e9",
        "height": "nan",
        "dpi": "x",
        "type_size": 0,
        "hide": "::,%",
        "colours": "species:Gentoo:red",
    }
    assert figure(Page("pca", view="scores", **link)) == figure(Page("pca", view="scores"))
    with pytest.raises(core.InputError, match="from 40 to 260"):
        Paper(width=3)
    with pytest.raises(core.InputError, match="#rrggbb"):
        row_look(
            core.pca(core.Table(np.eye(2), annotations={"g": ["a", "b"]})), colour="g", colours={"a": "red"}
        )


def test_a_numeric_annotation_colours_as_groups_or_as_a_number(monkeypatch):
    page = annotated(monkeypatch, hours=[10, 2, 0.5] * 4, age=["", *range(20, 31)])
    assert list(drawn(page)) == ["0.5", "2", "10"]
    assert figure(page)["layout"]["legend"]["title"]["text"] == "hours"
    assert drawn(page.set(colour_as="number"))["rows"]["marker"]["color"] == [10, 2, 0.5] * 4
    page.set(colour_as="groups")
    next(box for box in page.app.selectbox if box.label == "Colour").set_value("Colour: age")
    assert {name: len(trace["x"]) for name, trace in drawn(page.run()).items()} == {"no age": 1, "rows": 11}


def test_many_groups_have_a_colour_a_key_and_a_name_each(monkeypatch):
    names = [f"tissue {number}" for number in range(1, 41)]
    page = annotated(monkeypatch, tissue=names * 2)
    assert [trace["name"] for trace in figure(page)["data"] if trace["showlegend"]] == labels(page) == names
    assert len({trace["marker"]["color"] for trace in drawn(page).values()}) == 40


def test_the_overlay_is_cropped_to_its_data():
    layout = figure(Page("pca", example="line", scores="none"), "overlay")["layout"]
    assert layout["xaxis"]["constrain"] == layout["yaxis"]["constrain"] == "domain"
    assert layout["yaxis"]["scaleratio"] == 1 and np.ptp(layout["xaxis"]["range"]) < 3


def test_scores_keep_their_identifiers(shared):
    page = Page("pca").upload("raw.csv", (shared / "tables" / "penguins_raw.csv").read_bytes())
    assert re.search(r"Scores (Sample Number |Individual ID )*PC1 PC2", page.set(tab="tables").text)
    assert "Sample Number" in page.text.partition("Scores")[2] and "N1A2" in page.text


@pytest.mark.parametrize(
    "link",
    [
        {
            "view": "biplot",
            "biplot": "covariance",
            "arrows": 3,
            "outlines": "mean",
            "flip": 2,
            "extra_rows": 1,
        },
        {"view": "scores", "z": 3, "colour": "column 2", "symbol": "sex", "scores_camera1": "1,2,0.5"},
        {"view": "overlay", "rank": 2, "flip": 1, "hide": "species:Gentoo", "labels": "island"},
        {"example": "line"},
        {"view": "turn", "line": "1,-2"},
    ],
)
def test_the_script_draws_each_view(link, tmp_path, monkeypatch):
    page = Page("pca", tab="python", preview=1, **link)
    monkeypatch.chdir(tmp_path)
    exec(page.app.code[0].value, {})
    assert script_spec(tmp_path) == page_spec(page) | {"description": ""}


def test_the_script_survives_odd_names_and_a_windows_console(tmp_path):
    rows = [f"""μ{k}→,"{"αβ"[k % 2]}, ""x"" \\\\",{5 * k % 13},{k * k % 7},{k % 3}.5""" for k in range(12)]
    name, content = """it's "new".csv""", "\n".join(["sample,group,Δa,b,c", *rows]).encode()
    page = Page("pca").upload(name, content)
    page.set(tab="python", preview=1, title='"Δ" \\n', width=85, height=60, type_size=6.5, dpi=1200)
    page.app.color_picker[0].set_value("#123456")
    (tmp_path / name).write_bytes(content)
    (tmp_path / "run.py").write_text(page.run().app.code[0].value, "utf-8")
    (tmp_path / "fourspaces").symlink_to(ROOT)
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "LC_ALL": "C", "PYTHONUTF8": "0"}
    printed = subprocess.check_output([sys.executable, "run.py"], cwd=tmp_path, env=environment)
    assert rb"\u03bc11\u2192" in printed
    assert script_spec(tmp_path)["panes"] == page_spec(page)["panes"]
    assert "rgba(18,52,86," in str(page_spec(page))


def test_the_manuals_script(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs" / "figures.md").read_text("utf-8"))[1], {})
    assert "rgba(0,139,139," in (tmp_path / "penguins.html").read_text("utf-8")
