"""Runs take turns, but a slow or broken one does not hold up the others."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from fourspaces.shell.turns import Turns


def test_quick_runs_do_not_overlap():
    turns, log = Turns(60), []

    def run(_):
        with turns.take():
            log.append("began")
            time.sleep(0.002)
            log.append("ended")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(run, range(8)))
    assert log == ["began", "ended"] * 8


def test_slow_runs_go_on_side_by_side():
    turns, all_inside = Turns(0.01), threading.Barrier(3, timeout=60)

    def run(_):
        with turns.take():
            return all_inside.wait()

    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(run, range(3))) == [0, 1, 2]


def test_a_run_that_is_cut_short_ends_its_turn():
    turns, has_begun = Turns(3600), threading.Event()

    def run():
        with turns.take():
            has_begun.set()

    with pytest.raises(KeyError), turns.take():
        raise KeyError
    threading.Thread(target=run, daemon=True).start()
    assert has_begun.wait(60)
