import base64
import gzip
import io
import json
import re
import sys
import zipfile
from xml.etree import ElementTree

import msgspec
import numpy as np
import pytest

from fourspaces import cli
from fourspaces.shell import parameter, saving
from fourspaces.shell.dataset import new_id
from fourspaces.shell.lessons import interactive_page, markup
from fourspaces.shell.lessons.lesson import MOST_STEPS
from fourspaces.shell.lessons.tour import TOUR
from fourspaces.shell.text import plain
from fourspaces.shell.workspace import Workspace
from tests.pages.harness import Page

ADD = "Add this view to the lesson"
LAB = b"name,height,mass\nann,171.5,61\nbob,180.25,77\ncy,165,58.5\ndi,190,91\n"


def words(html):
    return re.sub(r"<[^>]+>", "", html)


def saved(page):
    return saving.to_bytes(page.session.workspace, page.session.page, page.dataset)


def deck_in(html):
    return json.loads(
        gzip.decompress(base64.b64decode(re.search(r'parse\(await unpacked\("(.*?)"', html)[1]))
    )


def export(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["fourspaces", "export", *map(str, arguments)])
    cli.main()


def three_steps():
    page = Page("subspaces", A="1,2;3,6", x="2,1").click(ADD)
    page.type("3 0; 4 5").go("svd").click(ADD)
    return page.upload("lab.csv", LAB).go("pca").click(ADD).go("lesson")


def headings(page):
    found = []
    for step in range(len(page.player.captions)):
        page.session.step = step
        found.append(words(page.run().player.slide.heading))
    return found


def test_a_step_keeps_its_view_whatever_happens_to_the_matrix():
    page = three_steps()
    first, second, third = headings(page)
    assert first.startswith("Rank 1") and "6.708 and 2.236" in second
    assert "4 samples" in third and "PC1" in third
    assert page.session.workspace.lesson.steps[0].view.records[0].settings == {"subspaces": {"x": "2;1"}}


def test_steps_are_edited_reordered_removed_and_put_back():
    page = three_steps().write("Title of the step", "Mine").write("Text", "**Look** at $x^2$")
    assert (
        "<strong>Look</strong>" in page.player.captions[2].text and "<msup>" in page.player.captions[2].text
    )

    def titles():
        return [caption.title[:4] for caption in page.player.captions]

    assert page.click("Earlier") and titles() == ["Subs", "Mine", "SVD:"] and page.player.index == 1
    assert page.click("Remove") and titles() == ["Subs", "SVD:"]
    assert page.click("Undo removing “Mine”") and titles() == ["Subs", "Mine", "SVD:"]


def test_a_saved_lesson_opens_whole_and_once():
    page = three_steps().write("Question", "Which way?").write("Title of the lesson", "Week 3")
    file = saved(page)
    other = Page("svd").upload("week.fourspaces", file)
    assert other.session.workspace.lessons == page.session.workspace.lessons
    assert headings(other.go("lesson")) == headings(page)
    assert len(other.upload("again.fourspaces", file).session.workspace.lessons) == 1
    other.write("Text", "Changed since").upload("again.fourspaces", file)
    edited, original = other.session.workspace.lessons
    assert edited.steps[0].text == "Changed since" and original.steps == page.session.workspace.lesson.steps


def test_the_browser_keeps_a_lesson_but_none_of_its_files():
    page = three_steps()
    kept = saving.for_browser(page.session.workspace)
    assert "180.25" not in kept
    saving.merge(saving.decode(kept), {}, workspace := Workspace())
    assert workspace.lessons == page.session.workspace.lessons
    page.session.workspace = workspace
    assert "no longer in the app's memory" in headings(page)[2].replace("&#x27;", "'")
    assert page.app.get("download_button")[-1].proto.disabled
    assert "PC1" in words(page.upload("lab.csv", LAB).player.slide.heading)


def test_a_file_that_a_step_shows_is_not_removed():
    page = three_steps().go("pca")
    page.session.remove(page.dataset)
    assert "step 3 of “My lesson”" in page.run().errors[0] and "lab.csv" in page.listed


def test_a_step_takes_the_files_that_it_uses_and_no_others():
    activity, decoder = io.BytesIO(), io.BytesIO()
    np.save(activity, np.random.default_rng(0).normal(size=(3, 40)))
    np.save(decoder, np.array([[1.0, 2, 0]]))
    page = Page("potent-null").upload("lab.csv", LAB).upload("w.npy", decoder.getvalue())
    page.upload("n.npy", activity.getvalue()).set(axes="nt").show("w.npy").click(
        plain("Use this as the decoder for n.npy")
    )
    finding = words(page.session.shown.finding.line)
    assert "potent space holds" in finding
    assert page.click(ADD).session.workspace.lesson.private_names == ["n.npy", "w.npy"]
    assert finding in words(page.go("lesson").player.slide.heading)
    page.session.workspace.datasets[1].data = None
    assert finding not in words(page.run().player.slide.heading)
    assert finding in words(page.upload("w.npy", decoder.getvalue()).player.slide.heading)


