"""CSV with commas, semicolons or tabs."""

import csv
import io
import re
from collections.abc import Iterator

from extraction.core.folding import fold
from extraction.core.messages import InputError, gettext_noop
from extraction.core.readers import limits
from extraction.core.readers.characters import decode
from extraction.core.readers.grid import SAMPLE_LINES, Table, find_header, numbered, shape

SEPARATOR_HINT = re.compile(r'"?sep=([,;\t])"?[,;\t]*\n', re.IGNORECASE)
CODE_FENCE = re.compile(r"\A\s*```\w*\n|^```\s*\Z", re.MULTILINE)
QUOTED = re.compile(r'"[^"]*"(?:"[^"]*")*')
NO_SEPARATOR = "\x1f"


def read_csv(name: str, data: bytes, known: set[str]) -> list[Table]:
    text = decode(name, data).replace("\r\n", "\n").replace("\r", "\n")
    text = CODE_FENCE.sub("", text) if text.lstrip().startswith("```") else text
    hint = SEPARATOR_HINT.match(text)
    separator = hint[1] if hint else find_separator(text, known)
    rows = numbered(split_records(name, text[hint.end() :] if hint else text, separator))
    if not rows:
        return []
    header = find_header(rows, known)
    for row in rows:
        if row.number > header.number and any(row.cells[len(header.cells) :]):
            raise InputError(
                gettext_noop(
                    "%(name)s has more cells in row %(row)s than in its header. "
                    "Put quotation marks around text that contains the separator.",
                    name=name,
                    row=row.number,
                )
            )
    return [shape("", rows, known)]


def find_separator(text: str, known: set[str]) -> str:
    from clevercsv import Detector

    # Quoted text says nothing about the separator, and long articles would make the search slow.
    lines = [line for line in QUOTED.sub("x", text[:1_000_000]).split("\n")[:SAMPLE_LINES] if line.strip()]
    if not lines or (
        fold(text.lstrip().partition("\n")[0].strip('" ')) in known and not has_header(lines, known)
    ):
        return NO_SEPARATOR
    sample = "\n".join(re.sub(r"[^,;\t]+", "x", line) for line in lines)
    dialect = Detector().detect(sample, delimiters=[",", ";", "\t"], method="consistency")
    return (dialect and dialect.delimiter) or NO_SEPARATOR


def has_header(lines: list[str], known: set[str]) -> bool:
    """Whether a later line names columns, so that the first is a title and not a lone column's name."""
    return any(fold(cell.strip()) in known for line in lines[1:3] for cell in re.split("[,;\t]", line))


def split_records(name: str, text: str, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(limits.MAX_FILE_MB * limits.MEGABYTE)
    count = 0
    try:
        for record in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True):
            count += 1
            yield record
    except csv.Error as error:
        raise InputError(
            gettext_noop(
                "%(name)s has a stray or unclosed quotation mark in row %(row)s.", name=name, row=count + 1
            )
        ) from error
