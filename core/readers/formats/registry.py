"""The formats, one row each. A file's content says which it is in."""

import bz2
import gzip
import io
import lzma
import re
import struct
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import Any

from ...errors import InputError
from ...limits import MAX_FILE_BYTES
from .groups import like_items
from .items import Stored
from .stored import check_unpacked, unpacking, zip_members
from .unknown import refuse_unreadable


@dataclass(frozen=True)
class Format:
    """One kind of file.

    Attributes:
        name: as `Source.format` gives it.
        words: what the uploader's help calls it.
        opener: the function from a file's bytes to its items, as `module:function` in this folder. It is
            named and not imported, because most load pyarrow, which the app starts without.
        recognises: whether a file's bytes are in this format.
    """

    name: str
    words: str
    opener: str
    recognises: Callable[[bytes], bool]

    def import_opener(self) -> Callable[[bytes], list[Stored]]:
        return resolve_name(f"{__package__}.{self.opener}")


def _is_numpy(data: bytes) -> bool:
    return data.startswith(b"\x93NUMPY") or any(name.endswith(".npy") for name in zip_members(data))


def _is_workbook(data: bytes) -> bool:
    is_zipped = any(name == "content.xml" or name.startswith("xl/") for name in zip_members(data))
    return is_zipped or data.startswith(b"\xd0\xcf\x11\xe0")


def _is_hdf5(data: bytes) -> bool:
    return any(data.startswith(b"\x89HDF\r\n\x1a\n", offset) for offset in (0, 512, 1024, 2048))


def _hdf5_that(test: str) -> Callable[[bytes], bool]:
    """Whether a file is HDF5 and passes a test, which is named like an opener."""
    return lambda data: _is_hdf5(data) and unpacking("HDF5 file")(resolve_name(f"{__package__}.{test}"))(data)


def _is_arff(data: bytes) -> bool:
    return bool(re.match(rb"(?i)(\xef\xbb\xbf)?(\s++|%[^\r\n]*+)*+@relation\s", data))


def _is_matlab(data: bytes) -> bool:
    """Version 4 has no signature, only a header of five small integers and a name that ends in 0."""
    for order in "<>" if len(data) > 20 else "":
        kind, _, _, imaginary, length = struct.unpack_from(order + "5I", data)
        if kind < 1100 and imaginary < 2 and 1 < length < 100 and data[19 + length : 20 + length] == b"\0":
            return True
    return data[124:128] in (b"\0\1IM", b"\1\0MI", b"\0\2IM", b"\2\0MI")


def _starts_with(pattern: bytes) -> Callable[[bytes], bool]:
    return lambda data: bool(re.match(pattern, data[:100]))


_BOM = rb"(\xef\xbb\xbf)?"
_R = (
    rb"RD[XAB][23]\r?\n|X\n\0\0\0[\x02\x03]|B\n[\x02\x03]\0\0\0|A\r?\n[23]\r?\n\d{6}\r?\n(131840|197888)\r?\n"
)
_SAS = rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB"

# The last row that fits wins, so a special case stands below its general one: MAT v7.3 is also HDF5.
FORMATS = (
    Format("text", "CSV and other text", "text:open_text", lambda data: True),
    Format("spreadsheet", "Excel, .ods", "spreadsheets:open_workbook", _is_workbook),
    Format("HDF5", "HDF5", "hdf5:open_hdf5", _is_hdf5),
    Format("10x", "10x .h5", "tenx:open_10x", _hdf5_that("tenx:is_10x")),
    Format("loom", ".loom", "loom:open_loom", _hdf5_that("loom:is_loom")),
    Format("AnnData", ".h5ad", "h5ad:open_anndata", _hdf5_that("h5ad:is_anndata")),
    Format("NWB", "NWB", "nwb:open_nwb", _hdf5_that("nwb:is_nwb")),
    Format("MATLAB", ".mat", "matlab:open_mat", _is_matlab),
    Format("NumPy", ".npy, .npz", "npy:open_numpy", _is_numpy),
    Format("Parquet", "Parquet", "parquet:open_parquet", _starts_with(rb"PAR1\x15")),
    Format("Matrix Market", "Matrix Market", "matrix_market:open_mtx", _starts_with(rb"(?i)%%matrixmarket")),
    Format("Feather", "Feather", "parquet:open_feather", _starts_with(rb"ARROW1\0")),
    Format("NetCDF", "NetCDF", "netcdf3:open_netcdf3", _starts_with(rb"CDF[\x01\x02]")),
    Format("R", ".rds, .RData", "r:open_r", _starts_with(_R)),
    Format("SPSS", "SPSS", "statistical:open_spss", _starts_with(rb"\$FL[23]@\(#\)")),
    Format("Stata", "Stata", "statistical:open_stata", _starts_with(rb"<stata_dta>|[h-s][\x01\x02]\x01")),
    Format("SAS", "SAS", "statistical:open_sas", _starts_with(_SAS)),
    Format("ARFF", "ARFF", "arff:open_arff", _is_arff),
    Format("GCT", "GCT", "expression:open_gct", _starts_with(_BOM + rb"#1\.[23][\t ]*[\r\n]+\d+[\t ]+\d")),
    Format("GEO", "GEO series matrix", "expression:open_geo", _starts_with(_BOM + rb'"?!Series_\w+"?\t')),
    Format("JSON", "JSON", "json_table:open_json", _starts_with(_BOM + rb'\s*(\[\s*[\[{]|\{\s*")')),
    Format("image", "PNG, JPEG", "images:open_image", _starts_with(rb"\x89PNG|\xff\xd8\xff")),
)

_COMPRESSIONS: dict[str, tuple[bytes, Any]] = {
    "gzip": (rb"\x1f\x8b", gzip),
    "bzip2": (rb"BZh\d1AY", bz2),
    "xz": (rb"\xfd7zXZ", lzma),
}


def open_contents(data: bytes) -> tuple[str, dict[str, Stored]]:
    """The format's name, and the file's sheets or variables by name. Each is loaded once, on demand."""
    data = _decompressed(data)
    if not data or data.isspace():
        raise InputError("The file is empty.")
    found = next(row for row in reversed(FORMATS) if row.recognises(data))
    if found.name in ("text", "spreadsheet"):  # Their tests also fit much that is no table.
        refuse_unreadable(data, is_workbook=found.name == "spreadsheet")
    guarded = unpacking(f"{found.name} file")
    items = guarded(found.import_opener())(data)
    for item in items:
        item.load = cache(guarded(item.load))
    return found.name, {item.name: item for item in [*items, *like_items(items)]}


def _decompressed(data: bytes) -> bytes:
    for name, (signature, module) in _COMPRESSIONS.items():
        if re.match(signature, data):
            with unpacking(f"{name} file"), module.open(io.BytesIO(data)) as stream:
                unpacked = io.BytesIO()
                while piece := stream.read(2**24):
                    check_unpacked(unpacked.tell() + len(piece), MAX_FILE_BYTES)
                    unpacked.write(piece)
                return unpacked.getvalue()
    return data
