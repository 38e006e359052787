"""Binary formats, their limits, and what they must not be able to do."""

import datetime
import gzip
import io
import pickle
import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import h5py
import numpy as np
import openpyxl
import pandas as pd
import pytest
import scipy.io
import scipy.sparse
from numpy.testing import assert_array_equal
from PIL import Image

from fourspaces.core import InputError, Item, list_items, open_source, read_array, read_table
from fourspaces.core.decisions import Kind
from fourspaces.core.limits import MAX_FILE_BYTES

CUBE = np.arange(24).reshape(2, 3, 4)


def written(write):
    file = io.BytesIO()
    write(file)
    return file


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for address, value in cells.items():
            sheet[address] = value
    return written(book.save)


def ods(rows):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="s">{rows}</table:table>')
    return file


def ods_rows(height, width, value='office:value-type="float" office:value="1.5"'):
    return (
        f'<table:table-row table:number-rows-repeated="{height}">'
        f'<table:table-cell {value} table:number-columns-repeated="{width}"/></table:table-row>'
    )


def mat(**variables):
    return written(lambda file: scipy.io.savemat(file, variables))


def empty_mat73(path):
    h5py.File(path, "w", userblock_size=512).close()
    with path.open("r+b") as file:
        file.write(b"MATLAB 7.3".ljust(124) + b"\0\2IM")


def test_vector_and_nested_fields_of_records_are_columns():
    dtype = [("id", "U1"), ("v", ">f4", 2), ("v_1", "i2"), ("at", [("x", "f8"), ("m", "u1", (2, 1))])]
    records = np.array([("a", [1, 2], 3, (4, [[5], [6]])), ("b", [7, 8], 9, (10, [[11], [12]]))], dtype)
    source = open_source(written(lambda file: np.save(file, records)))
    table = source.table()
    assert source.items == [Item("array", (2, 7), "frame")]
    assert table.column_labels == ["v_1_1", "v_2", "v_1", "at.x", "at.m_1", "at.m_2"]
    assert_array_equal(table.values, np.arange(1, 13).reshape(2, 6))


def test_workbook_keeps_digits_dates_and_addresses():
    day = datetime.datetime(2024, 1, 15)
    data = {"B2": "day", "C2": "x", "B3": day, "C3": 1.23456789e-15, "B4": day, "C4": "0,5", "C5": 1 / 3}
    source = open_source(workbook(notes={"A1": "Read me"}, empty={}, data=data))
    table = source.table()
    assert table.values.ravel().tolist() == [1.23456789e-15, 0.5, 1 / 3]
    assert table.annotations == {"day": ["2024-01-15", "2024-01-15", ""]}
    assert "“data” is taken" in table.notes[0]
    assert source.guess().cells == "B3:C5"
    assert [item.shape for item in source.items] == [(0, 0), (0, 0), (3, 1)]


def test_ods_with_its_usual_padding():
    file = ods(ods_rows(2, 3) + ods_rows(1_000_000, 1024, ""))
    assert_array_equal(read_array(file), np.full((2, 3), 1.5))


def test_slicing_and_flattening():
    source = open_source(written(lambda file: np.save(file, CUBE)))
    assert_array_equal(source.table().values, CUBE.reshape(2, 12))
    assert_array_equal(source.table(slices={2: 3}).values, CUBE[:, 2])
    assert source.table(slices={1: 2, 2: 1, 3: 4}).values.tolist() == [[15]]
    table = source.table(row_axes=[3, 2])
    assert_array_equal(table.values, CUBE.T.reshape(12, 2))
    assert table.annotations["axis 2"] == ["1", "2", "3"] * 4
    assert source.guess(slices={1: 1}).row_axes == [2]
    for choices in ({"slices": {2: 4}}, {"slices": {4: 1}}, {"row_axes": [1, 1]}):
        with pytest.raises(InputError, match=r"axis|axes"):
            source.table(**choices)


