"""Text files: decode them, and tell Octave's variables from a delimited table."""

import codecs
import re
from functools import lru_cache, partial

from ...errors import InputError
from .cells import with_line_feeds
from .delimited import text_grid
from .items import Sheet, Stored
from .octave import open_octave


def open_text(data: bytes) -> list[Stored]:
    utf8 = to_utf8(data)
    if re.search(rb"(?m)^# name: .*\n# type: ", utf8[:1000]):
        return open_octave(utf8.decode())
    grid = lru_cache(maxsize=1)(partial(text_grid, utf8))
    return [Sheet("table", (), lambda: grid)]


def to_utf8(data: bytes) -> bytes:
    """Text in UTF-8, UTF-16 or cp1252 → UTF-8 with no byte-order mark."""
    from charset_normalizer import from_bytes

    # A table has too few words to judge by, so no reading is dropped as messy and UTF-8 ranks first.
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10)
    decoded = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    text = str(decoded or "")
    if decoded is None or text.count("\0", 0, 1000) > 20:
        raise InputError(
            "The file is neither text in a Western or Unicode encoding, nor in a format that can be read. "
            "Save its table as xlsx, or as CSV in UTF-8."
        )
    return (data if decoded.encoding == "utf_8" else text.encode()).removeprefix(codecs.BOM_UTF8)


def lines_in_utf8(data: bytes) -> bytes:
    """`to_utf8`, with each line ending in one line feed."""
    return with_line_feeds(to_utf8(data)) + b"\n"
