"""PDF: reading order, no running headers, whole words, and a refusal when the text can't be trusted."""

import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from extraction.core.messages import InputError, gettext_noop
from extraction.core.readers import errors, limits
from extraction.core.readers.characters import clean_line
from extraction.core.readers.pdf_columns import Piece
from extraction.core.readers.pdf_fonts import wrong_words
from extraction.core.readers.pdf_layout import paragraphs_of
from extraction.core.readers.pdf_margins import without_running_lines
from extraction.core.readers.pdf_scans import check_for_scans, is_pictured
from extraction.core.texts import Text

# pdfium is not thread-safe, and uploads arrive on several threads.
PDFIUM = threading.Lock()
# pdfium puts \x02 for a hyphen and the line break after it. Many fonts give the increment and micro
# signs for Δ and μ.
AS_PRINTED = str.maketrans("\x02\u2206\xb5", "-Δμ")
PRINTED_LINE = re.compile(r"[^\r\n\x02]+\x02?")
WORD = re.compile(r"\S+")
# A gap of this many line heights may be the gutter between two columns.
WIDE_GAP = 0.75


def read(name: str, data: bytes) -> list[Text | errors.Refusal]:
    try:
        with PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            pages, pictured = read_pages(name, document)
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise (errors.encrypted(name) if is_locked else errors.damaged(name)) from error
    if examples := wrong_words(" ".join(piece.text for page in pages for piece in page)):
        raise InputError(
            gettext_noop(
                "%(name)s has fonts that give the wrong letters (%(examples)s). "
                "Bring the original document, or put the PDF through text recognition (OCR).",
                name=name,
                examples=", ".join(examples),
            )
        )
    pages = without_running_lines(pages)
    unread = check_for_scans(name, pages, pictured)
    return [Text(name, paragraphs_of(pages)), *unread]


def read_pages(name: str, document: pdfium.PdfDocument) -> tuple[list[list[Piece]], list[int]]:
    """The pieces of each page, and the numbers of the pages that are largely pictures."""
    if len(document) > limits.MAX_PAGES:
        raise InputError(
            gettext_noop(
                "%(name)s has more than the limit of %(limit)s pages. Split it into smaller files.",
                name=name,
                limit=limits.MAX_PAGES,
            )
        )
    pages, pictured = [], []
    for number, page in enumerate(document, 1):
        with closing(page), closing(page.get_textpage()) as textpage:
            pages.append(list(pieces(textpage.raw)))
            if is_pictured(page):
                pictured.append(number)
    return pages, pictured


def pieces(textpage: raw.FPDF_TEXTPAGE) -> Iterator[Piece]:
    """Printed lines, cut at wide gaps: some programs draw a row of both columns as one line."""
    # Letter by letter, so that a position in the string is also pdfium's index of that letter.
    codes = (raw.FPDFText_GetUnicode(textpage, i) for i in range(raw.FPDFText_CountChars(textpage)))
    text = "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes)
    for line in PRINTED_LINE.finditer(text):
        turns = round(raw.FPDFText_GetCharAngle(textpage, line.start()) / (math.pi / 2)) % 4
        runs: list[list[Piece]] = []
        for match in WORD.finditer(text, *line.span()):
            left, _, bottom, top = box(textpage, match.start(), turns)
            word = Piece(match[0], left, box(textpage, match.end() - 1, turns)[1], bottom, top, turns)
            if runs and is_next(runs[-1][-1], word):
                runs[-1].append(word)
            else:
                runs.append([word])
        for run in runs:
            if words := clean_line(" ".join(word.text for word in run).translate(AS_PRINTED)):
                yield max(run, key=lambda word: word.height)._replace(
                    text=words, left=run[0].left, right=run[-1].right
                )


def is_next(word: Piece, following: Piece) -> bool:
    return word.is_level_with(following) and abs(following.left - word.right) < WIDE_GAP * word.height


def box(textpage: raw.FPDF_TEXTPAGE, index: int, turns: int) -> tuple[float, float, float, float]:
    """A letter's left, right, bottom and top, with the page turned so that the letter is upright."""
    rect = raw.FS_RECTF()
    raw.FPDFText_GetLooseCharBox(textpage, index, rect)
    left, right, bottom, top = rect.left, rect.right, rect.bottom, rect.top
    for _ in range(turns):
        left, right, bottom, top = -top, -bottom, left, right
    return left, right, bottom, top
