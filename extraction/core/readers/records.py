"""Rows with named columns, one of which holds the text. Each row is a document."""

import re
from collections import Counter
from typing import NamedTuple

from extraction.core.folding import fold
from extraction.core.messages import gettext_noop
from extraction.core.readers import errors, limits
from extraction.core.readers.paragraphs import tidy, unwrap
from extraction.core.texts import Text

TEXT_HEADINGS = (
    *("text", "texts", "content", "body", "article", "full_text", "full text", "fulltext"),
    *("κείμενο", "κείμενα", "περιεχόμενο", "άρθρο"),
)
# Scraped articles often keep their markup.
HTML_TAG = re.compile(r"</(?:p|div|a|b|i|em|strong|span|li|h\d)>|<br ?/?>|&(?:nbsp|amp|quot|#\d+);", re.I)
# A column is plainly the text when it has this many times the words of any other.
CLEAR_LEAD = 5
FEWEST_WORDS_A_ROW = 4
MOST_COLUMNS_OFFERED = 30


class Record(NamedTuple):
    name: str
    cells: dict[str, str]


def texts_of(name: str, records: list[Record], text_column: str | None) -> list[Text]:
    if len(records) > limits.MAX_DOCUMENTS:
        raise errors.too_many(name)
    words: Counter[str] = Counter()
    for record in records:
        for column, cell in record.cells.items():
            words[column] += cell.count(" ") + 1 if cell else 0
    if not words.total():
        return []
    column = (
        asked_column(name, words, text_column) if text_column else clear_column(name, words, len(records))
    )
    return [Text(record.name, content_of(record.cells.get(column, ""))) for record in records]


def content_of(cell: str) -> str:
    if not HTML_TAG.search(cell):
        return unwrap(cell)
    from extraction.core.readers.markup import blocks, parse_html

    return tidy(blocks(parse_html(cell.replace("\n", "<br>"))))


def asked_column(name: str, words: Counter[str], asked: str) -> str:
    if asked in words:
        return asked
    for column in words:
        if fold(column) == fold(asked.strip()):
            return column
    message = gettext_noop(
        "%(name)s has no column called “%(column)s”. Its columns are: %(columns)s.",
        name=name,
        column=asked,
        columns=", ".join(offered(words)),
    )
    raise errors.ColumnNeededError(message, offered(words))


def clear_column(name: str, words: Counter[str], rows: int) -> str:
    (longest, most), *others = words.most_common()
    headings = {fold(heading) for heading in TEXT_HEADINGS}
    named = [column for column in words if fold(column) in headings and words[column] * 2 >= most]
    if len(named) == 1:
        return named[0]
    if not others or (most >= FEWEST_WORDS_A_ROW * rows and most >= CLEAR_LEAD * others[0][1]):
        return longest
    message = gettext_noop(
        "It is not clear which column of %(name)s holds the text. Choose one of: %(columns)s.",
        name=name,
        columns=", ".join(offered(words)),
    )
    raise errors.ColumnNeededError(message, offered(words))


def offered(words: Counter[str]) -> list[str]:
    """The likeliest first."""
    return [column for column, count in words.most_common(MOST_COLUMNS_OFFERED) if count]
