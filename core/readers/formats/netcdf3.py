"""Classic NetCDF, which is not HDF5."""

import io

from .cf import Variable, cf_decoded, default_fill, described_by
from .items import Numeric, Standing, Stored
from .stored import stored_array


def open_netcdf3(data: bytes) -> list[Stored]:
    from scipy.io import netcdf_file

    file = netcdf_file(io.BytesIO(data), mmap=False)
    attributes = {name: vars(variable)["_attributes"] for name, variable in file.variables.items()}
    auxiliary = {*file.dimensions, *(name for own in attributes.values() for name in described_by(own))}
    contents = []
    for name, variable in file.variables.items():
        array = variable.data.astype(variable.data.dtype.newbyteorder("="))
        if array.dtype.kind == "S" and array.ndim and array.size:  # Letters run along the last axis.
            array = array.view(f"S{array.shape[-1]}")[..., 0]
        item = stored_array(name, array.shape, array.dtype, array.view)
        if isinstance(item, Numeric):
            item = cf_decoded(item, Variable(array.dtype, attributes[name], default_fill(array)))
        item.standing = Standing.AUXILIARY if name in auxiliary else Standing.ORDINARY
        contents.append(item)
    return contents
