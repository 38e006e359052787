"""Reading in a child process gives the same results, and a file that goes wrong there harms nothing else."""

import io
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest
from numpy.testing import assert_array_equal

from fourspaces.core import InputError, Source, open_source
from fourspaces.core.readers import isolated, processes
from fourspaces.core.readers.isolated import IsolatedSource
from fourspaces.core.readers.processes import POOL, Caps

CSV = b"Title\nid;group;a;b\ns1;x;1,5;2\ns2;y;3;NA\ns3;x;5;6\n"
WORDS = b"a,b\n" + b"1%,(2)\n" * 2_000_000


def workers():
    return [child for child in psutil.Process().children() if "core.readers.worker" in child.cmdline()]


def test_every_member_agrees_with_reading_in_this_process():
    here, apart = open_source(io.BytesIO(CSV)), IsolatedSource(CSV)
    assert (apart.format, apart.items, apart.default) == (here.format, here.items, here.default)
    assert (apart.guess(), apart.preview(size=2, top=2)) == (here.guess(), here.preview(size=2, top=2))
    ours, theirs = apart.table(columns="b, a"), here.table(columns="b, a")
    assert_array_equal(ours.values, [[2, 1.5], [np.nan, 3], [6, 5]])
    assert (ours.row_labels, ours.annotations, ours.notes) == (
        ["s1", "s2", "s3"],
        theirs.annotations,
        theirs.notes,
    )
    assert_array_equal(apart.arrays()[0], apart.array())
    with pytest.raises(InputError, match="no column named “c”"):
        apart.table(columns="c")


def test_files_that_share_workers_never_get_each_others_numbers():
    def read(number):
        with pytest.raises(InputError, match="PDF"):
            IsolatedSource(b"%PDF")
        source = IsolatedSource(f"a,b\n{number},0\n1,2\n".encode())
        return [source.table().values[0, 0] for _ in range(3)]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read, range(12))) == [[number] * 3 for number in range(12)]


@pytest.mark.parametrize(
    ("caps", "words"),
    [(Caps(0.05, 2**40), "seconds"), (Caps(600, 2**25), "GB of memory")],
    ids=["time", "memory"],
)
def test_a_file_past_a_cap_is_refused_and_the_next_is_read(monkeypatch, caps, words):
    monkeypatch.setattr(isolated, "caps_for", lambda _: caps)
    with pytest.raises(InputError, match=f"took more than .* {words}"):
        IsolatedSource(WORDS).table()
    monkeypatch.undo()
    assert IsolatedSource(CSV).table().shape == (3, 2)


def test_a_crash_is_a_message():
    source = IsolatedSource(WORDS)
    killed = workers()
    threading.Timer(0.1, lambda: [worker.kill() for worker in killed]).start()
    with pytest.raises(InputError, match="crashed"):
        source.table(decimal=",")
    psutil.wait_procs(killed)  # An idle one that is still dying would be lent out.
    assert IsolatedSource(CSV).table().shape == (3, 2)


def test_an_idle_worker_gives_up_its_file_which_can_still_be_read(monkeypatch):
    source = IsolatedSource(CSV)
    with POOL.borrow(source._token) as before:
        pass
    monkeypatch.setattr(processes, "_IDLE_SECONDS", 0)
    POOL.tidy()
    assert not before.is_running
    assert source.table().shape == (3, 2)


def test_every_kind_of_file_crosses_the_pipe_whole(shared):
    def reading(open_file, data):
        try:
            table = (source := open_file(data)).table()
        except InputError as error:
            return str(error)
        return (
            source.items,
            table.values.tobytes(),
            table.row_labels,
            table.annotations,
            table.notes,
            table.precision,
        )

    for path in sorted(
        file for folder in ("files", "matlab", "small") for file in (shared / folder).iterdir()
    ):
        assert reading(IsolatedSource, path.read_bytes()) == reading(Source, path.read_bytes()), path.name
