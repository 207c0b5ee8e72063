"""Many files, folders and archives, read one at a time. A bad item is reported and the rest go on."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from extraction.core.messages import InputError, Message
from extraction.core.readers import errors
from extraction.core.readers.characters import clean_line
from extraction.core.readers.formats import read_document
from extraction.core.texts import Text


@dataclass(frozen=True)
class Refusal:
    """A file left out. `message` names it; `columns` is set when choosing one would let it in."""

    name: str
    message: Message
    columns: list[str] = field(default_factory=list)


def refusal(name: str, error: InputError) -> Refusal:
    return Refusal(name, error.message, error.columns if isinstance(error, errors.ColumnNeededError) else [])


def read_paths(paths: Iterable[Path], text_column: str | None = None) -> Iterator[Text | Refusal]:
    """The paths in the order given, and what is inside each in order of name."""
    for path in paths:
        inside = sorted(p for p in path.rglob("*") if p.is_file()) if path.is_dir() else [path]
        for file in inside:
            name = clean_line(file.relative_to(path).as_posix() if file != path else path.name)
            try:
                with file.open("rb") as stream:
                    yield from read_stream(name, stream, text_column)
            except OSError as error:
                yield refusal(name, errors.unreadable(name, error))


def read_stream(name: str, stream: IO[bytes], text_column: str | None = None) -> Iterator[Text | Refusal]:
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    try:
        yield from read_document(name, stream, size, text_column)
    except InputError as error:
        yield refusal(name, error)
