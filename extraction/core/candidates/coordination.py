"""The words that coordinated phrases share, given back to each of them."""

import numpy as np

from extraction.core.analysis import Case
from extraction.core.arrays import Ints, Mask, following, previous
from extraction.core.candidates.phrases import Link, Phrases
from extraction.core.candidates.word_classes import Is, has

Pairs = tuple[Ints, Ints, Ints]


def shared_words(phrases: Phrases) -> Pairs:
    """Pairs of content words that belong together though a conjunct parts them, and their links."""
    words = phrases.words
    conjoined = (words.gap == Is.CONJUNCTION) & (words.gap_length == 1)
    listed = (words.gap == Is.COMMA) & (words.gap_length == 1)
    found = [
        _adjectives_with_one_noun(phrases, conjoined, listed),
        _nouns_with_one_genitive(phrases, conjoined, listed),
        _conjuncts_after_one_word(phrases, conjoined, listed),
    ]
    first, second, link = (np.concatenate(column) for column in zip(*found, strict=True))
    return first, second, link


def _lists(is_item: Mask, conjoined: Mask, listed: Mask) -> tuple[Ints, Ints, Ints]:
    """Every item of each "X, Y and Z", with its list's first and last item."""
    index = np.arange(len(is_item))
    continues = is_item & previous(is_item) & (conjoined | listed)
    opener = np.maximum.accumulate(np.where(continues, 0, index))
    closer = np.minimum.accumulate(np.where(following(continues), len(index), index)[::-1])[::-1]
    items = np.flatnonzero((opener < closer) & conjoined[closer])
    return items, opener[items], closer[items]


def _adjectives_with_one_noun(phrases: Phrases, conjoined: Mask, listed: Mask) -> Pairs:
    """άμεσοι και έμμεσοι φόροι gives άμεσοι φόροι."""
    words = phrases.words
    item, _, closer = _lists(~words.is_noun, conjoined, listed)
    noun = phrases.noun[closer]
    shares = (item < closer) & (noun > closer) & words.agree(item, noun)
    return _pairs(item[shares], closer[shares] + 1, Link.GROUP)


def _nouns_with_one_genitive(phrases: Phrases, conjoined: Mask, listed: Mask) -> Pairs:
    """εισαγωγές και εξαγωγές αγαθών gives εισαγωγές αγαθών."""
    words = phrases.words
    item, _, closer = _lists(words.is_noun, conjoined, listed)
    shares = (item < closer) & (following(phrases.link)[closer] == Link.GENITIVE)
    # A noun that is itself a genitive seldom shares one: φόρος εισοδήματος και τέλος κυκλοφορίας.
    is_genitive = words.case == Case.GEN
    shares &= (is_genitive[item] == is_genitive[closer]) & (phrases.link[item] != Link.GENITIVE)
    shares &= ~has(words.flags[item], Is.PROPER | Is.FOREIGN)
    return _pairs(item[shares], closer[shares] + 1, Link.GENITIVE)


def _conjuncts_after_one_word(phrases: Phrases, conjoined: Mask, listed: Mask) -> Pairs:
    """αγορά ομολόγων και μετοχών gives αγορά μετοχών, and δημόσια έργα και αγαθά gives δημόσια αγαθά."""
    words = phrases.words
    item, opener, _ = _lists(words.is_noun, conjoined, listed)
    before, link = opener - 1, phrases.link[opener]
    genitive = (link == Link.GENITIVE) & words.is_noun[before] & (words.case[item] == Case.GEN)
    modified = (link == Link.GROUP) & ~words.is_noun[before] & words.agree(before, item)
    modified &= words.gender[before] == words.gender[item]
    shares = (item > opener) & (genitive | modified) & (following(phrases.link)[item] != Link.GROUP)
    return before[shares], item[shares], link[shares]


def _pairs(first: Ints, second: Ints, link: Link) -> Pairs:
    return first, second, np.full(len(first), link)
