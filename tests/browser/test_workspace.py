"""Work survives reloads, lost connections, bad files and other datasets, and can be saved."""

import contextlib
import json
import sys
from urllib.parse import parse_qs, urlsplit

import pytest

from .driver import FROM_CLONE, ROOT, serve
from .wire import Wire

LAB = "id,mass,length,sum\na,1,10,11\nb,2,25,27\nc,3,30,33\nd,5,41,46\n"
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


@pytest.fixture
def file(tmp_path):
    def write(name, content=LAB):
        (tmp_path / name).write_text(content)
        return tmp_path / name

    return write


@pytest.fixture
def wire():
    """To a server that forgets a session as soon as its connection is lost."""
    with (
        serve([*FROM_CLONE, "--server.disconnectedSessionTTL=1"]) as server,
        contextlib.closing(Wire(server)) as to,
    ):
        yield to


def reconnect(user, wire, server, meanwhile=lambda: None):
    wire.cut()
    user.page.wait_for_selector("[data-testid=stApp]:not([data-test-connection-state=CONNECTED])")
    meanwhile()
    user.page.wait_for_timeout(2_500)
    wire.server = server
    user.page.wait_for_selector("[data-testid=stApp][data-test-connection-state=CONNECTED]")
    return user.settle(1_000)


def copied(user):
    user.page.get_by_role("button", name="Link copied").wait_for()
    return parse_qs(urlsplit(user.page.evaluate("navigator.clipboard.readText()")).query)


def test_files_dropped_together_keep_their_own_settings_through_a_reload(visit, file):
    user = visit().upload([file("lab.csv"), file("small.csv", "a,b\n1,2\n2,4\n")]).click("Rank")
    assert user.listed == ["lab.csv", "small.csv"] and "sum = mass + length" in user.text
    assert user.click("small.csv").click("Solve Ax = b").finding.startswith("No solution")
    assert user.reload().finding.startswith("No solution")
    assert "sum = mass + length" in user.click("lab.csv").text
    user.page = user.page.context.new_page()
    assert "sum = mass + length" in user.open().text, "a new tab of the same browser"
    assert visit().listed == ["Rank two in 3-D"], "another browser"


def test_the_key_is_in_no_address_link_or_cookie(visit):
    user = visit("/?A=1,2;3,6", **CLIPBOARD).reload().click("Copy link to this view")
    key = json.loads(user.page.evaluate("localStorage.fourspaces"))["key"]
    assert len(key) > 40 and copied(user) == {"A": ["1,2;3,6"]}
    assert key not in user.page.url + str(user.page.context.cookies())
    assert user.listed == ["1,2;3,6"]


def test_a_student_keeps_their_matrix_and_file_through_a_lost_connection(visit, wire, file):
    user = visit("/?A=1,2;3,6", url=wire.url).type("2 0 1; 0 5 7").go("SVD").click("By hand")
    address, finding = user.page.url, user.finding
    assert reconnect(user, wire, wire.server).finding == finding
    assert user.page.url == address and user.listed == ["1,2;3,6", "2 0 1; 0 5 7"]
    finding = user.upload(file("lab.csv")).finding
    user.page.get_by_label("Matrix as text").fill("1 2; half typed")
    assert reconnect(user, wire, wire.server).finding == finding
    assert "?" not in user.page.url and user.listed[-1] == "lab.csv"
    assert user.page.get_by_label("Matrix as text").input_value() == "1 2; half typed"


def test_after_a_restart_a_file_is_named_and_comes_back_with_its_settings(visit, wire, file):
    user = visit("/?A=1,2;3,6", url=wire.url).upload(file("lab.csv")).click("Rank")
    with serve() as restarted:
        assert reconnect(user, wire, restarted).finding == "lab.csv is no longer in the app's memory."
        assert user.page.locator(".fs-scene").count() == 0
        assert user.reload().click("1,2;3,6").finding.startswith("Rank 1")
        assert "sum = mass + length" in user.upload(file("lab.csv")).text
        assert user.listed == ["1,2;3,6", "lab.csv"]


