"""Sums up each row of the lexicon for its neighbours' cues."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping

import numpy as np
from numpy.typing import NDArray

from extraction.core.analysis import Case, Number, Pos
from extraction.core.greek.context import SIZES, Group, Marking
from extraction.core.greek.lexicon import CAPITALISED_ENDING
from extraction.core.greek.shapes import Shape
from extraction.core.greek.training.rows import Option, Row
from extraction.core.greek.training.tags import Subtype, Tag
from extraction.core.greek.training.usage import Usage

GROUPS = {
    Pos.ADJ: Group.MODIFIER, Pos.ADP: Group.PREPOSITION, Pos.ADV: Group.ADVERB, Pos.AUX: Group.VERB,
    Pos.CCONJ: Group.AND, Pos.DET: Group.MODIFIER, Pos.NOUN: Group.NOUN, Pos.NUM: Group.NUMBER,
    Pos.PART: Group.PARTICLE, Pos.PRON: Group.PRONOUN, Pos.PROPN: Group.NOUN, Pos.PUNCT: Group.COMMA,
    Pos.SCONJ: Group.LINK, Pos.VERB: Group.VERB,
}  # fmt: skip
GROUPS_BY_NAME = {
    Shape.BOUNDARY: Group.BOUNDARY,
    **dict.fromkeys([".", ";", "!", ":", "·", "..."], Group.STOP),
    **dict.fromkeys(["«", "»", '"', "'"], Group.QUOTE),
    **dict.fromkeys(["να", "θα", "ας", "ν'", "θ'"], Group.PARTICLE),
    **dict.fromkeys(
        [
            "που",
            "όπου",
            "όπως",
            "οποίος",
            "οποία",
            "οποίο",
            "οποίοι",
            "οποίες",
            "οποίου",
            "οποίας",
            "οποίων",
            "οποίους",
        ],
        Group.LINK,
    ),
    **dict.fromkeys(["ως", "σαν"], Group.PREPOSITION),
}
MARKINGS = {
    frozenset(): Marking.NONE,
    frozenset({Case.NOM}): Marking.NOM,
    frozenset({Case.GEN}): Marking.GEN,
    frozenset({Case.ACC}): Marking.ACC,
    frozenset({Case.NOM, Case.ACC}): Marking.NOM_OR_ACC,
}
CAPITALISED_SHAPES = (Shape.ACRONYM, Shape.INITIAL, Shape.FOREIGN_NAME, Shape.FOREIGN_CAPITALS)
LIKELY = 0.15


def row_traits(rows: dict[str, Row], treebank_count: Counter[str], usage: Usage) -> NDArray[np.int16]:
    """A line for each field of `context.Traits`. `treebank_count` is by row."""
    likely = {
        name: [
            option.tag for option in row.options if option.probability >= LIKELY * row.options[0].probability
        ]
        for name, row in rows.items()
    }
    kinds = {
        name: tuple(dict.fromkeys((t.pos, t.subtype) for t in tags))[:2] for name, tags in likely.items()
    }
    inflections = {
        name: frozenset(tag[1:4] for tag in tags if tag.case not in (Case.NONE, Case.VOC))
        for name, tags in likely.items()
    }
    kind, inflection = (
        _numbered(kinds, treebank_count, SIZES["kind"]),
        _numbered(inflections, treebank_count, SIZES["inflection"]),
    )
    words = {name: name.lower() for name in rows}
    word = _numbered(words, treebank_count, SIZES["word"] - SIZES["kind"])
    objects = _object_classes(rows, usage)
    return np.array(
        [
            (
                SIZES["kind"] + word[name] if word[name] else kind[name],
                kind[name],
                _group(name.lower(), tags[0]),
                MARKINGS.get(frozenset(slot[0] for slot in inflections[name]), Marking.OTHER),
                _number(tags),
                inflection[name],
                _verb(name, rows[name].options[0], objects),
                name[0].isupper() or name[0] == CAPITALISED_ENDING or name in CAPITALISED_SHAPES,
            )
            for name, tags in likely.items()
        ],
        np.int16,
    ).T.copy()


def _numbered(values: Mapping[str, Hashable], counts: Counter[str], size: int) -> dict[str, int]:
    """The treebank's commonest values get the numbers from 1, and the rest share 0."""
    totals: Counter[Hashable] = Counter()
    for name, count in counts.items():
        totals[values[name]] += count
    numbers = {value: number for number, (value, _) in enumerate(totals.most_common(size - 1), 1)}
    return {name: numbers.get(value, 0) for name, value in values.items()}


def _group(name: str, tag: Tag) -> Group:
    if name in GROUPS_BY_NAME:
        return GROUPS_BY_NAME[name]
    by_subtype = {Subtype.ARTICLE: Group.ARTICLE, Subtype.PARTICIPLE: Group.MODIFIER}
    return by_subtype.get(tag.subtype, GROUPS.get(tag.pos, Group.FOREIGN))


def _number(tags: list[Tag]) -> Number:
    numbers = {tag.number for tag in tags if tag.number}
    return numbers.pop() if len(numbers) == 1 else Number.NONE


def _verb_of(name: str, option: Option) -> tuple[str, bool]:
    return option.key.apply(name.lower()), option.tag.subtype == Subtype.PASSIVE


def _verb(name: str, option: Option, objects: dict[tuple[str, bool], int]) -> int:
    tag = option.tag
    if tag.pos not in (Pos.VERB, Pos.AUX) or not Subtype.ACTIVE <= tag.subtype <= Subtype.GERUND:
        return 0
    form = 1 + (tag.subtype - Subtype.ACTIVE) * 2 + (tag.number == Number.PLUR)
    if _verb_of(name, option)[0] == "είμαι":
        return 1
    return 4 * form + objects.get(_verb_of(name, option), 0)


def _object_classes(rows: dict[str, Row], usage: Usage) -> dict[tuple[str, bool], int]:
    """Whether a verb is followed by objects (1), subjects (3) or both (2), where the article shows which."""
    after: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
    for name, row in rows.items():
        if row.options[0].tag.pos in (Pos.VERB, Pos.AUX) and name in usage.article_after:
            after[_verb_of(name, row.options[0])].update(usage.article_after[name])
    classes = {}
    for verb, articles in after.items():
        subjects = sum(articles[article] for article in ("ο", "η", "οι"))
        objects = sum(articles[article] for article in ("τον", "την", "τη", "τις", "τους", "έναν"))
        if subjects + objects >= 3:
            classes[verb] = 1 + (subjects > 0.2 * objects) + (subjects > 1.5 * objects)
    return classes
