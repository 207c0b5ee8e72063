"""A term's key: its nouns in order, head first, each with its sorted adjectives.

δημόσιο χρέος               χρέος+δημόσιος
φόρος προστιθέμενης αξίας   φόρος αξία+προστιθέμενος
κέρδη προ φόρων             κέρδος προ:φόρος
μη εξυπηρετούμενο δάνειο    δάνειο+μη~εξυπηρετούμενος
"""

from itertools import combinations
from typing import NamedTuple

BEFORE_GROUP = " "
BEFORE_ADJECTIVE = "+"
AFTER_PREPOSITION = ":"
AFTER_NEGATION = "~"

MAX_KEY_LENGTH = 250
MAX_TERM_WORDS = 5
# Five such words, each with a negation and a preposition, still fit in a key.
MAX_WORD_LENGTH = 36


class Group(NamedTuple):
    """A noun with its modifiers. The noun is empty in a fragment, and a lone adjective takes its place."""

    preposition: str
    noun: str
    adjectives: tuple[str, ...]

    def __str__(self) -> str:
        lead = self.preposition + AFTER_PREPOSITION if self.preposition else ""
        return lead + BEFORE_ADJECTIVE.join([self.noun, *self.adjectives])


def key_words(lemmas: list[str]) -> list[str]:
    """Lemmas as keys spell them: a capital or the dots of Φ.Π.Α. make no other term."""
    return [lemma.lower().replace(".", "") for lemma in lemmas]


def parse(key: str) -> list[Group]:
    groups = []
    for part in key.split(BEFORE_GROUP):
        preposition, _, words = part.rpartition(AFTER_PREPOSITION)
        noun, *adjectives = words.split(BEFORE_ADJECTIVE)
        groups.append(Group(preposition, noun, tuple(adjectives)))
    return groups


def broader_keys(key: str) -> list[str]:
    """The keys of the shorter terms with the same head, nearest first: χρέος for δημόσιο χρέος."""
    head, *dependents = parse(key)
    if not head.noun:
        return []
    # A dependent goes whole or not at all: φόρος προστιθέμενης αξίας is no kind of φόρος αξίας.
    shorter = [
        [head._replace(adjectives=adjectives), *dependents[:kept]]
        for kept in range(len(dependents), -1, -1)
        for count in range(min(len(head.adjectives), MAX_TERM_WORDS), -1, -1)
        for adjectives in combinations(head.adjectives, count)
    ]
    shorter.sort(key=lambda groups: -sum(1 + len(group.adjectives) for group in groups))
    keys = dict.fromkeys(BEFORE_GROUP.join(map(str, groups)) for groups in shorter)
    return [other for other in keys if other != key]


def head_of(key: str) -> str:
    """The first noun, without parsing the rest. It is empty in a fragment."""
    return key.partition(BEFORE_GROUP)[0].partition(BEFORE_ADJECTIVE)[0]
