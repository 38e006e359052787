"""Each feature through `core` and through its page's script, at its usual size and at ten times that."""

import io
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas as pd
import pyreadstat
import rdata
import scipy.io
import scipy.sparse

from fourspaces import core
from fourspaces.core.linalg import angles, fitting, snapping
from fourspaces.core.linalg.eigen import eigen
from fourspaces.core.linalg.exact_eigen import exact_eigenspaces
from fourspaces.core.neural.controls import alignment_control
from fourspaces.figures.stage import handle_name
from fourspaces.shell import saving
from fourspaces.shell.dataset import Dataset
from fourspaces.shell.origins import Typed
from fourspaces.shell.workspace import Workspace
from tests import nwb_files

from .measure import Job, duration, heading, read_counts, recorded, row
from .trials import Page, Trial, best_times


def run() -> None:
    columns = ("Core", "At 10×", "Grows", "Page", "At 10×", "Grows", "Rerun", "At 10×")
    heading("Features, at their usual size and at ten times it", "Feature", "Usual size", *columns)
    for name, size, trial in FEATURES:
        # The first try pays for imports, so the usual size always gets a second.
        in_core, on_page, again = zip(
            best_times(trial(1), least=2), best_times(trial(10), least=1), strict=True
        )
        grown = ([*map(duration, pair), f"{pair[1] / pair[0]:.1f}×"] for pair in (in_core, on_page))
        row(name, size, *(cell for cells in grown for cell in cells), *map(duration, again))


def _written(write: Callable[[Any], object], suffix: str = "") -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder, "file" + suffix))
        return path.read_bytes()


def _upload(read: Callable[..., Any], content: bytes, shows: str, path: str = "pca") -> Trial:
    return Trial(
        lambda: read(io.BytesIO(content)),
        partial(Page, path),
        lambda page: page.upload("file", content),
        shows,
    )


def _change(job: Job, path: str, content: bytes, shows: str, **settings: Any) -> Trial:
    return Trial(job, lambda: Page(path).upload("file", content), lambda page: page.set(**settings), shows)


def _typing(job: Job, text: str, shows: str = "", **settings: Any) -> Trial:
    return Trial(job, partial(Page, "subspaces", A="1", **settings), lambda page: page.type(text), shows)


def _whole(rows: int, columns: int, seed: int = 0) -> str:
    entries = np.random.default_rng(seed).integers(-9, 10, (rows, columns))
    return ";".join(",".join(map(str, line)) for line in entries)


def _side(usual: int, times: int) -> int:
    """Of a square matrix with that many times the entries."""
    return round(usual * times**0.5)


@cache
def _counts(genes: int = 20_000, samples: int = 24) -> pd.DataFrame:
    index = pd.Index([f"ENSG{gene:011}" for gene in range(genes)], name="gene")
    names = [f"{('wt', 'ko')[at % 2]}_{at // 2 + 1}" for at in range(samples)]
    return pd.DataFrame(read_counts(genes, samples), index, names)


@cache
def _count_file(times: int) -> bytes:
    return _counts(samples=24 * times).to_csv().encode()


@cache
def _survey(times: int) -> pd.DataFrame:
    frame = pd.DataFrame(recorded(2_000 * times, 30).round(4)).add_prefix("v")
    return frame.assign(site=[f"site{at % 5}" for at in range(len(frame))])


def _workspace(times: int) -> Workspace:
    return Workspace([Dataset(Typed(_whole(4, 4, seed))) for seed in range(20 * times)])


def _saved(workspace: Workspace) -> bytes:
    return saving.to_bytes(workspace, "subspaces", workspace.datasets[0])


def _saving(times: int) -> Trial:
    file = _saved(workspace := _workspace(times))
    start = lambda: Page("subspaces").upload("saved", file)  # noqa: E731
    return Trial(partial(_saved, workspace), start, lambda page: _saved(page.run().session.workspace))


def _opening(times: int) -> Trial:
    def read(file: io.BytesIO) -> None:
        saving.merge(*saving.from_file(file, lambda _: None), Workspace())

    return _upload(read, _saved(_workspace(times)), "Rank 4", "subspaces")


def _reloading(times: int) -> Trial:
    """From the browser's copy, as after the server has restarted."""
    copy = saving.for_browser(_workspace(times))

    def restore(workspace: Workspace) -> None:
        saving.merge(saving.decode(copy), {}, workspace)

    start = partial(Page, "subspaces")
    return Trial(
        lambda: restore(Workspace()), start, lambda page: (restore(page.session.workspace), page.run())
    )


