"""Handles from the keyboard, and scenes without Python or in a box of fixed size."""

from dataclasses import replace

import numpy as np
import pytest

from fourspaces.figures import to_html
from fourspaces.figures.scene import Scene
from tests.pages.harness import Page

from .driver import Visitor
from .test_geometry import centre, swipe

SHOW = "(host, [json, owner]) => host.scene.show(json, null, owner)"


def scene_of(path, **link):
    return next(part for part in Page(path, **link).session.shown.content if isinstance(part, Scene))


class Reader(Visitor):
    """Someone with a file that holds one scene. `outdated` counts the scene's events of that name."""

    def settle(self, pause=100):
        self.page.wait_for_timeout(pause)
        self.page.wait_for_selector("[data-drawn=true]")
        return self

    def show(self, scene, owner=None):
        self.host.evaluate(SHOW, [scene.to_json(), owner])
        return self.settle()

    def value(self, handle):
        return self.page.locator(f"[data-handle={handle}]").get_attribute("aria-valuetext")

    @property
    def host(self):
        return self.page.locator(".fs-scene").locator("..")

    @property
    def readout(self):
        return self.page.locator(".fs-readout").inner_text()

    @property
    def outdated(self):
        return self.page.evaluate("outdated")


@pytest.fixture
def read(browser, tmp_path):
    readers = []

    def open_file(scene, **options):
        (tmp_path / "scene.html").write_text(to_html(scene), encoding="utf-8")
        readers.append(reader := Reader(browser, tmp_path.as_uri(), **options))
        reader.page.add_init_script("outdated = 0; addEventListener('fs-outdated', () => outdated++)")
        return reader.open("/scene.html")

    yield open_file
    for reader in readers:
        reader.close()
    assert [fault for reader in readers for fault in reader.faults] == []


def test_keys_drop_the_rank_and_the_handle_keeps_its_focus(visit):
    user = visit("/?A=1,1;1,1.3&view=A")
    user.page.get_by_role("slider", name="column 2 of A").press("ArrowDown")
    user.page.wait_for_function("document.querySelector('.fs-finding').innerText.startsWith('Rank 1')")
    user.settle().page.keyboard.press("ArrowDown")
    user.page.wait_for_function("document.querySelector('.fs-finding').innerText.startsWith('Rank 2')")
    user.settle().drag("column2", 30, 30)
    assert not user.page.locator(".fs-scene :focus").count()


def test_without_python_b_outdates_the_finding_and_x_does_not(read):
    user = read(replace(scene_of("subspaces", A="1 2; 3 6", view="b", b="1,3"), description="Many solutions"))
    assert user.page.get_by_role("figure", name="Many solutions").count()
    assert "shortest solution" in user.readout
    user.drag("b", 40, 40).drag("b", 10, 0)
    assert user.outdated == 1 and "misses by" in user.readout
    assert not user.page.get_by_role("figure", name="Many solutions").count()
    for entry, text in enumerate(("1/3", "1"), 1):
        user.page.get_by_label(f"b entry {entry}").fill(text)
    assert "shortest solution" in user.readout
    assert user.page.get_by_label("b entry 1").input_value() == "1/3"

    first, second = (scene_of("subspaces", A=A, x=x) for A, x in (("1 2; 3 6", "1,1"), ("1 2; 3 7", "2,1")))
    moved = user.show(first, "step").drag("x", -60, 0).value("x")
    assert user.outdated == 1 and moved != "(1, 1)"
    assert user.show(second, "step").value("x") == moved
    assert user.show(second, "next step").value("x") == "(2, 1)"


def test_without_python_the_rank_follows_one_handle_after_another(read):
    user = read(scene_of("subspaces", A="1 2; 3 4", view="A"), has_touch=True)
    swipe(user, *centre(user, "column1"), 60, 40)
    user.drag("row2", -120, 100)
    way = np.subtract(centre(user, "column1"), centre(user, "column2"))
    for pixels, rank in ((way + 3, 1), ((0, -60), 2)):
        user.drag("column2", *pixels)
        entries = [
            float(text.replace("−", "-")) for text in user.page.locator(".fs-matrix > *").all_inner_texts()
        ]
        assert np.linalg.matrix_rank(np.reshape(entries, (2, 2))) == rank
        assert user.readout.startswith(f"Rank {rank}")


def test_a_scene_fills_its_box_and_follows_it(read):
    user = read(scene_of("subspaces", A="1 2; 3 6"), width=1920, height=1080)
    for width, height, zoom in ((1200, 480, 1.1), (1800, 760, 1.7), (660, 300, 0.7)):
        style = f"position: fixed; inset: 0 auto auto 0; width: {width}px; height: {height}px"
        user.host.evaluate("(host, style) => Object.assign(host, { className: 'fs-fill', style })", style)
        parts = [user.settle(300).page.locator(part).bounding_box() for part in (".fs-panes", ".fs-footer")]
        assert sum(part["height"] for part in parts) == pytest.approx(height, abs=3)
        assert user.host.evaluate("(host) => [host.scrollWidth, host.scrollHeight]") == [width, height]
        assert user.host.evaluate("(host) => host.scene.zoom") == pytest.approx(zoom, abs=0.05)


def test_with_reduced_motion_play_shows_only_the_ends_of_stages(read):
    user = read(scene_of("svd", A="2 1; 0 1", view="motion", t=1.4), reduced_motion="reduce")
    seen = user.page.get_by_role("button", name="Play").evaluate(
        """async (play) => {
            const [slider, seen] = [document.querySelector("[type=range]"), new Set()];
            for (play.click(); !seen.has("3"); await new Promise(requestAnimationFrame)) seen.add(slider.value);
            return [...seen];
        }"""
    )
    assert seen == ["1.4", "2", "3"]
