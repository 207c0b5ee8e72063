"""From pieces of text on pages to paragraphs in reading order."""

import math
import re
from statistics import median
from typing import NamedTuple

from extraction.core.readers.paragraphs import LIST_MARKER, carries_on, ends_open, is_unfinished, join_lines
from extraction.core.readers.pdf_columns import SHORTEST_COLUMN_LINE, Piece, columns, depth, position

FOOTNOTE_SIZE = 0.88
# ΚΕΦΑΛΑΙΟ Α΄, Άρθρο 13Α
NUMBERED_PART = re.compile(
    r"«?(?:ΜΕΡΟΣ|ΚΕΦΑΛΑΙΟ|ΤΜΗΜΑ|ΤΙΤΛΟΣ|ΑΡΘΡΟ|Άρθρο) (?:\d+\w?|[Α-ΩA-Z]{1,4}[΄'’]?)(?!\w)"
)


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
        if index and (
            carries_on(previous.piece.text, line.piece.text, is_wrapped(previous, line.piece))
            or is_one_heading(previous.piece, line.piece)
        ):
            paragraphs[-1].append(line.piece.text)
        else:
            paragraphs.append([line.piece.text])
    return paragraphs


def is_one_heading(piece: Piece, following: Piece) -> bool:
    """A centred heading breaks where it looks best, and not where the line is full."""
    off_centre = abs(piece.left + piece.right - following.left - following.right) / 2
    is_stacked = 0 < depth(following) - depth(piece) < 1.5 * piece.height
    is_flush = abs(piece.left - following.left) < 0.1 * piece.height
    if off_centre > 0.5 * piece.height or is_flush or not is_stacked or differ_in_size(piece, following):
        return False
    if NUMBERED_PART.fullmatch(piece.text) or NUMBERED_PART.fullmatch(following.text):
        return False
    in_capitals = piece.text.isupper() and following.text.isupper()
    return in_capitals or is_unfinished(piece.text, following.text)


def differ_in_size(piece: Piece, other: Piece) -> bool:
    return abs(piece.height - other.height) > 0.15 * piece.height


def is_wrapped(line: Line, following: Piece) -> bool:
    """Whether the line ended only because the next word would not fit."""
    piece = line.piece
    if len(piece.text) < SHORTEST_COLUMN_LINE or differ_in_size(piece, following):
        return False
    if NUMBERED_PART.match(following.text) and not ends_open(piece.text):
        return False
    is_below = following.top < piece.top and following.left < piece.right
    is_indented = is_below and following.left - piece.left > 0.4 * piece.height
    if is_indented and (piece.text.endswith(".") or LIST_MARKER.match(following.text)):
        return False
    if is_below and piece.bottom - following.top > 1.2 * piece.height:
        return False
    letter = (piece.right - piece.left) / len(piece.text)
    return line.margin - piece.right < letter * (len(following.text.partition(" ")[0]) + 2)
