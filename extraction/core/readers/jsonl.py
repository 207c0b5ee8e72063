"""JSON Lines with a text field."""

import json
import re
from collections.abc import Iterator

from extraction.core.messages import InputError, gettext_noop
from extraction.core.readers import errors, limits
from extraction.core.readers.characters import clean_line, decode
from extraction.core.readers.records import Record, texts_of
from extraction.core.texts import Text

# Only these end a line: JSON allows U+2028 and its like inside a string.
LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")


def read(name: str, data: bytes, text_column: str | None) -> list[Text]:
    records: list[Record] = []
    for number, match in enumerate(LINE.finditer(decode(name, data)), 1):
        line = match[1].strip().lstrip("\ufeff")
        if not line:
            continue
        if len(records) == limits.MAX_DOCUMENTS:
            raise errors.too_many(name)
        try:
            records.append(Record(f"{name} #{number}", dict(fields(json.loads(line, strict=False), ""))))
        except (ValueError, RecursionError) as error:
            raise InputError(
                gettext_noop(
                    "%(name)s is not valid JSON in line %(line)s. Each line must be one whole record.",
                    name=name,
                    line=number,
                )
            ) from error
    return texts_of(name, records, text_column)


def fields(value: object, path: str) -> Iterator[tuple[str, str]]:
    """Every string, under a name like article.body. A list of strings is a text's paragraphs."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from fields(inner, f"{path}.{clean_line(key)}" if path else clean_line(key))
    elif isinstance(value, str):
        yield path or "text", value
    elif isinstance(value, list) and all(isinstance(item, str) for item in value):
        yield path or "text", "\n\n".join(value)
    elif isinstance(value, list) and not path:
        raise ValueError("A line holds a list of records")
