"""Dragging, cameras and the animation."""

import re

import numpy as np
import pytest

PHONE = {"width": 390, "has_touch": True, "is_mobile": True}


def point(user, name):
    fields = user.page.get_by_label(re.compile(f"^{name} entry"))
    return np.array([float(field.input_value()) for field in fields.all()])


def shown_image(user):
    line = user.page.locator(".fs-equation").nth(1).inner_text().replace("−", "-")
    return np.array(re.search(r"\((.*?)\)", line)[1].split(","), float)


def centre(user, handle):
    box = user.page.locator(f"[data-handle={handle}]").bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def eye(user):
    plot = user.scene("subspaces").locator(".fs-plot").first
    return plot.evaluate("(plot) => plot._fullLayout.scene._scene.getCamera().eye")


def orbit(user):
    box = user.scene("subspaces").locator(".fs-plot").first.bounding_box()
    user.sweep(box["x"] + 30, box["y"] + 330, 70, -25)


def swipe(user, x, y, right, down):
    touch = user.page.context.new_cdp_session(user.page)
    for step, kind in enumerate(["Start", *["Move"] * 6, "End"]):
        points = [] if kind == "End" else [{"x": x + right * step / 6, "y": y + down * step / 6}]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    return user.settle()


def test_typing_a_matrix_draws_a_plane_and_a_line_on_each_side(visit):
    user = visit().type("1 2 3; 4 5 6; 7 8 9")
    assert user.finding.startswith("Rank 2: a line of inputs goes to 0")
    for pane, names in enumerate([("row space", "null space"), ("column space", "left null space")]):
        plane, _, line = user.traces("subspaces", pane)
        assert (plane["type"], plane["name"], line["name"]) == ("mesh3d", *names)
        assert np.allclose(np.array([line[axis][0] for axis in "xyz"]) @ [plane[axis] for axis in "xyz"], 0)
    box = user.scene("subspaces").bounding_box()
    assert box["y"] + box["height"] <= 720


@pytest.mark.parametrize("A", [[[1, 2], [3, 6]], [[1, 2, 3], [4, 5, 6], [7, 8, 9]]])
def test_dragging_x_moves_ax_and_the_lock_holds_it_still(visit, A):
    user = visit("/?A=" + ";".join(",".join(map(str, row)) for row in A))
    before, grip = point(user, "x"), centre(user, "x")
    user.drag("x", -40, 35)
    x = point(user, "x")
    assert not np.allclose(x, before)
    assert np.abs(centre(user, "x") - grip - [-40, 35]).max() < 6
    assert shown_image(user) == pytest.approx(A @ x, abs=1e-2)
    user.click("Slide x along the null space").drag("x", 45, 20)
    assert np.linalg.norm(point(user, "x") - x) > 0.2
    assert shown_image(user) == pytest.approx(A @ x, abs=1e-2)
    assert A @ point(user, "x") == pytest.approx(A @ x, abs=2e-2)


def drag_onto(user, handle, target, share):
    """Lets go a few pixels off the line of `target`, and gives what was written under the picture just before."""
    box = user.scene("subspaces").locator(".fs-pane").nth(int(handle.startswith("column")))
    origin = box.evaluate(
        """(pane) => {
            const frame = pane.querySelector(".nsewdrag, .gl-container canvas");
            const { x, y, width, height } = frame.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }"""
    )
    goal = origin + share * (centre(user, target) - origin) + [0, -4]
    user.page.mouse.move(*centre(user, handle))
    user.page.mouse.down()
    user.page.mouse.move(*goal, steps=6)
    facts = user.page.locator(".fs-equation").first.inner_text()
    user.page.mouse.up()
    user.settle()
    return facts


def typed(user):
    return [row.split() for row in user.page.get_by_label("Matrix as text").input_value().splitlines()]


@pytest.mark.parametrize("screen", [{}, {"width": 1920, "height": 1080}])
def test_dragging_a_column_drops_the_rank_in_2d(visit, screen):
    user = visit("/?A=2,-1;1/3,2&view=A", **screen)
    assert "The null space is a line" in drag_onto(user, "column2", "column1", -0.5)
    assert user.finding.startswith("Rank 1")
    assert typed(user) == [["2", "-1"], ["1/3", "-1/6"]]
    assert user.drag("row2", 0, -70).finding.startswith("Rank 2")
    assert len(user.listed) == 2
    user.click("Start again")
    assert typed(user) == [["2,-1;1/3,2"]]


