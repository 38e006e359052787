"""Takes the manual's pictures by following its steps: `python -m docs.screenshots`. It needs Chromium.

To retake only some, name their functions, as in `python -m docs.screenshots lab_file`.
"""

import io
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from tests.browser.driver import Visitor, chromium, serve

IMAGES = Path(__file__).with_name("images")
EXAMPLES = Path(__file__).with_name("examples")
_POINTER = np.array([(0, 0), (0, 22), (5, 17), (9, 26), (13, 24), (9, 16), (16, 16)])

_LESSON = [
    {
        "Title of the step": "Many inputs, one output",
        "Text": "Drag $x$ along the dashed line. Why does $Ax$ stay still?",
    },
    {
        "Title of the step": "Solving Ax = b",
        "Question": "Is there a solution for every $b$?",
        "Answer": "No. $b$ must lie on the green line.",
    },
    {"Title of the step": "A flattened circle", "Text": "Drag $x$ round the circle. Where is $Ax$ longest?"},
]


def animation(user: Visitor) -> None:
    """The third column is dragged into the plane of the other two."""
    user.open("/?A=2,0,0;0,2,1;-2,0,2&view=A")
    area, frames, durations = _main_area(user), [], []

    def frame(pointer: np.ndarray, milliseconds: int) -> None:
        picture = _picture(user, area)
        outline = _POINTER + pointer - (area["x"], area["y"])
        ImageDraw.Draw(picture).polygon([*map(tuple, outline)], "black", "white")
        frames.append(picture)
        durations.append(milliseconds)

    start, origin = _middle(user, "[data-handle=column3]"), _middle(user, ".gl-container canvas")
    goal = origin - 0.8 * (_middle(user, "[data-handle=column2]") - origin)
    user.page.mouse.move(*start)
    frame(start, 1200)
    user.page.mouse.down()
    for eased in (1 - np.cos(np.linspace(0, np.pi, 28)[1:])) / 2:
        pointer = start + eased * (goal - start)
        user.page.mouse.move(*pointer)
        frame(pointer, 70)
    user.page.mouse.up()
    user.settle()
    if not user.finding.startswith("Rank 2"):
        raise RuntimeError(f"The column did not snap: {user.finding}")
    frame(goal, 3000)
    frames[0].save(
        IMAGES / "rank-drops.webp", save_all=True, append_images=frames[1:], duration=durations, quality=85
    )


def pages(user: Visitor) -> None:
    for name, address in {
        "subspaces": "/?example=rank-two",
        "svd": "/svd?example=stretch",
        "duality": "/duality?example=penguin-means",
    }.items():
        _save(user.open(address), name)


def lesson(user: Visitor) -> None:
    add = "Add this view to the lesson"
    user.open("/").type("1 2; 3 6").click("Slide x along the null space").click(add)
    user.click("Solve Ax = b").click(add).go("SVD").click(add).go("Lesson")
    steps = user.page.get_by_test_id("stSidebar").get_by_test_id("stRadio").locator("[role=radiogroup] label")
    for place, fields in reversed(list(enumerate(_LESSON))):
        steps.nth(place).click()
        user.settle()
        for label, words in fields.items():
            _enter(user, label, words)
    user.page.get_by_test_id("stToast").last.wait_for(state="hidden")
    _save(user, "class-editing")
    user.click("Present")
    for _ in range(2):
        user.page.keyboard.press("ArrowRight")
        user.settle()
    _save(user, "class-presenting")


def lab_file(user: Visitor) -> None:
    user.open("/pca").upload([EXAMPLES / "metabolites.csv", EXAMPLES / "mice.csv"])
    _save(user.click("Check the reading"), "lab-roles")
    user.go("PCA").click("Prepare").click("Concentrations").click("Prepare")
    user.choose("Colour", "diet").click("Figure").click("Hull").click("Figure")
    _save(user, "lab-scores")


def recording(user: Visitor) -> None:
    user.open("/pca").upload(EXAMPLES / "spikes.csv").click("Spike times in seconds")
    user.upload(EXAMPLES / "trials.csv").click("Arrange").choose("Align to", "go_time")
    _enter(user, "Smooth (ms)", "40")
    _save(user.click("Arrange"), "recording-paths")
    user.go("Potent and null").upload(EXAMPLES / "decoder.csv")
    user.click("Use this as the decoder for spikes.csv").click("Epochs").click("Use epochs")
    _enter(user, "Preparation (ms)", "-400 to -100")
    _enter(user, "Movement (ms)", "100 to 400")
    user.page.get_by_role("tablist").evaluate("(tabs) => tabs.scrollIntoView({ block: 'start' })")
    user.page.mouse.wheel(0, -70)
    _save(user.settle(), "recording-epochs", _main_area(user) | {"height": 515})


def _enter(user: Visitor, label: str, words: str) -> None:
    field = user.page.get_by_label(label, exact=True)
    field.fill(words)
    field.blur()
    user.settle()


def _middle(user: Visitor, selector: str) -> np.ndarray:
    box = user.page.locator(selector).last.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def _main_area(user: Visitor) -> dict[str, float]:
    """The window without the sidebar and the row of pages."""
    box = user.page.get_by_test_id("stMain").bounding_box()
    return {"x": box["x"] + 20, "y": 60, "width": box["width"] - 40, "height": 605}


def _picture(user: Visitor, area: dict[str, float] | None) -> Image.Image:
    return Image.open(io.BytesIO(user.page.screenshot(clip=area))).convert("RGB")


def _save(user: Visitor, name: str, area: dict[str, float] | None = None) -> None:
    user.page.mouse.move(1000, 10)
    user.page.evaluate("document.activeElement.blur()")
    user.settle()
    _picture(user, area).save(IMAGES / f"{name}.webp", lossless=True)


def main(names: list[str]) -> None:
    with serve() as server, chromium() as browser:
        for steps in (animation, pages, lesson, lab_file, recording):
            if steps.__name__ in names or not names:
                user = Visitor(browser, server.url)
                steps(user)
                user.close()
                if user.faults:
                    raise RuntimeError("\n".join(user.faults))


if __name__ == "__main__":
    main(sys.argv[1:])
