"""Entries below a detection limit that the source does not state. They are small, and so are no gaps."""

import numpy as np

from ..table import Array, Table


def known_values(table: Table) -> Array:
    """The values, with half its column's smallest positive one for each entry below the limit.

    That is 0 in a column with no positive value. With no such entry this is `table.values` itself.
    """
    if table.below_limit is None:
        return table.values
    smallest = np.min(table.values, axis=0, where=table.values > 0, initial=np.inf)
    return np.where(table.below_limit, np.where(np.isinf(smallest), 0, smallest / 2), table.values)
