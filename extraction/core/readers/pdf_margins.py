"""Running headers, footers and page numbers."""

import re
from collections import Counter
from collections.abc import Iterator

from extraction.core.readers.pdf_columns import Piece, depth

NUMBER = re.compile(r"\d+")
PAGE_NUMBER = re.compile(r"[-–\[( ]*(?:(?:σελ\.?|σελίδα|page) ?)?\d+(?: ?(?:/|από|of) ?\d+)?[-–\]) ]*", re.I)
MOST_MARGIN_ROWS = 4


def without_running_lines(pages: list[list[Piece]]) -> list[list[Piece]]:
    """Drop what recurs at a page's edge, whatever its numbers."""
    edges = [[list(rows(page, from_top=from_top)) for from_top in (True, False)] for page in pages]
    pages_with = Counter(
        key for page in edges for key in {wording(piece) for edge in page for row in edge for piece in row}
    )
    kept = []
    for page, both in zip(pages, edges, strict=True):
        running = {piece for edge in both for piece in running_pieces(edge, pages_with, len(pages))}
        kept.append([piece for piece in page if piece not in running])
    return kept


def wording(piece: Piece) -> str:
    # A page number changes sides, and so may come before or after the title.
    return NUMBER.sub("", piece.text).strip()


def rows(page: list[Piece], from_top: bool) -> Iterator[list[Piece]]:
    """The outermost rows, going inwards."""
    row: list[Piece] = []
    count = 0
    for piece in sorted(page, key=depth, reverse=not from_top):
        if row and not piece.is_level_with(row[0]):
            yield row
            row, count = [], count + 1
            if count > MOST_MARGIN_ROWS:
                return
        row.append(piece)
    if row:
        yield row


def running_pieces(edge: list[list[Piece]], pages_with: Counter[str], pages: int) -> list[Piece]:
    """Rows count as running only up to a gap that sets them apart, or when most pages have them."""
    running: list[Piece] = []
    recurring: list[Piece] = []
    for row, inner in zip(edge[:MOST_MARGIN_ROWS], [*edge[1:], []], strict=False):
        is_page_number = all(PAGE_NUMBER.fullmatch(piece.text) for piece in row)
        longest = max(row, key=lambda piece: len(piece.text))
        count = pages_with[wording(longest)]
        if count < 2 and not is_page_number:
            break
        recurring += row
        is_apart = not inner or abs(depth(row[0]) - depth(inner[0])) > 1.7 * inner[0].height
        if is_apart or count >= max(3, 0.4 * pages):
            running = recurring.copy()
    return running
