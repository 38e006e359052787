"""R's data frames → typed columns."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...errors import InputError
from ...limits import check_cells
from .items import Stored, Unsupported
from .r_objects import VECTORS, RValue
from .stored import column_names
from .value_labels import ValueLabels, labelled_frame


def frame_item(name: str, value: RValue) -> Stored:
    import pandas as pd

    rows = value.attributes["row.names"]
    # Rows that are only counted are saved as NA and their number.
    is_counted = rows.type == "INT" and rows.shape == (2,) and np.isnan(rows.numbers()[0])
    height = abs(int(rows.numbers()[1])) if is_counted else rows.shape[0]
    try:
        check_cells((height, len(value.members())), f"“{name}”")
    except InputError as error:
        return Unsupported(name, str(error), (height, len(value.members())))
    columns = list(frame_columns(value, height))
    frame = pd.DataFrame({at: column for at, (_, column, _) in enumerate(columns)}, index=range(height))
    frame = frame.set_axis([title for title, _, _ in columns], axis=1)
    if not is_counted and (names := rows.texts()) != [str(row + 1) for row in range(height)]:
        frame.index = pd.Index(names or [], name="row names")
    return labelled_frame(name, frame, {at: labels for at, (_, _, labels) in enumerate(columns) if labels})


def frame_columns(frame: RValue, height: int, prefix: str = "") -> Iterator[tuple[str, Any, ValueLabels]]:
    """Each column's name, values and value labels. A matrix or a frame in one column gives several."""
    import pandas as pd

    members = frame.members()
    names = frame.names() or [f"V{at + 1}" for at in range(len(members))]
    for name, member in zip(names, members, strict=True):
        if "data.frame" in member.classes:
            yield from frame_columns(member, height, f"{prefix}{name}.")
        elif member.type not in VECTORS:
            yield prefix + name, [""] * height, {}
        elif len(member.shape) > 1:
            block = member.values().reshape(height, np.prod(member.shape[1:]), order="F")
            own = (
                member.attributes["dimnames"].members()[1].texts()
                if "dimnames" in member.attributes
                else None
            )
            titles = [f"{name}.{one}" for one in own or ()]
            if len(titles) != block.shape[1] or len(titles) == 1:
                titles = column_names(name, block.shape[1], names)
            yield from ((prefix + title, column, {}) for title, column in zip(titles, block.T, strict=True))
        elif member.type == "LGL":
            yield prefix + name, pd.Series(member.numbers().astype(float)).map({0: "FALSE", 1: "TRUE"}), {}
        else:
            yield prefix + name, *_labelled(member)


def _labelled(column: RValue) -> tuple[Any, ValueLabels]:
    """A column's values, and the labels that haven keeps from SPSS or Stata. Its missing codes are gaps."""
    if "haven_labelled" not in column.classes:
        return column.values(), {}
    declared = column.attributes

    def with_gaps(codes: RValue) -> Any:
        values = codes.values()
        if codes.type == "STR":
            return values
        low, high = declared["na_range"].numbers() if "na_range" in declared else (np.inf, np.inf)
        missing = np.isin(values, declared["na_values"].numbers() if "na_values" in declared else [])
        return np.where(missing | ((low <= values) & (values <= high)), np.nan, values)

    labels = declared.get("labels")
    pairs = zip(with_gaps(labels).tolist(), labels.names() or (), strict=True) if labels else ()
    return with_gaps(column), dict(pairs)
