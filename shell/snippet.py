"""Python that reproduces a page's numbers. Every value enters it through `repr`, so a name stays a string."""

import html
import re
from typing import Any

import streamlit as st

from fourspaces.core import Table
from fourspaces.core.spikes.finding import OF_CELLS

from . import components, recordings
from .algebra import values_of
from .arrays import member_for
from .dataset import Dataset
from .session import session

_FORGIVING_CONSOLE = [
    "# A Windows console may lack some letters of a name.",
    'if hasattr(sys.stdout, "reconfigure"):',
    '    sys.stdout.reconfigure(errors="backslashreplace")',
    "",
]
_COPY_BUTTON = '<button type="button" class="fs-button" style="font-size: 0.875rem">Copy</button>'


def call(function: str, *code: str, **values: Any) -> str:
    """`function(code…, name=value…)`: `code` is written as it is, and `values` are plain data."""
    arguments = [*code, *(f"{name}={value!r}" for name, value in values.items())]
    one_line = f"{function}({', '.join(arguments)})"
    if len(one_line) <= 90:
        return one_line
    return f"{function}(\n" + "".join(f"    {argument},\n" for argument in arguments) + ")"


def table_of(dataset: Dataset) -> list[str]:
    """Lines that set `table` to the dataset's matrix, with no role guessed."""
    if dataset.arranged:
        return [*recording_of(dataset), "table = recording.table"]
    if dataset.is_file:
        keywords = dataset.as_given.choices.keywords()
        return [*_imports(dataset), f"table = {call('core.read_table', *_file(dataset), **keywords)}"]
    return _matrix_of(dataset, dataset.as_given.table)


def samples_of(dataset: Dataset) -> list[str]:
    """Lines that set `table` to the dataset's samples."""
    if dataset.arranged:
        return [*recording_of(dataset), "table = recording.samples"]
    sheet = dataset.sheet
    if not dataset.is_file or (sheet and (sheet.item or not sheet.is_file)):
        return _matrix_of(dataset, dataset.samples)
    metadata = [f"metadata={_file(sheet)[0]}"] if sheet else []
    answers = {"answers": dataset.answers} if dataset.answers else {}
    reading = call("core.read_samples", *_file(dataset), *metadata, **answers, **dataset.keywords)
    return [*_imports(dataset, sheet), f"table = {reading}"]


def recording_of(dataset: Dataset) -> list[str]:
    """Lines that set `recording` to the dataset's `Arranged`."""
    if array := recordings.array(dataset):
        parts = [
            f"{role}=file.{member_for(role, item)}({item.name!r})" for role, item in array.variables.items()
        ]
        return [
            *_imports(dataset),
            f"file = core.open_source({_file(dataset)[0]})",
            f"recording = {call('core.arrange_array', *parts, axes=recordings.named_axes(dataset))}",
        ]
    sheet, code = dataset.sheet, _file(dataset)
    if sheet:
        file, *item = _file(sheet)
        code.append(f"trials=core.open_source({file}).sample_sheet({item[0]})" if item else f"trials={file}")
    answers = {"answers": dataset.answers} if dataset.answers else {}
    cells = {name: dataset.choices[name] for name in OF_CELLS if name in dataset.choices}
    # The usual choices are written out, so that they can be seen and changed.
    offer = recordings.offer(dataset)
    filled = offer.filled.keywords() if offer else {}
    return [
        *_imports(dataset, sheet),
        f"recording = {call('core.read_recording', *code, **answers, **filled, **cells)}",
    ]


def _file(dataset: Dataset) -> list[str]:
    """The arguments that name the file and its item."""
    file = f"BytesIO({dataset.text!r}.encode())" if dataset.text else repr(dataset.name)
    return [file, repr(dataset.item)] if dataset.item else [file]


def _imports(*datasets: Dataset | None) -> list[str]:
    return ["from io import BytesIO"] if any(one and one.text for one in datasets) else []


def _matrix_of(dataset: Dataset, table: Table) -> list[str]:
    is_plain = dataset.is_plain and not dataset.is_file
    if is_plain and dataset.example_id:
        return [
            "from fourspaces.core.examples import EXAMPLES",
            "",
            f"table = EXAMPLES[{dataset.example_id!r}].load()",
        ]
    if is_plain and dataset.text:
        return [f"table = {call('core.parse_matrix', repr(dataset.text), **values_of(dataset))}"]
    labels = {
        "row_labels": table.row_labels,
        "column_labels": table.column_labels,
        "annotations": table.annotations,
    } | ({"is_covariance": True} if table.is_covariance else {})
    code = [f"array({table.values.tolist()})"]
    if table.below_limit is not None:
        code.append(f"below_limit=array({table.below_limit.tolist()})")
    return ["from numpy import array, nan", "", f"table = {call('core.Table', *code, **labels)}"]


def script(lines: list[str]) -> str:
    """A whole script, with the imports among `lines` moved to its top. It can print to any console."""
    imports = {"from fourspaces import core", *(line for line in lines if line.startswith("from "))}
    body = [line for line in lines if line not in imports]
    if any(line.startswith("print(") for line in body):
        imports.add("import sys")
        body = [*_FORGIVING_CONSOLE, *body]
    own = sorted(line for line in imports if line.startswith("from fourspaces"))
    others = sorted(imports - {*own}, key=lambda line: (line.startswith("from "), line))
    return re.sub(r"\n{3,}", "\n\n", "\n".join([*others, "", *own, "", *body])).strip() + "\n"


def as_html(code: str) -> str:
    return f"<pre>{html.escape(code)}</pre>"


def copy_button(code: str, key: str) -> None:
    """Streamlit's own goes with `client.disableDataExport`, which keeps formulas out of the grid's CSV."""
    components.mount("copy", _COPY_BUTTON, key=f"copy-{key}", data={"text": code}, width="content")


def show(code: str) -> None:
    """The script, to copy or to save."""
    state = session()
    state.shown.content.append(as_html(code))
    with st.container(horizontal=True, vertical_alignment="center"):
        copy_button(code, "script")
        st.download_button(
            "Python script",
            code,
            f"fourspaces_{state.page.replace('-', '_')}.py",
            "text/x-python",
            on_click="ignore",
            icon=":material/download:",
            type="tertiary",
        )
    st.code(code, "python", wrap_lines=True, height=320 if len(code) > 3_000 else "content")
