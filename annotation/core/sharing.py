"""The order in which work comes, and who gets which term."""

from collections import Counter
from collections.abc import Collection, Sequence, Set
from itertools import permutations
from random import Random

BLOCK = 25


def shuffled_in_blocks(term_ids: Sequence[int], seed: str) -> list[int]:
    """Best first on the whole, while no term's place gives its rank away."""
    random = Random(seed)
    blocks = (term_ids[start : start + BLOCK] for start in range(0, len(term_ids), BLOCK))
    return [term_id for block in blocks for term_id in random.sample(block, len(block))]


class Dealer:
    """Deals terms out evenly, so that every pair of people also shares some: agreement needs overlap."""

    def __init__(self, people: Collection[int]) -> None:
        self.people = sorted(people)
        self.loads: Counter[int] = Counter()
        self.shared: Counter[tuple[int, int]] = Counter()

    def count(self, team: Set[int]) -> None:
        """Take account of a term that these people have already."""
        self.loads.update(team)
        self.shared.update(permutations(team, 2))

    def fill(self, team: set[int], size: int) -> None:
        """Add people to a team until it has `size`, or nobody is left."""
        while len(team) < size and (free := [person for person in self.people if person not in team]):
            chosen = min(free, key=lambda one: (sum(self.shared[one, m] for m in team), self.loads[one]))
            self.loads[chosen] += 1
            self.shared.update(pair for mate in team for pair in ((chosen, mate), (mate, chosen)))
            team.add(chosen)
