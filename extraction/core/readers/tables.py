"""CSV and XLSX files as people save them, turned into a header and rows of strings."""

from collections.abc import Collection

from extraction.core.folding import fold
from extraction.core.readers import errors, limits
from extraction.core.readers.delimited import read_csv
from extraction.core.readers.grid import Table, shape
from extraction.core.readers.workbook import read_workbook


def read_tables(
    name: str, data: bytes, headings: Collection[str] = (), most_rows: int = limits.MAX_LINES
) -> list[Table]:
    """A table for each visible sheet that has anything in it. `headings` help to find the header."""
    if len(data) > limits.MAX_FILE_MB * limits.MEGABYTE:
        raise errors.too_large(name, limits.MAX_FILE_MB)
    known = {fold(heading) for heading in headings}
    if name.lower().endswith(".xlsx") or data.startswith(b"PK\x03\x04"):
        return [shape(sheet, rows, known) for sheet, rows in read_workbook(name, data, most_rows) if rows]
    return read_csv(name, data, known, most_rows)
