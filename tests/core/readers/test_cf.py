"""Gaps and packed numbers in HDF5 and NetCDF-4."""

import io

import h5py
import numpy as np
import pytest
from numpy import nan
from numpy.testing import assert_array_equal
from scipy.io import netcdf_file

from fourspaces.core import InputError, open_source, read_table
from fourspaces.core.readers.isolated import IsolatedSource


def hdf5(data, fillvalue=None, **attributes):
    file = io.BytesIO()
    with h5py.File(file, "w") as opened:
        opened.create_dataset("x", data=data, fillvalue=fillvalue).attrs.update(attributes)
    return file


@pytest.mark.parametrize(
    ("data", "attributes", "expected", "dtype"),
    [
        (np.int16([2, -9]), {"_FillValue": -9, "scale_factor": 0.5, "add_offset": [-10.0]}, [-9, nan], "f8"),
        (np.int16([2, 3]), {"scale_factor": np.float32(0.5)}, [1, 1.5], "f4"),
        (np.float32([2, 3]), {"scale_factor": 0.5}, [1, 1.5], "f4"),
        (np.float32([1, 1e20]), {"missing_value": 1e20}, [1, nan], "f4"),
        (np.int16([1, 8, 9]), {"missing_value": [8, 9]}, [1, nan, nan], "f8"),
        (np.int16([1, -99]), {"missing_value": "-99"}, [1, nan], "f8"),
        (np.int8([-56, -1]), {"_Unsigned": np.bytes_("true"), "_FillValue": np.int8(-1)}, [200, nan], "f8"),
        (np.int16([-1, 0, 6]), {"valid_range": np.int16([0, 5])}, [nan, 0, nan], "f8"),
        (np.int16([100]), {"valid_range": [0.0, 60.0], "scale_factor": 0.5}, [50], "f8"),
        (np.float32([1, 9.96921e36]), {"fillvalue": 9.969209968386869e36}, [1, nan], "f4"),
        (np.uint16([0, 65535]), {}, [0, 65535], "f8"),
    ],
)
def test_values_and_precision(data, attributes, expected, dtype):
    table = read_table(hdf5(data, **attributes))
    assert_array_equal(table.values.ravel(), expected)
    assert table.precision == np.finfo(dtype).eps


def test_a_scale_that_is_no_number():
    with pytest.raises(InputError, match="scale_factor of “x” is not one number"):
        read_table(hdf5([1, 2], scale_factor="high"))


def test_the_notes_give_the_files_own_numbers():
    packing = {"scale_factor": np.float32(0.1), "add_offset": 5}
    file = hdf5(np.int16([2, -9]), missing_value=[-9, -8], valid_range=np.int16([0, 50]), **packing)
    for table in read_table(file), IsolatedSource(file.getvalue()).table():
        assert table.notes == [
            "Any entry stored as -9 or -8 is a gap, as the file declares.",
            "Any entry stored outside the file's valid range, 0 to 50, is a gap.",
            "Stored numbers are multiplied by 0.1, and 5 is added, as the file declares.",
        ]
    assert read_table(hdf5([1, 2], scale_factor=1, _FillValue=nan)).notes == []


@pytest.mark.parametrize("is_record", [False, True])
def test_gaps_in_a_compound_dataset(is_record):
    dtype = [("name", "S1"), ("n", "i2"), ("x", "f4", 2)]
    records = np.array([("a", -9, [1, 1e20]), ("b", 2, [-9, 4])], dtype)
    marks = (
        {"_FillValue": np.array(("", -9, [1e20, 1e20]), dtype)}
        if is_record
        else {"missing_value": [-9, 1e20]}
    )
    table = read_table(hdf5(records, **marks))
    assert_array_equal(table.values, [[nan, 1, nan], [2, -9 if is_record else nan, 4]])
    assert "-9 or 1e+20" in table.notes[0]


def test_coordinates_are_not_the_data():
    with h5py.File(file := io.BytesIO(), "w") as opened:
        opened.update(time=np.arange(9.0), time_bounds=np.ones((9, 2)), flags=np.ones(9), z=np.arange(9.0))
        opened["time"].make_scale()
        opened["time"].attrs["bounds"] = "time_bounds"
        opened["z"].attrs["ancillary_variables"] = "flags"
    assert open_source(file).default == "z"


def test_nexus_names_its_signal():
    with h5py.File(file := io.BytesIO(), "w") as opened:
        opened.update({"entry/data/counts": np.eye(2), "entry/mask": np.eye(9)})
        opened["entry/data"].attrs.update(NX_class="NXdata", signal="counts")
    assert open_source(file).default == "entry.data.counts"


def test_classic_netcdf(tmp_path):
    with netcdf_file(tmp_path / "a.nc", "w") as file:
        file.createDimension("t", 3)
        file.createVariable("t", "d", ["t"])[:] = [0, 1, 2]
        depth = file.createVariable("depth", "h", ["t"])
        depth[:], depth.scale_factor = [2, -32767, 5], 0.5
    assert_array_equal(read_table(tmp_path / "a.nc").values.ravel(), [1, nan, 2.5])
