"""From pieces of text on pages to paragraphs in reading order."""

import math
from statistics import median
from typing import NamedTuple

from extraction.core.readers.paragraphs import LIST_MARKER, carries_on, join_lines
from extraction.core.readers.pdf_columns import SHORTEST_COLUMN_LINE, Piece, columns, position

FOOTNOTE_SIZE = 0.88


class Line(NamedTuple):
    piece: Piece
    margin: float  # the right edge of its column


def paragraphs_of(pages: list[list[Piece]]) -> str:
    heights = [piece.height for page in pages for piece in page if len(piece.text) >= SHORTEST_COLUMN_LINE]
    small = FOOTNOTE_SIZE * median(heights or [0])
    body: list[Line] = []
    notes: list[Line] = []
    for page in pages:
        for turns in range(4):
            for column in columns(facing(page, turns)):
                lines = lines_of(column)
                # Footnotes wait until the end, or they would cut the sentence that runs on overleaf.
                end = len(lines)
                while end and lines[end - 1].piece.height < small:
                    end -= 1
                body += lines[:end]
                notes += lines[end:]
    return join_lines(gather(body) + gather(notes))


def facing(page: list[Piece], turns: int) -> list[Piece]:
    pieces = [piece for piece in page if piece.turns == turns]
    # The order of drawing keeps a table's cells whole, but pdfium scrambles it for sideways text.
    return sorted(pieces, key=position) if turns else pieces


def lines_of(column: list[Piece]) -> list[Line]:
    merged: list[Piece] = []
    for piece in column:
        if merged and piece.is_level_with(merged[-1]) and piece.left > merged[-1].left:
            merged[-1] = merged[-1]._replace(text=f"{merged[-1].text} {piece.text}", right=piece.right)
        else:
            merged.append(piece)
    edges = sorted(piece.right for piece in merged)
    margin = edges[len(edges) * 9 // 10] if len(edges) > 1 else math.inf
    return [Line(piece, margin) for piece in merged]


def gather(lines: list[Line]) -> list[list[str]]:
    paragraphs: list[list[str]] = []
    for index, line in enumerate(lines):
        previous = lines[index - 1]
        if index and carries_on(previous.piece.text, line.piece.text, is_wrapped(previous, line.piece)):
            paragraphs[-1].append(line.piece.text)
        else:
            paragraphs.append([line.piece.text])
    return paragraphs


def is_wrapped(line: Line, following: Piece) -> bool:
    """Whether the line ended only because the next word would not fit."""
    piece = line.piece
    if len(piece.text) < SHORTEST_COLUMN_LINE or abs(piece.height - following.height) > 0.15 * piece.height:
        return False
    is_below = following.top < piece.top and following.left < piece.right
    is_indented = is_below and following.left - piece.left > 0.4 * piece.height
    if is_indented and (piece.text.endswith(".") or LIST_MARKER.match(following.text)):
        return False
    if is_below and piece.bottom - following.top > 1.2 * piece.height:
        return False
    letter = (piece.right - piece.left) / len(piece.text)
    return line.margin - piece.right < letter * (len(following.text.partition(" ")[0]) + 2)