def _roles(times: int) -> Trial:
    frame = _counts(20_000 * times)
    frame = frame.assign(Length=frame.iloc[:, 0] % 5_000 + 200, Chr="chr1", total=frame.sum(axis=1))
    return _upload(core.read_samples, frame.to_csv().encode(), "24 samples", "data")


def _question(times: int) -> Trial:
    frame = pd.DataFrame(recorded(200 * times, 300).round(4)).rename(
        index="r{}x".format, columns="c{}y".format
    )
    file, answers = frame.to_csv().encode(), {"samples": "columns"}
    return Trial(
        lambda: core.read_samples(io.BytesIO(file), answers=answers),
        partial(Page, "pca"),
        lambda page: (page.upload("file", file).dataset.answers.update(answers), page.run()),
        "PC1",
    )


def _sample_sheet(times: int) -> Trial:
    counts = _counts(500, 200 * times)
    notes = {f"note{at}": [f"level{n % (at + 2)}" for n in range(counts.shape[1])] for at in range(8)}
    file, sheet = (one.to_csv().encode() for one in (counts, pd.DataFrame(notes, counts.columns)[::-1]))
    return Trial(
        lambda: core.read_samples(io.BytesIO(file), metadata=io.BytesIO(sheet)),
        lambda: Page("pca").upload("counts.csv", file).set(tab="drivers"),
        lambda page: page.upload("sheet.csv", sheet),
        "note0",
    )


def _normalising(method: Any, times: int) -> Trial:
    table = core.read_samples(io.BytesIO(_count_file(times)))
    job = partial(core.pca, table, normalise=method, log="1+x", top=2_000)
    return _change(job, "pca", _count_file(times), "PC1", normalise=method.replace("_", "-"), top=2_000)


def _pca_tab(tab: str, view: Callable[[core.PCA], object], times: int) -> Trial:
    result = core.pca(core.read_samples(io.BytesIO(_count_file(times))), normalise="total", log="1+x")
    assert result.prepared.annotations
    return Trial(
        partial(view, result),
        lambda: Page("pca").upload("file", _count_file(times)).set(top=0, tab="scree"),
        lambda page: page.set(tab=tab),
    )


def _table_file(write: Callable[[pd.DataFrame, Any], object], times: int) -> Trial:
    return _upload(core.read_samples, _written(partial(write, _survey(times))), "PC1")


def _rds(frame: pd.DataFrame, path: Path) -> None:
    rdata.write_rds(path, frame.astype({"site": "category"}))


def _arff(frame: pd.DataFrame, path: Path) -> None:
    head = [f"@attribute {name} {'string' if name == 'site' else 'numeric'}" for name in frame]
    path.write_text("\n".join(["@relation survey", *head, "@data", frame.to_csv(header=False, index=False)]))


def _expression_file(head: str, foot: str, times: int) -> Trial:
    frame = _counts(samples=24 * times).rename_axis("Name" if head[0] == "#" else "ID_REF")
    if head[0] == "#":
        frame = pd.concat([pd.Series("na", frame.index, name="Description"), frame], axis=1)
    text = head.format(len(frame), 24 * times) + frame.to_csv(sep="\t") + foot
    return _upload(core.read_samples, text.encode(), "PC1")


def _cell_file(form: str, times: int) -> Trial:
    dense = np.random.default_rng(0).poisson(np.geomspace(0.01, 1, 2_000), (300 * times, 2_000))
    sparse = scipy.sparse.csr_array(dense)
    parts = {name: getattr(sparse, name) for name in ("data", "indices", "indptr")}
    cells, genes = (
        [f"{word}{at}" for at in range(n)] for word, n in zip(("cell", "gene"), dense.shape, strict=True)
    )
    with h5py.File(file := io.BytesIO(), "w") as opened:
        if form == "loom":
            opened.update({"matrix": dense.T, "row_attrs/Gene": genes, "col_attrs/CellID": cells})
        elif form == "10x":
            opened.create_group("hg19").update(
                parts, shape=dense.T.shape, barcodes=cells, genes=genes, gene_names=genes
            )
        else:
            opened.update(
                {f"X/{name}": part for name, part in parts.items()}
                | {"obs/_index": cells, "var/_index": genes}
            )
            opened["X"].attrs.update({"encoding-type": "csr_matrix", "shape": dense.shape})
            for side in "obs", "var":
                opened[side].attrs.update(
                    {"encoding-type": "dataframe", "_index": "_index", "column-order": []}
                )
    return _upload(core.read_samples, file.getvalue(), "PC1")


