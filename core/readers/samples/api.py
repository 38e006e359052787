"""A lab file as samples × measurements."""

from collections.abc import Mapping
from typing import Any, Unpack

from ...dataframes import is_pandas
from ...table import Table
from ..choices import ChoiceKeywords, takes_choices
from ..source import FileLike, Source, open_source


@takes_choices
def read_samples(
    source: FileLike | Any,
    item: str | None = None,
    *,
    metadata: FileLike | Any = None,
    answers: Mapping[str, str] | None = None,
    **choices: Unpack[ChoiceKeywords],
) -> Table:
    r"""Read a lab table as the PCA page does: with a row for each sample, and only measurements as numbers.

    Args:
        source: a path, a binary file object, a DataFrame or a `Table`.
        item: a sheet or variable; by default the one that `read_table` takes.
        metadata: a sample sheet in any of those forms. It joins by name, or by order if a side has no names.
        answers: for each `Question` that was raised, its `name` and one of its `options`.
        **choices: as for `read_table`.

    Returns:
        n samples × p measurements, with all that describes the samples in `annotations`.

    Raises:
        Question: where two readings are plausible and give different results.

    >>> from io import BytesIO
    >>> table = read_samples(BytesIO(b"gene,Length,wt_1,wt_2,ko_1,ko_2\nA,900,5,6,9,8\nB,400,7,7,1,2"))
    >>> table.notes[0]
    '4 samples (columns) × 2 genes; set aside: Length.'
    >>> table.annotations
    {'from names': ['wt', 'wt', 'ko', 'ko']}
    """
    sheet = None if metadata is None else as_source(metadata).sample_sheet()
    return as_source(source).reading(item, answers, **choices).samples(sheet)


def as_source(source: Any) -> Source:
    return Source(source) if isinstance(source, Table) or is_pandas(source) else open_source(source)
