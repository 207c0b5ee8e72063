"""What a token's sentence says about it, as cues: small numbers that each select a line of weights."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.core.analysis import Case, Gender, Number, Pos


class Group(IntEnum):
    """A form's likeliest part in a clause."""

    BOUNDARY = 0
    STOP = 1
    COMMA = 2
    QUOTE = 3
    AND = 4
    LINK = 5  # ότι, που, όταν
    PARTICLE = 6  # να, θα, δεν
    VERB = 7
    PREPOSITION = 8
    ARTICLE = 9
    MODIFIER = 10
    NUMBER = 11
    ADVERB = 12
    NOUN = 13
    FOREIGN = 14
    PRONOUN = 15


class Marking(IntEnum):
    """The cases that a form could be in."""

    NONE = 0
    NOM = 1
    GEN = 2
    ACC = 3
    NOM_OR_ACC = 4
    OTHER = 5


class Traits(NamedTuple):
    """What is known of a form before it is tagged."""

    word: NDArray[np.integer]  # a frequent word's own number, or else its `kind`
    kind: NDArray[np.integer]  # its likely parts of speech
    group: NDArray[np.integer]
    marking: NDArray[np.integer]
    number: NDArray[np.integer]
    inflection: NDArray[np.integer]  # the set of its cases, genders and numbers
    verb: NDArray[np.integer]  # voice, person and number, and whether it takes objects
    capital: NDArray[np.integer]


SIZES = {
    "word": 640, "kind": 96, "group": len(Group), "marking": len(Marking), "number": len(Number),
    "inflection": 64, "verb": 48, "capital": 2,
}  # fmt: skip
# A line of weights has a column for each part of speech, then each case, gender and number.
COLUMN_STARTS = np.cumsum([0, len(Pos), len(Case), len(Gender)])
PARTICIPLE_COLUMN = COLUMN_STARTS[-1] + len(Number)
COLUMNS = 32
# Each sentence has this many boundary tokens on either side, so that no cue reaches the next one.
MARGIN = 2


class Cue(NamedTuple):
    value: NDArray[np.integer]
    size: int

    def __and__(self, other: "Cue") -> "Cue":
        return Cue(self.value * other.size + other.value, self.size * other.size)


def tag_columns(tags: NDArray[np.uint8]) -> NDArray[np.intp]:
    """For each tag, the four columns whose weights it gets."""
    columns = tags[:, :4] + COLUMN_STARTS
    columns[(tags[:, 0] == Pos.VERB) & (tags[:, 4] == 1), 0] = PARTICIPLE_COLUMN
    return columns


def with_margins(starts_sentence: NDArray[np.bool_]) -> tuple[NDArray[np.intp], int]:
    """Each token's place once the boundary tokens are in, and the length of the whole."""
    place = np.arange(len(starts_sentence)) + MARGIN * np.cumsum(starts_sentence)
    return place, len(place) + MARGIN * (int(starts_sentence.sum()) + 1)


def cues(traits: Traits, at: NDArray[np.intp]) -> Iterator[NDArray[np.integer]]:
    """One array for each kind of cue, for the tokens `at`. No two kinds share a number."""
    offset = 0
    for cue in _cues(_Sentences(traits), at):
        yield cue.value + offset
        offset += cue.size


def cue_count() -> int:
    nothing = np.zeros(0, np.intp)
    return sum(cue.size for cue in _cues(_Sentences(Traits(*[nothing] * len(SIZES))), nothing))


class _Sentences:
    def __init__(self, traits: Traits) -> None:
        self.traits = traits
        self.places = np.arange(len(traits.word), dtype=np.int32)

    def read(self, place: NDArray[np.integer], *names: str) -> list[Cue]:
        return [Cue(getattr(self.traits, name).take(place), SIZES[name]) for name in names]

    def among(self, *groups: Group) -> NDArray[np.bool_]:
        return np.isin(np.arange(len(Group)), [Group.BOUNDARY, *groups]).take(self.traits.group)

    def last(self, wanted: NDArray[np.bool_], before: NDArray[np.integer]) -> NDArray[np.integer]:
        return np.maximum.accumulate(self.places * wanted).take(before - 1)

    def next(self, wanted: NDArray[np.bool_], after: NDArray[np.integer]) -> NDArray[np.integer]:
        return np.flatnonzero(wanted).take(np.cumsum(wanted, dtype=np.int32).take(after), mode="clip")


