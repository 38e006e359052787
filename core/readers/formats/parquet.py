"""Parquet and Feather files. Their encodings store a repeated text once, so a tiny file can hold gigabytes of it."""

from collections.abc import Iterator
from typing import Any

from ...errors import InputError
from ...limits import check_cells
from .items import Frame, Stored
from .stored import MAX_UNPACKED_BYTES, check_unpacked

# Where equal cells cannot share their text, it may outgrow its stored size by this much in all,
# beyond a few bytes for each cell.
_MAX_GROWTH_BYTES = 100 * 2**20
_CELL_BYTES = 32


def open_parquet(data: bytes) -> list[Stored]:
    """One item, a frame whose text columns are categorical where the encoding allows."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    file = pq.ParquetFile(pa.BufferReader(data))
    groups = [file.metadata.row_group(index) for index in range(file.num_row_groups)]
    shape = sum(group.num_rows for group in groups), file.metadata.num_columns
    check_cells(shape, "The table")
    check_unpacked(sum(group.total_byte_size for group in groups))
    _check_flat(file.schema_arrow)

    def load() -> Any:
        texts = {
            index: [group.column(index) for group in groups]
            for index in range(shape[1])
            if file.schema.column(index).physical_type.endswith("BYTE_ARRAY")
        }
        # Arrow cannot read the delta encodings into a dictionary.
        shared = [index for index, chunks in texts.items() if not any(map(_is_delta, chunks))]
        reader = pq.ParquetFile(pa.BufferReader(data), read_dictionary=shared)
        types = reader.schema_arrow.types
        _check_growth(
            reader, {i: chunks for i, chunks in texts.items() if not pa.types.is_dictionary(types[i])}
        )
        table = reader.read()
        table.validate(full=True)
        check_unpacked(sum(_text_bytes(chunk) for index in texts for chunk in table.column(index).chunks))
        return table.to_pandas(split_blocks=True)  # The columns are then not copied.

    return [Frame("table", shape, load)]


def open_feather(data: bytes) -> list[Stored]:
    """One item, a frame. The file declares no size, so it is checked as each batch is read."""
    import pyarrow as pa

    file = pa.ipc.open_file(data)
    _check_flat(file.schema)
    batches, height, size = [], 0, 0
    for index in range(file.num_record_batches):
        batches.append(batch := file.get_batch(index))
        batch.validate(full=True)
        check_cells((height := height + len(batch), batch.num_columns), "The table")
        check_unpacked(size := size + sum(map(_text_bytes, batch.columns)))
    table = pa.Table.from_batches(batches, file.schema)
    return [Frame("table", table.shape, table.to_pandas)]


def _check_flat(schema: Any) -> None:
    import pyarrow as pa

    if nested := [column.name for column in schema if pa.types.is_nested(column.type)]:
        raise InputError(f"The column “{nested[0]}” holds lists or records. Save one value in each cell.")


def _is_delta(chunk: Any) -> bool:
    return any(encoding.startswith("DELTA") for encoding in chunk.encodings)


def _check_growth(file: Any, columns: dict[int, list[Any]]) -> None:
    """Refuse these columns, given with their chunks' metadata, if their text grows past the limit."""
    growth = 0
    for index, chunks in columns.items():
        growth -= sum(chunk.total_uncompressed_size + _CELL_BYTES * chunk.num_values for chunk in chunks)
        for size in _decoded_sizes(file, index, chunks):
            growth += size
            if growth > _MAX_GROWTH_BYTES:
                raise InputError(
                    f"The column “{file.schema.column(index).name}” repeats long texts, which unpack to more "
                    f"than {_MAX_GROWTH_BYTES // 2**20} MB. Save the table without it."
                )


def _decoded_sizes(file: Any, index: int, chunks: list[Any]) -> Iterator[int]:
    """The column's bytes in memory, found a part at a time so that it is never held whole."""
    column = file.schema.column(index)
    for group, chunk in enumerate(chunks):
        if column.physical_type == "FIXED_LEN_BYTE_ARRAY":
            yield column.length * chunk.num_values
            continue
        # No text is longer than its chunk. Tiny batches are slow, so they serve only to stay in the limit.
        longest = max(chunk.total_uncompressed_size, 1)
        rows = min(max(_MAX_GROWTH_BYTES // 4 // longest, 64), max(MAX_UNPACKED_BYTES // longest, 1))
        for batch in file.reader.iter_batches(rows, [group], [index], use_threads=False):
            yield batch.get_total_buffer_size()


def _text_bytes(array: Any) -> int:
    """The array's size with each cell's text written out, as labels and downloads have it."""
    import pyarrow as pa
    import pyarrow.compute as pc

    if not pa.types.is_dictionary(array.type) or pa.types.is_primitive(array.type.value_type):
        return array.nbytes
    return pc.sum(pc.binary_length(array.dictionary).take(array.indices), min_count=0).as_py()