def test_a_link_opens_beside_the_users_own_work_on_the_same_matrix(visit):
    user = visit("/?example=shear").click("Rank").open("/?example=shear&view=spaces")
    assert user.listed == ["Shear", "Shear (2)"] and "tab" not in user.page.url
    assert user.open("/?example=shear&tab=rank").listed == ["Shear", "Shear (2)"]


def test_bad_files_leave_the_good_one_and_can_be_cleared_away(visit, file):
    user = visit().upload(file("lab.csv")).click("Rank").upload(file("paper.pdf", "%PDF-1.7"))
    assert "paper.pdf was not opened" in user.text and "sum = mass + length" in user.text
    assert "paper.pdf" not in user.click("Dismiss").text
    user.upload(file("prose.txt", "Dear all,\nthe freezer is full again.\n"))
    assert user.finding == "prose.txt gives no matrix yet." == user.go("Data").finding
    assert user.click("Remove it").finding.startswith("4 samples (rows) × 3")
    assert (
        "sum = mass + length" in user.upload(file("row.csv", "1,2,3")).click("lab.csv").go("Subspaces").text
    )
    assert user.click("Remove").click("The one on show").listed == ["row.csv"]
    assert user.click("Remove").click("Everything").reload().listed == ["Rank two in 3-D"]


def test_a_first_visit_keeps_the_matrix_once_x_is_dragged(visit):
    assert visit().go("Duality").listed == ["Penguin group means"]
    user = visit().drag("x", 30, 20)
    address = user.page.url
    assert user.go("Duality").listed == ["Rank two in 3-D"]
    assert user.go("Subspaces").page.url == address


def test_editing_an_example_keeps_its_view_and_its_b(visit):
    user = visit("/?example=least-squares")
    text = user.page.get_by_label("Matrix as text").input_value()
    assert "view=b" in user.type(text[:-1] + "7").page.url and "b=1,-1,3" in user.page.url
    assert user.finding.startswith("No solution")


def test_a_turn_that_ends_outside_the_picture_is_in_the_link_and_stays_with_its_matrix(visit):
    def eye():
        return plot.evaluate("(plot) => Object.values(plot._fullLayout.scene._scene.getCamera().eye)")

    user = visit("/?example=rank-two")
    plot = user.scene("subspaces").locator(".fs-plot").first
    box, usual = plot.bounding_box(), eye()
    user.sweep(box["x"] + 30, box["y"] + 330, -150, 10)
    turned = [
        float(entry) for entry in parse_qs(urlsplit(user.page.url).query)["subspaces-camera1"][0].split(",")
    ]
    assert eye() == pytest.approx(turned, abs=5e-3) != usual
    user.choose("Examples", "A graph's incidence")
    assert "camera" not in user.page.url and eye() != pytest.approx(turned, abs=5e-3)
    user.click("Rank two in 3-D")
    assert eye() == pytest.approx(turned, abs=5e-3)


def test_a_link_copied_behind_a_question_has_the_whole_view(visit):
    user = visit("/?example=rank-two&x=1,2,0&tab=rank&subspaces-camera1=1,1,1", **CLIPBOARD)
    link = copied(user.click("Ask its question first").click("Copy link to this view"))
    assert user.page.get_by_role("button", name="Reveal").is_visible()
    assert link.keys() == {"example", "x", "tab", "subspaces-camera1", "ask"}


def test_a_quick_click_copies_and_saves_the_matrix_just_typed(visit):
    user = visit("/?A=1,2;3,6", **CLIPBOARD).unfold().settle()
    user.page.get_by_label("Matrix as text").fill("5 6; 7 9")
    user.page.get_by_role("button", name="Copy link").click()
    assert copied(user) == {"A": ["5,6;7,9"]}
    for button, entry in (("Save workspace", 771), ("Save as interactive page", 772)):
        user.settle().page.get_by_label("Matrix as text").fill(f"5 6; 7 {entry}")
        saved = user.download(user.page.get_by_role("button", name=button, exact=True)).read_bytes()
        assert f"7 {entry}".encode() in saved


