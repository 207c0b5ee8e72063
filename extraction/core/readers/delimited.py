"""CSV with commas, semicolons or tabs."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from extraction.core.folding import fold
from extraction.core.messages import InputError, gettext_noop
from extraction.core.readers import limits
from extraction.core.readers.characters import decode
from extraction.core.readers.grid import HEADER_ROWS, SAMPLE_LINES, Table, find_header, numbered, shape

SEPARATOR_HINT = re.compile(r'"?sep=([,;\t])"?[,;\t]*\n', re.IGNORECASE)
CODE_FENCE = re.compile(r"\A\s*```\w*\n|^```\s*\Z", re.MULTILINE)
QUOTED = re.compile(r'"[^"]*"(?:"[^"]*")*')
SEPARATORS = ",;\t"
SAMPLE_CHARACTERS = 1_000_000
NO_SEPARATOR = "\x1f"


def read_csv(name: str, data: bytes, known: set[str], most_rows: int) -> list[Table]:
    text = decode(name, data).replace("\r\n", "\n").replace("\r", "\n")
    text = CODE_FENCE.sub("", text) if text.lstrip().startswith("```") else text
    hint = SEPARATOR_HINT.match(text)
    separator = hint[1] if hint else find_separator(text, known)
    rows = numbered(name, split_records(name, text[hint.end() :] if hint else text, separator), most_rows)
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
    sample = text[:SAMPLE_CHARACTERS]
    return separator_in_header(sample, known) or commonest_separator(sample)


def separator_in_header(sample: str, known: set[str]) -> str | None:
    """What separates the known headings, where the file has any."""
    readings = [
        (len(known.intersection(fold(cell.strip('" \xa0')) for cell in cells)), len(cells), separator)
        for line in sample.split("\n")[:HEADER_ROWS]
        for separator in SEPARATORS
        if (cells := line.split(separator))
    ]
    headings, width, separator = max(readings)
    if not headings:
        return None
    return separator if width > 1 else NO_SEPARATOR


def commonest_separator(sample: str) -> str:
    from clevercsv import Detector

    # Only the pattern of separators matters, and long articles would make the search slow.
    patterns = re.sub("[^,;\t\n]+", "x", QUOTED.sub("x", sample)).split("\n")
    lines = [line for line in patterns[:SAMPLE_LINES] if line]
    dialect = Detector().detect("\n".join(lines), delimiters=list(SEPARATORS), method="consistency")
    if not dialect or not dialect.delimiter:
        return NO_SEPARATOR
    # A lone column of prose has commas too, but not the same number in most rows.
    counts = [line.count(dialect.delimiter) for line in lines]
    most_rows = Counter(filter(None, counts)).most_common(1)[0][1]
    return dialect.delimiter if most_rows > len(lines) / 2 or all(counts) else NO_SEPARATOR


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
