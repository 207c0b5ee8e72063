"""Which reader a file gets, and what all of them have in common."""

from importlib import import_module
from pathlib import Path, PurePosixPath

from extraction.core.messages import InputError, gettext_noop
from extraction.core.readers import errors, limits
from extraction.core.readers.characters import clean_line
from extraction.core.texts import Text

# Modules with `read(name, data)`.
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
    return read_bytes(name, data, text_column)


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


def read_bytes(name: str, data: bytes, text_column: str | None = None) -> list[Text]:
    suffix = suffix_of(name)
    if not data:
        texts = []
    elif suffix in TABLES:
        texts = import_module(f"{__package__}.{TABLES[suffix]}").read(name, data, text_column)
    else:
        texts = import_module(f"{__package__}.{DOCUMENTS[suffix]}").read(name, data)
    texts = [text for text in texts if text.content]
    if not texts:
        raise errors.no_text(name)
    return texts
