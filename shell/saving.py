"""The `.fourspaces` file: a zip archive of `workspace.json` and the opened files. See docs/workspace.md."""

import io
import math
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import IO

import msgspec
from msgspec import Struct

from fourspaces.core import InputError
from fourspaces.core.limits import MAX_FILE_BYTES
from fourspaces.core.readers.formats.stored import unpacking
from fourspaces.core.readers.isolated import IsolatedSource

from .dataset import Dataset, new_id
from .lessons.lesson import Lesson
from .origins import File
from .records import Record, renumber
from .workspace import Workspace

VERSION = 3
_INDEX = "workspace.json"
_MOST_INDEX_BYTES = 100 * 2**20


class _Version(Struct):
    version: int


class Saved(Struct):
    """`workspace.json`. `shown` is the id of the dataset that was on `page`, and `lesson` that of the latest lesson."""

    version: int
    page: str
    shown: str | None
    settings: dict[str, str]
    datasets: list[Record]
    lessons: list[Lesson] = []
    lesson: str | None = None


def to_bytes(workspace: Workspace, page: str, shown: Dataset) -> bytes:
    """The whole workspace as a file, with `shown` even if it is only a page's example."""
    datasets = list(dict.fromkeys([*workspace.datasets, shown]))
    saved = _saved(workspace, page, shown, list(map(Record.of, datasets)), workspace.lessons)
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
    records = [Record.of(dataset).for_browser() for dataset in workspace.datasets]
    lessons = [lesson.for_browser() for lesson in workspace.lessons]
    return msgspec.json.encode(_saved(workspace, "", workspace.latest, records, lessons)).decode()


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
    """Add all that was saved, and give the dataset that was shown. What has changed since becomes a copy."""
    present = {Record.of(dataset).content: dataset.id for dataset in workspace.datasets}
    ids = {
        one.id: present.get(one.content) or new_id()
        for one in saved.datasets
        if one.content in present or workspace.find(one.id)
    }
    for record in saved.datasets:
        dataset = workspace.find(renumber(ids, record.id)) or record.dataset(ids)
        if dataset.is_gone:
            dataset.data = files.get(record.id)
        workspace.add(dataset)
    for record in saved.datasets:
        if record.sheet and (described := workspace.find(renumber(ids, record.id))):
            described.sheet = workspace.find(renumber(ids, record.sheet))
    workspace.settings = dict(saved.settings)
    lessons = {lesson.id: _merge_lesson(lesson, workspace) for lesson in saved.lessons}
    workspace.lesson = lessons.get(saved.lesson or "", workspace.lesson)
    return workspace.find(renumber(ids, saved.shown or ""))


def _merge_lesson(lesson: Lesson, workspace: Workspace) -> Lesson:
    for old in workspace.lessons:
        # The browser's copy of it lacks private numbers, which the saved one brings back.
        if msgspec.structs.replace(old, id=lesson.id) in (lesson, lesson.for_browser()):
            old.steps = lesson.steps
            return old
    return workspace.add_lesson(lesson)


def _saved(
    workspace: Workspace, page: str, shown: Dataset | None, records: list[Record], lessons: list[Lesson]
) -> Saved:
    shown_id, lesson_id = (one.id if one else None for one in (shown, workspace.lesson))
    return Saved(VERSION, page, shown_id, workspace.settings, records, lessons, lesson_id)
