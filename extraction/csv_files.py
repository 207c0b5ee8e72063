"""CSV that Excel opens with its Greek intact, and in which no cell becomes a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import IO, Any

# Excel takes a CSV file for UTF-8 only when it starts with this mark.
BYTE_ORDER_MARK = "\ufeff"
# Apostrophes in front count too, so that `unescape` gives back exactly what was escaped.
LIKE_A_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]|'*[\t\r]")
# Where the list separator is the semicolon, as in Greece, Excel starts a cell after each one.
LIKE_A_FORMULA_INSIDE = re.compile(r";(?=['\s\"]*[=+\-@＝＋－＠])")


def escape(text: str) -> str:
    if ";" in text:
        text = LIKE_A_FORMULA_INSIDE.sub(";'", text)
    return f"'{text}" if LIKE_A_FORMULA.match(text) else text


def unescape(text: str) -> str:
    if text.startswith("'") and LIKE_A_FORMULA.match(text, 1):
        text = text[1:]
    return re.sub(f"{LIKE_A_FORMULA_INSIDE.pattern}'", ";", text) if ";'" in text else text


def write_csv(file: IO[str], header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """`file` is UTF-8 text opened with newline="". Numbers stay numbers, and None is an empty cell."""
    file.write(BYTE_ORDER_MARK)
    writer = csv.writer(file)
    writer.writerow(map(escape, header))
    writer.writerows(
        [escape(cell) if cell and isinstance(cell, str) else cell for cell in row] for row in rows
    )
