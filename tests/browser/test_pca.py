import csv
import re
from xml.etree import ElementTree

import numpy as np

# From data coordinates to the screen.
_PIXELS = """(plot, [x, y]) => {
    const { xaxis, yaxis } = plot._fullLayout, box = plot.getBoundingClientRect();
    return [box.x + xaxis._offset + xaxis.c2p(x), box.y + yaxis._offset + yaxis.c2p(y)];
}"""


def pixels(user, scene, point):
    plot = user.scene(scene).locator(".fs-plot").first
    plot.scroll_into_view_if_needed()
    return plot.evaluate(_PIXELS, point)


def test_from_a_raw_table_to_a_saved_biplot_and_an_offline_report(visit, shared, tmp_path):
    user = visit("/pca").upload(shared / "tables" / "penguins_raw.csv")
    assert "Left out as identifiers: Sample Number" in user.text
    user.click("Standardise").click("Prepare")
    for isotope in ("Delta 15 N", "Delta 13 C"):
        user.page.get_by_role("button", name=f"Remove {isotope}").click()
        user.settle()
    user.page.keyboard.press("Escape")
    assert "68.8% and 19.3%" in user.finding
    assert "342 rows × 4 variables; centred, standardised" in user.text
    counts = {trace["name"].split()[0]: len(trace["x"]) for trace in user.traces("biplot") if "text" in trace}
    assert counts == {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}
    figure = user.scene("biplot")
    box = figure.bounding_box()
    assert box["y"] + box["height"] <= 720

    assert user.download(figure.get_by_role("button", name="PNG")).read_bytes().startswith(b"\x89PNG")
    drawing = ElementTree.parse(user.download(figure.get_by_role("button", name="SVG"))).getroot()
    assert not drawing.findall(".//{*}image")
    assert len(drawing.findall(".//{*}path[@class='point']")) == 342
    frame = drawing.find(".//{*}clipPath[@class='plotclip']/{*}rect")
    on_screen = figure.locator(".plotclip rect")
    assert all(frame.get(side) == on_screen.get_attribute(side) for side in ("width", "height"))
    words = " ".join(drawing.itertext())
    assert all(name in words for name in ("PC1 (68.8%)", "Body Mass (g)", "Gentoo", "95% normal ellipse"))

    saved = tmp_path / "report.html"
    saved.write_bytes(user.download(user.page.get_by_role("button", name="Report of this page")).read_bytes())
    user.page.context.set_offline(True)
    user.page.goto(saved.as_uri())
    for name in ("biplot", "scree", "variables"):
        user.page.wait_for_selector(f"[data-scene={name}][data-drawn=true] .main-svg")
    assert "core.read_table('penguins_raw.csv')" in user.page.locator("pre").inner_text()


def test_the_lasso_selects_among_all_rows_not_only_those_drawn(visit, tmp_path):
    values = np.random.default_rng(0).normal(size=(6_000, 4))
    values[:1_000, 0] += 30
    np.save(tmp_path / "two.npy", values)
    user = visit("/pca").upload(tmp_path / "two.npy").click("Scores")
    corners = [pixels(user, "scores", corner) for corner in ([18, -6], [30, -6], [30, 6], [18, 6], [18, -6])]
    user.page.mouse.move(*corners[0])
    user.page.mouse.down()
    for corner in corners[1:]:
        user.page.mouse.move(*corner, steps=4)
    user.page.mouse.up()
    user.page.get_by_text("1,000 rows selected, of 6,000.").wait_for()
    saved = user.settle().download(user.page.locator(".st-key-csv-pca-selection button"))
    rows = list(csv.reader(saved.read_text("utf-8-sig").splitlines()))
    assert [row[0] for row in rows[1:]] == [f"row {number}" for number in range(1, 1_001)]
    assert "5,000 rows × 4" in user.click("Exclude them").text


def test_a_setting_changed_outside_its_popover_stays_changed(visit):
    user = visit("/pca?scale=none").click("Prepare")
    user.page.keyboard.press("Escape")
    user.page.get_by_role("dialog").wait_for(state="hidden")
    assert "68.8%" in user.click("Standardise").click("Tables").click("Prepare").finding
    assert user.page.get_by_role("radio", name="Standardise").is_checked()
    assert user.page.get_by_role("switch", name="Centre").is_checked()


def test_a_click_excludes_an_outlier(visit):
    user = visit("/pca?tab=outliers")
    flagged = next(trace for trace in user.traces("outliers") if trace["name"] == "past a limit")
    top = int(np.argmax(flagged["y"]))
    user.page.mouse.move(*pixels(user, "outliers", [flagged["x"][top], flagged["y"][top]]))
    user.page.locator(".hovertext").wait_for()
    user.page.mouse.down()
    user.page.mouse.up()
    user.page.get_by_text("341 rows × 4").wait_for()
    assert f"exclude={flagged['customdata'][top] + 1}" in user.settle().page.url


def test_the_turned_line_peaks_at_pc1(visit):
    user = visit("/pca?example=line&view=turn")
    best, angle = map(float, re.findall(r"[\d.]+(?=[%°])", user.finding))

    def captured():
        return float(re.findall(r"[\d.]+(?=%)", user.scene("turn").locator(".fs-readout").inner_text())[0])

    assert captured() < 10
    x, y = pixels(user, "turn", [2 * np.cos(np.radians(angle)), 2 * np.sin(np.radians(angle))])
    grip = user.page.locator("[data-handle=line]").bounding_box()
    user.drag("line", x - grip["x"] - grip["width"] / 2, y - grip["y"] - grip["height"] / 2)
    assert round(captured(), 1) == best
