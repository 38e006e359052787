"""What the data is, what drives its components, and the tabs that show it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from fourspaces import core

from .harness import Page
from .test_pca import csv, enter, press

RNG = np.random.default_rng(0)
GENES = [f"gene{k}" for k in range(700)]
SAMPLES = ["s1", "s2", "s3", "s4", "s5", "s6", "s7", "s8"]
TREATED = np.arange(8) % 2
DEPTHS = np.array([1, 3, 2, 1, 3, 2, 1.5, 2.5])
READS = RNG.poisson(
    DEPTHS[:, None] * RNG.lognormal(3, 1.5, 700) * np.exp(np.outer(TREATED, RNG.normal(0, 0.2, 700)))
)


def lab_file(values, names, **annotations):
    cells = np.column_stack([*annotations.values(), values.astype(str)])
    return Page("pca").upload("lab.csv", csv(["sample", *annotations, *names], cells, SAMPLES))


def counts(values=READS):
    return lab_file(values, GENES, drug=np.array(["water", "dex"])[TREATED], tube=list("abcdefgh"))


def choose(page, label, value):
    next(group for group in page.app.get("button_group") if group.label == label).set_value(value)
    return page.run()


def spectra():
    wavelengths = np.arange(400, 600, 2)
    peaks = np.exp(-(((wavelengths - 480 - 9 * TREATED[:, None]) / 20) ** 2))
    values = (DEPTHS[:, None] * (1 + peaks) + RNG.normal(0, 0.002, peaks.shape)).round(4)
    return lab_file(values, wavelengths, leaf=np.array(["young", "old"])[TREATED]), values


def test_airway_opens_with_the_reference_shares(shared):
    counts, sheet = (
        (shared / "lab" / f"airway_{name}.csv").read_bytes() for name in ("rawcounts", "metadata")
    )
    page = Page("pca").upload("counts.csv", counts, "sheet.csv", sheet)
    assert "8 samples (columns) × 64,102 genes." in page.text and "treated" in repr(page.scenes)
    assert "Normalised log counts. PC1 and PC2 hold 58.6% of the variance: 30.9% and 27.7%." in page.text
    assert "normalised by median ratio, ln(1 + x), the 500 most variable of 64,102" in page.text


def test_the_kind_sets_the_steps_and_each_can_be_changed():
    page = counts()
    assert "normalised by median ratio, ln(1 + x), the 500 most variable of 700, centred" in page.text
    assert "Normalised counts." in choose(page, "Logarithm", "none").text
    page.app.number_input[0].set_value(None)
    assert "8 rows × 700 variables; normalised by median ratio, centred" in page.run().text
    assert "variables; ln(1 + x), centred, standardised" in choose(page, "The data is", "concentrations").text
    choose(page, "The data is", "counts").set(tab="python")
    assert "log='1+x', normalise='median_ratio', top=500" in page.app.code[0].value


def test_typed_counts_and_old_links_are_left_as_they_are():
    page = Page("pca", A=csv(GENES[:150], READS[:, :150]).decode())
    assert "variables; centred, not scaled" in page.text
    assert "Normalised log counts" in page.set(kind="counts").text
    assert page.link.endswith("&kind=counts")


def test_totals_that_drive_pc1_are_named_and_cured_in_a_click():
    page = counts().set(kind="measurements")
    assert "PC1 follows the sample totals. PC1 and PC2 hold" in page.text
    assert "normalised by total" in press(page, "Normalise").text
    assert "follows" not in page.text
    assert "normalised by SNV" in press(spectra()[0], "Normalise").text


def test_a_sample_with_no_reads_is_excluded_and_named():
    page = counts(READS * (np.arange(8) != 2)[:, None])
    assert "7 rows × 500" in page.text
    assert "nothing to normalise: s3." in page.text


def test_a_column_that_drives_pc1_is_named_and_can_be_set_aside():
    values = np.column_stack([RNG.normal(size=(8, 4)).round(2), [40.5, 7, 93, 12, 66, 2, 81, 25]])
    page = lab_file(values, [*"abcd", "rack"])
    assert "PC1 is mostly “rack”." in page.text
    assert {button.label for button in page.app.main.button} >= {"Standardise", "Set it aside"}
    assert "8 rows × 4 variables" in press(page, "Set it aside").text
    assert "Set aside: rack." in page.text
    assert "PC1 is mostly “rack”." in press(page, "Back to the usual variables").text


def test_drivers_open_for_a_lab_file_and_leave_out_names():
    page = counts()
    assert "PC1 goes with drug" in page.text
    assert "nearly every row has its own value: tube." in page.text
    layout = page.scenes["drivers"].panes[0].figure["layout"]
    assert layout["yaxis"]["ticktext"] == ["drug (2 groups)", "sample totals"]
    assert page.set(tab="scree").report.count('"name":"drivers"') == 1


def test_loadings_are_sorted_and_searched_for_any_component():
    page = counts().set(tab="loadings", component=3, sort="negative", flip=3)
    result = core.pca(READS, normalise="median_ratio", log="1+x", top=500)
    first = GENES[result.variables[result.directions[:, 2].argmax()]]
    assert f"contribution (%) {first} −" in page.text
    assert len(page.scenes["clusters"].panes[0].figure["data"][0]["z"]) == 25
    unused = GENES[max({*range(700)} - {*result.variables})]
    assert f"In the table, but not analysed: {unused}." in enter(page, "Search", unused.upper()).text
    assert "No analysed variable has" in page.text


def test_genes_are_not_drawn_as_a_spectrum():
    for kind in ("counts", "measurements"):
        assert "directions" not in counts().set(tab="variables", kind=kind).scenes
    assert "directions" in spectra()[0].set(tab="variables").scenes


def test_spectra_are_drawn_in_their_groups_colours():
    page, values = spectra()
    for stage, wanted in (
        (None, (values[0] - values[0].mean()) / values[0].std(ddof=1)),
        ("read", values[0]),
    ):
        lines = (
            page.set(kind="spectra", tab="profiles", profiles=stage)
            .scenes["profiles"]
            .panes[0]
            .figure["data"]
        )
        assert_allclose(lines[0]["y"], wanted)
    assert lines[0]["x"][0] == 400
    assert lines[0]["line"] == lines[2]["line"] != lines[1]["line"]
    assert len(page.set(colour="column 400").scenes["profiles"].panes[0].figure["data"]) == 9


def test_the_formula_is_for_teaching():
    page = Page("pca", A="1 2 3; 4 5 6; 7 8 9")
    assert r"\hat{X} = X" in page.latex
    assert "span its row space, which has 1 dimension." in page.text
    assert "null space, which has the other 2." in page.text
    assert not counts().latex


def test_entries_below_a_limit_are_named_and_bring_no_choice_about_gaps():
    page = Page("pca").upload("soil.csv", b"Cu,Cd\n12,0.9\n15,bdl\n14,1.2\n11,bdl\n")
    assert "4 rows × 2 variables" in page.text and "2 values below a detection limit" in page.text
    assert "Gaps" not in [group.label for group in page.app.get("button_group")]


@pytest.mark.parametrize(
    ("corner", "words"),
    [(0.5, "hold 83.3% of the variance: 66.7% and 16.7%"), (-0.9, "it is not positive semidefinite")],
)
def test_a_correlation_matrix_has_components_and_no_scores(corner, words):
    page = Page("pca").upload("r.csv", f",x,y,z\nx,1,0.5,{corner}\ny,0.5,1,0.5\nz,{corner},0.5,1\n".encode())
    assert words in page.text.replace("so it is", "it is")
    assert "no observations, so there are no scores" in page.text
    assert set(page.scenes) == {"variables", "scree"}
    for tab in ("loadings", "python"):
        assert not page.set(tab=tab, flip=1, scale="standardise").errors
    assert "cumulative %" in page.report
    assert "of 2 variables" in page.set(variables="x, y").text
