"""The `.fourspaces` file: a zip archive of `workspace.json` and the opened files. See docs/workspace.md."""

import io
import json
import math
import re
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import IO, Annotated

import msgspec
from msgspec import Meta, Struct

from fourspaces.core import Choices, InputError
from fourspaces.core.limits import MAX_FILE_BYTES
from fourspaces.core.readers.formats.stored import unpacking
from fourspaces.core.readers.isolated import IsolatedSource
from fourspaces.core.readers.samples.reading import AS_WRITTEN
from fourspaces.core.spikes.arrangement import Arrangement

from .dataset import Dataset, new_id
from .origins import File, Origin
from .workspace import Workspace

VERSION = 2
_ID = "@[0-9a-f]{12}"
_INDEX = "workspace.json"
_MOST_INDEX_BYTES = 100 * 2**20
# Longer typed text is not copied to the browser on every run.
_MOST_IN_A_BROWSER = 20_000


class _Version(Struct):
    version: int


class SavedDataset(Struct):
    id: Annotated[str, Meta(pattern=f"^{_ID}$")]
    origin: Origin
    item: str | None
    choices: Choices
    settings: dict[str, dict[str, str]]
    # Version 1 has none of these, and guessed no roles.
    answers: dict[str, str] = msgspec.field(default_factory=AS_WRITTEN.copy)
    sheet: str | None = None
    arrangement: Arrangement = msgspec.field(default_factory=Arrangement)

    def __post_init__(self) -> None:
        if not all(isinstance(side, str | None) for side in (self.choices.rows, self.choices.columns)):
            raise InputError("Rows and columns are stored as text.")


class Saved(Struct):
    """`workspace.json`. `shown` is the id of the dataset that was on `page`."""

    version: int
    page: str
    shown: str | None
    settings: dict[str, str]
    datasets: list[SavedDataset]


def to_bytes(workspace: Workspace, page: str, shown: Dataset) -> bytes:
    """The whole workspace as a file, with `shown` even if it is only a page's example."""
    datasets = list(dict.fromkeys([*workspace.datasets, shown]))
    saved = Saved(VERSION, page, shown.id, workspace.settings, list(map(_record, datasets)))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_INDEX, msgspec.json.format(msgspec.json.encode(saved)))
        # Several sheets of one file are several datasets, and the file is stored once.
        holders = {dataset.origin: (dataset.id, dataset.data) for dataset in datasets if dataset.data}
        for id, data in holders.values():
            archive.writestr(f"files/{id}", data)
    return file.getvalue()


def is_workspace(name: str, file: IO[bytes]) -> bool:
    """By its name or, since a renamed one should open too, by its first member."""
    file.seek(0)
    start = file.read(30 + len(_INDEX))
    return name.lower().endswith(".fourspaces") or (start[:2] == b"PK" and start.endswith(_INDEX.encode()))


def from_file(file: IO[bytes], admit: Callable[[int], None]) -> tuple[Saved, dict[str, bytes]]:
    """What a file describes, and the bytes of its files by id. `admit` may refuse their size."""
    with unpacking("saved workspace"), zipfile.ZipFile(file) as archive:

        def read(member: zipfile.ZipInfo, most: int) -> bytes:
            if member.file_size > most or member.compress_type not in (
                zipfile.ZIP_STORED,
                zipfile.ZIP_DEFLATED,
            ):
                raise InputError(
                    "This saved workspace has a part that is too large, or is packed in another way."
                )
            with archive.open(member) as stream:
                return stream.read(member.file_size)

        saved = decode(read(archive.getinfo(_INDEX), _MOST_INDEX_BYTES))
        members = {member.filename.removeprefix("files/"): member for member in archive.infolist()}
        held = {record.id: members[record.id] for record in saved.datasets if record.id in members}
        admit(sum(member.file_size for member in held.values()))
        return saved, {id: read(member, MAX_FILE_BYTES) for id, member in held.items()}