def test_a_saved_workspace_opens_to_the_same_screens(visit, file, tmp_path):
    user = visit("/?A=1,2;3,6&view=b&b=1,3").upload(file("lab.csv")).go("Data")
    user.click("More").click("Transpose").click("More")
    screen = user.go("SVD").click("Layers").click("Eigenvectors").text
    saved = user.download(user.page.get_by_role("button", name="Save workspace")).rename(
        tmp_path / "w.fourspaces"
    )
    with serve([sys.executable, ROOT / "cli.py", saved]) as started:
        for other in (visit().upload(saved), visit(url=started.url)):
            assert other.text == screen and other.page.url.endswith("/svd")
            assert other.click("1,2;3,6").go("Subspaces").finding.startswith("Infinitely many")
            assert other.listed == ["1,2;3,6", "lab.csv"]


def test_a_long_list_scrolls_to_the_one_on_show(visit, file):
    user = visit().upload([file(f"{number}.csv", LAB + "e,1,1,2\n" * number) for number in range(12)])
    shown, box = user.page.get_by_text("11.csv"), user.page.locator(".st-key-workspace").bounding_box()
    assert box["height"] < 180 and box["y"] < shown.bounding_box()["y"] < box["y"] + box["height"]


def test_the_motion_of_one_matrix_does_not_move_another(visit):
    user = visit("/svd?A=3,0;4,5&view=motion&t=2").type("1 7; 2 -1")
    user.page.get_by_role("button", name="Play").click()
    user.page.wait_for_timeout(500)
    assert user.click("3,0;4,5").settle(1_000).page.url.endswith("t=2")
    assert user.page.get_by_label("Progress of the motion").input_value() == "2"


def test_the_click_that_leaves_a_field_counts_and_so_does_the_edit(visit):
    user = visit("/?A=1,2;3,6&view=b&b=1,3")
    user.page.get_by_label("Matrix as text").fill("5 0; 0 7; 1 1")
    assert user.click("Rank").page.url.endswith("A=5,0;0,7;1,1&view=b&tab=rank")
    user.page.get_by_label("b entry 1").fill("9")
    assert user.click("1,2;3,6").page.url.endswith("b=1,3")
    user.page.get_by_label("Matrix as text").fill("1,2;3,8")
    assert "b=9," in user.click("5 0; 0 7; 1 1").page.url
    assert user.listed == ["1,2;3,8", "5 0; 0 7; 1 1"]


def test_a_drag_during_a_short_drop_arrives_afterwards(visit, server):
    with contextlib.closing(Wire(server)) as wire:
        user = visit("/?A=1,2;3,6&view=b&b=1,3", url=wire.url)
        reconnect(user, wire, server, lambda: user.drag("b", 80, 0))
        assert user.finding.startswith("No solution") and not user.page.url.endswith("b=1,3")


def test_a_tab_catches_up_with_another_when_it_gets_the_focus(visit):
    user = visit("/?A=1,2;3,6")
    first, user.page = user.page, user.page.context.new_page()
    user.open().type("1,2;3,7").page = first
    first.evaluate("dispatchEvent(new Event('focus'))")
    assert user.settle().finding.startswith("Rank 2")


def test_a_reload_keeps_a_matrix_that_was_not_applied_yet(visit):
    user = visit("/")
    box = user.page.get_by_label("Matrix as text")
    box.fill("1 2; 3 6")
    assert user.reload().finding.startswith("Rank 2") and box.input_value() == "1 2; 3 6"
    assert user.click("Apply").finding.startswith("Rank 1")
    box.fill("5 5")
    assert user.open("/?A=1,0;0,1").finding.startswith("Rank 2") and box.input_value() == "1,0;0,1"