def test_types_become_float64_and_set_the_precision():
    file = written(lambda file: np.savez(file, small=np.uint8([[200, 200]]), single=np.float32([[1]])))
    assert (read_array(file, "small") * 2).tolist() == [[400, 400]]
    assert read_table(file, "single").precision == np.finfo("f4").eps
    frame = pd.DataFrame({"g": ["a", "a", None], "x": np.float32([1, 2, 3]), "n": pd.array([1, None, 3])})
    table = read_table(written(frame.to_parquet))
    assert_array_equal(table.values, [[1, 1], [2, np.nan], [3, 3]])
    assert (table.precision, table.annotations) == (np.finfo("f4").eps, {"g": ["a", "a", ""]})


def test_labels_from_other_variables():
    source = open_source(
        written(lambda file: np.savez(file, X=np.eye(2, 3), id=["a", "b"], nm=[4.0, 5, 6.5]))
    )
    table = source.table(row_labels="id", column_labels="nm", annotations=["id"], rows=["b"], columns=[3, 2])
    assert (table.values.tolist(), table.column_labels, table.annotations) == (
        [[0, 1]],
        ["6.5", "5"],
        {"id": ["b"]},
    )
    with pytest.raises(InputError, match="3 entries, but the table has 2 rows"):
        source.table(row_labels="nm")


def test_groups_whose_members_differ_in_length():
    trials = np.array([(np.ones((2, 3)), "left"), (np.zeros((4, 3)), "right")], [("A", "O"), ("side", "O")])
    source = open_source(mat(D=trials))
    assert Item("D(:).A", (2, 4, 3), "group") in source.items
    assert [array.shape for array in source.arrays("D(:).A")] == [(2, 3), (4, 3)]
    assert source.table("D(:).A").annotations["member"] == ["D(1).A"] * 2 + ["D(2).A"] * 4
    assert source.labels("D(:).side") == ["left", "right"]
    with pytest.raises(InputError, match="differ in size"):
        source.array("D(:).A")


def test_like_trials_open_together():
    trials = np.array([(np.full((length, 3), length),) for length in (2, 4, 3)], [("A", "O")])
    table = read_table(mat(D=trials, W=np.ones((5, 3))))
    assert table.values[:, 0].tolist() == [2, 2, 4, 4, 4, 4, 3, 3, 3]
    assert table.decisions[0].options == ({"item": "W"},)
    assert table.decisions[1].kind is Kind.ALL_MEMBERS
    numbered = {f"trial_{number}": np.full((1, 2), number) for number in (10, 9, 1, 2, 3)}
    assert read_table(written(lambda file: np.savez(file, **numbered))).values[:, 0].tolist() == [
        1,
        2,
        3,
        9,
        10,
    ]


def test_unlike_arrays_are_no_trials():
    pair = np.array([None, None])
    pair[:] = np.ones((4, 3)), np.ones((4, 1))
    assert open_source(mat(C=pair)).default == "C{1}"
    assert open_source(mat(X1=np.eye(2), X2=np.eye(2))).default == "X1"


def test_feather():
    frame = pd.DataFrame({"g": pd.Categorical(["a", "a", None]), "x": [1.5, 2, 3]})
    table = read_table(written(frame.to_feather))
    assert (table.values.ravel().tolist(), table.annotations) == ([1.5, 2, 3], {"g": ["a", "a", ""]})


def test_cell_array_of_names_and_numbers_is_a_sheet():
    table = read_table(mat(raw=np.array([["id", "x"], ["a", 1.5], ["b", 2.0]], object)))
    assert (table.values.tolist(), table.row_labels) == ([[1.5], [2]], ["a", "b"])


