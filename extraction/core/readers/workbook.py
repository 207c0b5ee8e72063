"""The sheets of an XLSX file."""

import io
import re
from functools import cache
from zipfile import ZipFile

from extraction.core.readers import errors, limits
from extraction.core.readers.archive import office_parts
from extraction.core.readers.grid import Row, numbered

FILLED_CELL = re.compile(rb'[<:]c [^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>/]*>')
ERROR_CELL = re.compile(rb' t="e"(?=[^<>]*>\s*<)')


def read_workbook(name: str, data: bytes, most_rows: int) -> list[tuple[str, list[Row]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    parts = office_parts(name, data)
    for part in parts.values():
        check_extent(name, part)
    if any(map(ERROR_CELL.search, parts.values())):
        data = with_errors_as_text(parts)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = (
            workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        )
        return [
            (sheet.name, numbered(name, sheet.to_python(skip_empty_area=False), most_rows))
            for sheet in sheets
        ]
    except CalamineError as error:
        raise errors.damaged(name) from error


def with_errors_as_text(parts: dict[str, bytes]) -> bytes:
    """calamine would read #DIV/0! as an empty cell, and nobody would hear of it."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, ERROR_CELL.sub(b' t="str"', part))
    return buffer.getvalue()


def check_extent(name: str, sheet: bytes) -> None:
    """A sheet is loaded as a full grid, so one value in a far corner would take all the memory."""
    rows = columns = 0
    for letters, number in (cell.groups() for cell in FILLED_CELL.finditer(sheet)):
        rows = max(rows, int(number))
        columns = max(columns, column_number(letters))
    if rows * columns > limits.MAX_CELLS:
        raise errors.too_many_cells(name)


@cache
def column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
