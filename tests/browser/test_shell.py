"""Input, links, downloads and themes."""

import shutil
import sys
import xml.etree.ElementTree as ElementTree

import pytest
from PIL import Image, ImageColor

from .driver import ROOT, serve

TITLES = ["Subspaces", "SVD", "Duality", "PCA", "Potent and null", "Data"]
NAMES = ["![i](x)", "<a href=x>", "cost_%", "=1+1"]


def test_a_deep_link_works_on_a_fresh_server_and_the_matrix_follows(visit):
    with serve() as fresh:
        user = visit("/svd?A=1,2;3,6", url=fresh.url)
        assert "7.071" in user.finding
        assert user.go("Subspaces").finding.startswith("Rank 1")
        assert user.page.url == f"{fresh.url}/?A=1,2;3,6"


def test_the_grid_edits_resizes_and_names_a_bad_cell(visit):
    user = visit("/?A=1,2;3,6").click("Grid")

    def edit_last_cell(entry):
        user.page.get_by_test_id("data-grid-canvas").click(position={"x": 170, "y": 88}, force=True)
        user.page.wait_for_timeout(300)
        field = user.page.locator("#portal textarea")
        # A click on a cell that is selected already opens it.
        if not field.count():
            user.page.keyboard.press("Enter")
        field.fill(entry)
        user.page.wait_for_timeout(300)
        user.page.keyboard.press("Enter")
        user.settle()

    edit_last_cell("1/3")
    assert user.finding.startswith("Rank 2")
    edit_last_cell("oops")
    assert "row 2, column 2" in user.page.get_by_test_id("stAlert").inner_text().lower()
    assert user.finding.startswith("Rank 2")
    edit_last_cell("12/2")
    assert user.finding.startswith("Rank 1")
    assert "A=1,2,0;3,12/2,0;0,0,0" in user.click("Add row").click("Add column").page.url
    assert user.click("Drop row").click("Drop row").page.url.endswith("A=1,2,0")


def test_a_link_restores_the_view(visit):
    user = visit("/?example=incidence", permissions=["clipboard-read", "clipboard-write"])
    user.click("Solve Ax = b").click("Rank").drag("b", -30, 20).click("Copy link to this view")
    other = visit(user.page.evaluate("navigator.clipboard.readText()").removeprefix(user.url))
    assert other.text == user.text


def test_names_stay_text_and_a_file_stays_out_of_links(visit, tmp_path):
    path = tmp_path / "![i](x).csv"
    path.write_text(",".join(NAMES) + "\n1,2,3,3\n4,5,7,9\n2,0,1,2\n9,1,1,10\n3,3,8,6\n")
    user = visit("/?A=1,2;3,6").upload(path).click("Rank")
    assert "=1+1 = ![i](x) + <a href=x>" in user.text
    assert "?" not in user.page.url
    saved = user.download(
        user.click("Bases").click("Export").page.get_by_role("button", name="CSV").first
    ).read_text("utf-8-sig")
    assert [line.split(",")[0] for line in saved.splitlines()[1:]] == [*NAMES[:3], "'=1+1"]
    for title in TITLES:
        user.go(title)
        assert user.page.locator("img[src$=x], a[href$=x], a[*|href=x]").count() == 0
    assert all(name in user.go("Duality").scene("grams").text_content() for name in NAMES)
    assert "?" not in user.click("Grid").click("Add row").page.url


def test_figures_save_as_png_and_svg_and_the_report_works_offline(visit, tmp_path):
    user = visit("/?A=1,2,3;2,4,6")
    picture = Image.open(user.download(user.scene("subspaces").get_by_role("button", name="PNG")))
    pane = picture.convert("RGB").crop((0, 0, picture.width // 2, picture.height))
    # The null plane, which WebGL draws, is a large area of pale orange.
    assert (
        sum(count for count, (r, _, b) in pane.getcolors(2**24) if r - b > 25)
        > 0.03 * pane.width * pane.height
    )
    drawing = ElementTree.parse(user.download(user.scene("big-picture").get_by_role("button", name="SVG")))
    assert "dim n − r = 2" in "".join(drawing.getroot().itertext())
    assert drawing.find(".//{*}image") is None
    report = user.download(
        user.page.get_by_role("button", name="Save as interactive page", exact=True)
    ).rename(tmp_path / "r.html")
    user.page.context.set_offline(True)
    user.page.goto(report.as_uri())
    user.page.wait_for_selector("[data-scene=subspaces][data-drawn=true]")
    assert user.finding.startswith("Rank 1")
    assert user.traces("subspaces")[0]["name"] == "null space"


@pytest.mark.parametrize(("scheme", "is_light"), [("light", False), ("dark", True)])
def test_figure_text_follows_the_theme(visit, scheme, is_light):
    user = visit("/duality", color_scheme=scheme)
    ink = user.scene("grams").locator(".fs-plot").first.evaluate("(plot) => plot._fullLayout.font.color")
    assert (ImageColor.getrgb(ink)[0] > 128) == is_light


def test_a_phone_needs_no_sideways_scrolling(visit):
    for path in ("", "svd", "duality", "pca", "potent-null", "data"):
        main = visit(f"/{path}", width=390, height=800).page.get_by_test_id("stMain")
        assert main.evaluate("(main) => main.scrollWidth <= main.clientWidth"), path


_FAULTY = """
from app import app
from fourspaces.pages.subspaces import rank
from fourspaces.shell import grid
rank.render = grid._resize = lambda *_: 1 / 0
app.run(config={"server.port": int(sys.argv[2]), "server.headless": True})
"""


def test_a_fault_of_our_own_leaves_the_sidebar_and_the_work(visit, tmp_path):
    shutil.copytree(ROOT / ".streamlit", tmp_path / ".streamlit")
    script = tmp_path / "faulty.py"
    script.write_text(f"import sys; sys.path.insert(0, {str(ROOT)!r}){_FAULTY}")
    with serve([sys.executable, script], tmp_path) as server:
        user = visit(url=server.url).type("1 2; 3 6").click("Grid")
        for in_a_tab_or_a_callback in ("Rank", "Add row"):
            user.click(in_a_tab_or_a_callback)
            assert user.page.get_by_test_id("stAlert").inner_text().startswith("Fourspaces ran into a fault")
            assert user.finding.startswith("Rank 1") and "Streamlit" not in user.text
            assert "A=1,2;3,6" in user.click("Bases").page.url
        assert server.log().count("ZeroDivisionError") == 2
