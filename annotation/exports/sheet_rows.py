"""Adds rows to a workbook's first sheet. XlsxWriter takes four times as long over a list of 100,000."""

import re
from collections.abc import Iterable
from typing import IO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from more_itertools import chunked
from xlsxwriter.utility import xl_col_to_name

from annotation.exports.listing import printable

SHEET, END = "xl/worksheets/sheet1.xml", "</sheetData>"
DIMENSION = re.compile(r'(<dimension ref="A1:[A-Z]+)1"')
# Excel reads _x0041_ as the letter A, and an XML parser reads a bare carriage return as a line feed.
LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
ENTITIES = {"\r": "&#13;"}
LONGEST_CELL = 32_767
ROWS_AT_ONCE = 200


def copy_with_rows(
    source: IO[bytes], target: IO[bytes], rows: Iterable[tuple], count: int, width: int
) -> None:
    """The source's first sheet holds only its header. Cells are numbers or plain text, never formulas."""
    letters = [xl_col_to_name(column) for column in range(width)]
    with ZipFile(source) as old, ZipFile(target, "w", ZIP_DEFLATED, compresslevel=1) as new:
        for part in old.infolist():
            if part.filename != SHEET:
                new.writestr(part, old.read(part))
        head, _, tail = old.read(SHEET).decode().partition(END)
        with new.open(SHEET, "w") as sheet:
            sheet.write(DIMENSION.sub(rf'\g<1>{count + 1}"', head).encode())
            for batch in chunked(enumerate(rows, 2), ROWS_AT_ONCE):
                sheet.write("".join([_row(str(number), letters, row) for number, row in batch]).encode())
            sheet.write((END + tail).encode())


def _row(number: str, letters: list[str], cells: tuple) -> str:
    written = [
        f'<c r="{letter}{number}" t="inlineStr"><is><t xml:space="preserve">{_text(cell)}</t></is></c>'
        if isinstance(cell, str)
        else f'<c r="{letter}{number}"><v>{cell}</v></c>'
        for letter, cell in zip(letters, cells, strict=True)
        if cell or cell == 0
    ]
    return f'<row r="{number}">{"".join(written)}</row>'


def _text(text: str) -> str:
    text = printable(text)[:LONGEST_CELL]
    if "_x" in text:
        text = LIKE_AN_ESCAPE.sub("_x005F_", text)
    return escape(text, ENTITIES) if "&" in text or "<" in text or ">" in text or "\r" in text else text
