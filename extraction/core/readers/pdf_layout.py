"""From pieces of text on pages to paragraphs in reading order."""

from bisect import bisect
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

import numpy as np

from extraction.core.readers.paragraphs import LIST_MARKER, carries_on, join_lines

# Shorter pieces are cells or labels, and say nothing about columns.
SHORTEST_COLUMN_LINE = 15
FEWEST_COLUMN_LINES = 3
MOST_PIECES_A_PAGE = 3000
FOOTNOTE_SIZE = 0.88


class Piece(NamedTuple):
    """Words on one line, in points from the page's bottom left."""

    text: str
    left: float
    right: float
    bottom: float
    top: float
    turns: int = 0  # quarter turns from upright

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def is_level_with(self, other: "Piece") -> bool:
        overlap = min(self.top, other.top) - max(self.bottom, other.bottom)
        return overlap > 0.5 * min(self.height, other.height)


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
    return sorted(pieces, key=lambda piece: (round(depth(piece)), piece.left)) if turns else pieces


def columns(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """Left before right, within each band between the lines that run across the gutter."""
    gutter = find_gutter(pieces)
    if gutter is None:
        if pieces:
            yield pieces
        return
    across = sorted((piece for piece in pieces if piece.left < gutter < piece.right), key=depth)
    depths = [depth(piece) for piece in across]
    bands: list[list[Piece]] = [[] for _ in range(len(across) + 1)]
    for piece in pieces:
        if not piece.left < gutter < piece.right:
            bands[bisect(depths, depth(piece))].append(piece)
    wide: list[Piece] = []
    for index, band in enumerate(bands):
        left = [piece for piece in band if piece.right <= gutter]
        right = [piece for piece in band if piece.right > gutter]
        if left and right and len(band) > 2:
            yield from columns(wide)
            yield from columns(left)
            yield from columns(right)
            wide = []
        else:
            wide += left + right  # The short last line of a wide paragraph.
        wide += across[index : index + 1]
    if wide:
        yield wide


def depth(piece: Piece) -> float:
    return -(piece.top + piece.bottom) / 2


def find_gutter(pieces: list[Piece]) -> float | None:
    """Where the most lines have another line beside them on their left."""
    boxes = [piece[1:5] for piece in pieces if len(piece.text) >= SHORTEST_COLUMN_LINE]
    if not 2 * FEWEST_COLUMN_LINES <= len(boxes) <= MOST_PIECES_A_PAGE:
        return None
    left, right, bottom, top = np.array(boxes).T
    is_beside = (
        (right[None, :] < left[:, None]) & (bottom[None, :] < top[:, None]) & (top[None, :] > bottom[:, None])
    )
    gap_start = np.where(is_beside, right[None, :], -np.inf).max(axis=1)
    has_gap = np.isfinite(gap_start)
    if has_gap.sum() < FEWEST_COLUMN_LINES:
        return None
    starts, ends = gap_start[has_gap], left[has_gap]
    places = np.unique(np.concatenate([(starts + ends) / 2, ends - 0.5]))[:, None]
    gaps = ((starts < places) & (places < ends)).sum(axis=1)
    crossings = sum((piece.left < places[:, 0]) & (places[:, 0] < piece.right) for piece in pieces)
    best = np.lexsort((crossings, -gaps))[0]
    return float(places[best, 0]) if gaps[best] >= FEWEST_COLUMN_LINES else None


def lines_of(column: list[Piece]) -> list[Line]:
    merged: list[Piece] = []
    for piece in column:
        if merged and piece.is_level_with(merged[-1]) and piece.left > merged[-1].left:
            merged[-1] = merged[-1]._replace(text=f"{merged[-1].text} {piece.text}", right=piece.right)
        else:
            merged.append(piece)
    edges = sorted(piece.right for piece in merged)
    margin = edges[len(edges) * 9 // 10] if len(edges) > 1 else np.inf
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
