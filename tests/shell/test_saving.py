"""The `.fourspaces` file. Each `version-N.fourspaces` is a stored format's sample: never write one anew."""

import io
import json
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pytest
from scipy.io import savemat

from fourspaces.shell import saving
from tests.pages.harness import Page

SAMPLE = Path(__file__).with_name("version-1.fourspaces")


def saved(page):
    return saving.to_bytes(page.session.workspace, page.session.page, page.dataset)


def changed(change):
    file = io.BytesIO()
    with zipfile.ZipFile(SAMPLE) as old, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        index = json.loads(old.read("workspace.json"))
        change(index)
        new.writestr("workspace.json", json.dumps(index))
        for name in old.namelist()[1:]:
            new.writestr(name, old.read(name))
    return file.getvalue()


def test_version_1_opens_whole():
    page = Page("duality").upload("lesson.fourspaces", SAMPLE.read_bytes())
    assert page.listed == [
        "1,2;3,6",
        "Shear",
        "cube.npy: array",
        "Pasted cells",
        "lab.csv, edited",
        "lab.csv",
    ]
    assert page.session.page == "pca" and "4 rows × 2 variables; centred, standardised" in page.text
    assert page.dataset.table.row_labels == ["1", "3", "4", "7", "12"]
    assert page.show("lab.csv, edited").dataset.table.values[0].tolist() == [9, 10] and not page.link
    assert page.show("cube.npy: array").dataset.table.values[0].tolist() == [12, 13, 14, 15]
    assert page.show("Pasted cells").dataset.table.values[0].tolist() == [1.234, 2.345]
    assert "A is defective" in page.show("Shear").go("svd").text
    assert page.show("1,2;3,6").go("subspaces").link == "?A=1,2;3,6&view=b&b=1,3&tol=-9&ask=0"


def test_version_2_opens_whole():
    page = Page("svd").upload("study.fourspaces", SAMPLE.with_name("version-2.fourspaces").read_bytes())
    assert page.listed == ["1,c;c,4", "spikes.csv", "long.csv", "genes.tsv", "sheet.csv"]
    assert page.session.page == "pca" and "Normalised log counts" in page.text
    samples = page.dataset.samples
    assert samples.values[0].tolist() == [12, 1, 8] and samples.annotations["day"][:2] == ["Mon", "Tue"]
    assert page.show("long.csv").dataset.samples.values[3].tolist() == [9.5, 10.5, 11.5]
    assert "3 neurons × 20 bins of 100 ms" in page.show("spikes.csv").text
    assert "With c = 2. Rank 1" in page.show("1,c;c,4").go("subspaces").text


def test_version_3_opens_whole():
    page = (
        Page("svd")
        .upload("week.fourspaces", SAMPLE.with_name("version-3.fourspaces").read_bytes())
        .go("lesson")
    )
    first, second = page.session.workspace.lessons
    assert (first.title, second.title, list(page.session.workspace.titles().values())) == (
        "Week 3",
        "Spare",
        ["1,c;c,4", "lab.csv"],
    )
    assert [(step.title, step.text, step.question, step.answer, step.part) for step in first.steps] == [
        ("Flat", "Slide $c$.", "Rank?", "One.", "picture"),
        ("People", "", "", "", "tab"),
    ]
    assert "With c = 2. </span>Rank 1" in page.player.slide.heading
    page.session.step = 1
    assert '"name":"scree"' in page.run().player.slide.figure.scene


def version_1_of(name, content, page="pca", **settings):
    """The sample's layout, around one file that was opened with every default."""
    origin = {"type": "file", "name": name, "size": len(content), "crc32": zlib.crc32(content)}
    record = {
        "id": "@" + "0" * 12,
        "origin": origin,
        "item": None,
        "choices": {},
        "settings": {page: settings},
    }
    index = {"version": 1, "page": page, "shown": record["id"], "settings": {}, "datasets": [record]}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("workspace.json", json.dumps(index))
        archive.writestr(f"files/{record['id']}", content)
    return file.getvalue()


def test_version_1_keeps_its_reading_where_the_guesses_have_changed():
    counts = np.random.default_rng(0).poisson(np.geomspace(1, 9_000, 300)[:, None], (300, 4))
    lines = [f"g{row},{500 + 7 * row % 90},{','.join(map(str, cells))}" for row, cells in enumerate(counts)]
    table = "\n".join(["gene,Length,wt_1,wt_2,ko_1,ko_2", *lines]).encode()
    assert "4 samples (columns)" in Page("pca").upload("c.csv", table).text
    page = Page("pca").upload("w.fourspaces", version_1_of("c.csv", table))
    assert "300 rows × 5 variables; centred, not scaled" in page.text
    savemat(file := io.BytesIO(), {"D": np.array([(counts + trial,) for trial in range(3)], [("A", "O")])})
    assert Page("pca").upload("d.mat", file.getvalue()).dataset.table.shape == (900, 4)
    page = Page("pca").upload("w.fourspaces", version_1_of("d.mat", file.getvalue()))
    assert np.array_equal(page.dataset.table.values, counts)


def test_version_1_keeps_an_arrays_axes_and_times():
    activity = np.random.default_rng(0).normal(size=(6, 3, 2))
    np.save(file := io.BytesIO(), activity)
    settings = {"axes": "tcn", "bin": "20", "decoder": "typed", "weights": "1 0"}
    page = Page("pca").upload(
        "w.fourspaces", version_1_of("a.npy", file.getvalue(), "potent-null", **settings)
    )
    sums = np.square(activity - activity.mean(axis=(0, 1))).sum(axis=(0, 1))
    assert f"{sums[0] / sums.sum():.2%}" in page.text
    assert page.dataset.settings[""] == {"axes": "tcn", "bin": "20"}


def test_opening_twice_adds_only_what_has_changed_since():
    page = Page("svd", A="1,2;3,6").upload("a.csv", b"1,2\n3,5")
    file = saved(page)
    assert page.upload("renamed.zip", file).listed == ["1,2;3,6", "a.csv"]
    assert "1 layer" in page.set(view="layers").text
    assert page.upload("w.fourspaces", file).listed == ["1,2;3,6", "a.csv", "a.csv (2)"]
    assert "2 perpendicular directions" in page.text and "1 layer" in page.show("a.csv").text
    assert len(page.upload("w.fourspaces", file).listed) == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAMPLE.read_bytes()[:-40], "damaged"),
        (b"a,b\n1,2", "damaged"),
        (changed(lambda index: index.update(version=saving.VERSION + 1)), "newer Fourspaces"),
        (changed(lambda index: index["datasets"][0].update(settings=[1])), "damaged"),
        (changed(lambda index: index["datasets"][1]["origin"].update(example="none")), "damaged"),
    ],
    ids=["cut short", "no archive", "newer", "wrong type", "unknown example"],
)
def test_a_bad_file_is_refused_and_the_work_stays(content, cause):
    page = Page("subspaces", A="1,2;3,7").upload("w.fourspaces", content)
    assert cause in page.errors[0]
    assert page.listed == ["1,2;3,7"]


def test_the_browsers_copy_has_no_numbers_from_a_file():
    page = Page("data").upload("lesson.fourspaces", SAMPLE.read_bytes())
    copy = saving.for_browser(page.session.workspace)
    assert "1,2;3,6" in copy and "lab.csv, edited" in copy
    assert "41.5" not in copy and "2,345" not in copy
