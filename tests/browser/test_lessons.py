from .driver import Visitor, serve

ADD = "Add this view to the lesson"


def write(user, label, words):
    field = user.page.get_by_role("textbox", name=label, exact=True)
    field.fill(words)
    field.blur()
    user.settle()


def press(user, *keys):
    for key in keys:
        user.page.keyboard.press(key)
    return user.settle()


def readout(user):
    return user.page.locator(".fs-player .fs-readout").inner_text()


def test_a_lesson_is_made_saved_reopened_and_played_with_no_server(visit, browser, tmp_path):
    user = visit("/?A=1,2;3,6&x=2,1").click(ADD)
    user.click("Solve Ax = b").click(ADD).type("1 2; 3 c").go("SVD").click(ADD).go("Lesson")
    write(user, "Text", "Slide $c$. ![a](http://example.org/a.png)")
    write(user, "Question", "Is it flat?")
    assert "stretches" not in user.text and user.reload().page.get_by_text("Is it flat?").count() == 2
    workspace = user.download(user.page.get_by_role("button", name="Save workspace"))
    workspace = workspace.rename(tmp_path / "week.fourspaces")
    with serve() as fresh:
        teacher = Visitor(browser, fresh.url).open("/").upload(workspace)
        assert "1 / 3" in teacher.text
        page = teacher.download(teacher.page.get_by_role("button", name="Save as interactive page"))
        page = page.rename(tmp_path / "week.html")
        assert teacher.faults == []
        teacher.close()

    student = visit("", url=page.as_uri())
    before = readout(student)
    assert readout(student.drag("x", -60, 25)) != before and student.finding.startswith("Rank 1")
    assert press(student, "ArrowRight").finding.startswith("No solution")
    student.click("Tables and settings").drag("b", -40, 30)
    assert "No solution" not in student.page.locator("body").inner_text()
    assert student.click("Start again").finding.startswith("No solution")
    assert "stretches" not in student.click("Next").page.locator("body").inner_text()
    assert "2 perpendicular directions" in student.click("Reveal").finding
    slider = student.page.get_by_role("slider", name="Value of c")
    slider.fill(str(int(slider.get_attribute("max")) - 3))
    assert student.settle().finding.startswith("With c = 6. A stretches one direction")


def test_presenting_steps_reveals_survives_a_reload_and_leaves(visit):
    user = visit("/?lesson=tour&present=1")
    assert not user.page.get_by_test_id("stSidebar").count() and user.finding.startswith("Rank 1")
    assert user.drag("column2", 60, -60).finding.startswith("Rank 2")
    assert (
        "two different inputs" in press(user, "PageDown").text
        and not user.page.locator(".fs-finding").count()
    )
    assert "4 / 12" in press(user, *["ArrowRight"] * 4, "PageUp").text
    assert "4 / 12" in user.reload().text and user.page.locator(".fs-presenting").count()
    press(user, "Escape")
    assert (
        user.page.get_by_role("button", name="Present", exact=True).is_visible()
        and "present" not in user.page.url
    )
    assert user.click("Open in the app").finding.startswith("With c = −4. Rank 1") and len(user.listed) == 1


def test_a_presented_view_keeps_what_was_moved_and_an_embedded_one_is_the_figure_alone(visit):
    user = visit("/?A=1,2;3,6&x=2,1").click("Present")
    moved = readout(user.drag("x", -60, 25))
    assert press(user, "Escape").scene("subspaces").locator(".fs-readout").inner_text() == moved
    user.open("/svd?A=3,0;4,5&embed=true")
    assert user.scene("svd").is_visible() and not user.page.locator(".fs-finding, .fs-steps:visible").count()
    assert len(user.open("/").listed) == 1


def test_a_reload_keeps_the_words_that_were_being_typed(visit):
    user = visit("/?A=1,2;3,6").click(ADD).go("Lesson")
    user.page.get_by_role("textbox", name="Text", exact=True).press_sequentially("Half a sent")
    assert user.reload().page.locator(".fs-text").inner_text() == "Half a sent"
    write(user, "Text", "Whole.")
    assert user.reload().page.locator(".fs-text").inner_text() == "Whole."


def test_space_steps_on_and_the_browsers_back_button_leaves_a_presentation(visit):
    user = visit("/svd").go("Lesson").click("Present")
    assert "2 / 12" in press(user, " ").text
    user.page.go_back()
    assert user.settle().page.get_by_test_id("stSidebar").is_visible() and "stretches" in user.finding
