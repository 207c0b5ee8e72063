"""Which terms entered a list, left it, rose and fell between two runs."""

from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from extraction.columns import column, smallest_first
from extraction.models import Run


class Change(StrEnum):
    ENTERED = "entered"
    LEFT = "left"
    ROSE = "rose"
    FELL = "fell"


class Moves:
    """Terms as (rank before, rank after), the most telling first. Rank 0 is none. Give it to a Paginator."""

    def __init__(
        self, before: NDArray[np.integer], after: NDArray[np.integer], order: NDArray[np.number]
    ) -> None:
        self.before, self.after, self.order = before, after, order

    def __len__(self) -> int:
        return len(self.order)

    def __getitem__(self, part: slice) -> list[tuple[int, int]]:
        rows = smallest_first(self.order, part.stop)[part]
        return list(zip(self.before[rows].tolist(), self.after[rows].tolist(), strict=True))


def compare(old: Run, new: Run, depth: int | None = None) -> dict[Change, Moves]:
    """A run's list is the terms that pass its filters, down to `depth`."""
    old_end, new_end = (min(run.passing_count, depth or run.passing_count) for run in (old, new))
    old_ids, new_ids = column(old, "term_id"), column(new, "term_id")
    old_ranks, new_ranks = np.arange(1, old_end + 1), np.arange(1, new_end + 1)
    were, are = _ranks(new_ids[:new_end], old_ids), _ranks(old_ids[:old_end], new_ids)
    entered, left = (were == 0) | (were > old_end), (are == 0) | (are > new_end)
    rose, fell = ~entered & (new_ranks < were), ~entered & (new_ranks > were)
    return {
        Change.ENTERED: Moves(were[entered], new_ranks[entered], new_ranks[entered]),
        Change.LEFT: Moves(old_ranks[left], are[left], old_ranks[left]),
        # By ratio, because ten places near the top matter more than a hundred far down.
        Change.ROSE: Moves(were[rose], new_ranks[rose], new_ranks[rose] / were[rose]),
        Change.FELL: Moves(were[fell], new_ranks[fell], were[fell] / new_ranks[fell]),
    }


def _ranks(term_ids: NDArray[np.int64], ranked: NDArray[np.int64]) -> NDArray[np.int32]:
    rank_of = np.zeros(max(term_ids.max(initial=0), ranked.max(initial=0)) + 1, np.int32)
    rank_of[ranked] = np.arange(1, len(ranked) + 1)
    return rank_of[term_ids]
