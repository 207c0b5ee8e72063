"""Turns the rows and the treebanks into a model."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from itertools import product
from math import log

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from extraction.core.analysis import Pos
from extraction.core.greek import context
from extraction.core.greek.entries import look_up
from extraction.core.greek.lattice import Lattice
from extraction.core.greek.lexicon import FOLDING, Lexicon, encode
from extraction.core.greek.model import LONGEST_NAME, SCALE, Model
from extraction.core.greek.ragged import ranges
from extraction.core.greek.shapes import Shape
from extraction.core.greek.training import crf
from extraction.core.greek.training.rows import Option, Row
from extraction.core.greek.training.tags import Sentence, Subtype, Tag
from extraction.core.greek.training.traits import row_traits
from extraction.core.greek.training.usage import Usage

Features = list[tuple[Hashable, float]]
# What `_clash` costs: grammar forbids it more surely than so few sentences can teach.
DISCORD = 2.0
# Likewise the treebanks have too few coordinated adjectives, which terms are full of. By cue.
COORDINATED = {1: 2.5, 2: 3.0}


def build_model(rows: dict[str, Row], main: list[Sentence], other: list[Sentence], usage: Usage) -> Model:
    sentences = main + other
    rows = dict(sorted(rows.items(), key=lambda item: (encode(item[0]).translate(FOLDING), item[0])))
    names = list(rows)
    options = [(name, option) for name, row in rows.items() for option in row.options]
    tags = sorted({option.tag for _, option in options})
    model = _untrained(rows, tags)

    lexicon = Lexicon(model)
    golds = [gold for sentence in sentences for gold in sentence]
    place, length = context.with_margins(np.array([i == 0 for s in sentences for i in range(len(s))]))
    row = np.full(length, names.index(Shape.BOUNDARY))
    row[place] = [look_up(lexicon, gold.spelling).main for gold in golds]
    traits = row_traits(rows, Counter(names[i] for i in row), usage)

    lattice = Lattice(model.reading_count[row].astype(np.intp))
    reading = ranges(lexicon.first_reading[row], lattice.node_count)
    is_allowed = np.ones(len(reading), np.bool_)
    main_size = sum(map(len, main))
    for number, (gold, token) in enumerate(zip(golds, place, strict=True)):
        nodes = slice(lattice.first_node[token], lattice.first_node[token] + lattice.node_count[token])
        its_tags = [options[i][1].tag for i in reading[nodes]]
        is_allowed[nodes] = _allowed(its_tags, gold.tag, is_main=number < main_size)
    first_other = lattice.first_node[place[main_size]]
    own, own_names = _matrix(
        _own_features(*options[i]) + (_quirks(*options[i]) if node >= first_other else [])
        for node, i in enumerate(reading)
    )
    pairs, _ = _matrix(_pair_features(a, b) for a, b in product(tags, repeat=2))
    cues, cue_ids = _cue_matrix(context.Traits(*traits[:, row].astype(np.int32)), lattice)
    tag = model.tag[reading].astype(np.intp)
    prior = np.array([_prior(options[i][1]) for i in reading])
    columns = context.tag_columns(model.tags)[tag]
    weights = crf.fit(crf.Examples(lattice, tag, is_allowed, prior, own, columns, cues, pairs))

    for cue, bonus in COORDINATED.items():
        weights.cues[np.ix_(cue_ids == cue, [Pos.ADJ, context.PARTICIPLE_COLUMN])] += bonus

    own_weight = dict(zip(own_names, weights.own.tolist(), strict=True))
    score = np.array([
        _prior(option) + sum(own_weight.get(f, 0) * value for f, value in _own_features(name, option))
        for name, option in options
    ])  # fmt: skip
    score -= np.repeat(np.maximum.reduceat(score, lexicon.first_reading[:-1]), model.reading_count)
    cue_line = np.zeros(context.cue_count(), np.uint16)
    is_used = _whole(weights.cues).any(axis=1)
    cue_line[cue_ids[is_used]] = 1 + np.arange(is_used.sum())
    return replace(
        model,
        traits=traits,
        score=_whole(np.round(score * 8) / 8),  # coarser scores compress better
        transitions=_whole(
            pairs @ weights.pairs - DISCORD * np.array([_clash(a, b) for a, b in product(tags, repeat=2)])
        ).reshape(len(tags), -1),
        cue_line=cue_line,
        weights=_whole(np.vstack([np.zeros(context.COLUMNS), weights.cues[is_used]])),
    )


def _untrained(rows: dict[str, Row], tags: list[Tag]) -> Model:
    options = [option for row in rows.values() for option in row.options]
    tag_place = {tag: place for place, tag in enumerate(tags)}
    edits = Counter(edit for option in options for edit in (option.key, option.lemma))
    edit_place = {edit: place for place, (edit, _) in enumerate(edits.most_common())}
    nothing = np.zeros(0, np.int16)
    return Model(
        names=np.array([encode(name) for name in rows], f"S{LONGEST_NAME}"),
        frequency=_whole(np.round([row.frequency * 4 for row in rows.values()]) / 4),
        reading_count=np.array([len(row.options) for row in rows.values()], np.uint8),
        tag=np.array([tag_place[option.tag] for option in options], np.int16),
        key_edit=np.array([edit_place[option.key] for option in options], np.uint16),
        lemma_edit=np.array([edit_place[option.lemma] for option in options], np.uint16),
        edits=np.array([encode(str(edit)) for edit in edit_place]),
        tags=np.array([(*tag[:4], tag.subtype == Subtype.PARTICIPLE) for tag in tags], np.uint8),
        traits=nothing,
        score=nothing,
        transitions=nothing,
        cue_line=nothing.astype(np.uint16),
        weights=nothing,
    )


def _whole(nats: NDArray[np.floating]) -> NDArray[np.int16]:
    return np.round(nats * SCALE).astype(np.int16)


def _allowed(tags: list[Tag], gold: Tag, is_main: bool) -> list[bool]:
    """The readings nearest to the treebank's. One that the lexicon lacks leaves the token free."""
    if not is_main and gold.pos == Pos.DET and gold.subtype != Subtype.ARTICLE:
        # The second treebank calls αυτός a determiner even when it stands alone.
        tags = [tag._replace(pos=Pos.DET) if tag.pos in (Pos.PRON, Pos.ADJ, Pos.NUM) else tag for tag in tags]
    if not is_main and gold.pos == Pos.PROPN:
        # It also gives a case to names that don't decline.
        tags = [gold if tag.pos == Pos.X else tag for tag in tags]
    nearness = [
        2 * tag.matches(gold) + (tag.pos == gold.pos) + (tag[1:4] == gold[1:4] and gold.case > 0)
        for tag in tags
    ]
    return [value == max(nearness) for value in nearness]


