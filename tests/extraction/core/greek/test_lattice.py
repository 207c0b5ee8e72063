from itertools import pairwise, product

import numpy as np
import pytest

from extraction.core.greek.lattice import Lattice


@pytest.mark.parametrize("seed", range(20))
def test_the_best_path_is_the_best_of_all(seed):
    random = np.random.default_rng(seed)
    lattice = Lattice(np.array([1, *random.integers(1, 4, 7), 1]))
    size = lattice.node_count.sum()
    tag, score = random.integers(0, 5, size), random.integers(-99, 99, size)
    transitions = random.integers(-99, 99, (5, 5))

    def total(path):
        return sum(score[node] for node in path) + sum(transitions[tag[a], tag[b]] for a, b in pairwise(path))

    paths = product(*map(range, lattice.first_node, lattice.first_node + lattice.node_count))
    assert total(lattice.best_path(tag, score, transitions)) == max(map(total, paths))
