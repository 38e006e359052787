import os
import sys
from pathlib import Path
from types import ModuleType

import pytest

ROOT = Path(__file__).parents[1]

# As app.py does, so that the tests run on this tree and not on an installed copy.
sys.modules.setdefault("fourspaces", ModuleType("fourspaces")).__path__ = [str(ROOT)]


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    """With no path, use every core. A named file is over sooner than the workers could start."""
    is_whole_suite = config.args_source is pytest.Config.ArgsSource.TESTPATHS
    if is_whole_suite and config.option.numprocesses is None and not hasattr(config, "workerinput"):
        config.option.numprocesses, config.option.dist = "auto", "worksteal"
        # The workers inherit these. Threads of BLAS would spin on each other's cores.
        for name in ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "OMP_NUM_THREADS"):
            os.environ.setdefault(name, "1")
    return (yield)


@pytest.fixture(scope="session")
def shared():
    """The folder of outside files and answers, which is not part of the project."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the reference data in ../shared/data")
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("FOURSPACES_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipping is a failure here: {report.longrepr}"
    return report