def test_an_example_brings_its_question_only_if_that_is_asked():
    page = Page("svd", example="shear", ask=1).click(ADD).set(ask=None).click(ADD)
    assert [bool(caption.question) for caption in page.go("lesson").player.captions] == [True, False]


def test_every_change_that_loses_something_can_be_undone_in_turn():
    page = three_steps().write("Text", "First").go("duality").go("lesson")
    lesson = page.session.workspace.lesson
    before = msgspec.json.encode(lesson)
    page.write("Text", "Second").click(plain("Use my last view (Duality: lab.csv)"))
    assert lesson.steps[2].title == "Duality: lab.csv"
    page.click("Remove").click("Remove").click("Remove this lesson")
    assert not page.session.workspace.lessons
    for _ in range(5):
        page.click(next(button.label for button in page.app.button if button.label.startswith("Undo")))
    assert msgspec.json.encode(page.session.workspace.lesson) == before and page.player.index == 2


def test_undoing_keeps_a_step_that_was_added_since():
    page = three_steps().write("Title of the step", "Mine").click("Remove").go("duality").click(ADD)
    titles = [
        caption.title[:4] for caption in page.go("lesson").click("Undo removing “Mine”").player.captions
    ]
    assert titles == ["Subs", "SVD:", "Mine", "Dual"]


def test_too_long_a_text_stays_in_its_field_until_it_is_shortened():
    page = three_steps().write("Text", "Short").write("Text", long := "a" * 4_001).run()
    step = page.session.workspace.lesson.steps[2]
    assert "4,001 characters" in page.errors[0] and page.app.sidebar.text_area[0].value == long
    assert step.text == "Short" and not page.write("Text", long[1:]).errors and step.text == long[1:]


def test_an_answer_is_not_given_for_another_matrix():
    page = Page("lesson", lesson="tour", lesson_step=8)
    assert not page.player.slide.is_changed
    parameter.set_value(page.app.session_state["opened-step"].offstage.state.dataset, "0")
    assert page.run().player.slide.is_changed


@pytest.mark.parametrize("number", range(1, 13))
def test_each_step_of_the_tour_has_a_figure_that_moves(number):
    page = Page("lesson", lesson="tour", lesson_step=number)
    slide, step = page.player.slide, TOUR.steps[number - 1]
    scene = json.loads(slide.figure.scene)
    marks = [mark["kind"] for pane in scene["panes"] for mark in pane["marks"]]
    assert "Handle" in marks or scene["scrubber"] or slide.slider
    assert scene["description"] in words(slide.heading).replace("&#x27;", "'")
    assert (
        2 <= len(re.findall(r"[.?]( |$)", step.text)) <= 3
        and "<code>" not in page.player.captions[number - 1].text
    )
    assert not page.session.workspace.datasets


def test_the_tours_numbers_are_those_of_its_words():
    def heading(number):
        return words(Page("lesson", lesson="tour", lesson_step=number).player.slide.heading)

    assert heading(5).startswith("No solution") and "2.921 and 0.6847" in heading(7)
    # numpy's SVD of the two centred columns gives 93.0%.
    assert "93.0%" in heading(10)


def test_presenting_shows_the_picture_and_then_the_open_tab():
    page = Page("subspaces", A="1,2;3,6", tab="elimination", present=1)
    assert page.player.isPresenting and not page.app.sidebar.radio and not page.scenes
    assert json.loads(page.player.slide.figure.scene)["name"] == "subspaces"
    page.session.part = "tab"
    assert page.run().player.captions[1].title == "Elimination" and "<math" in page.player.slide.heading


def test_a_link_to_a_lesson_that_is_not_here_says_so():
    assert "not in this browser" in Page("lesson", lesson="@0123456789ab", lesson_step="x").errors[0]


def test_a_saved_page_has_a_true_finding_for_each_value_of_its_slider():
    page = Page("subspaces", A="1,c;c,4.41")
    (slides,) = interactive_page.deck_of(page.session.shown.lesson, page.session.workspace).slides
    labels = slides[0].slider.labels
    assert len(labels) == len(slides) > 20
    for label, slide in zip(labels, slides, strict=True):
        rank = 1 if label in ("21/10", "−21/10") else 2
        assert words(slide.heading).startswith(f"With c = {label}. Rank {rank}")
    assert len(slides[0].slider.drops) == 2