def _cues(text: _Sentences, at: NDArray[np.intp]) -> Iterator[Cue]:
    word, kind, group, marking, number, capital = text.read(
        at, "word", "kind", "group", "marking", "number", "capital"
    )
    yield _coordination(text, at)  # first, so that training knows its numbers
    yield from _neighbours(text, at, word, kind, capital)
    yield from _clause(text, at, group, marking & number)


def _neighbours(text: _Sentences, at: NDArray[np.intp], word: Cue, kind: Cue, capital: Cue) -> Iterator[Cue]:
    (inflection,) = text.read(at, "inflection")
    groups = []
    for side in (-1, 1):
        near_word, near_kind, near_group, near_marking, near_inflection, near_capital = text.read(
            at + side, "word", "kind", "group", "marking", "inflection", "capital"
        )
        far_word, far_group, far_marking = text.read(at + 2 * side, "word", "group", "marking")
        agrees = Cue(inflection.value == near_inflection.value, 2)
        yield near_word
        yield far_word
        yield near_word & kind
        yield word & near_group & near_marking
        yield near_kind & agrees
        yield near_group & far_group & far_marking
        yield near_group & near_capital & capital
        groups.append(near_group)
    yield groups[0] & groups[1]
    yield kind & groups[0] & groups[1]


def _coordination(text: _Sentences, at: NDArray[np.intp]) -> Cue:
    """Whether a modifier like this one follows a conjunction or comma: φυσικό ή νομικό πρόσωπο.

    It is 2 if this word is most likely a modifier too, and otherwise 1.
    """
    traits = text.traits
    is_joined = np.isin(traits.group.take(at + 1), (Group.AND, Group.COMMA))
    is_modifier = traits.group.take(at + 2) == Group.MODIFIER
    is_alike = traits.marking.take(at + 2) == traits.marking.take(at)
    is_alike &= traits.number.take(at + 2) == traits.number.take(at)
    return Cue((is_joined & is_modifier & is_alike) * (1 + (traits.group.take(at) == Group.MODIFIER)), 3)


def _clause(text: _Sentences, at: NDArray[np.intp], group: Cue, form: Cue) -> Iterator[Cue]:
    """Neuters and most feminines look alike as subject and object, so the clause has to tell."""
    g, traits = Group, text.traits
    is_marked = (traits.marking == Marking.NOM) | (traits.marking == Marking.ACC)
    clause_edges = text.among(g.STOP, g.LINK, g.VERB)

    # What stands before the phrase: σε, a verb, και.
    opener = text.last(
        clause_edges | text.among(g.COMMA, g.AND, g.PARTICLE, g.PREPOSITION, g.NOUN, g.FOREIGN), at
    )
    opener_word, opener_group, opener_verb = text.read(opener, "word", "group", "verb")
    yield opener_word
    yield opener_verb & form

    # The article or preposition that a number or an adverb parts from its noun: τα δύο πιο μεγάλα.
    article = text.last(~text.among(g.MODIFIER, g.NUMBER, g.ADVERB, g.QUOTE) | text.among(), at)
    yield text.read(article, "word")[0]

    # The last sure sign of a case, which a coordinated phrase shares.
    sign = text.last(clause_edges | is_marked | text.among(g.PREPOSITION), at)
    sign_group, sign_marking, sign_verb = text.read(sign, "group", "marking", "verb")
    yield sign_group & sign_marking & opener_group
    yield sign_verb & opener_group

    before, after = text.last(clause_edges, at), text.next(clause_edges, at)
    before_word, before_group, before_verb = text.read(before, "word", "group", "verb")
    after_group, after_verb = text.read(after, "group", "verb")
    yield before_word
    yield before_verb & form
    yield after_verb & form
    yield before_group & after_group & opener_group

    # Whether the verb has found its subject or its object elsewhere.
    nominative = text.among() | (traits.marking == Marking.NOM)
    subject = text.last(nominative, at)
    earlier = text.last(clause_edges, np.maximum(before, 1))
    has_subject = Cue((subject > earlier).astype(np.int32) + (subject > before), 3)
    subject_follows = Cue((text.next(nominative, at) < after).view(np.int8), 2)
    yield before_verb & has_subject & subject_follows
    yield before_verb & text.read(earlier, "group")[0]

    # What follows the phrase and its genitives.
    closer = text.next(clause_edges | text.among(g.COMMA, g.AND, g.PARTICLE, g.PREPOSITION), at)
    closer_group, closer_verb = text.read(closer, "group", "verb")
    yield closer_group & opener_group & group
    yield closer_verb & form