def test_dragging_columns_collapses_space_to_a_plane_and_then_a_line(visit):
    user = visit("/?A=2,0,0;0,2,0;0,1,2&view=A")
    usual = eye(user)
    assert "The columns span a plane" in drag_onto(user, "column3", "column2", -0.6)
    assert user.finding.startswith("Rank 2: a line of inputs")
    assert "The null space is a plane" in drag_onto(user, "column1", "column2", 0.5)
    assert user.finding.startswith("Rank 1: a plane of inputs")
    assert eye(user) == pytest.approx(usual, abs=5e-3)


def test_dragging_leaves_a_file_as_it_was(visit, tmp_path):
    (tmp_path / "small.csv").write_text("a,b\n2.25,0.1\n0.3,1.75\n")
    user = visit().upload(tmp_path / "small.csv").click("Drag A")
    drag_onto(user, "column2", "column1", 0.5)
    assert user.finding.startswith("Rank 1")
    assert user.listed[-2:] == ["small.csv", "small.csv, edited"]
    assert user.click("Start again").finding.startswith("Rank 2")


def test_x_goes_round_the_circle_by_pointer_and_by_key(visit):
    user = visit("/svd?A=2,0;0,1&unit=0,1")
    user.page.locator("[data-handle=unit]").press("ArrowLeft")
    assert "unit=-0." in user.settle().page.url
    assert "‖Ax‖ = 2\n" in user.drag("unit", 330, 60).text
    assert "unit=1,0" in user.page.url


def test_the_layer_puts_a_point_where_plotly_does(visit):
    user = visit("/?example=rank-two&x=2,-1,1.5")
    orbit(user)
    anchor = (
        user.scene("subspaces")
        .locator(".fs-plot")
        .first.evaluate(
            """async (plot) => {
            await Plotly.relayout(plot, {"scene.annotations": [{x: 2, y: -1, z: 1.5, text: "o", showarrow: false}]});
            await new Promise((done) => setTimeout(done, 500));
            const box = plot.querySelector("rect.bg").getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }"""
        )
    )
    assert centre(user, "x") == pytest.approx(anchor, abs=2)


def test_touch_and_keyboard_move_x_too(visit):
    user = visit("/?A=2,0;0,1&x=1,1", has_touch=True)
    assert point(swipe(user, *centre(user, "x"), -90, 0), "x")[0] < 0
    user.page.get_by_label("x entry 1").fill("-7")
    user.page.keyboard.press("Enter")
    assert shown_image(user.settle()).tolist() == [-14, 1]
    assert "x=-7,1" in user.page.url


def test_b_takes_a_fraction_and_a_typo_leaves_it_as_it_was(visit):
    user = visit("/?A=1,2;3,6&view=b&b=2,-1")
    field = user.page.get_by_label("b entry 1")

    def enter(keys):
        field.select_text()
        field.press_sequentially(keys, delay=40)
        return user.settle().finding

    assert enter("−1/3").startswith("Infinitely many")
    for typo in ("1,5", "sqrt(", "1/0", "4/"):
        field.blur()
        assert enter(typo).startswith("Infinitely many")
        assert field.evaluate("(field) => field.validationMessage")
    field.blur()
    assert field.input_value() == "-1/3"
    assert user.reload().finding.startswith("Infinitely many")
    assert enter("sqrt(2)/2").startswith("No solution")
    assert "b=sqrt%282%29/2,-1" in user.page.url


@pytest.mark.parametrize("address", ["/", "/duality"])
def test_a_finger_scrolls_past_the_figures(visit, address):
    user = swipe(visit(address, **PHONE), 150, 500, 3, -180)
    assert user.page.get_by_test_id("stMain").evaluate("(main) => main.scrollTop") > 100
    assert "camera" not in user.page.url


def test_a_sideways_swipe_turns_the_picture_and_the_view_is_kept(visit):
    user = visit(**PHONE)
    usual = eye(user)
    turned = pytest.approx(eye(swipe(user, 80, 480, 120, 10)), abs=5e-3)
    assert usual != turned
    assert eye(user.click("Spaces")) == turned
    assert "subspaces-camera1" in user.page.url


def test_a_phone_names_the_way_to_the_matrix_and_keeps_the_diagram_legible(visit):
    user = visit(**PHONE)
    opener = user.page.get_by_test_id("stExpandSidebarButton")
    assert "Matrix" in opener.evaluate("(button) => getComputedStyle(button, '::after').content")
    diagram = user.scene("big-picture").locator(".fs-plot").bounding_box()
    assert diagram["width"] <= PHONE["width"] < diagram["height"]
    assert user.page.get_by_test_id("stMain").evaluate("(main) => main.scrollWidth") <= PHONE["width"]


