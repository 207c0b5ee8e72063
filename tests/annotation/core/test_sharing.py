from collections import Counter
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from annotation.core.sharing import BLOCK, Dealer, shuffled_in_blocks


def test_a_term_moves_only_within_its_block_and_the_same_way_each_time():
    order = shuffled_in_blocks(range(110), "seed")
    assert sorted(order) == list(range(110)) != order
    assert all(place // BLOCK == rank // BLOCK for place, rank in enumerate(order))
    assert order == shuffled_in_blocks(range(110), "seed")


@given(people=st.integers(2, 9), size=st.integers(2, 5), terms=st.integers(200, 300))
def test_terms_are_dealt_evenly_and_every_pair_shares_some(people, size, terms):
    dealer = Dealer(range(people))
    teams = [set() for _ in range(terms)]
    for team in teams:
        dealer.fill(team, size)
    loads = Counter(person for team in teams for person in team).values()
    pairs = Counter(pair for team in teams for pair in combinations(sorted(team), 2))
    assert {len(team) for team in teams} == {min(size, people)}
    assert max(loads) - min(loads) <= 1
    assert set(pairs) == set(combinations(range(people), 2))
    assert max(pairs.values()) <= 2 * min(pairs.values())
