"""Finding the table in a grid of cells, under any titles and among empty rows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from extraction.core.folding import fold
from extraction.core.readers import errors, limits
from extraction.core.readers.characters import clean_line

# How far down titles and export details may push the header.
HEADER_ROWS = 30
SAMPLE_LINES = 100


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]


class Table(NamedTuple):
    """Every row has as many cells as the header, and none is empty."""

    sheet: str  # empty for CSV
    header: Row
    rows: list[Row]


def numbered(name: str, records: Iterable[Sequence[object]], most_rows: int) -> list[Row]:
    """The rows that hold anything. A table that is too large is refused before the rest of it is read."""
    rows: list[Row] = []
    width = 0
    for number, record in enumerate(records, 1):
        width = max(width, len(record))
        if number * width > limits.MAX_CELLS:
            raise errors.too_many_cells(name)
        if any(cells := [cell_text(cell) for cell in record]):
            rows.append(Row(number, cells))
        if len(rows) > most_rows + HEADER_ROWS:
            raise errors.too_many_rows(name, most_rows)
    return rows


def cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "\n".join(map(clean_line, str(value).splitlines())).strip()


def find_header(rows: list[Row], known: set[str]) -> Row:
    """The first row with the most known headings, or else the first as full as the rows usually are."""
    if headed := [row for row in rows[:HEADER_ROWS] if headings_in(row, known)]:
        # A title may be one of the headings, alone in its row.
        return max(headed, key=lambda row: (headings_in(row, known), filled(row) > 1))
    widths = Counter(map(filled, rows[:SAMPLE_LINES]))
    usual = max(widths, key=lambda width: (widths[width], width))
    return next(row for row in rows if filled(row) >= usual)


def headings_in(row: Row, known: set[str]) -> int:
    return len(known.intersection(map(fold, row.cells)))


def filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def shape(sheet: str, rows: list[Row], known: set[str]) -> Table:
    """Drop what stands above the header, and the columns that have neither a name nor a value."""
    rows = rows[rows.index(find_header(rows, known)) :]
    used = sorted({column for row in rows for column, cell in enumerate(row.cells) if cell})
    header, *body = (
        Row(number, [cells[column] if column < len(cells) else "" for column in used])
        for number, cells in rows
    )
    return Table(sheet, header, body)