def _algebra(times: int) -> Trial:
    text = f"B = randi(9, {(n := _side(4, times))}, {n}); inv(B'B + I) B'"
    return _typing(partial(core.parse_matrix, text), text)


def _parameter(is_sliding: bool, times: int) -> Trial:
    text = f"B = [{_whole(n := _side(3, times), n)}]; B - cI"
    if not is_sliding:
        return _typing(partial(core.critical_values, text), text)
    job = lambda: core.subspaces(core.parse_matrix(text, c="0.5"))  # noqa: E731
    return Trial(job, partial(Page, "subspaces", A=text), lambda page: page.write("Value of c", "0.5"))


def _dropping(times: int) -> Trial:
    """The largest matrix that can be dragged is 3 × 8."""
    text = _whole(*((2, 2) if times == 1 else (3, 8)))
    table = core.parse_matrix(text)
    move = {"point": (2 * table.values[:, 1]).tolist(), "step": 0.1, "snapped": 1}

    def drop(page: Page) -> None:
        (receive,) = (one for name, one in page.session.shown.receivers.items() if name == "subspaces")
        page.app.session_state["before"] = partial(receive, {"settings": {handle_name(True, 0): move}})
        assert page.run().dataset.table.values[0, 0] == move["point"][0]

    return Trial(partial(snapping.freedoms, table), partial(Page, "subspaces", A=text, view="A"), drop)


def _solving(times: int) -> Trial:
    text, b = _whole(n := _side(5, times), n + 1), _whole(1, n, 1)
    job = partial(core.solve, core.parse_matrix(text), core.parse_matrix(b).transposed())
    return Trial(job, partial(Page, "subspaces", A=text), lambda page: page.set(tab="solve", b=b), "olution")


def _fitting(times: int) -> Trial:
    file = _survey(times).to_csv(index=False).encode()
    job = partial(fitting.regress, core.read_table(io.BytesIO(file)), 0, range(1, 30))
    return _change(job, "subspaces", file, "The fit explains", tab="solve", solve="fit", response="1")


def _comparing(times: int) -> Trial:
    text = _whole(n := _side(4, times), 2 * n)
    spaces = core.subspaces(core.parse_matrix(text))
    job = partial(angles.compare, spaces, "row", spaces, "null")
    return Trial(job, partial(Page, "subspaces", A=text), lambda page: page.set(tab="compare"), "same space")


def _eigenvectors(times: int) -> Trial:
    """The largest matrix with exact eigenvectors is 8 × 8."""
    table = core.parse_matrix(text := f"B = randi(3, {3 if times == 1 else 8}, 2); BB'")
    job = lambda: exact_eigenspaces(table.exact, eigen(table))  # noqa: E731
    return Trial(job, partial(Page, "svd", A=text), lambda page: page.set(tab="eigen"))


@cache
def _nwb(times: int) -> bytes:
    return _written(partial(nwb_files.reaching, units=50, trials=40 * times), ".nwb")


def _spike_list(times: int) -> Trial:
    random, count = np.random.default_rng(0), 100_000 * times
    columns = {"unit": random.integers(0, 50, count), "trial": random.integers(1, 100 * times, count)}
    frame = pd.DataFrame(columns | {"spike_time_ms": random.uniform(0, 1_000, count).round(2)})
    frame["condition"] = frame.trial.mod(4).map(dict(enumerate(nwb_files.TARGETS)))
    return _upload(core.read_recording, frame.to_csv(index=False).encode(), "50 neurons")


def _rebinning(times: int) -> Trial:
    def rebin(page: Page) -> None:
        page.dataset.arrangement = replace(page.dataset.arrangement, **choices)
        page.run()

    choices: dict[str, Any] = {"bin_ms": 10, "smooth_ms": 30}
    job = lambda: core.read_recording(io.BytesIO(_nwb(times)), **choices)  # noqa: E731
    return Trial(job, lambda: Page("pca").upload("file", _nwb(times)), rebin, "bins of 10 ms")


