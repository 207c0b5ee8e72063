"""Any spaCy pipeline as an analyser, for languages other than Greek."""

import re
from enum import IntEnum
from functools import cached_property
from pathlib import Path

import numpy as np
import spacy
from spacy.tokens import Doc, Token

from extraction.core.analysis import Analysis, Case, Gender, Number, Pos, Words
from extraction.core.messages import InputError, gettext_noop

# Raised when this module reads spaCy's output differently.
REVISION = 2
UNUSED_COMPONENTS = ["parser", "ner", "senter"]
LINE = re.compile(r"\S[^\n]*")
HYPHENATED = re.compile(r"\w+(?:-\w+)+")


class SpacyAnalyser:
    def __init__(self, model: str) -> None:
        """`model` is an installed package or a folder."""
        self.model = model
        try:
            folder = spacy.util.get_package_path(model) if spacy.util.is_package(model) else Path(model)
            meta = spacy.util.get_model_meta(folder)
        except (OSError, ValueError, ImportError):
            raise InputError(
                gettext_noop(
                    "The spaCy model “%(name)s” is not installed. Install it, or give its folder.", name=model
                )
            ) from None
        self.language: str = meta["lang"]
        self.version = (
            f"spacy-{spacy.about.__version__}-{self.language}_{meta['name']}-{meta['version']}-{REVISION}"
        )

    @cached_property
    def _pipeline(self) -> spacy.Language:
        pipeline = spacy.load(self.model, exclude=UNUSED_COMPONENTS)
        if not pipeline.has_pipe("sentencizer"):
            pipeline.add_pipe("sentencizer")
        return pipeline

    def analyse(self, text: str) -> Analysis:
        lines = list(LINE.finditer(text))
        rows: dict[tuple, int] = {}
        tokens = []
        for line, doc in zip(lines, self._pipeline.pipe(line[0] for line in lines), strict=True):
            _join_hyphenated(doc)
            for token in doc:
                if not token.is_space:
                    at = line.start() + token.idx
                    row = rows.setdefault(_word(token), len(rows))
                    tokens.append((row, at, at + len(token), bool(token.is_sent_start)))
        word, start, end, starts_sentence = np.array(tokens, np.int32).reshape(-1, 4).T.copy()
        spelling, lemma, key = ([row[column] for row in rows] for column in range(3))
        pos, case, gender, number, participle = (
            np.array([row[3:] for row in rows], np.uint8).reshape(-1, 5).T.copy()
        )
        words = Words(spelling, lemma, key, pos, case, gender, number, participle.astype(bool))
        return Analysis(words, word, start, end, starts_sentence.astype(bool))


def _join_hyphenated(doc: Doc) -> None:
    """spaCy cuts two-bladed in three, but a term treats it as one word, of its last part's class."""
    with doc.retokenize() as retokenizer:
        for match in HYPHENATED.finditer(doc.text):
            span = doc.char_span(*match.span())
            if span is not None and len(span) > 1:
                last = span[-1]
                is_noun = last.pos_ in ("NOUN", "PROPN")
                lemma = doc.text[match.start() : last.idx] + (
                    last.lemma_ if is_noun and last.lemma_ else last.text
                )
                attributes: dict = {
                    "POS": last.pos_ if is_noun else "ADJ",
                    "LEMMA": lemma,
                    "MORPH": str(last.morph),
                }
                retokenizer.merge(span, attributes)


def _word(token: Token) -> tuple:
    pos = Pos.__members__.get(token.pos_, Pos.X)
    lemma = token.lemma_ or token.text
    if token.tag_ == "NNPS" and lemma == token.text:
        # Titles make names of plain plurals, which spaCy then leaves as they are: Wind Turbines.
        lemma = re.sub("ies$", "y", lemma) if lemma.endswith("ies") else lemma.removesuffix("s")
    participle = _is_attributive_participle(token)
    key = token.lower_ if participle or (pos is Pos.ADJ and token.lang_ == "en") else lemma
    return (
        token.text,
        lemma,
        key,
        pos,
        *(_feature(token, kind) for kind in (Case, Gender, Number)),
        participle,
    )


def _is_attributive_participle(token: Token) -> bool:
    """As in "the rated power", but not in "has rated power" or "by rating power"."""
    if (
        token.pos_ != "VERB"
        or token.morph.get("VerbForm", []) not in (["Part"], ["Ger"])
        or token.i + 1 == len(token.doc)
    ):
        return False
    before = token.nbor(-1).pos_ if token.i else "DET"
    is_past = token.morph.get("Tense", []) == ["Past"]
    modifies = before in ("DET", "ADJ") or (is_past and before == "ADP")
    return modifies and token.nbor().pos_ in ("NOUN", "PROPN", "ADJ")


def _feature(token: Token, kind: type[IntEnum]) -> int:
    values = token.morph.get(kind.__name__, [])
    return kind.__members__.get(values[0].upper(), 0) if len(values) == 1 else 0
