"""XLSX files in which no cell is a formula, and the evaluated list as one."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import IO

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from annotation.classes import classes_of
from annotation.exports import tabular
from annotation.exports.columns import ABOUT_SHEET
from annotation.exports.listing import Listing, printable
from extraction.core.messages import InputError, gettext_noop

# Excel's own limit, less the header.
MOST_ROWS = 2**20 - 1
HEADING = {"bold": True, "font_color": "#FFFFFF", "bg_color": "#1D5A96", "valign": "vcenter"}
WIDTHS = {"term": 36, "lemmas": 28, "forms": 36, "definition": 40, "english": 24, "example": 80, "key": 28}


@contextmanager
def new_workbook(target: IO[bytes], created: datetime) -> Iterator[Workbook]:
    """Its rows must be written from the top down."""
    with Workbook(target, {"constant_memory": True}) as workbook:
        # Left alone, this would be the time of the download.
        workbook.set_properties({"created": created})
        yield workbook


def write_cells(
    sheet: Worksheet, row: int, cells: Iterable[object], style: Format | None = None, start: int = 0
) -> None:
    for column, cell in enumerate(cells, start):
        if isinstance(cell, int | float):
            sheet.write_number(row, column, cell, style)
        elif cell:
            sheet.write_string(row, column, cell_text(str(cell)), style)
        elif style:
            sheet.write_blank(row, column, None, style)


def cell_text(text: str) -> str:
    text = printable(text)
    # XlsxWriter takes text between these tags for markup of its own.
    return f" {text}" if text.startswith("<r>") else text


def write_xlsx(listing: Listing, target: IO[bytes]) -> None:
    if len(listing) > MOST_ROWS:
        raise InputError(gettext_noop("Excel can’t hold so many terms. Narrow the list, or choose CSV."))
    with new_workbook(target, listing.project.created_at) as workbook:
        sheet, header = workbook.add_worksheet("Terms"), tabular.header(listing)
        for column, name in enumerate(header):
            sheet.set_column(column, column, WIDTHS.get(name, max(len(name) + 4, 12)))
        write_cells(sheet, 0, header, workbook.add_format(HEADING))
        for number, row in enumerate(tabular.rows(listing), 1):
            write_cells(sheet, number, row)
        sheet.freeze_panes(1, 2)
        sheet.autofilter(0, 0, len(listing), len(header) - 1)
        about = workbook.add_worksheet(ABOUT_SHEET)
        about.set_column(0, 0, 24)
        about.set_column(1, 1, 100, workbook.add_format({"align": "left", "text_wrap": True}))
        for number, fact in enumerate(_facts(listing)):
            write_cells(about, number, fact)


def _facts(listing: Listing) -> list[tuple[str, object]]:
    run = listing.run_details() or {}
    parameters = run.pop("parameters", {})
    return [
        ("source", listing.provenance()),
        *((f"run {name}", value) for name, value in run.items()),
        *parameters.items(),
        *((f"class {each.value}", f"{each.name}: {each.definition}") for each in classes_of(listing.project)),
    ]