def _prior(option: Option) -> float:
    return 0.7 * log(option.probability)


def _own_features(name: str, option: Option) -> Features:
    tag, form = option.tag, name.lower()
    key = option.key.apply(form)
    return [
        ("probability", log(option.probability)),
        (("probability", tag.pos), log(option.probability) / 3),
        (("tag", tag), 1),
        (("class", tag.pos, tag.subtype, form == name), 1),
        (("word", key, tag.pos, form == name), 1),
        (("form", form, tag.pos), 1),
        (("inflection", form, tag), 0.7),
        (("case", key, tag.case), 0.4),
        (("gender", key, tag.gender), 0.5),
        (("ending", form[-2:], tag), 0.5),
    ]


def _quirks(name: str, option: Option) -> Features:
    """Weights that absorb the second treebank's own conventions (its να is SCONJ), and are then dropped."""
    pos = option.tag.pos
    return [(("quirk", pos, name.islower()), 2), (("quirk", name.lower(), pos), 4)]


def _pair_features(a: Tag, b: Tag) -> Features:
    first, second = _broad(a), _broad(b)
    agreement = tuple(x == y if x and y else None for x, y in zip(a[1:4], b[1:4], strict=True))
    in_one_phrase = bool(a.case and b.case) and all(agreement)
    modifies = b.pos == Pos.X or (in_one_phrase and second[0] in (Pos.NOUN, Pos.ADJ, Pos.DET, Pos.NUM))
    follows = in_one_phrase and first[0] == Pos.NOUN
    return [
        (("modifies", a.pos, a.subtype, modifies), 1.5),
        (("follows", b.pos, b.subtype, follows), 1),
        (("classes", a.pos, a.subtype, b.pos, b.subtype), 1),
        (("broad classes", first, second), 1),
        (("cases", first, a.case, second, b.case), 1),
        (("agreement", first, second, agreement), 1.5),
        (("close agreement", a.pos, a.subtype, b.pos, b.subtype, agreement), 0.7),
        (("case and number", first, a.case, second, b.case, agreement[2]), 0.5),
    ]


def _clash(a: Tag, b: Tag) -> bool:
    """An article that disagrees with its noun, or a determiner with no noun: κάποιοι από."""
    if _broad(a) == (Pos.DET, Subtype.ARTICLE):
        return b.pos in (Pos.NOUN, Pos.PROPN, Pos.ADJ) and bool(b.case) and a[1:4] != b[1:4]
    opens_phrase = _broad(b)[0] in (Pos.VERB, Pos.AUX, Pos.ADP, Pos.PRON) or _broad(b)[1] == Subtype.ARTICLE
    return a.pos == Pos.DET and a.subtype != Subtype.DEMONSTRATIVE and opens_phrase


def _broad(tag: Tag) -> tuple[Pos, Subtype]:
    if tag.subtype == Subtype.PARTICIPLE:
        return Pos.ADJ, Subtype.NONE
    if tag.pos == Pos.ADP and tag.case:
        return Pos.DET, Subtype.ARTICLE
    return Pos.NOUN if tag.pos == Pos.PROPN else tag.pos, tag.subtype


def _matrix(lines: Iterable[Features]) -> tuple[csr_array, list[Hashable]]:
    places: dict[Hashable, int] = {}
    columns, values, ends = [], [], [0]
    for features in lines:
        columns += [places.setdefault(feature, len(places)) for feature, _ in features]
        values += [float(value) for _, value in features]
        ends.append(len(columns))
    return csr_array((values, columns, ends)), list(places)


def _cue_matrix(traits: context.Traits, lattice: Lattice) -> tuple[csr_array, NDArray[np.integer]]:
    ambiguous = np.flatnonzero(lattice.node_count > 1)
    cues = np.column_stack(list(context.cues(traits, ambiguous)))
    ids, column = np.unique(cues.ravel(), return_inverse=True)
    shape = (len(lattice.node_count), len(ids))
    return csr_array((np.ones(cues.size), (np.repeat(ambiguous, cues.shape[1]), column)), shape), ids