def _rates(times: int) -> tuple[Any, bytes]:
    rates = recorded(100 * times, 8 * 100).reshape(-1, 8, 100)
    return rates, _written(lambda path: np.save(path, rates), ".npy")


def _trajectories(times: int) -> Trial:
    rates, file = _rates(times)
    job = lambda: core.pca(core.arrange_array(rates, ("channel", "condition", "time")).samples)  # noqa: E731
    answer = f"{len(rates):,} neurons × 8 conditions × 100 times"
    return Trial(job, lambda: Page("pca").upload("file", file), lambda page: page.click(answer), "PC1")


def _epochs(tab: str, times: int) -> Trial:
    rates, file = _rates(times)

    def job() -> object:
        found = core.compare_activity(rates, 4, epochs=((1, 40), (50, 90)))
        return alignment_control(found.alignment, draws=999, seed=0) if tab == "control" else found

    settings = {"mode": "compare", "axes": "nct", "prep": "1,40", "move": "50,90", "tab": tab}
    return _change(job, "potent-null", file, "alignment index", **settings)


_SURVEY, _GENES, _CELLS = "2,000 rows × 30", "20,000 genes × 24 samples", "300 cells × 2,000 genes"
_GEO = '!Series_title\t"Made up"\n!series_matrix_table_begin\n', "!series_matrix_table_end\n"
# In each size, it is the first number that grows, or else the samples or a typed matrix's entries.
FEATURES: list[tuple[str, str, Callable[[int], Trial]]] = [
    ("Save a workspace", "20 matrices", _saving),
    ("Open a workspace", "20 matrices", _opening),
    ("Restore one from the browser", "20 matrices", _reloading),
    ("Guess roles", "20,000 genes × 27 columns", _roles),
    ("Upload, and answer a question", "200 × 300", _question),
    ("Join a sample sheet", "200 samples × 500 genes", _sample_sheet),
    ("Normalise by totals", _GENES, partial(_normalising, "total")),
    ("Drivers", _GENES, partial(_pca_tab, "drivers", core.drivers)),
    ("Loadings", _GENES, partial(_pca_tab, "loadings", lambda result: result.to_frame("loadings"))),
    ("Profiles", _GENES, partial(_pca_tab, "profiles", lambda result: result.to_frame("data"))),
    ("R data frame", _SURVEY, partial(_table_file, _rds)),
    ("SPSS", _SURVEY, partial(_table_file, pyreadstat.write_sav)),
    ("Stata", _SURVEY, partial(_table_file, pyreadstat.write_dta)),
    ("SAS transport", _SURVEY, partial(_table_file, pyreadstat.write_xport)),
    ("ARFF", _SURVEY, partial(_table_file, _arff)),
    ("Feather", _SURVEY, partial(_table_file, pd.DataFrame.to_feather)),
    ("JSON", _SURVEY, partial(_table_file, partial(pd.DataFrame.to_json, orient="records"))),
    ("GCT", _GENES, partial(_expression_file, "#1.2\n{}\t{}\n", "")),
    ("GEO series matrix", _GENES, partial(_expression_file, *_GEO)),
    *((form, _CELLS, partial(_cell_file, form)) for form in ("AnnData", "10x", "loom")),
    ("Typed algebra", "4 × 4", _algebra),
    ("Where a parameter drops the rank", "3 × 3", partial(_parameter, False)),
    ("Slide the parameter", "3 × 3", partial(_parameter, True)),
    ("Drop a dragged column", "2 × 2, then 3 × 8", _dropping),
    ("Solve exactly", "5 × 6", _solving),
    ("Fit a column", _SURVEY, _fitting),
    ("Compare two spaces", "4 × 8", _comparing),
    ("Exact eigenvectors", "3 × 3, then 8 × 8", _eigenvectors),
    ("NWB", "40 trials × 50 units", lambda times: _upload(core.read_recording, _nwb(times), "50 neurons")),
    ("Bin it anew, and smooth", "40 trials × 50 units", _rebinning),
    ("List of spikes", "100,000 spikes", _spike_list),
    ("Trajectories of an array", "100 neurons × 8 × 100", _trajectories),
    ("Compare epochs", "100 neurons × 8 × 100", partial(_epochs, "time")),
    ("The same, with its control", "100 neurons × 8 × 100", partial(_epochs, "control")),
]
