"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shutil
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from docs import link_tables
from fourspaces.core.examples import EXAMPLES
from tests.pages.harness import Page

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_api_examples():
    results = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert results.attempted > 5
    assert not results.failed


@pytest.mark.parametrize(
    ("page", "expression", "expected"),
    [
        ("input.md", "file.table('X').shape", (200, 58)),
        ("lab-tables.md", "result.scores.shape, proteins.shape", ((8, 7), (16, 1054))),
        ("pca.md", "result.scores.shape", (330, 6)),
        ("potent-null.md", "analysis.variance.rank", 2),
    ],
)
def test_the_scripts(page, expression, expected, shared, tmp_path, monkeypatch):
    shutil.copy(shared / "awkward/wheat.mat", tmp_path)
    shutil.copy(shared / "awkward/Table_S1_to_S4.xlsx", tmp_path / "oxides.xlsx")
    shutil.copy(shared / "tables/penguins_raw.csv", tmp_path)
    for name in ("airway_rawcounts.csv", "airway_metadata.csv", "proteinGroups.txt"):
        shutil.copy(shared / "lab" / name, tmp_path)
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", read(page), re.S)) + f"\nfound = {expression}", names)
    assert names["found"] == expected


@pytest.mark.parametrize(
    ("link", "words"), re.findall(r"(?m)^\| `(/\S*\?\S+)` \| (.*) \|$", read("links.md"))
)
def test_the_example_links(link, words):
    address = urlsplit(link)
    page = Page(address.path.strip("/") or "subspaces", **dict(parse_qsl(address.query)))
    assert words in page.text
    assert not page.errors


def test_every_example_is_listed():
    assert [name for name in EXAMPLES if f"`{name}`" not in read("tour.md")] == []


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_links_between_pages(page):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((\S+?)\)", page.read_text("utf-8"))
    ):
        file = page.parent / target if target else page
        assert file.is_file(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)$", file.read_text("utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_link_tables_are_those_of_the_settings():
    assert read("links.md").partition(link_tables.MARK)[2] == link_tables.tables()
