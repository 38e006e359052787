import gc
import io
import os
import subprocess
import sys
import weakref

import numpy as np
import pytest
from numpy.testing import assert_allclose

from fourspaces import core
from fourspaces.core.examples import EXAMPLES
from fourspaces.core.linalg.shifted import Shifted
from fourspaces.pages.pca import preprocessing

from ..conftest import ROOT
from .harness import Page

VIEWS = ("scores", "biplot", "overlay", "turn")
TABS = ("scree", "variables", "outliers", "tables", "tools", "python", "drivers", "loadings", "profiles")
PENGUINS = core.pca(EXAMPLES["penguins"].load(), scale=True, missing="drop")


def traces(page, scene, pane=0):
    """The traces that hold points, by name."""
    data = page.scenes[scene].panes[pane].figure["data"]
    return {trace["name"]: trace for trace in data if any(x is not None for x in trace["x"])}


def points(trace):
    return np.array([trace[letter] for letter in "xyz" if letter in trace], float).T


def press(page, words):
    next(button for button in page.app.button if button.label.startswith(words)).click()
    return page.run()


def npy(values):
    file = io.BytesIO()
    np.save(file, values)
    return file.getvalue()


def csv(names, values, labels=None):
    rows = [[*([labels[row]] if labels else []), *entries] for row, entries in enumerate(values.tolist())]
    return "\n".join(",".join(map(str, row)) for row in [names, *rows]).encode()


def field(page, label):
    return next(box for box in [*page.app.text_input, *page.app.selectbox] if box.label == label)


def enter(page, label, words):
    field(page, label).set_value(words)
    return page.run()


def axis_titles(page, scene):
    layout = page.scenes[scene].panes[0].figure["layout"]
    return [layout[axis]["title"]["text"] for axis in ("xaxis", "yaxis")]


def shades(page, scene):
    return next(
        trace["marker"] for trace in traces(page, scene).values() if "colorbar" in trace.get("marker", {})
    )


def visit_everything(page, tabs=TABS):
    for index, tab in enumerate(tabs):
        yield page.set(view=VIEWS[index % len(VIEWS)], tab=tab)


def test_penguins_open_as_a_standardised_biplot_by_species():
    page = Page("pca")
    assert "88.2% of the variance: 68.8% and 19.3%" in page.text
    assert "342 rows × 4 variables; centred, standardised; 2 rows with gaps dropped." in page.text
    assert "keeping 1 component" in page.text
    gentoo = np.array(PENGUINS.prepared.annotations["species"]) == "Gentoo"
    assert_allclose(points(traces(page, "biplot")["Gentoo"]), PENGUINS.scores[gentoo, :2])
    assert page.scenes["biplot"].panes[0].figure["layout"]["yaxis"]["scaleratio"] == 1
    assert page.link == "?example=penguins"


def test_any_three_components_with_a_flip():
    page = Page("pca", view="scores", x=4, y=1, z=2, flip=1, colour="none", table="directions", tab="tables")
    assert_allclose(points(traces(page, "scores")["rows"]), PENGUINS.scores[:, [3, 0, 1]] * [1, -1, 1])
    assert "bill_length_mm −0.4553 0.597" in page.text


def test_the_line_opens_with_both_routes_coinciding_on_its_own_axes():
    page = Page("pca", example="line")
    drawn, data = traces(page, "overlay"), EXAMPLES["line"].load().values
    assert_allclose(points(drawn["data"]), data)
    assert_allclose(points(drawn["SVD scores"]), points(drawn["covariance-eigenvector scores"]), atol=1e-12)
    residuals = data - points(drawn["rank-1 fit"])
    assert_allclose(residuals @ np.diff(points(drawn["PC1"]), axis=0)[0], 0, atol=1e-12)
    assert "give the same scores" in page.text


def test_hald_has_matlabs_shares_and_signs(shared):
    page = Page("pca").upload("hald.csv", (shared / "tables" / "hald_ingredients.csv").read_bytes())
    assert "86.6% and 11.3%" in page.set(tab="variables").text
    assert "x1 −0.0678 −0.646 0.5673 0.5062" in page.text


