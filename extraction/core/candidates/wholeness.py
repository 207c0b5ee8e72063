"""Whether a span is a phrase in its own right where it stands, or a piece of one."""

from extraction.core.analysis import Case
from extraction.core.arrays import Mask, following, previous
from extraction.core.candidates.phrases import Link, Phrases
from extraction.core.candidates.spans import Spans
from extraction.core.candidates.word_classes import Is, has


def is_whole(phrases: Phrases, spans: Spans) -> Mask:
    """Whether the span surely keeps all its modifiers. Being a modifier itself takes nothing from it."""
    link, words = phrases.link, phrases.words
    continues = (following(link) != Link.NONE) & (following(link) != Link.PREPOSITION)
    # μετοχές αξίας 500 ευρώ
    measures = (link == Link.GENITIVE) & (words.gap == 0) & has(words.next_flags, Is.NUMBER)
    cut_after = continues | words.before_genitive_article | measures
    cut_before = (link == Link.GROUP) | (link == Link.APPOSITION)
    # Only coordinated adjectives surely share their noun.
    doubtful = spans.is_recovered & (
        words.is_noun[spans.first] | (words.gap.take(spans.second, mode="clip") != 0)
    )
    head = phrases.noun[spans.first]
    doubtful |= (spans.last > head) & following(_may_be_apposed(phrases))[head]
    # In Υπουργών Οικονομικών the second word may as well be a noun.
    doubtful |= (spans.length > 1) & (~words.is_noun & (words.case == Case.GEN))[spans.last]
    return ~cut_before[spans.first] & ~cut_after[spans.last] & ~doubtful


def _may_be_apposed(phrases: Phrases) -> Mask:
    """The second of two like genitives: του ελεγκτή λογιστή doesn't show that one depends on the other."""
    words = phrases.words
    alike = (words.gender == previous(words.gender)) & (words.number == previous(words.number))
    bare_genitive = (phrases.link == Link.GENITIVE) & (words.gap == 0) & words.is_noun
    return bare_genitive & alike & previous(words.case == Case.GEN)


def is_piece_of_name(phrases: Phrases, spans: Spans) -> Mask:
    capitalised = has(phrases.words.flags, Is.CAPITALISED)
    continues_name = (phrases.link != Link.NONE) & capitalised & previous(capitalised)
    return continues_name[spans.first] | following(continues_name)[spans.last]
