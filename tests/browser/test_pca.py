import csv
import re
from urllib.parse import quote
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

# From data coordinates to the screen.
_PIXELS = """(plot, [x, y]) => {
    const { xaxis, yaxis } = plot._fullLayout, box = plot.getBoundingClientRect();
    return [box.x + xaxis._offset + xaxis.c2p(x), box.y + yaxis._offset + yaxis.c2p(y)];
}"""


def pixels(user, scene, point):
    plot = user.scene(scene).locator(".fs-plot").first
    plot.scroll_into_view_if_needed()
    return plot.evaluate(_PIXELS, point)


def fill(user, label, words):
    box = user.page.get_by_role("textbox", name=label, exact=True).or_(
        user.page.get_by_role("spinbutton", name=label)
    )
    box.fill(words)
    box.press("Enter")
    return user.settle()


def prepare(user, label, words):
    fill(user.click("Prepare"), label, words).page.keyboard.press("Escape")
    return user.settle()


def drawn_names(user, scene):
    return [name for trace in user.traces(scene) for name in trace.get("text", [])]


def samples(names, seed=0, separator=","):
    values = np.random.default_rng(seed).normal(size=(len(names), 4)).round(3)
    rows = [["Sample", *"abcd"], *([name, *row] for name, row in zip(names, values.tolist(), strict=True))]
    return "\n".join(separator.join(map(str, row)) for row in rows)


def spectra(path):
    wavelengths = np.arange(400, 2501)
    values = np.random.default_rng(0).normal(size=(8, len(wavelengths))).round(3)
    rows = [["sample", *wavelengths], *([f"leaf{k}", *row] for k, row in enumerate(values))]
    path.write_text("\n".join(",".join(map(str, row)) for row in rows))
    return path, values


def test_from_a_raw_table_to_a_saved_biplot_and_an_offline_report(visit, shared, tmp_path):
    user = visit("/pca").upload(shared / "tables" / "penguins_raw.csv")
    assert "set aside: Sample Number" in user.text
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
    words = " ".join(drawing.itertext())
    assert all(name in words for name in ("PC1 (68.8%)", "Body Mass (g)", "Gentoo", "95% prediction ellipse"))

    saved = tmp_path / "report.html"
    user.click("Save as interactive page")
    saved.write_bytes(user.download(user.page.get_by_role("button", name="Save with the data")).read_bytes())
    user.page.context.set_offline(True)
    user.page.goto(saved.as_uri())
    for name in ("biplot", "scree", "variables"):
        user.page.wait_for_selector(f"[data-scene={name}][data-drawn=true] .main-svg")
    assert "core.read_samples('penguins_raw.csv')" in user.page.locator("pre").inner_text()


def previewed(user):
    """The preview's own drawing, once it has caught up."""
    user.page.wait_for_selector(".fs-preview[data-current=true]")
    return user.page.locator(".fs-preview img").evaluate("async ({ src }) => (await fetch(src)).text()")


def saved(user, kind):
    return user.download(user.page.get_by_role("button", name=f"Save {kind}"))


def dots(drawing):
    """The rows' places in the frame, in the order drawn."""
    places = (dot.get("transform") for dot in drawing.findall(".//{*}path[@class='point']"))
    return np.array([re.findall(r"[-\d.]+", place) for place in places], float)


def test_the_files_are_the_preview_at_the_stated_size_on_white(visit):
    user = visit("/pca?width=85&dpi=300&type-size=7&colours=species:Gentoo:123456", color_scheme="dark")
    fill(user.click("Figure").click("Preview for print"), "Title", "<b>Birds</b> & co")
    text = previewed(user)
    drawing = ElementTree.parse(saved(user, "SVG")).getroot()
    assert np.array_equal(dots(drawing), dots(ElementTree.fromstring(text)))
    assert "<b>Birds</b> & co" in drawing.itertext() and "rgb(18, 52, 86)" in text
    height = float(drawing.get("height").removesuffix("mm"))
    assert drawing.get("width") == "85mm" and f"85 × {height:g} mm" in user.text
    points_per_unit = 85 / 25.4 * 72 / float(drawing.get("viewBox").split()[2])
    sizes = {float(size) for size in re.findall(r'font-size(?:: |=")([\d.]+)', text)}
    assert [size * points_per_unit for size in sizes] == [pytest.approx(7)]
    assert "non-scaling-stroke" not in text

    scores = np.vstack([np.c_[trace["x"], trace["y"]] for trace in user.traces("biplot") if "text" in trace])
    (across, _), (up, _) = (np.polyfit(scores[:, k], dots(drawing)[:, k], 1) for k in range(2))
    assert across == pytest.approx(-up, rel=1e-3)
    frame = drawing.find(".//{*}clipPath[@class='plotclip']/{*}rect")
    assert (
        np.ptp(dots(drawing), axis=0) > [0.7 * float(frame.get(side)) for side in ("width", "height")]
    ).all()
    # The arrows, which the app draws, start where plotly's zero lines cross.
    zero = [
        re.findall(r"[\d.]+", line.get("transform"))
        for line in drawing.findall(".//*[@class]")
        if "zl " in line.get("class")
    ]
    tail = re.findall(r"[\d.]+", drawing.find("./{*}g/{*}svg[2]/{*}path").get("d"))[:2]
    assert np.allclose(np.array(zero, float).sum(axis=0), np.array(tail, float), atol=0.2)

    picture = Image.open(saved(user, "PNG"))
    assert picture.size == (1004, round(height / 25.4 * 300))
    assert picture.info["dpi"] == pytest.approx((300, 300), abs=0.02)
    greys = np.array(picture.convert("L"))
    assert greys[0, 0] == greys[-1, -1] == 255 and greys[-60:].min() == 0