def test_a_swamping_variable_is_named_and_cured_in_a_click():
    page = Page("pca", scale="none")
    assert "PC1 is mostly “body_mass_g”." in page.text
    assert "68.8%" in press(page, "Standardise").text
    assert "PC1 is mostly" not in page.text


def test_gaps_are_filled_when_no_row_is_complete_and_identifiers_are_named():
    values = np.random.default_rng(0).normal(size=(20, 5)).round(2).astype(str)
    values[np.arange(20), np.arange(20) % 5] = "NA"
    lines = [f"7,{100 + row},{','.join(cells)}" for row, cells in enumerate(values)]
    page = Page("pca").upload("gaps.csv", "\n".join(["same,ID,a,b,c,d,e", *lines]).encode())
    assert "20 rows × 5 variables; centred, not scaled; 20 gaps filled from a rank-2 fit" in page.text
    assert "set aside: ID." in page.text and "Left out as constant: same." in page.text
    assert "at least 2 rows" in page.set(gaps="drop").errors[0]


def test_outliers_are_excluded_and_restored():
    page, count = Page("pca", tab="outliers"), len(core.outliers(PENGUINS, 2).flagged)
    assert f"{342 - count} rows × 4" in press(page, f"Exclude the {count} rows").text
    assert "342 rows × 4" in press(page, "Restore").text


def test_supplementary_rows_and_variables_leave_the_fit_alone():
    page = Page(
        "pca", extra_rows="1-3", extra_variables=4, colour="none", tab="tables", table="extra-variables"
    )
    table = EXAMPLES["penguins"].load()
    alone = core.pca(table.values[3:, :3], scale=True, missing="drop")
    assert_allclose(points(traces(page, "biplot")["rows"]), alone.scores[:, :2])
    assert len(traces(page, "biplot")["supplementary rows"]["x"]) == 3
    assert "PC1 correlation" in page.text
    assert "PC1 cos²" in page.set(table="extra-rows").text
    assert "PC1 v-test" in page.set(colour="island", table="groups").text


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ({"A": "5"}, "at least 2 rows"),
        ({"A": "1 2 3"}, "at least 2 rows"),
        ({"A": "1 1; 1 1"}, "constant"),
        ({"A": "1 -2; 3 4", "log": "ln"}, "row 1, column 2"),
        ({"exclude": "999"}, "no row “999”"),
        ({"variables": ""}, "No variable is chosen"),
    ],
)
def test_what_cannot_be_analysed_gets_a_message_and_keeps_its_controls(link, message):
    page = Page("pca", **link)
    assert message in page.errors[0]
    assert page.app.multiselect[0].label == "Variables"


@pytest.mark.parametrize(
    "matrix",
    ["1; 2; 4", "1 2; 3 5", "1 2 3; 4 5 6; 7 8 9", "1 0; 0 1; -1 0; 0 -1", "1e200 3e200; 2e200 1e200; 0 0"],
)
def test_awkward_matrices_draw_in_every_view_and_tab(matrix):
    for page in visit_everything(Page("pca", A=matrix)):
        assert not page.errors
        assert page.scenes


def test_names_stay_text():
    names = ["![i](x)", "<a href=x>", "cost_%", "=1+1"]
    rows = [
        f"{'<a href=y>' if k % 2 else '=2+2'},{k},{k * k % 7},{k % 3},{1000 * (k % 5)}" for k in range(11)
    ]
    content = "\n".join([",".join(["<b>group", *names]), *rows]).encode()
    for page in visit_everything(Page("pca").upload("names.csv", content)):
        for scene in page.scenes.values():
            assert "<a " not in str([pane.figure for pane in scene.panes])
        assert "<a " not in "".join(part for part in page.session.shown.content if isinstance(part, str))
    assert all(name in page.set(tab="variables").text for name in names)


