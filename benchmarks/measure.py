"""Test data, timing, memory and printing."""

import time
import tracemalloc
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourspaces.core.table import Array

Job = Callable[[], Any]


def recorded(rows: int, columns: int, offset: float = 3, seed: int = 0) -> Array:
    """Data as instruments give it: a decaying spectrum, noise, and means that are not zero."""
    random = np.random.default_rng(seed)
    signals = min(rows, columns, 30)
    values = (
        random.normal(size=(rows, signals))
        * 0.8 ** np.arange(signals)
        @ random.normal(size=(signals, columns))
    )
    values += 0.1 * random.normal(size=values.shape)
    values += offset * random.uniform(0.5, 1, columns)
    return values


def read_counts(genes: int, samples: int) -> NDArray[np.int64]:
    """A row for each gene, with levels that differ by orders of magnitude, in samples of unequal depth."""
    random = np.random.default_rng(1)
    means = random.lognormal(2, 2.5, (genes, 1)) * random.uniform(0.5, 2, samples)
    return random.poisson(means * np.exp(0.2 * recorded(genes, samples, offset=0)))


def seconds(job: Job) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def race(jobs: dict[str, Job], rounds: int = 5) -> dict[str, float]:
    """The best time of each job, run in turn. One that is far behind after a round is not run again."""
    best = dict.fromkeys(jobs, np.inf)
    first, *others = jobs
    for _ in range(rounds):
        leader = min(best[name] for name in others)
        for name, job in jobs.items():
            if name == first or best[name] <= 3 * leader:
                # numpy and scipy each have BLAS threads that spin for a moment after a call.
                time.sleep(0.15)
                best[name] = min(best[name], seconds(job))
    return best


def peak_bytes(job: Job) -> int:
    """The most that numpy, scipy and Python hold at once, beyond what they held before."""
    tracemalloc.start()
    try:
        job()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def heading(title: str, *columns: str) -> None:
    print(f"\n## {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def duration(time_taken: float) -> str:
    if time_taken < 0.00995:
        return f"{time_taken * 1000:.1f} ms"
    return f"{time_taken * 1000:.0f} ms" if time_taken < 1 else f"{time_taken:.1f} s"


def verdict(ratio: float, target: float | None) -> str:
    return "" if target is None else f"{target:g}×" + ("" if ratio >= target else ", missed")


def versus_heading(title: str) -> None:
    heading(title, "Job", "Fourspaces", "Fastest peer", "Ratio", "Target", "Extra memory")


def versus(
    job: str,
    ours: Job,
    peers: dict[str, Job],
    target: float | None,
    size: int | None,
    agree: Callable[[Any, Any], None],
) -> None:
    """One row. `agree` raises unless our answer is the fastest peer's; `size` is the matrix's, in bytes."""
    times = race({"": ours, **peers})
    peer = min(peers, key=times.__getitem__)
    agree(ours(), peers[peer]())
    ratio = times[peer] / times[""]
    memory = f"{peak_bytes(ours) / size:.1f}×" if size else ""
    row(
        job,
        duration(times[""]),
        f"{duration(times[peer])}, {peer}",
        f"{ratio:.2f}×",
        verdict(ratio, target),
        memory,
    )