def test_images_are_grey_levels():
    deep = np.uint16([[0, 300, 65535]])
    assert_array_equal(read_array(written(lambda file: Image.fromarray(deep).save(file, "PNG"))), deep)
    clear = Image.new("RGBA", (2, 1), (0, 0, 0, 0))
    assert read_array(written(lambda file: clear.save(file, "PNG"))).tolist() == [[255, 255]]
    turned = Image.Exif()
    turned[0x0112] = 6
    photo = written(lambda file: Image.new("RGB", (16, 8), (90, 90, 90)).save(file, "JPEG", exif=turned))
    assert_array_equal(read_array(photo), np.full((16, 8), 90))


def test_plain_hdf5_keeps_its_orientation(tmp_path):
    with h5py.File(tmp_path / "a.h5", "w") as file:
        file["run/cube"], file["run/names"] = CUBE, ["µ", "b"]
    assert list_items(tmp_path / "a.h5")[0] == Item("run.cube", (2, 3, 4), "numeric")
    assert_array_equal(read_array(tmp_path / "a.h5", "/run/cube"), CUBE)
    assert read_table(tmp_path / "a.h5", row_labels="run.names").row_labels == ["µ", "b"]


@pytest.mark.parametrize("matlab", [False, True])
@pytest.mark.parametrize("way", ["link", "storage", "virtual"])
def test_hdf5_cannot_pull_in_other_files(tmp_path, way, matlab):
    other, path = str(tmp_path / "other.h5"), tmp_path / "upload.mat"
    with h5py.File(other, "w") as file:
        file["x"] = np.ones(4)
    if matlab:
        empty_mat73(path)
    with h5py.File(path, "a") as file:
        if way == "link":
            file["x"] = h5py.ExternalLink(other, "x")
        elif way == "storage":
            file.create_dataset("x", (4,), "u1", external=[(other, 0, 4)])
        else:
            layout = h5py.VirtualLayout((4,), "f8")
            layout[:] = h5py.VirtualSource(other, "x", (4,))
            file.create_virtual_dataset("x", layout)
    with pytest.raises(InputError, match="another file"):
        read_array(path, "x")


@pytest.mark.parametrize("offset", [512, 1024])
@pytest.mark.parametrize("way", ["field", "path", "reference"])
def test_a_mat_file_cannot_hide_another_file_behind_refs(tmp_path, way, offset):
    secret, path = tmp_path / "secret", tmp_path / "upload.mat"
    secret.write_bytes(b"abcd")
    with h5py.File(path, "w", userblock_size=offset) as file:
        holder = file.create_group("S" if way == "field" else "#refs#")
        hidden = holder.create_dataset("#refs#", (1, 4), "u1", external=[(str(secret), 0, 4)])
        hidden.attrs["MATLAB_class"] = np.bytes_("uint8")
        if way == "field":
            holder.attrs["MATLAB_class"] = np.bytes_("struct")
        else:
            entry = [[hidden.ref]] if way == "reference" else [[hidden.name]]
            file.create_dataset("C", data=entry, dtype=h5py.ref_dtype if way == "reference" else None)
            file["C"].attrs["MATLAB_class"] = np.bytes_("cell")
    with path.open("r+b") as file:
        file.write(b"MATLAB 7.3".ljust(124) + b"\0\2IM")
    with pytest.raises(InputError, match="another file"):
        read_array(path)


def test_sparse_matrix_with_wild_column_starts(tmp_path):
    path = tmp_path / "sparse.mat"
    empty_mat73(path)
    with h5py.File(path, "a") as file:
        file["S/data"], file["S/ir"], file["S/jc"] = [1.0, 1.0], [0, 1], [0, 10**9, 0]
        file["S"].attrs.update(MATLAB_class=np.bytes_("double"), MATLAB_sparse=2)
    with pytest.raises(InputError, match="damaged"):
        read_table(path)


def huge_hdf5(file):
    with h5py.File(file, "w") as opened:
        opened.create_dataset("x", (10**6, 10**6), "f8", chunks=(10, 10))


def huge_compressed_mat():
    packed = zlib.compress(struct.pack("<II", 14, 4_000_000_000) + bytes(100))
    return io.BytesIO(mat().getvalue() + struct.pack("<II", 15, len(packed)) + packed)