def test_large_tables_are_sampled_and_never_scanned_twice(monkeypatch):
    page = Page("pca").upload("tall.npy", npy(np.random.default_rng(0).normal(size=(30_000, 20))))
    assert "30,000 rows × 20" in page.text
    assert len(traces(page, "scores")["rows"]["x"]) == 2_000
    assert "2,000 of 30,000 rows" in str(page.scenes["scores"])
    assert len(traces(page.set(dense=True), "scores")["rows"]["x"]) == 20_000
    page.set(tab="variables")
    monkeypatch.delattr(Shifted, "blocks")
    for _ in visit_everything(page.set(x=3, flip="2", colour="column 2"), TABS[:6]):
        assert not page.errors


def test_a_wide_table_has_curves_and_no_long_list():
    page = Page("pca").upload("wide.npy", npy(np.random.default_rng(0).normal(size=(8, 5_000))))
    assert len(page.scenes["directions"].panes[0].figure["data"][0]["x"]) < 2_000
    for _ in visit_everything(page.set(variables="1-4000, 4500")):
        assert "4,001 variables" in page.text
        assert max(len(box.options) for box in [*page.app.selectbox, *page.app.multiselect]) < 500


def test_slow_work_is_truncated_or_refused(monkeypatch):
    page = Page("pca", example="coffee")
    monkeypatch.setattr(preprocessing, "svd_seconds", lambda shape, k=None: 30 if k else 600)
    assert "The first 50 components" in page.run().text
    monkeypatch.setattr(preprocessing, "svd_seconds", lambda shape, k=None: 600)
    assert "10.0 minutes" in page.set(scale="pareto").errors[0]


def test_the_report_is_whole_from_any_tab():
    html = Page("pca", tab="outliers").report
    for name in ("biplot", "scree", "variables", "outliers"):
        assert html.count(f'"name":"{name}","panes') == 1
    assert all(
        words in html for words in ("cumulative %", "Loadings", "FactoMineR", "core.pca(", "Standardise")
    )


@pytest.mark.parametrize("tab", ["scree", "tables"])
def test_the_report_has_parallel_analysis_once(tab):
    html = Page("pca", tab=tab).report
    assert html.count("suggests keeping 1 component.<") == html.count("seeded shuffles") == 1


def test_group_codes_colour_the_rows_and_are_not_analysed():
    content = b"Mouse,Group,a,b\n412,1,2.5,3.1\n87,1,2.7,3.3\n107,2,3.5,1.1\n33,2,3.9,1\n"
    page = Page("pca").upload("mice.csv", content).set(view="scores")
    scores = core.pca([[2.5, 3.1], [2.7, 3.3], [3.5, 1.1], [3.9, 1]]).scores
    assert_allclose(points(traces(page, "scores")["2"]), scores[2:], atol=1e-5)


def test_the_script_reproduces_the_page(tmp_path):
    content = (ROOT / "core" / "examples" / "data" / "penguins.csv").read_bytes()
    page = Page("pca").upload("my 'birds'.csv", content)
    page.set(view="scores", colour="none", tab="python", scale="pareto", log="ln", gaps="iterative")
    page.set(variables="1,2,4", exclude="1-10, 50", extra_rows="60", extra_variables="3", flip="2")
    (tmp_path / "my 'birds'.csv").write_bytes(content)
    (tmp_path / "fourspaces").symlink_to(ROOT)
    code = page.app.code[0].value + "\nimport numpy\nnumpy.save('scores.npy', result.scores)"
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, check=True)
    assert "exclude_rows=[*range(0, 10), 49]" in code
    assert_allclose(
        np.load(tmp_path / "scores.npy")[:, :2], points(traces(page, "scores")["rows"]), atol=1e-12
    )


def test_colour_tab_and_axes_repeat_no_heavy_work():
    page = Page("pca", view="scores", tab="outliers", flip=2)
    page.set(tab="scree").set(view="overlay")

    def heavy():
        names = (
            "_run",
            "_suggested",
            "suggest_missing",
            "outliers",
            "_parallel_analysis",
            "_covariance_route",
        )
        return {kept for kept in page.dataset.results._kept if kept.call.function.__name__ in names}

    before = heavy()
    assert len(before) == 5
    for _ in visit_everything(page.set(colour="island", x=3, vx="column bill_depth_mm", flip=1)):
        assert before <= heavy()


