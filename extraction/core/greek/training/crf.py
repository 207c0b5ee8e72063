"""Fits a conditional random field over the lattice of readings."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from extraction.core.greek.context import COLUMNS
from extraction.core.greek.lattice import Lattice
from extraction.core.greek.ragged import starts_of

ITERATIONS = 120
# The inverse strength of the penalty on each group of weights.
SPREAD = {"own": 0.7, "cues": 0.3, "pairs": 1.0}
RULED_OUT = -40.0


@dataclass(frozen=True)
class Examples:
    lattice: Lattice
    tag: NDArray[np.intp]  # this and the next four are by node
    is_allowed: NDArray[np.bool_]  # agrees with the treebank, or none of its token's nodes does
    prior: NDArray[np.float64]
    own: csr_array  # the features of the reading itself
    columns: NDArray[np.intp]
    cues: csr_array  # by token
    pairs: csr_array  # by pair of tags


class Weights(NamedTuple):
    own: NDArray[np.float64]
    cues: NDArray[np.float64]
    pairs: NDArray[np.float64]


def fit(examples: Examples) -> Weights:
    field = _Field(examples)
    result = minimize(
        field.loss,
        np.zeros(field.ends[-1]),
        jac=True,
        method="L-BFGS-B",
        options={"maxiter": ITERATIONS, "maxcor": 6},
    )
    return field.weights(result.x)


class _Field:
    def __init__(self, examples: Examples) -> None:
        self.examples = examples
        lattice, tag = examples.lattice, examples.tag
        self.token = np.repeat(np.arange(len(lattice.node_count)), lattice.node_count)
        tag_count = round(examples.pairs.shape[0] ** 0.5)
        self.steps = list(lattice.steps())
        self.pair = [tag[s.sources] * tag_count + np.repeat(tag[s.nodes], s.edge_count) for s in self.steps]
        self.ends_run = np.append(lattice.depth[1:] == 0, True)[self.token]
        self.cells = self.token[:, None] * COLUMNS + examples.columns
        # Only a column that tells a token's readings apart can learn anything.
        shared = self._by_cell(np.ones(len(tag)))
        self.is_live = (
            examples.cues.T @ ((shared > 0) & (shared < lattice.node_count[:, None])).astype(float) > 1
        )
        self.ends = np.cumsum([examples.own.shape[1], self.is_live.sum(), examples.pairs.shape[1]])
        self.spread = np.repeat(list(SPREAD.values()), np.diff(self.ends, prepend=0))

    def weights(self, vector: NDArray[np.float64]) -> Weights:
        own, live, pairs = np.split(vector * self.spread, self.ends[:-1])
        cues = np.zeros(self.is_live.shape)
        cues[self.is_live] = live
        return Weights(own, cues, pairs)

    def loss(self, vector: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        examples, weights = self.examples, self.weights(vector)
        score = examples.prior + examples.own @ weights.own
        score += (examples.cues @ weights.cues).ravel()[self.cells].sum(axis=1)
        moves = np.exp(examples.pairs @ weights.pairs)
        free, nodes, pairs = self._expect(score, moves)
        bound, gold_nodes, gold_pairs = self._expect(score + RULED_OUT * ~examples.is_allowed, moves)
        nodes -= gold_nodes
        gradient = np.concatenate([
            examples.own.T @ nodes,
            (examples.cues.T @ self._by_cell(nodes))[self.is_live],
            examples.pairs.T @ (pairs - gold_pairs),
        ])  # fmt: skip
        return float(free - bound + vector @ vector / 2), gradient * self.spread + vector

    def _by_cell(self, by_node: NDArray[np.float64]) -> NDArray[np.float64]:
        size = self.examples.cues.shape[0] * COLUMNS
        sums = np.bincount(self.cells.ravel(), np.repeat(by_node, 4), size)
        return sums.astype(np.float64, copy=False).reshape(-1, COLUMNS)

    def _expect(
        self, score: NDArray[np.float64], moves: NDArray[np.float64]
    ) -> tuple[float, NDArray[np.float64], NDArray[np.float64]]:
        """Forward-backward: the log of the sum over all paths, and each node's and tag pair's share of it."""
        lattice = self.examples.lattice
        forward = np.exp(score)
        scale = np.add.reduceat(forward, lattice.first_node)
        forward /= scale[self.token]
        log_sum, arrivals = np.log(scale).sum(), []
        for (tokens, nodes, edge_count, sources), pair in zip(self.steps, self.pair, strict=True):
            edges = forward[sources] * moves[pair]
            arriving = np.add.reduceat(edges, starts_of(edge_count))
            reached, count = forward[nodes] * arriving, lattice.node_count[tokens]
            scale = np.add.reduceat(reached, starts_of(count))
            forward[nodes] = reached / np.repeat(scale, count)
            log_sum += np.log(scale).sum()
            arrivals.append(edges / np.repeat(arriving, edge_count))
        shares, pairs = forward * self.ends_run, np.zeros(len(moves))
        for step, pair, arrival in zip(self.steps[::-1], self.pair[::-1], arrivals[::-1], strict=True):
            edges = arrival * np.repeat(shares[step.nodes], step.edge_count)
            np.add.at(shares, step.sources, edges)
            np.add.at(pairs, pair, edges)
        return log_sum, shares, pairs
