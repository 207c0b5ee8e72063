"""Rows with named columns, one of which holds the text. Each row is a document."""

import re
from collections import Counter
from typing import NamedTuple

from extraction.core.folding import fold
from extraction.core.messages import gettext_noop
from extraction.core.readers import errors, limits
from extraction.core.readers.characters import clean_line
from extraction.core.readers.paragraphs import tidy, unwrap
from extraction.core.texts import Text

TEXT_HEADINGS = (
    *("text", "texts", "content", "body", "article", "full_text", "full text", "fulltext"),
    *("κείμενο", "κείμενα", "περιεχόμενο", "άρθρο"),
)
# Scraped articles often keep their markup.
HTML_TAG = re.compile(r"</(?:p|div|a|b|i|em|strong|span|li|h\d)>|<br ?/?>|&(?:nbsp|amp|quot|#\d+);", re.I)
LETTER = re.compile(r"[^\W\d_]")
# A column is plainly the text when it has this many times the words of any other.
CLEAR_LEAD = 5
FEWEST_WORDS_A_ROW = 4
MOST_COLUMNS_OFFERED = 30
SAMPLE_LENGTH = 120


class Record(NamedTuple):
    name: str
    cells: dict[str, str]


def texts_of(name: str, records: list[Record], text_column: str | None) -> list[Text]:
    if len(records) > limits.MAX_DOCUMENTS:
        raise errors.too_many(name)
    words: Counter[str] = Counter()
    for record in records:
        for heading, cell in record.cells.items():
            words[heading] += cell.count(" ") + 1 if LETTER.search(cell) else 0
    if not words.total():
        return []
    column = asked_column(words, text_column) if text_column else clear_column(words, len(records))
    if column is None:
        raise column_needed(name, records, words, text_column)
    return [Text(record.name, content_of(record.cells.get(column, ""))) for record in records]


def content_of(cell: str) -> str:
    if not HTML_TAG.search(cell):
        return unwrap(cell)
    from extraction.core.readers.markup import blocks, parse_html

    return tidy(blocks(parse_html(cell.replace("\n", "<br>"))))


def asked_column(words: Counter[str], asked: str) -> str | None:
    if asked in words:
        return asked
    return next((column for column in words if fold(column) == fold(asked.strip())), None)


def clear_column(words: Counter[str], rows: int) -> str | None:
    (longest, most), *others = words.most_common()
    headings = {fold(heading) for heading in TEXT_HEADINGS}
    named = [column for column in words if fold(column) in headings and words[column] * 2 >= most]
    if len(named) == 1:
        return named[0]
    if not others or (most >= FEWEST_WORDS_A_ROW * rows and most >= CLEAR_LEAD * others[0][1]):
        return longest
    return None


def column_needed(
    name: str, records: list[Record], words: Counter[str], asked: str | None
) -> errors.ColumnNeededError:
    samples = {
        column: clean_line(next(filter(None, (r.cells.get(column) for r in records)))[:SAMPLE_LENGTH])
        for column, count in words.most_common(MOST_COLUMNS_OFFERED)
        if count
    }
    if asked:
        message = gettext_noop(
            "%(name)s has no column called “%(column)s”. Its columns are: %(columns)s.",
            name=name,
            column=asked,
            columns=", ".join(samples),
        )
    else:
        message = gettext_noop(
            "It is not clear which column of %(name)s holds the text. Choose one of: %(columns)s.",
            name=name,
            columns=", ".join(samples),
        )
    return errors.ColumnNeededError(message, samples)