def test_xls():
    table = read_table(Path(__file__).with_name("assay.xls.gz"))
    assert_array_equal(table.values, [[1.5, 0.123456789012], [1200, np.nan], [-5, 6]])
    assert (table.row_labels, table.column_labels) == (["s1", "s2", "s3"], ["µg", "ratio"])
    assert table.annotations["day"][0] == "2024-01-15"


def sparse_npz(matrix):
    return written(lambda file: scipy.sparse.save_npz(file, matrix))


@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "dia", "bsr"])
def test_sparse_npz(layout):
    assert_array_equal(
        read_table(sparse_npz(scipy.sparse.coo_array(CUBE[0]).asformat(layout))).values, CUBE[0]
    )


def test_a_frame_previews_its_names():
    file = written(pd.DataFrame({"mass": [1.5], "site": ["a"]}).to_parquet)
    assert open_source(file).preview(left=2).names == ["site"]


HUGE_NPY = {"descr": "<f8", "fortran_order": False, "shape": (10**6, 10**6)}
MARKET = b"%%MatrixMarket matrix coordinate real general\n"
REFUSED = {
    "npy claim": (
        lambda: written(lambda file: np.lib.format.write_array_header_1_0(file, HUGE_NPY)),
        "limit",
    ),
    "hdf5 claim": (lambda: written(huge_hdf5), "limit"),
    "sparse mat": (lambda: mat(S=scipy.sparse.csc_array((10**9, 10))), "limit"),
    "sparse npz": (lambda: sparse_npz(scipy.sparse.coo_array((10**9, 10))), "limit"),
    "wild npz": (lambda: sparse_npz(scipy.sparse.csr_array(([1.0], [10**6], [0, 1]), (1, 2))), "damaged"),
    "compressed mat": (huge_compressed_mat, "limit"),
    "market claim": (lambda: io.BytesIO(MARKET + b"1000000 1000000 1\n1 1 1\n"), "limit"),
    "market count": (lambda: io.BytesIO(MARKET + b"2 2 99999999999\n1 1 1\n"), "cut short"),
    "far cell": (lambda: workbook(s={"A1": 1, "BZ1000000": 2}), "limit"),
    "ods repeats": (lambda: ods(ods_rows(1_000_000, 90)), "limit"),
    "ragged text": (lambda: io.BytesIO(b"1," * 10_000 + b"\n1" * 10_000), "limit"),
    "gzip": (lambda: io.BytesIO(gzip.compress(bytes(2**22)) * 126), "limit"),
    "pickle": (lambda: io.BytesIO(pickle.dumps([[1.0]])), "pickle"),
    "object npy": (lambda: written(lambda file: np.save(file, np.array([{}]))), "pickled"),
    "infinity": (lambda: written(lambda file: np.save(file, [[1, np.inf]])), "row 1, column 2 is infinite"),
    "cut npy": (lambda: io.BytesIO(written(lambda file: np.save(file, CUBE)).getvalue()[:-9]), "cut short"),
    "cut mat": (lambda: io.BytesIO(mat(A=CUBE).getvalue()[:-9]), "cut short"),
    "cut xlsx": (lambda: io.BytesIO(workbook(s={"A1": 1}).getvalue()[:-99]), "cut short"),
    "only text": (lambda: mat(name="abc"), "is text"),
    "no file": (lambda: "no such file.csv", "cannot be opened"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals(case):
    make, cause = REFUSED[case]
    with pytest.raises(InputError, match=cause):
        read_table(make())


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="500 MB"):
        read_table(tmp_path / "big.csv")


def test_typed_matrices_load_no_heavy_library(pytestconfig):
    code = (
        "import sys, core.readers.formats.registry; core.parse_matrix('1 2'); "
        "print({'pandas', 'pyarrow', 'h5py'} & set(sys.modules))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=pytestconfig.rootpath).strip() == b"set()"
    )
