"""CSV and XLSX with a text column."""

from extraction.core.folding import fold
from extraction.core.readers import limits
from extraction.core.readers.errors import Refusal
from extraction.core.readers.grid import Table
from extraction.core.readers.records import TEXT_HEADINGS, Record, texts_of
from extraction.core.readers.tables import read_tables
from extraction.core.texts import Text

LONGEST_HEADING_WORDS = 6


def read(name: str, data: bytes, text_column: str | None) -> list[Text | Refusal]:
    headings = [*TEXT_HEADINGS, text_column] if text_column else TEXT_HEADINGS
    tables = read_tables(name, data, headings, limits.MAX_DOCUMENTS)
    records = []
    spellings: dict[str, str] = {}
    for table in tables:
        prefix = f"{name}/{table.sheet}" if len(tables) > 1 else name
        has_header = is_headed(table, {fold(heading) for heading in headings})
        # Sheets may spell one heading differently.
        columns = [spellings.setdefault(fold(column), column) for column in column_names(table, has_header)]
        for row in table.rows if has_header else [table.header, *table.rows]:
            records.append(Record(f"{prefix} #{row.number}", dict(zip(columns, row.cells, strict=True))))
    return texts_of(name, records, text_column)


def is_headed(table: Table, headings: set[str]) -> bool:
    """A first row with a sentence in it is a document like the rest."""
    cells = table.header.cells
    return any(fold(cell) in headings for cell in cells) or not any(
        len(cell.split()) > LONGEST_HEADING_WORDS or (" " in cell and cell.endswith(".")) for cell in cells
    )


def column_names(table: Table, has_header: bool) -> list[str]:
    """Columns with no name, or with another's, go by their position."""
    names: dict[str, str] = {}
    for position, cell in enumerate(table.header.cells, 1):
        heading = " ".join(cell.split()) if has_header else ""
        while not heading or fold(heading) in names:
            heading = f"{heading} #{position}".strip()
        names[fold(heading)] = heading
    return list(names.values())