def test_the_command_saves_the_tour_in_a_small_file(tmp_path, monkeypatch):
    export(monkeypatch, "tour", "-o", page := tmp_path / "tour.html")
    assert page.stat().st_size < 2_500_000
    deck = deck_in(page.read_text(encoding="utf-8"))
    assert len(deck["slides"]) == 12 and all(slide["figure"] for step in deck["slides"] for slide in step)


def test_the_command_saves_a_lesson_or_a_view_and_says_what_it_holds(tmp_path, monkeypatch, capsys):
    (file := tmp_path / "week.fourspaces").write_bytes(saved(three_steps()))
    export(monkeypatch, file, "-o", page := tmp_path / "week.html")
    assert len(deck_in(page.read_text(encoding="utf-8"))["captions"]) == 3
    assert "uploaded data, from lab.csv" in capsys.readouterr().out
    (file := tmp_path / "lab.csv").write_bytes(LAB)
    export(monkeypatch, file, "--page", "pca", "-o", page)
    assert deck_in(page.read_text(encoding="utf-8"))["title"] == "PCA: lab.csv"


@pytest.mark.parametrize(
    ("content", "output", "reason"),
    [
        (None, "out.html", "No such file"),
        (b"just words", "out.html", "no figure"),
        (LAB, "in.csv", "overwrite"),
    ],
)
def test_the_command_refuses_with_a_reason(content, output, reason, tmp_path, monkeypatch, capsys):
    if content:
        (tmp_path / "in.csv").write_bytes(content)
    with pytest.raises(SystemExit):
        export(monkeypatch, tmp_path / "in.csv", "-o", tmp_path / output)
    assert reason in capsys.readouterr().err and not (tmp_path / "out.html").exists()


@pytest.mark.parametrize(
    "typed",
    [
        "<img src=x onerror=alert(1)> <script>alert(1)</script>",
        "![a](http://example.org/a.png) [b](javascript:alert(1)) <http://example.org> [c]\n\n[c]: http://example.org",
        r"$\text{<img src=x onerror=alert(1)>}$ $\text{&lt;img src=x&gt;}$",
        r"$\href{http://example.org}{x}$ $\style{background:url(//example.org)}{x}$ $\class{fs-player}{x}$",
        r'$\color{red" onclick="alert(1)}{x}$ $$\frac{1}{$$ $\left($',
        r"$\def\a{\b\b}\def\b{\a\a}\a$ $" + "{" * 1500 + "x" + "}" * 1500 + "$",
    ],
)
def test_a_steps_text_can_run_nothing_and_fetch_nothing(typed):
    elements = list(ElementTree.fromstring(f"<div>{markup.of_markdown(typed)}</div>").iter())
    assert {one.tag for one in elements if "MathML" not in one.tag} <= {"div", "p", "span", "code"}
    assert not {name for one in elements for name in one.attrib} & {
        "src",
        "href",
        "style",
        "onclick",
        "onerror",
    }


@pytest.mark.parametrize("typed", ["$Ax$", "$ Ax $", r"\(Ax\)", "So\n\\[ Ax \\]\nhere", "a|b\n-|-\n1|$Ax$"])
def test_mathematics_is_read_as_people_write_it(typed):
    assert "<mi>A</mi><mi>x</mi>" in markup.of_markdown(typed)


def test_aligned_equations_are_a_table_and_an_augmented_matrix_has_its_bar():
    assert markup.of_latex(r"\begin{aligned} a &= b \\[2pt] c &= d \end{aligned}").count("<mtd") == 4
    assert markup.of_latex(r"\begin{array}{cc|c} 1&2&3 \\ 4&5&6 \end{array}").count("fs-ruled") == 2


def test_money_is_no_mathematics():
    assert markup.of_markdown("$5 and $6") == "<p>$5 and $6</p>\n"


@pytest.mark.parametrize("change", [{"page": "../os"}, {"records": []}])
def test_a_damaged_lesson_is_refused(change):
    index = json.loads(zipfile.ZipFile(io.BytesIO(saved(Page("svd").click(ADD)))).read("workspace.json"))
    index["lessons"][0]["steps"][0]["view"] |= change
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("workspace.json", json.dumps(index))
    assert "was not opened" in Page("svd").upload("w.fourspaces", file.getvalue()).errors[0]


def test_a_full_lesson_still_opens_after_a_removal_is_undone():
    page = Page("svd").click(ADD)
    lesson = page.session.workspace.lesson
    lesson.steps += [msgspec.structs.replace(lesson.steps[0], id=new_id()) for _ in range(MOST_STEPS - 1)]
    page.go("lesson").write("Title of the step", "Mine").click("Remove").go("svd").click(ADD)
    page.go("lesson").click("Undo removing “Mine”")
    assert (
        len(Page("svd").upload("w.fourspaces", saved(page)).session.workspace.lesson.steps) == MOST_STEPS + 1
    )
