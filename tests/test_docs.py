"""The manual's examples run, the app says what the walk-throughs quote, and every link leads somewhere."""

import doctest
import re
import shutil
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from docs import link_tables, simulate
from fourspaces.core.examples import EXAMPLES
from tests import nwb_files
from tests.pages.harness import Page

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
# What the page says for each example link of links.md.
SHOWN = {
    "/?A=1,2;3,6": "Rank 1",
    "/?A=1,2;3,6&view=b&b=1,3": "Infinitely many solutions",
    "/?A=1,c;c,4&at=2": "With c = 2. Rank 1",
    "/?A=1,0.333;3,1&tab=rank&tol=-3": "At your tolerance",
    "/?example=incidence&transpose=1&pairs=1&null=4&left-null=4,5": "a plane of inputs goes to 0",
    "/svd?A=1/2,0;0,sqrt(2)&view=layers&k=2": "2 layers: 0% error",
    "/svd?example=shear&tab=eigen": "A is defective",
    "/duality?example=penguins&prepare=standardised&view=clouds&k=1&against=3": "These two axes keep 77.97%",
    "/pca?example=penguins": "arrows are directions",
    "/pca?example=penguins&view=scores&y=3&colour=sex&flip=1": "PC1 and PC3 hold 78.0%",
    "/potent-null?example=reaching": "The potent space holds 30.30%",
    "/data?example=coffee": "60 samples",
    "/?lesson=tour&lesson-step=5": "Solving Ax = b",
    "/svd?example=stretch&present=1": "6.708 and 2.236",
}


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def example(name):
    return name, (simulate.FOLDER / name).read_bytes()


def missing_quotes(name, screens):
    quotes = re.findall(r"(?m)^> (.*)$", read(name))
    assert quotes
    return [quote for quote in quotes if not any(quote in screen for screen in screens)]


@pytest.mark.parametrize(
    "page", [page for page in MANUAL if ">>> " in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_the_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(simulate.FOLDER, tmp_path / "examples"))
    results = doctest.testfile(
        str(page), module_relative=False, encoding="utf-8", optionflags=doctest.ELLIPSIS
    )
    assert results.attempted and not results.failed


def test_the_nwb_script(tmp_path, monkeypatch):
    nwb_files.reaching(tmp_path / "session.nwb")
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(re.search(r"(?s)```python\n(.*?)```", read("recordings.md"))[1], names)
    assert names["recording"].activity.shape == (12, 4, 35)


def test_the_class_walk_through():
    page = Page("subspaces").type("1 2; 3 6")
    assert missing_quotes("teach-a-class.md", [page.text, page.set(view="b").text]) == []


def test_the_lab_file_walk_through():
    page = Page("pca").upload(*example("metabolites.csv"), *example("mice.csv"))
    screens = [page.text, page.go("data").text]
    screens += [page.go("pca").set(kind="concentrations").text, page.set(exclude="7, 8").text]
    assert missing_quotes("check-a-lab-file.md", screens) == []


def test_the_recording_walk_through():
    page = Page("pca").upload(*example("spikes.csv")).click("Spike times in seconds")
    screens = [page.upload(*example("trials.csv")).text]
    next(box for box in page.app.selectbox if box.label == "Align to").set_value("go_time")
    next(box for box in page.run().app.number_input if box.label == "Smooth (ms)").set_value(40)
    screens.append(page.run().text)
    page.go("potent-null").upload(*example("decoder.csv")).click(r"Use this as the decoder for spikes\.csv")
    screens.append(page.set(tab="epochs", epochs=True, prep="-400,-100", move="100,400").text)
    assert missing_quotes("analyse-a-recording.md", screens) == []


@pytest.mark.parametrize("link", re.findall(r"(?m)^\| `(/\S*\?\S+)` \|", read("links.md")))
def test_the_example_links(link):
    address = urlsplit(link)
    page = Page(address.path.strip("/") or "subspaces", **dict(parse_qsl(address.query)))
    is_played = "lesson=" in link or "present=" in link
    assert SHOWN[link] in (str(page.player) if is_played else page.text)
    assert not page.errors


def test_every_example_is_listed():
    assert [name for name in EXAMPLES if f"`{name}`" not in read("pages.md")] == []


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_between_pages(page):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((\S+?)\)", page.read_text("utf-8"))
    ):
        file = page.parent / target if target else page
        assert file.is_file(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)$", file.read_text("utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_link_tables_are_those_of_the_settings():
    assert read("links.md").partition(link_tables.MARK)[2] == link_tables.tables()