def test_a_large_solution_keeps_its_digits_and_the_saved_figure_has_the_matrix(visit):
    user = visit("/?A=1,1;1,1.00001&b=1,2&view=b")
    assert "(−99999, 100000)" in user.scene("subspaces").locator(".fs-readout").inner_text()
    user.scene("subspaces").get_by_label("Download this figure").click()
    saved = user.download(user.scene("subspaces").get_by_role("button", name="SVG"))
    assert ">1.00001</text>" in saved.read_text(encoding="utf-8")


def test_b_snaps_to_the_column_space(visit):
    user = visit("/?A=1,2;3,6&view=b&b=1,0")
    assert user.finding.startswith("No solution")
    start = centre(user, "b")
    user.page.get_by_label("b entry 1").fill("0")
    pixels = (start - centre(user, "b"))[0]
    user.drag("b", 0.7 * pixels, -2 * pixels)
    assert user.finding.startswith("Infinitely many")
    assert point(user, "b")[1] == pytest.approx(3 * point(user, "b")[0], abs=1e-2)


def test_the_camera_survives_edits_and_pages_and_travels_in_the_link(visit):
    user = visit()
    usual = eye(user)
    orbit(user)
    turned = pytest.approx(eye(user), abs=5e-3)
    assert usual != turned
    assert eye(user.type("1 2 3; 4 5 6; 7 8 10")) == turned
    assert eye(user.type("1 2; 3 4").type("1 0 0; 0 1 0")) == turned
    assert eye(user.go("Duality").go("Subspaces")) == turned
    assert eye(visit(user.page.url.removeprefix(user.url))) == turned


def test_the_motion_plays_and_scrubs_in_the_browser(visit):
    user = visit("/svd?A=0,2,0;1,0,0&view=motion")
    layer, slider = (
        user.scene("motion").locator(".fs-layer"),
        user.page.get_by_label("Progress of the motion"),
    )
    at_rest = layer.inner_html()
    slider.fill("1.5")
    assert user.settle().page.locator(".fs-now").inner_text() == "Σ stretches and flattens"
    assert layer.inner_html() != at_rest
    assert "times σ₁" in layer.text_content()
    user.page.get_by_role("button", name="Play").click()
    user.page.wait_for_url("**t=3*")
    assert slider.input_value() == "3"
    assert "Av₁" in layer.text_content()


def test_four_lines_can_be_made_to_coincide(visit):
    user = visit("/svd?tab=lines&x=2,0&y=0,2.5")
    assert "eigenvectors have merged" in user.text
    assert "Drag x until" in user.drag("x", 0, -60).text
    assert "eigenvectors have merged" in user.drag("x", 0, 56).text


@pytest.mark.parametrize("target", ["Pairs", "Duality"])
def test_leaving_the_motion_while_it_plays(visit, target):
    user = visit("/svd?A=3,0;4,5&view=motion")
    user.page.get_by_role("button", name="Play").click()
    user.page.wait_for_timeout(400)
    user.click(target).settle(800)
    assert user.scene("svd" if target == "Pairs" else "grams").is_visible()
    assert user.page.get_by_test_id("stAlert").count() == 0


def test_a_phone_shows_the_parameter_beside_the_picture_that_it_changes(visit):
    user = visit("/?A=1,c;c,4", height=844, **PHONE)
    user.page.get_by_test_id("stMain").get_by_text("−2", exact=True).first.tap()
    assert user.settle().finding.startswith("With c = −2. Rank 1")
    picture = user.scene("subspaces").locator(".fs-pane").first.bounding_box()
    assert 0 < user.page.get_by_role("slider", name="Slide c").bounding_box()["y"] < picture["y"]
    assert picture["y"] + picture["height"] < 844


@pytest.mark.parametrize("matrix", ["1,2;2,4", "1,2;3,6", "1,1;1,1", "2,0;0,0"])
def test_the_label_at_the_origin_lies_on_neither_axis(visit, matrix):
    pane = visit(f"/svd?A={matrix}").scene("svd").locator(".fs-pane").last
    label = pane.locator(".fs-layer text", has_text="= 0").bounding_box()
    axes = pane.locator(".zerolinelayer").bounding_box()
    across, down = axes["x"] + axes["width"] / 2, axes["y"] + axes["height"] / 2
    # The box of a text is a little larger than its letters.
    assert not label["x"] + 3 < across < label["x"] + label["width"] - 3
    assert not label["y"] + 5 < down < label["y"] + label["height"] - 5
