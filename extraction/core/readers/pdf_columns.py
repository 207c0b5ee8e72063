"""Finding a page's columns, and the order in which they are read."""

from bisect import bisect
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

# Shorter pieces are cells or labels, and say nothing about columns.
SHORTEST_COLUMN_LINE = 15
FEWEST_COLUMN_LINES = 3
MOST_PIECES_A_PAGE = 3000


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


def columns(pieces: list[Piece]) -> Iterator[list[Piece]]:
    """Left before right, within each band between the lines that run across the gutter."""
    gutter = find_gutter(pieces)
    if gutter is None:
        if pieces:
            yield pieces
        return
    crossing = [piece for piece in pieces if piece.left < gutter < piece.right]
    is_across = {piece for piece in pieces if any(map(piece.is_level_with, crossing))}
    across = sorted(is_across, key=lambda piece: (position(piece), piece))
    depths = sorted(map(depth, across))
    bands: list[list[Piece]] = [[] for _ in range(len(across) + 1)]
    for piece in pieces:
        if piece not in is_across:
            bands[bisect(depths, depth(piece))].append(piece)
    wide: list[Piece] = []
    for band, following in zip_longest(bands, across):
        left = [piece for piece in band if piece.right <= gutter]
        right = [piece for piece in band if piece.right > gutter]
        if left and right and len(band) > 2:
            heading = heading_under(left, right) if following else []
            for part in (wide, [piece for piece in left if piece not in heading], right):
                yield from columns(part)
            wide = heading
        else:
            wide += left + right  # The short last line of a wide paragraph.
        wide += [following] if following else []
    if wide:
        yield wide


def heading_under(left: list[Piece], right: list[Piece]) -> list[Piece]:
    """Short lines set apart below both columns, which open the wide text that follows."""
    floor = min(piece.bottom for piece in right)
    under = [piece for piece in left if piece.top < floor]
    floor = min([floor, *(piece.bottom for piece in left if piece.top >= floor)])
    return under if all(piece.top < floor - 0.5 * piece.height for piece in under) else []


def position(piece: Piece) -> tuple[int, float]:
    return round(depth(piece)), piece.left


def depth(piece: Piece) -> float:
    return -(piece.top + piece.bottom) / 2


def find_gutter(pieces: list[Piece]) -> float | None:
    """Where the most lines have another line beside them on their left."""
    boxes = [piece[1:5] for piece in pieces if len(piece.text) >= SHORTEST_COLUMN_LINE]
    if len(boxes) < 2 * FEWEST_COLUMN_LINES or len(pieces) > MOST_PIECES_A_PAGE:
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
    lefts, rights = np.array([piece[1:3] for piece in pieces]).T
    crossings = ((lefts < places) & (places < rights)).sum(axis=1)
    best = np.lexsort((crossings, -gaps))[0]
    return float(places[best, 0]) if gaps[best] >= FEWEST_COLUMN_LINES else None
