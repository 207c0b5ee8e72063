"""Which reader a file gets, and what all of them have in common."""

import logging
from functools import lru_cache
from importlib import import_module
from pathlib import Path, PurePosixPath

from extraction.core.messages import InputError, gettext_noop
from extraction.core.readers import errors, limits
from extraction.core.readers.characters import clean_line
from extraction.core.readers.errors import Refusal
from extraction.core.texts import Text

# Modules with `read(name, data)`. Beside its texts, a reader may give a Refusal of some part.
DOCUMENTS = {
    "": "plain",
    ".txt": "plain",
    ".text": "plain",
    ".md": "markdown",
    ".markdown": "markdown",
    ".pdf": "pdf",
    ".docx": "word",
    ".html": "webpage",
    ".htm": "webpage",
    ".xhtml": "webpage",
    ".conllu": "treebank",
}
# Modules with `read(name, data, text_column)`, which give a text for each row.
TABLES = {
    ".csv": "spreadsheet",
    ".tsv": "spreadsheet",
    ".xlsx": "spreadsheet",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}


@lru_cache(1)  # Each step of reading a file asks again.
def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def read_file(path: Path, text_column: str | None = None) -> list[Text]:
    """The one text of a document, or one for each row of a table. Archives go to `read_paths`."""
    name = clean_line(path.name)
    try:
        check_file(name, path.stat().st_size)
        data = path.read_bytes()
    except OSError as error:
        raise errors.unreadable(name, error) from error
    items = read_bytes(name, data, text_column)
    for item in items:
        if isinstance(item, Refusal):
            logging.getLogger(__name__).warning(item.message)
    return [item for item in items if isinstance(item, Text)]


def check_file(name: str, size: int) -> None:
    """Refuse what can be refused before it is loaded."""
    if suffix_of(name) not in DOCUMENTS | TABLES:
        raise InputError(
            gettext_noop(
                "%(name)s is not in a format that Termsite reads. Save it as DOCX, PDF or plain text.",
                name=name,
            )
        )
    if size > limits.MAX_FILE_MB * limits.MEGABYTE:
        raise errors.too_large(name, limits.MAX_FILE_MB)


def read_bytes(name: str, data: bytes, text_column: str | None = None) -> list[Text | Refusal]:
    suffix = suffix_of(name)
    if not data:
        items = []
    elif suffix in TABLES:
        items = import_module(f"{__package__}.{TABLES[suffix]}").read(name, data, text_column)
    else:
        items = import_module(f"{__package__}.{DOCUMENTS[suffix]}").read(name, data)
    if not any(isinstance(item, Text) and item.content for item in items):
        raise errors.no_text(name)
    return [item for item in items if isinstance(item, Refusal) or item.content]
