"""Which reader a file gets, and what all of them have in common."""

from importlib import import_module
from pathlib import Path, PurePosixPath
from typing import IO

from extraction.core.messages import InputError, gettext_noop
from extraction.core.readers import errors, limits
from extraction.core.readers.characters import clean_line
from extraction.core.texts import Text

# Modules with `read(name, data)`.
DOCUMENTS = {
    "": "plain",
    ".txt": "plain",
    ".text": "plain",
}
# Modules with `read(name, data, text_column)`, which give a text for each row.
TABLES: dict[str, str] = {}


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def read_file(path: Path, text_column: str | None = None) -> list[Text]:
    """The one text of a document, or one for each row of a table. Archives go to `read_paths`."""
    name = clean_line(path.name)
    try:
        with path.open("rb") as stream:
            return read_document(name, stream, path.stat().st_size, text_column)
    except OSError as error:
        raise errors.unreadable(name, error) from error


def read_document(name: str, stream: IO[bytes], size: int, text_column: str | None) -> list[Text]:
    suffix = suffix_of(name)
    if suffix not in DOCUMENTS and suffix not in TABLES:
        raise InputError(
            gettext_noop(
                "%(name)s is not in a format that Termsite reads. Save it as DOCX, PDF or plain text.",
                name=name,
            )
        )
    if size > limits.MAX_FILE_MB * limits.MEGABYTE:
        raise errors.too_large(name, limits.MAX_FILE_MB)
    data = stream.read(size)
    if not data:
        texts = []
    elif suffix in TABLES:
        texts = import_module(f"{__package__}.{TABLES[suffix]}").read(name, data, text_column)
    else:
        texts = import_module(f"{__package__}.{DOCUMENTS[suffix]}").read(name, data)
    texts = [text for text in texts if text.content]
    if not texts:
        raise InputError(gettext_noop("%(name)s has no text in it.", name=name))
    return texts