def test_a_click_in_the_legend_hides_a_group_with_its_ellipse_everywhere(visit):
    user = visit("/pca?view=scores&preview=1&labels=island&height=70")
    assert "Biscoe" in previewed(user)
    for species in ("Adelie", "Gentoo"):
        user.scene("scores").locator(".legend .traces", has_text=species).locator(".legendtoggle").click()
        user.page.wait_for_url(re.compile(f"hide=.*{species}"))
        user.settle()
    drawing = ElementTree.parse(saved(user.reload(), "SVG")).getroot()
    assert drawing.get("height") == "70mm" and len(dots(drawing)) == 68
    assert len(drawing.findall(".//{*}path[@class='js-line']")) == 2  # One ellipse, and its key
    assert {"Dream", "Chinstrap"} <= {*drawing.itertext()} and not {"Biscoe", "Gentoo"} & {
        *drawing.itertext()
    }


def test_the_script_is_copied_without_the_clipboard_api_and_names_the_file_on_disk(visit, tmp_path):
    (tmp_path / 'a "b".csv').write_text(samples(list("uvwxyz")))
    user = visit("/pca").upload(tmp_path / 'a "b".csv').click("Python")
    user.page.evaluate("delete Navigator.prototype.clipboard")
    user.page.get_by_role("button", name="Copy", exact=True).click()
    box = user.page.get_by_label("Matrix as text")
    box.press("Control+v")
    assert box.input_value().strip() == user.page.locator("pre code").text_content().strip()
    assert repr('a "b".csv') in box.input_value()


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
    saved = user.settle().export()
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


def test_a_typed_number_excludes_the_sample_of_that_name(visit, tmp_path):
    names = ["1", "3", "4", "7", "8", "9", "10", "12", "13", "14", "15", "16", "19", "22"]
    (tmp_path / "samples.csv").write_text(samples(names))
    user = visit("/pca").upload(tmp_path / "samples.csv")
    prepare(user, "Excluded rows", "12")
    assert drawn_names(user, "biplot") == [name for name in names if name != "12"]
    assert "Excluded: 12." in user.text


def test_a_spectrum_is_cut_and_plotted_by_wavelength(visit, tmp_path):
    path, values = spectra(tmp_path / "leaves.csv")
    user = prepare(visit("/pca").upload(path), "Variables", "1000-1800")
    assert "8 rows × 801 variables" in user.text and "Variables: 1000-1800." in user.text
    assert user.traces("directions")[0]["x"][0] == 1000
    assert max(user.traces("directions")[0]["x"]) in (1799, 1800)

    def type_name(label, name):
        box = user.page.get_by_role("combobox", name=label, exact=True)
        box.click()
        box.fill(name)
        user.page.get_by_role("option", name=name).first.click()
        return user.settle()

    user.click("Overlay")
    type_name("Colour", "2400").click("Axes")
    type_name("Across", "1750")
    assert "“175O” names no column" in type_name("Across", "175O").text
    data = next(trace for trace in user.traces("overlay") if trace["name"] == "data")
    assert np.allclose(data["x"], values[:, 1750 - 400])
    assert np.allclose(data["marker"]["color"], values[:, 2400 - 400])


def test_settings_outlast_an_example_and_a_confirmed_guess(visit, tmp_path):
    (tmp_path / "samples.csv").write_text(samples([f"s{k}" for k in range(1, 9)]))
    user = visit("/pca").upload(tmp_path / "samples.csv").click("Scores").click("Prepare").click("Pareto")
    fill(user, "Excluded rows", "s3").page.keyboard.press("Escape")
    finding = user.settle().finding

    def assert_kept():
        assert user.finding == finding
        assert "Pareto-scaled" in user.text and "Excluded: s3." in user.text
        assert len(drawn_names(user, "scores")) == 7

    assert "342 rows × 4" in user.choose("Examples", "penguins").text
    user.page.get_by_test_id("stSidebar").get_by_text("samples.csv", exact=True).click()
    user.settle()
    assert_kept()
    fill(user.go("Data").click("More"), "Cell range", "A:E")
    assert "Back to the guesses" in user.text
    user.go("PCA")
    assert_kept()


def test_a_second_pasted_table_has_all_its_rows(visit):
    names = [f"s{k}" for k in range(1, 7)]
    user = prepare(visit("/pca").type(samples(names, 0, "\t")), "Excluded rows", "s2")
    assert "5 rows × 4" in user.text
    assert drawn_names(user.type(samples(names, 1, "\t")), "biplot") == names
    assert "Excluded" not in user.text


def test_a_link_excludes_by_position(visit):
    user = visit(f"/pca?A={quote(samples(['s2', 's3', 's5', 's8', 's9', 's11']))}&exclude=2-3")
    assert drawn_names(user, "biplot") == ["s2", "s8", "s9", "s11"]
    assert "Excluded: s3, s5." in user.text
    assert user.page.url.endswith("&exclude=2,3")
