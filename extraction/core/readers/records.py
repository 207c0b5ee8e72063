"""Rows with named columns, one of which holds the text. Each row is a document."""

import html
import re
from collections import Counter
from typing import NamedTuple

from extraction.core.folding import fold
from extraction.core.messages import InputError, gettext_noop
from extraction.core.readers import errors, limits
from extraction.core.readers.characters import clean_line
from extraction.core.readers.paragraphs import tidy, unwrap
from extraction.core.texts import Text

TEXT_HEADINGS = (
    *("text", "texts", "content", "body", "article", "full_text", "full text", "fulltext"),
    *("κείμενο", "κείμενα", "περιεχόμενο", "άρθρο"),
)
FOLDED_HEADINGS = frozenset(map(fold, TEXT_HEADINGS))
# The folded headings of what Termsite writes: a list of terms, the labels, and a workbook to label in.
OWN_HEADINGS = [
    {"term", "lemmas", "forms", "domain_count"},
    {"term", "annotator", "label"},
    {"term", "your label"},
    {"οροσ", "ο χαρακτηρισμοσ σασ"},
]
# Scraped articles often keep their markup.
HTML_TAG = re.compile(r"</(?:p|div|a|b|i|em|strong|span|li|h\d)>|<br ?/?>", re.I)
ENTITY = re.compile(r"&#?\w{1,10};")
LETTER = re.compile(r"[^\W\d_]")
# A column is plainly the text when it has this many times the words of any other.
CLEAR_LEAD = 5
FEWEST_WORDS_A_ROW = 4
# A cell with fewer words is a name, a date or a total, which nobody would miss.
FEWEST_WORDS_OF_PROSE = 8
MOST_COLUMNS_OFFERED = 30
SAMPLE_LENGTH = 120


class Record(NamedTuple):
    name: str
    cells: dict[str, str]


def texts_of(name: str, records: list[Record], text_column: str | None) -> list[Text | errors.Refusal]:
    if len(records) > limits.MAX_DOCUMENTS:
        raise errors.too_many(name)
    words: Counter[str] = Counter()
    for record in records:
        for heading, cell in record.cells.items():
            words[heading] += cell.count(" ") + 1 if LETTER.search(cell) else 0
    if not words.total():
        return []
    if not text_column and any(own <= set(map(fold, words)) for own in OWN_HEADINGS):
        raise InputError(
            gettext_noop(
                "%(name)s is a list of terms or labels, not texts. "
                "To bring in its labels, use “Import labels”.",
                name=name,
            )
        )
    column = asked_column(words, text_column) if text_column else clear_column(words, len(records))
    if column is None:
        raise column_needed(name, records, words, text_column)
    texts = [
        Text(record.name, content_of(name, text_cell(record, column, text_column))) for record in records
    ]
    missed = [
        record.name
        for record, text in zip(records, texts, strict=True)
        if not text.content and any(map(is_prose, record.cells.values()))
    ]
    return [*texts, rows_left_out(name, column, missed)] if missed else [*texts]


def text_cell(record: Record, column: str, asked: str | None) -> str:
    """Sheets and records that were put together may each have their own name for the text."""
    if column in record.cells or asked:
        return record.cells.get(column, "")
    named = (cell for heading, cell in record.cells.items() if fold(heading) in FOLDED_HEADINGS)
    return max(named, key=len, default="")


def is_prose(cell: str) -> bool:
    return cell.count(" ") + 1 >= FEWEST_WORDS_OF_PROSE


def rows_left_out(name: str, column: str, missed: list[str]) -> errors.Refusal:
    message = gettext_noop(
        "In %(name)s, rows that have text only outside the column “%(column)s” are left out: %(count)s, "
        "starting with %(first)s. If you want them, move their text into that column.",
        name=name,
        column=column,
        count=len(missed),
        first=missed[0],
    )
    return errors.Refusal(name, message, is_partial=True)


def content_of(name: str, cell: str) -> str:
    if not HTML_TAG.search(cell):
        return unwrap(ENTITY.sub(lambda entity: html.unescape(entity[0]), cell))
    from extraction.core.readers.markup import blocks, parse_html

    return tidy(blocks(parse_html(name, cell.replace("\n", "<br>"))))


def asked_column(words: Counter[str], asked: str) -> str | None:
    if asked in words:
        return asked
    return next((column for column in words if fold(column) == fold(asked.strip())), None)


def clear_column(words: Counter[str], rows: int) -> str | None:
    (longest, most), *others = words.most_common()
    named = [column for column in words if fold(column) in FOLDED_HEADINGS and words[column] * 2 >= most]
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