def test_a_replaced_analysis_leaves_the_memory():
    page = Page("pca", A="1 2 4; 3 5 1; 4 1 1; 7 2 9; 0 3 3", tab="outliers").set(tab="scree")
    old = next(
        weakref.ref(kept.result) for kept in page.dataset.results._kept if type(kept.result) is core.PCA
    )
    page.set(scale="pareto", tab="python").run()
    gc.collect()
    assert old() is None


def test_the_report_has_every_score_and_each_table_once():
    html = Page("pca").report
    scores = html[html.index(">Scores</th><th") :].split("</table>")[0]
    assert scores.count("<tr>") == 342
    assert html.count("cumulative %") == 1


def test_rows_are_excluded_by_name_and_linked_by_position():
    values = np.random.default_rng(0).normal(size=(5, 2)).round(2)
    page = Page("pca", A=csv(["sample", "a", "b"], values, ["s1", "s3", "s12", "s13", "s20"]).decode())
    enter(page.set(view="scores"), "Excluded rows", "12")
    assert traces(page, "scores")["rows"]["text"] == ["s1", "s3", "s13", "s20"]
    assert "Excluded: s12." in page.text
    assert page.link.endswith("&exclude=3")


@pytest.mark.parametrize("label", ["Excluded rows", "Supplementary rows"])
def test_a_typo_leaves_every_control_in_place(label):
    def labels():
        kinds = ("selectbox", "multiselect", "text_input", "button_group", "toggle", "slider")
        return {control.label for kind in kinds for control in page.app.main.get(kind)}

    page = Page("pca")
    before = labels()
    assert {"Gaps", "View", "Colour", "Across", "Outlines"} <= before
    assert "no row “l2”" in enter(page, label, "5, l2").errors[0]
    assert labels() == before
    assert not page.scenes
    assert "340 rows × 4" in enter(page, label, "5, row 7").text


def test_a_link_gives_columns_by_position():
    page = Page("pca", view="overlay", vx=4, vy=2, vz=0, colour="column 3")
    assert axis_titles(page, "overlay") == ["body_mass_g", "bill_depth_mm"]
    assert shades(page, "overlay")["colorbar"]["title"]["text"] == "flipper_length_mm"
    assert page.link == "?example=penguins&view=overlay&vx=4&vy=2&vz=0&colour=column%203"


@pytest.mark.parametrize("names", [list("abcde"), None])
def test_a_chosen_column_stays_chosen_when_another_is_dropped(names):
    values = np.random.default_rng(0).normal(size=(9, 5))
    page = Page("pca").upload(*(("t.csv", csv(names, values)) if names else ("t.npy", npy(values))))
    names = names or [f"column {k}" for k in range(1, 6)]
    enter(enter(page.set(view="overlay"), "Across", names[3]), "Up", names[1])
    enter(page, "Colour", f"Colour: {names[2]}")
    for kept in ("#2-5", ""):
        enter(page.go("data"), "Columns to use", kept).go("pca")
        assert_allclose(points(traces(page, "overlay")["data"]), values[:, [3, 1]])
        assert_allclose(shades(page, "overlay")["color"], values[:, 2])
        enter(enter(page, "Across", names[4]), "Across", names[3])


def test_the_selection_stays_with_its_dataset_and_its_rows():
    page = Page("pca", selected="5-7")
    assert "3 rows selected, of 342." in page.text
    assert "3 rows selected, of 341." in page.set(exclude="1").text
    title = page.dataset.name
    assert "selected" not in page.type("1 2 3 4; 2 1 0 3; 5 5 1 2; 0 1 1 0; 7 1 2 2; 3 3 3 1").text
    page.show(title).click("Exclude them")
    assert "Excluded: rows 1, 5-7." in page.text
    assert "selected" not in page.link


@pytest.mark.parametrize(
    ("link", "words"), [({"x": 3}, "PC3 and PC2 hold"), ({"x": 3, "z": 1}, "PC3, PC2 and PC1")]
)
def test_an_axis_that_a_link_leaves_out_has_its_own_default(link, words):
    assert words in Page("pca", example="penguins", view="scores", **link).text
