"""Many files, folders and archives, read one at a time. A bad item is reported and the rest go on."""

import io
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import IO, NamedTuple

from extraction.core.messages import InputError, gettext_noop
from extraction.core.readers import errors, limits
from extraction.core.readers.archive import named_members, open_archive, unpack, unpacked_size
from extraction.core.readers.characters import clean_line
from extraction.core.readers.errors import Refusal
from extraction.core.readers.formats import check_file, read_bytes, suffix_of
from extraction.core.texts import Text

SYSTEM_FILES = ("__macosx", "thumbs.db", "desktop.ini")


class Found(NamedTuple):
    name: str
    path: Path


class Loaded(NamedTuple):
    """A file's bytes, which any process can turn into texts."""

    name: str
    data: bytes


def refusal(name: str, error: InputError) -> Refusal:
    return Refusal(name, error.message, error.columns if isinstance(error, errors.ColumnNeededError) else {})


def is_litter(name: str) -> bool:
    """What systems and editors leave in a folder, and nobody means to bring."""
    return any(part.startswith((".", "~$")) or part.lower() in SYSTEM_FILES for part in name.split("/"))


def read_paths(paths: Iterable[Path], text_column: str | None = None) -> Iterator[Text | Refusal]:
    for found in find_files(paths):
        yield from read_found(found, text_column)


def find_files(paths: Iterable[Path]) -> Iterator[Found | Refusal]:
    """The paths in the order given, and what is inside each in order of name."""
    for path in paths:
        yield from walk(path, clean_line(path.name), "", ())


def walk(path: Path, name: str, prefix: str, parents: tuple[Path, ...]) -> Iterator[Found | Refusal]:
    try:
        if not path.is_dir():
            yield Found(name, path)
        elif (folder := path.resolve()) not in parents:  # A link may lead back up.
            for child in sorted(path.iterdir(), key=attrgetter("name")):
                if not is_litter(child.name):
                    inner = prefix + clean_line(child.name)
                    yield from walk(child, inner, inner + "/", (*parents, folder))
    except OSError as error:
        yield refusal(name, errors.unreadable(name, error))


def read_found(found: Found | Loaded | Refusal, text_column: str | None) -> Iterator[Text | Refusal]:
    if isinstance(found, Refusal):
        yield found
    elif isinstance(found, Found):
        for loaded in load_file(found):
            yield from read_found(loaded, text_column)
    else:
        try:
            yield from read_bytes(found.name, found.data, text_column)
        except InputError as error:
            yield refusal(found.name, error)


def load_file(found: Found) -> Iterator[Loaded | Refusal]:
    """The file itself or, for an archive, each file inside it."""
    try:
        with found.path.open("rb") as stream:
            yield from load_stream(found.name, stream)
    except OSError as error:
        yield refusal(found.name, errors.unreadable(found.name, error))


def read_stream(name: str, stream: IO[bytes], text_column: str | None = None) -> Iterator[Text | Refusal]:
    """One open file or archive, such as an upload."""
    for loaded in load_stream(name, stream):
        yield from read_found(loaded, text_column)


def load_stream(name: str, stream: IO[bytes]) -> Iterator[Loaded | Refusal]:
    size = stream.seek(0, os.SEEK_END)
    stream.seek(0)
    try:
        if suffix_of(name) != ".zip":
            check_file(name, size)
            yield Loaded(name, stream.read())
        elif size > limits.MAX_ARCHIVE_MB * limits.MEGABYTE:
            raise errors.too_large(name, limits.MAX_ARCHIVE_MB)
        else:
            yield from Unpacking().load(name, stream, depth=1)
    except InputError as error:
        yield refusal(name, error)


@dataclass
class Unpacking:
    """An archive and those inside it, which share one allowance."""

    size: int = 0
    files: int = 0

    def load(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Loaded | Refusal]:
        archive = open_archive(name, stream)
        members = [pair for pair in named_members(name, archive) if not is_litter(pair[0])]
        self.admit(name, unpacked_size(archive), len(members), depth)
        for inner, member in members:
            path = f"{name}/{inner}"
            try:
                if suffix_of(path) != ".zip":
                    check_file(path, member.file_size)
                    yield Loaded(path, unpack(path, archive, member))
                elif member.file_size > limits.MAX_FILE_MB * limits.MEGABYTE:
                    raise errors.too_large(path, limits.MAX_FILE_MB)
                else:
                    yield from self.load(path, io.BytesIO(unpack(path, archive, member)), depth + 1)
            except InputError as error:
                yield refusal(path, error)

    def admit(self, name: str, size: int, files: int, depth: int) -> None:
        if not files:
            raise errors.no_text(name)
        if depth > limits.MAX_ARCHIVE_DEPTH:
            raise InputError(
                gettext_noop("%(name)s is inside too many other archives. Unpack it first.", name=name)
            )
        if self.size + size > limits.MAX_ARCHIVE_MB * limits.MEGABYTE:
            raise errors.expands_too_far(name, limits.MAX_ARCHIVE_MB)
        if self.files + files > limits.MAX_DOCUMENTS:
            raise errors.too_many(name)
        self.size += size
        self.files += files
