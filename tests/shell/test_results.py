"""Users share the results of built-in examples and nothing else, and work ends when nobody waits for it."""

import gc
import threading
import time
import weakref
from contextlib import nullcontext

import numpy as np
import pytest

from fourspaces.core import PCA, NeuralAnalysis, pca
from fourspaces.core.neural.inputs import Inputs
from fourspaces.core.progress import report
from fourspaces.shell import jobs, results
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.origins import Builtin, Typed
from tests.pages.harness import Page


@pytest.fixture(autouse=True)
def pool(monkeypatch):
    monkeypatch.setattr(results, "SHARED", results.Shared())
    return results.SHARED


def analysis(page):
    return next(kept.result for kept in page.dataset.results._kept if type(kept.result) is PCA)


def test_a_second_user_of_an_example_computes_nothing(monkeypatch):
    first, computed, outcome = Page("pca"), [], results.Call.outcome
    monkeypatch.setattr(results.Call, "outcome", lambda call: computed.append(call.function) or outcome(call))
    second = Page("pca")
    assert analysis(second) is analysis(first) and second.text == first.text
    assert not {function.__name__ for function in computed} & {
        "_read",
        "_run",
        "_parallel_analysis",
        "_biplot",
    }
    assert analysis(second.set(scale="pareto")) is not analysis(first.run())


@pytest.mark.parametrize(
    "link", [{}, {"tab": "epochs"}, {"mode": "fit", "tab": "control"}, {"mode": "compare"}]
)
def test_a_second_user_of_the_simulated_task_analyses_nothing(monkeypatch, link):
    first, computed, outcome = Page("potent-null", **link), [], results.Call.outcome
    monkeypatch.setattr(results.Call, "outcome", lambda call: computed.append(call.function) or outcome(call))
    assert Page("potent-null", **link).text == first.text
    assert all(function.__name__.endswith("_scene") for function in computed)


def test_a_users_labels_for_the_simulated_task_are_not_shared(pool):
    page = Page("potent-null", labels="typed", names="ada bo cy di ed flo gus hal")
    assert "flo" in str(page.scenes["time-courses"])
    assert not any(isinstance(result, Inputs | NeuralAnalysis) for _, result, _ in pool._kept)


def test_nothing_of_a_users_is_shared_or_outlives_them(pool):
    def tour(b, A):
        page = Page("subspaces", view="b", b=b, tab="solve").set(view="x", x=b).set(tab="compare")
        page.go("pca").example("Palmer penguins").set(tab="loadings", search=b).type(A)
        for path in ("subspaces", "svd", "duality", "pca", "potent-null", "data"):
            page.go(path)
        page.upload("mine.csv", A.replace(";", "\n").encode())
        for path in ("subspaces", "svd", "duality", "pca", "potent-null", "data"):
            page.go(path)
        return page

    tour("1,2,3", "1 2 3; 4 5 7; 2 2 9")
    before = {call for call, *_ in pool._kept}
    page = tour("7,8,6", "5 2 8; 3 3 1; 9 4 4")
    # Had any shared call taken a user's numbers, other numbers would have added another.
    assert {call for call, *_ in pool._kept} == before
    tables = [weakref.ref(one.table) for one in page.session.workspace.datasets if not one.example]
    page.session.workspace.remove(*page.session.workspace.datasets)
    del page
    gc.collect()
    assert len(tables) == 2 and not any(table() for table in tables)


def test_a_users_numbers_beside_an_example_are_not_shared(pool):
    table, own = Dataset(Builtin("penguins")).table, Dataset(Typed("1 2; 3 5")).table
    assert pool.admits(results.Call(pca, (table,), {"scale": True}))
    assert pool.admits(results.Call(pca, (table, 2), {}, only_options=True))
    for argument in ("1,2", [1, 2], 2.5, {"mine": None}):
        assert not pool.admits(results.Call(pca, (table, argument), {}))
    for argument in (own, np.ones(2), [own.values], Typed("1"), b"1"):
        assert not pool.admits(results.Call(pca, (table, argument), {}, only_options=True))
    assert not any(pool.admits(results.Call(function, (), {})) for function in (own.transposed, lambda: own))


def test_the_shared_results_are_bounded(pool, monkeypatch):
    monkeypatch.setattr(results, "_MOST_SHARED", 3)
    for size in range(1, 6):
        Dataset(Builtin("line")).cached(np.ones, size, only_options=True)
    assert [len(result) for _, result, _ in pool._kept] == [5, 4, 3]
    Dataset(Builtin("line")).cached(np.ones, 2**23, only_options=True)
    assert sum(size for *_, size in pool._kept) <= 64 * 2**20


class Clicked(BaseException):
    pass


def loop(name, log, finish):
    log.append(f"{name} began")
    try:
        while not finish.wait(0.005):
            report(0.25)
    except jobs.Abandoned:
        log.append(f"{name} stopped")
        raise
    return name


@pytest.fixture
def interrupted(monkeypatch):
    """A dataset whose run was ended by a click while it showed the progress of `loop`."""
    dataset, log, finish, shown = Dataset(Typed("1")), [], threading.Event(), []

    def show(text):
        shown.append(text)
        if text.endswith("%"):
            raise Clicked

    with monkeypatch.context() as patch, pytest.raises(Clicked):
        patch.setattr(jobs, "_QUIET_SECONDS", 0.01)
        patch.setattr(jobs, "spinner", lambda: nullcontext(show))
        dataset.cached(loop, "a", log, finish, doing="Looping…")
    assert shown[-1] == "Looping… 25%"
    yield dataset, log, finish
    finish.set()


def test_the_next_run_takes_over_work_that_it_still_needs(interrupted):
    dataset, log, finish = interrupted
    threading.Timer(0.1, finish.set).start()
    assert dataset.cached(loop, "a", log, finish) == "a" and log == ["a began"]


def test_work_ends_once_nobody_waits_and_can_be_asked_for_again(interrupted, monkeypatch):
    dataset, log, finish = interrupted
    monkeypatch.setattr(jobs, "_GRACE_SECONDS", 0)
    deadline = time.monotonic() + 10
    while len(log) < 2 and time.monotonic() < deadline:
        time.sleep(0.01)
    assert log == ["a began", "a stopped"]
    finish.set()
    assert dataset.cached(loop, "a", log, finish) == "a"


def test_other_arguments_end_the_earlier_work_first(interrupted, monkeypatch):
    dataset, log, _ = interrupted
    monkeypatch.setattr(jobs, "_GRACE_SECONDS", 1000)
    (done := threading.Event()).set()
    assert dataset.cached(loop, "b", log, done) == "b" and log == ["a began", "a stopped", "b began"]
