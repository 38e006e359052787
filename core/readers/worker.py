"""The child process of `isolated.py`: it holds one opened file, and answers calls on it until its input ends."""

import os
import pickle
import signal
import sys
from dataclasses import replace
from importlib import import_module
from operator import attrgetter
from typing import Any

import numpy as np

from ..errors import InputError
from ..table import Table
from .formats.registry import FORMATS
from .processes import Messages
from .source import Source
from .typed.pasted import parse_matrix

# Loaded while nobody waits, so that the first file is read at once.
_PRELOADED = ("charset_normalizer", "pandas", "pyarrow.parquet")


def main() -> None:
    # Ctrl+C reaches this process too, and must end it even inside compiled code.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Whatever a library prints goes to the log, and not among the answers.
    requests, answers = os.fdopen(0, "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)

    def send(answer: object) -> None:
        arrays: list[pickle.PickleBuffer] = []
        rest = pickle.dumps(answer, protocol=5, buffer_callback=arrays.append)
        pickle.dump((rest, [array.raw().nbytes for array in arrays]), answers)
        answers.writelines(array.raw() for array in arrays)
        answers.flush()

    send(os.getpid())
    if "--preload" in sys.argv:
        for module in _PRELOADED:
            import_module(module)
        for row in FORMATS:
            row.import_opener()
    source: Source | None = None
    while requests.peek(1):
        data, member, arguments, keywords = Messages(requests).load()
        try:
            if data is not None:
                source = None  # The last file's memory is given back first.
                source = Source(data)
            if source and member == "open":
                send((source.format, source.items, source.default))
            else:
                call = parse_matrix if member == "parse_matrix" else attrgetter(member)(source)
                send(_contiguous(call(*arguments, **keywords)))
        except InputError as error:
            send(error)


def _contiguous(result: Any) -> Any:
    """An array that is in one piece crosses the pipe with no further copy."""
    if isinstance(result, Table) and not result.values.flags.forc:
        return replace(result, values=np.ascontiguousarray(result.values))
    return result


if __name__ == "__main__":
    main()
