"""`python -m benchmarks [SECTION ...]` times Fourspaces and its peers in turn, and prints a table for each."""

import argparse
import logging
import os
import platform
from importlib import import_module

SECTIONS = (
    "numerics",
    "large",
    "reading",
    "spikes",
    "interaction",
    "lessons",
    "scaling",
    "features",
    "classroom",
    "neighbours",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)}")
    sections = parser.parse_args().sections or SECTIONS
    if unknown := set(sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(unknown)}")
    modules = [import_module(f"benchmarks.{section}") for section in sections]

    # Streamlit remarks on each use of the session from outside a run.
    logging.getLogger("streamlit.runtime.scriptrunner_utils.script_run_context").disabled = True
    from threadpoolctl import threadpool_info

    kernels = {
        f"{pool['internal_api']} {pool.get('architecture')}"
        for pool in threadpool_info()
        if pool["user_api"] == "blas"
    }
    print(
        f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, {', '.join(kernels)}"
    )
    for module in modules:
        module.run()


main()