def for_browser(workspace: Workspace) -> str:
    """The workspace without its files, which the browser keeps in case the server loses it."""
    records = list(map(_record, workspace.datasets))
    for record, dataset in zip(records, workspace.datasets, strict=True):
        is_short = len(msgspec.json.encode(record.origin)) <= _MOST_IN_A_BROWSER
        if not dataset.is_file and (dataset.is_private or not is_short):
            record.origin = File(dataset.name, 0, 0, is_pasted=True)
    latest = workspace.latest.id if workspace.latest else None
    return msgspec.json.encode(Saved(VERSION, "", latest, workspace.settings, records)).decode()


def decode(text: bytes | str) -> Saved:
    with unpacking("saved workspace"):
        if msgspec.json.decode(text, type=_Version).version > VERSION:
            raise InputError("This workspace was saved by a newer Fourspaces. Upgrade to open it.")
        saved = msgspec.json.decode(text, type=Saved)
    for record in saved.datasets if saved.version == 1 else ():
        if isinstance(record.origin, File):  # Version 1 took no file for counts.
            record.settings.setdefault("pca", {})["kind"] = "measurements"
        # An array's axes and times now hold on every page.
        own = record.settings.get("potent-null", {})
        for name in own.keys() & {"axes", "time", "unit", "bin"}:
            record.settings.setdefault("", {})[name] = own.pop(name)
    return saved


def pin_items(saved: Saved, files: Mapping[str, bytes]) -> None:
    """With no item named, version 1 took the largest single array, where now a group or a declared one comes first."""
    held = {record.origin: files[record.id] for record in saved.datasets if record.id in files}
    for record in saved.datasets if saved.version == 1 else ():
        # The potent and null page took the group even then.
        is_neural = "potent-null" in record.settings or (saved.page, saved.shown) == (
            "potent-null",
            record.id,
        )
        if (
            not is_neural
            and record.item is None
            and isinstance(record.origin, File)
            and record.origin in held
        ):
            with suppress(InputError):
                source = IsolatedSource(held[record.origin])
                arrays = [item for item in source.items if item.kind in ("numeric", "frame")]
                largest = max(
                    arrays, key=lambda item: (math.prod(item.shape), len(item.shape) == 2), default=None
                )
                if largest and largest.name != source.default:
                    record.item = largest.name


def merge(saved: Saved, files: Mapping[str, bytes], workspace: Workspace) -> Dataset | None:
    """Add the saved datasets, and give the one that was shown. One that has changed since is added as a copy."""
    present = {_content(_record(dataset)): dataset.id for dataset in workspace.datasets}
    ids = {
        one.id: present.get(_content(one)) or new_id()
        for one in saved.datasets
        if _content(one) in present or workspace.find(one.id)
    }

    def renumbered(text: str) -> str:
        return re.sub(_ID, lambda found: ids.get(found[0], found[0]), text)

    for record in saved.datasets:
        settings = {
            page: {name: renumbered(text) for name, text in named.items()}
            for page, named in record.settings.items()
        }
        dataset = workspace.find(renumbered(record.id)) or Dataset(
            record.origin,
            None,
            record.item,
            record.choices.keywords(),
            settings,
            renumbered(record.id),
            record.answers,
            arrangement=record.arrangement,
        )
        if dataset.is_gone:
            dataset.data = files.get(record.id)
        workspace.add(dataset)
    for record in saved.datasets:
        if record.sheet and (described := workspace.find(renumbered(record.id))):
            described.sheet = workspace.find(renumbered(record.sheet))
    workspace.settings = dict(saved.settings)
    return workspace.find(renumbered(saved.shown or ""))


def _record(dataset: Dataset) -> SavedDataset:
    settings = {page: dict(named) for page, named in list(dataset.settings.items()) if named}
    return SavedDataset(
        dataset.id,
        dataset.origin,
        dataset.item,
        Choices(**dataset.choices),
        settings,
        dataset.answers,
        dataset.sheet.id if dataset.sheet else None,
        dataset.arrangement,
    )


def _content(record: SavedDataset) -> str:
    """All but its id, as text that is equal for equal datasets."""
    return json.dumps(msgspec.to_builtins(msgspec.structs.replace(record, id="")), sort_keys=True)
