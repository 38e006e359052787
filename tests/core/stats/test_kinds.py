import numpy as np
import pandas as pd
import pytest

from fourspaces.core import InputError, Table, pca, suggest_preparation
from fourspaces.core.examples import EXAMPLES
from fourspaces.core.stats.kinds import spectral_axis, suggest_kind

RNG = np.random.default_rng(0)
READS = RNG.poisson(np.outer(RNG.uniform(0.5, 2, 8), RNG.lognormal(3, 2, 600)))
CELLS = RNG.poisson(
    np.outer(RNG.uniform(0.3, 2, 300), np.minimum(RNG.lognormal(-2, 2, 600), 4) * RNG.gamma(1, 1, 600))
)
PEAKS = RNG.poisson(np.outer(RNG.uniform(1, 2, 8), 3 + 900 * np.exp(-(((np.arange(600) - 300) / 90) ** 2))))


def named(values, form="gene{}"):
    return Table(np.asarray(values, float), None, [form.format(k) for k in range(values.shape[1])])


def test_reads_are_normalised_by_median_ratio_and_sparse_cells_by_total():
    sparse = CELLS * (np.arange(300)[:, None] != np.arange(600) % 300)
    for values, method in ((READS, "median_ratio"), (sparse, "total")):
        assert suggest_kind(named(values)) == "counts"
        options = suggest_preparation(named(values), "counts").options
        assert options.keywords() == {"normalise": method, "log": "1+x", "top": 500}


def test_genes_that_go_by_numbers_are_still_genes():
    entrez = np.cumsum(RNG.geometric(0.2, 600)).astype(str).tolist()
    assert suggest_kind(Table(READS.astype(float), None, entrez)) == "counts"


@pytest.mark.parametrize(
    "table",
    [
        pytest.param(named(RNG.integers(1, 6, (200, 150))), id="Likert"),
        pytest.param(named(RNG.integers(0, 101, (200, 150))), id="sliders"),
        pytest.param(
            named(
                np.hstack([RNG.integers(0, top, (200, size)) for top, size in ((2, 60), (8, 80), (9e4, 2))])
            ),
            id="survey with incomes",
        ),
        pytest.param(named(RNG.binomial(2, RNG.uniform(0, 0.5, 500), (50, 500))), id="genotypes"),
        pytest.param(named(np.minimum(READS * 9, 255)), id="pixels"),
        pytest.param(named(PEAKS, "{}"), id="photon counts"),
        pytest.param(named(PEAKS, "X{}"), id="photon counts from R"),
        pytest.param(named(READS * 1000), id="intensities"),
        pytest.param(named(READS / 3), id="decimals"),
        pytest.param(named(READS - 1), id="negative"),
        pytest.param(named(READS[:, :20]), id="small"),
        pytest.param(named(READS[:1]), id="one row"),
        pytest.param(named(0 * READS), id="zeros"),
        pytest.param(named(np.where(READS == 7, np.nan, READS)), id="gaps"),
        pytest.param(Table(READS.astype(float)), id="unnamed"),
    ],
)
def test_other_whole_numbers_are_not_evident_counts(table):
    assert suggest_kind(table) == "measurements"


def test_no_example_is_taken_for_counts():
    assert {suggest_kind(example.load()) for example in EXAMPLES.values()} == {"measurements"}


def test_real_reads_are_counts_and_real_peak_heights_are_not(shared):
    reads = pd.read_csv(shared / "lab" / "featureCounts.txt", sep="\t", skiprows=1, index_col=0).iloc[:, 5:]
    heights = pd.read_csv(shared / "lab" / "metaboanalyst_hilic.txt", sep="\t", skiprows=[1], index_col=0)
    assert [suggest_kind(frame.T) for frame in (reads, heights)] == ["counts", "measurements"]


def test_a_blank_sample_is_excluded_where_rows_are_normalised():
    values = READS.copy()
    values[2] = 0
    options = suggest_preparation(values, "counts").options
    assert (options.exclude_rows, options.normalise) == ((2,), "median_ratio")
    assert len(pca(values, **options.keywords()).rows) == 7


@pytest.mark.parametrize(("least", "log"), [(0.5, True), (0, "1+x"), (-1, False)])
def test_concentrations_get_the_logarithm_that_they_can_take(least, log):
    options = suggest_preparation([[least, 2], [3, 5]], "concentrations").options
    assert (options.log, options.scale) == (log, True)


def test_an_unknown_kind_is_refused():
    with pytest.raises(InputError, match="'spectra'"):
        suggest_preparation(READS, "reads")


def test_only_a_continuous_axis_is_an_axis():
    assert spectral_axis(named(PEAKS, "{} nm")).tolist() == list(range(600))
    assert spectral_axis(named(READS, "{}")) is not None
    assert spectral_axis(named(READS, "ENSG{:011}")) is None
    assert spectral_axis(named(np.sort(READS, axis=1)[:, ::-1], "taxon {0} of {0}")) is None
