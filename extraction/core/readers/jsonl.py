"""JSON Lines with a text field."""

import json
import re
from collections.abc import Iterator
from operator import itemgetter

from more_itertools import map_reduce

from extraction.core.messages import InputError, gettext_noop
from extraction.core.readers import errors, limits
from extraction.core.readers.characters import clean_line, decode
from extraction.core.readers.records import Record, texts_of
from extraction.core.texts import Text

# Only these end a line: JSON allows U+2028 and its like inside a string.
LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")


def read(name: str, data: bytes, text_column: str | None) -> list[Text | errors.Refusal]:
    records: list[Record] = []
    for number, match in enumerate(LINE.finditer(decode(name, data)), 1):
        line = match[1].strip().lstrip("\ufeff")
        if not line:
            continue
        if len(records) == limits.MAX_DOCUMENTS:
            raise errors.too_many(name)
        try:
            records.append(Record(f"{name} #{number}", cells_of(json.loads(line, strict=False))))
        except (ValueError, RecursionError) as error:
            raise InputError(
                gettext_noop(
                    "%(name)s is not valid JSON in line %(line)s. Each line must be one whole record.",
                    name=name,
                    line=number,
                )
            ) from error
    return texts_of(name, records, text_column)


def cells_of(record: object) -> dict[str, str]:
    """The strings that a list holds under one name are a text's paragraphs."""
    if isinstance(record, list) and not all(isinstance(item, str) for item in record):
        raise ValueError("A line holds a list of records")
    return dict(map_reduce(strings(record, ""), itemgetter(0), itemgetter(1), "\n\n".join))


def strings(value: object, path: str) -> Iterator[tuple[str, str]]:
    """Every string, under a name like article.body."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from strings(inner, f"{path}.{clean_line(key)}" if path else clean_line(key))
    elif isinstance(value, list):
        for inner in value:
            yield from strings(inner, path)
    elif isinstance(value, str):
        yield path or "text", value
