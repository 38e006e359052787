"""Formats that are not read: each is named, with a way forward."""

import io
import re
import zipfile

from ...errors import InputError
from .stored import unpacking, zip_members

_COPY = "Copy the table and paste it, or save it as CSV"
_EXPORT = "Export the table as CSV"
_SPECTRA = "Export the spectra as CSV from the instrument's software"
_PEAKS = "Make a table of features by samples from it, with MZmine or XCMS, and open that"
_WORD, _SLIDES = f"a Word document. {_COPY}", f"a PowerPoint presentation. {_COPY}"
_ARCHIVE = "an archive. Unpack it first"
_PICKLE = "which can run code when opened. Save the numbers as .npz or CSV"

# By the name of a member. The first that fits is taken.
_ZIPPED = {
    r"word/document": _WORD,
    r"ppt/presentation": _SLIDES,
    r"Index/Document\.iwa|Index\.zip": "an Apple Numbers, Pages or Keynote file. Export it to Excel or CSV",
    r"(.*/)?data\.pkl": f"a PyTorch file, {_PICKLE}",
    r"(.*/)?(\.zgroup|\.zarray|zarr\.json)": "a Zarr store. Save it as .h5ad, HDF5 or .npy",
    r"data/sheets/": f"a GraphPad Prism project. {_EXPORT}",
    r"[^/]+/provenance/": "a QIIME 2 artifact. Export it, and turn its table into TSV with biom convert",
    r"": "a zip archive, not a spreadsheet or an npz file. Unpack it first",
}
# By the name of a stream, in the container that xls uses too.
_OLE = {"WordDocument": _WORD, "PowerPoint Document": _SLIDES}
# By how the file starts. The first that fits is taken.
_SIGNATURES = {
    rb"\x80[\x02-\x05]": f"a Python pickle, {_PICKLE}",
    rb"%PDF": f"a PDF. {_COPY}",
    rb"\{\\rtf": f"a rich text document. {_COPY}",
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!|\x28\xb5\x2f\xfd|\x1f\x8b|.{257}ustar[\0 ]": _ARCHIVE,
    rb"II[*+]\0|MM\0[*+]|GIF8[79]a|RIFF.{4}WEBP|.{4}ftyp(hei|avif|mif1)|BM.{4}\0{4}": (
        "an image of another kind than PNG or JPEG. Save it as PNG"
    ),
    rb"RIFF.{4}(WAVE|AVI )|\0.{3}ftyp": "sound or video. Save its numbers as .npy or CSV",
    rb"SQLite format 3\0": f"an SQLite database. {_EXPORT}, as with sqlite3 -header -csv",
    rb"\0\x01\0\0Standard (Jet|ACE)": f"an Access database. {_EXPORT}",
    rb"FEA1": "in the first version of Feather. Save it again as Feather or Parquet",
    rb"CDF\x05": "in NetCDF's CDF-5 form. Convert it with nccopy -k nc4",
    rb".{40}ASCII SPSS PORT FILE": "an SPSS portable file. Save it as .sav",
    rb"CPYU?A \d": f"an Origin project. {_EXPORT}",
    rb"FCS[1-4]\.\d {4}": "flow cytometry data (FCS). Export the events as CSV, with FlowJo or flowCore",
    rb"\s*<.*<(indexedmzML|mzML|mzXML|mzData)\b": f"raw mass spectra (mzML or mzXML). {_PEAKS}",
    rb"\x01\xa1F\0i\0n\0n": f"raw mass spectra (Thermo RAW). {_PEAKS}",
    rb"\x0a\x0a\xfe\xfe": f"a Bruker OPUS spectrum. {_SPECTRA}",
    rb"Spectral (Data|Exte) File.{0,20}\0": f"an OMNIC spectrum. {_SPECTRA}",
    rb"WDF1.{0,12}\0": f"a Renishaw WiRE spectrum. {_SPECTRA}",
    rb"##TITLE.*##XYDATA\s*=\s*\(X\+\+": f"a JCAMP-DX spectrum. {_SPECTRA}",
    rb".[KLM][\0-\x0e].{0,5}\0|.M.\0": f"a spectrum in the SPC format of GRAMS. {_SPECTRA}",
    rb"ABF[ 2].{0,8}\0": "an Axon recording (ABF). Export the traces as text or .mat",
    rb"0 {7}.{160}\d\d\.\d\d\.\d{4}\.|\xffBIOSEMI": "an EDF or BDF recording. Export the signals as CSV or .mat",
    rb".{128}DICM|.{344}n[+i]1\0": "a medical image (DICOM or NIfTI). Save its array as .npy or .mat",
    rb"SIMPLE  = {20}T": "a FITS file. Save its array as .npy, or its table as CSV",
    rb"BAM\x01|CRAM[\x02-\x04]|@HD\tVN:|@[^\n]+\n[ACGTN]+\r?\n\+|>[^\n]+\n[A-Z]{20}": (
        "sequences or reads, not a table. Count them first, as with featureCounts or Salmon"
    ),
    rb"##fileformat=VCF": "a list of variants (VCF). Export the genotypes as numbers, as with plink --recode A",
    rb"\s*<.*<GraphPadPrismFile": f"a GraphPad Prism project. {_EXPORT}",
    rb"(?i)\s*<(\?xml|!doctype|html|table)": "a web page or XML. Save the table as xlsx or CSV",
}


def refuse_unreadable(data: bytes, is_workbook: bool) -> None:
    """Raise `InputError` if a file that would pass for text or for a workbook is known to be neither."""
    if what := _other_document(data) if is_workbook else _other_file(data):
        raise InputError(f"This file is {what}.")


def _other_file(data: bytes) -> str | None:
    if members := zip_members(data):
        return next(what for name, what in _ZIPPED.items() if any(re.match(name, one) for one in members))
    start = data[:4096].removeprefix(b"\xef\xbb\xbf")
    return next(
        (what for signature, what in _SIGNATURES.items() if re.match(signature, start, re.DOTALL)), None
    )


def _other_document(data: bytes) -> str | None:
    import olefile

    with unpacking("spreadsheet file"):
        if not data.startswith(b"PK"):
            file = olefile.OleFileIO(io.BytesIO(data))
            return next((what for stream, what in _OLE.items() if file.exists(stream)), None)
        archive = zipfile.ZipFile(io.BytesIO(data))
        kind = archive.open("mimetype").read(100) if "mimetype" in archive.namelist() else b""
    return (
        f"an OpenDocument text or presentation. {_COPY}"
        if re.search(rb"\.(text|presentation)", kind)
        else None
    )
