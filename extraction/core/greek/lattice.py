"""Chooses one reading for each token, for all sentences at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.core.greek.ragged import ranges, starts_of

MOST_READINGS = 64
# A longer run of ambiguous tokens is cut, so that the number of steps is bounded whatever the text.
LONGEST_RUN = 48


class Step(NamedTuple):
    """The tokens at one depth in their runs, and the edges that lead to their nodes."""

    tokens: NDArray[np.intp]
    nodes: NDArray[np.intp]
    edge_count: NDArray[np.intp]  # for each node
    sources: NDArray[np.intp]  # for each edge, a node of the token before


class Lattice:
    """A node is one reading of one token. A token with a single node parts the runs on either side."""

    def __init__(self, node_count: NDArray[np.intp]) -> None:
        self.node_count = node_count
        self.first_node = starts_of(node_count)
        places = np.arange(len(node_count))
        is_ambiguous = node_count > 1
        since_certain = places[1:] - np.maximum.accumulate(places * ~is_ambiguous)[:-1]
        # The token that closes a run is a step too, unless there is no run to close.
        self.depth = np.zeros(len(node_count), np.uint8)
        self.depth[1:] = since_certain % LONGEST_RUN * (is_ambiguous[1:] | is_ambiguous[:-1])

    def steps(self) -> Iterator[Step]:
        by_depth = np.split(np.argsort(self.depth, kind="stable"), np.cumsum(np.bincount(self.depth))[:-1])
        for tokens in by_depth[1:]:
            count = self.node_count[tokens]
            edge_count = np.repeat(self.node_count[tokens - 1], count)
            sources = ranges(np.repeat(self.first_node[tokens - 1], count), edge_count)
            yield Step(tokens, ranges(self.first_node[tokens], count), edge_count, sources)

    def best_path(
        self, tag: NDArray[np.integer], score: NDArray[np.integer], transitions: NDArray[np.integer]
    ) -> NDArray[np.intp]:
        """Viterbi. A total's low bits hold its node's rank, so one maximum finds both value and place."""
        rank = np.arange(len(tag)) - np.repeat(self.first_node, self.node_count)
        low = MOST_READINGS - 1
        total = score.astype(np.int32) * MOST_READINGS + (low - rank).astype(np.int32)
        moves = transitions.astype(np.int32).ravel() * MOST_READINGS
        line = tag.astype(np.int32) * len(transitions)
        came_from = np.zeros(len(tag), np.int32)
        levels = []
        for tokens, nodes, edge_count, sources in self.steps():
            move = moves.take(line.take(sources) + np.repeat(tag.take(nodes), edge_count))
            best = np.maximum.reduceat(total.take(sources) + move, starts_of(edge_count))
            came_from[nodes] = low - (best & low)
            total[nodes] += best & ~low
            levels.append(tokens)
        chosen = self.first_node + low - (np.maximum.reduceat(total, self.first_node) & low)
        for tokens in reversed(levels):
            chosen[tokens - 1] = self.first_node[tokens - 1] + came_from[chosen[tokens]]
        return chosen
