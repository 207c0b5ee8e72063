"""How far each candidate lives inside longer ones."""

from dataclasses import dataclass

import numpy as np

from extraction.core.arrays import Floats, Ints, changes, sum_by, take
from extraction.core.candidates.counting import Counted
from extraction.core.candidates.tally import Tally, Uses
from extraction.core.keys import MAX_TERM_WORDS


@dataclass(frozen=True)
class Nesting:
    standalone_count: Ints
    enclosed_count: Ints
    mean_container_count: Floats  # over the longer candidates that hold it, as the C-value needs


def nesting(domain: list[Tally], counted: Counted) -> Nesting:
    size = len(counted.key)
    batches = [
        _kept_uses(tally, candidates) for tally, candidates in zip(domain, counted.of_wording, strict=False)
    ]
    first_place = np.full(size, np.iinfo(np.int64).max)
    for uses, candidate in batches:
        np.minimum.at(first_place, candidate, uses.place)

    nested, enclosed, pieces = np.zeros(size, np.int64), np.zeros(size, np.int64), []
    count = np.append(counted.domain_count, 0)
    for uses, candidate in batches:
        # The candidate of each length that starts at each content word.
        grid = np.full((MAX_TERM_WORDS + 1, uses.first.max(initial=0) + MAX_TERM_WORDS + 1), -1, np.int32)
        grid[uses.length, uses.first] = candidate
        container = _commonest_container(count[grid])[uses.length, uses.first]
        np.maximum.at(enclosed, candidate, container)
        np.add.at(nested, candidate[container > 0], 1)
        pieces += _pieces(grid, take(uses, uses.place == first_place[candidate]))

    pairs = np.sort(np.concatenate(pieces))
    piece, container = np.divmod(pairs[changes(pairs)], 1 << 32)
    mean = sum_by(piece, count[container], size) / np.maximum(np.bincount(piece, minlength=size), 1)
    return Nesting(counted.domain_count - nested, np.minimum(enclosed, counted.domain_count), mean)


def _kept_uses(tally: Tally, of_wording: Ints) -> tuple[Uses, Ints]:
    candidate = of_wording[tally.uses.wording]
    kept = np.flatnonzero((candidate >= 0) & (tally.uses.length > 0))
    return take(tally.uses, kept), candidate[kept]


def _commonest_container(count: Ints) -> Ints:
    best = np.zeros_like(count)
    for length in range(MAX_TERM_WORDS - 1, 0, -1):
        longer = np.maximum(count[length + 1], best[length + 1])
        best[length] = longer
        np.maximum(longer[1:], longer[:-1], out=best[length, 1:])
    return best


def _pieces(grid: Ints, containers: Uses) -> list[Ints]:
    """Each container with each candidate inside it, packed in one number."""
    container = grid[containers.length, containers.first]
    found = []
    for length in range(1, MAX_TERM_WORDS):
        for shift in range(MAX_TERM_WORDS - length + 1):
            piece = grid[length, containers.first + shift].astype(np.int64)
            inside = (piece >= 0) & (containers.length > length) & (containers.length >= length + shift)
            found.append(piece[inside] << 32 | container[inside])
    return found
