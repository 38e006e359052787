"""A format that is not read is named, and text that starts like one is still read."""

import io
import sqlite3
import tarfile
import zipfile

import pytest

from fourspaces.core import InputError, read_table


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return file.getvalue()


def database():
    connection = sqlite3.connect(":memory:")
    connection.execute("create table t (x)")
    data = connection.serialize()
    connection.close()
    return data


NAMED = {
    "Word document": zipped({"[Content_Types].xml": "", "word/document.xml": ""}),
    "PowerPoint": zipped({"ppt/presentation.xml": ""}),
    "Numbers": zipped({"Index/Document.iwa": ""}),
    "OpenDocument text": zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": ""}),
    "zip archive": zipped({"a.csv": "1"}),
    "an archive": tarfile.TarInfo("a.csv").tobuf(),
    "SQLite": database(),
    "flow cytometry": b"FCS3.1         256    1545",
    "mass spectra": b'<?xml version="1.0"?>\n<indexedmzML xmlns="">',
    "SPC": b"\x80K\0\x80\x10\x07\0\0",
    "JCAMP": b"##TITLE=x\n##XYDATA=(X++(Y..Y))\n400 1 2 3\n403 4 5 6\n",
    "reads": b"@r1\nACGT\n+\nIIII\n",
    "as CSV in UTF-8": bytes(range(128, 256)) + bytes(99),
}


@pytest.mark.parametrize("words", NAMED)
def test_named(words):
    with pytest.raises(InputError, match=words):
        read_table(io.BytesIO(NAMED[words]))


@pytest.mark.parametrize(
    "first", ["SKU", "BMI", "ABF 1", "FCS", "X", "A", "CDF", "[Ca]", "#1.2", "@home", "WDF1"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_lookalikes(first, encoding):
    assert read_table(io.BytesIO(f"{first},y\n1.5,2\n3.5,4\n".encode(encoding))).values.sum() == 11
