import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from fourspaces.core import Table, pca
from fourspaces.core.examples import EXAMPLES
from fourspaces.core.stats.drivers import correlation_with_totals, drivers, lone_variable
from fourspaces.core.stats.top_variables import cluster_map, matching, ranked

RNG = np.random.default_rng(0)
BATCH = np.arange(24) % 3
VALUES = RNG.normal(size=(24, 10)) + np.outer(BATCH == 1, [9] * 4 + [-9] * 2 + [0] * 4)


def related(**annotations):
    result = pca(
        Table(VALUES, annotations={name: list(map(str, each)) for name, each in annotations.items()})
    )
    return drivers(result, 3), result.scores[:, :3]


def test_groups_and_numbers_against_scipy():
    age = RNG.uniform(20, 70, 24).round(1)
    found, scores = related(site=np.array(list("abc"))[BATCH], age=["", *age[1:]])
    assert found.names == ["site (3 groups)", "age"]
    anova = stats.f_oneway(*(scores[level == BATCH] for level in range(3)))
    line = stats.pearsonr(age[1:, None], scores[1:])
    assert_allclose(found.shares, [2 * anova.statistic / (2 * anova.statistic + 21), line.statistic**2])
    assert_allclose(found.p_values, [anova.pvalue, line.pvalue])
    assert list(found.to_frame("shares").columns) == ["PC1", "PC2", "PC3"]


def test_a_batch_written_as_a_number_is_not_missed():
    found, _ = related(batch=BATCH, run=BATCH)
    assert found.names == ["batch (3 groups)", "run", "run (3 groups)"]
    assert_allclose(found.shares[:, 0], [1, 0, 1], atol=0.02)


def test_a_level_for_nearly_every_row_explains_nothing():
    found, _ = related(
        tube=["t0", *(f"t{k}" for k in range(23))], lab=["x"] * 24, pair=np.arange(24) // 2 * 1j
    )
    assert (found.names, found.unique) == (["pair (12 groups)"], ["tube"])
    assert found.shares[0, 0] > 0.2 and found.p_values[0, 0] > 0.05


def test_totals_count_only_where_adding_up_means_something():
    sizes = np.outer(RNG.uniform(1, 3, 24), RNG.uniform(5, 9, 10)) + RNG.uniform(size=(24, 10))
    assert correlation_with_totals(pca(sizes)) > 0.99
    assert correlation_with_totals(pca(sizes, normalise="total")) is None
    assert not drivers(pca(sizes - 12)).factors
    penguins = pca(EXAMPLES["penguins"].load(), scale=True, missing="drop")
    assert correlation_with_totals(penguins) is None


def test_one_column_can_drive_pc1_without_holding_most_of_the_variance():
    values = np.column_stack([RNG.normal(size=(60, 200)), 0.4 * np.arange(60)])
    result = pca(values)
    assert result.explained[0] < 0.3
    assert (lone_variable(result).name, lone_variable(result).share > 0.8) == ("column 201", True)
    assert lone_variable(pca(values, scale=True)) is None
    assert lone_variable(pca(np.vstack([np.diag([3, 2, 1]), -np.diag([3, 2, 1])]))) is None
    assert lone_variable(pca(values[:, :1])) is None


def test_variables_are_ranked_and_searched():
    result = pca(Table(np.outer([1.0, 2, 4], [1, -3, 2]), None, ["b", "Ab", "c"]))
    orders = [
        ranked(result, 0, order).tolist() for order in ("size", "positive", "negative", "name", "table")
    ]
    assert orders == [[1, 2, 0], [1, 0, 2], [2, 0, 1], [1, 0, 2], [0, 1, 2]]
    assert [matching(result.variable_names, text).tolist() for text in ("B", "a, c", " ", ".")] == [
        [0, 1],
        [1, 2],
        [0, 1, 2],
        [],
    ]


def test_the_cluster_map_keeps_like_with_like():
    found = cluster_map(pca(VALUES), 0, 6, np.arange(24))
    assert sorted(found.variables) == list(range(6))
    assert np.abs(np.diff(BATCH[found.rows] == 1)).sum() == np.abs(np.diff(found.variables < 4)).sum() == 1
    assert_allclose(found.values, stats.zscore(VALUES, ddof=1)[np.ix_(found.rows, found.variables)])
    assert found.row_tree.branches.shape == (23, 4, 2)


@pytest.mark.parametrize("values", [[[1], [2]], [[1, 5], [2, 5]], [[1e200, 2e200], [0, 0], [3e200, 0]]])
def test_the_cluster_map_of_an_awkward_matrix(values):
    assert np.isfinite(cluster_map(pca(values), 0, 30, np.arange(len(values))).values).all()
