"""Computes the built-in reference profile from a general corpus."""

import re
import tempfile
from collections.abc import Iterable
from itertools import compress
from pathlib import Path

from extraction.core.candidates.counting import merge
from extraction.core.candidates.tally import Counts
from extraction.core.greek.economic_sentences import is_economic
from extraction.core.pipeline import Extraction
from extraction.core.result import Method, Parameters
from extraction.core.texts import Text

SENTENCE_END = re.compile(r"\n+|(?<=[^\W\d]{5}[.;!]) (?=[Α-ΩΆ-Ώ«])")


def sentences_of(texts: Iterable[Text]) -> list[str]:
    """Each distinct sentence once, in order."""
    return list(
        dict.fromkeys(sentence for text in texts for sentence in SENTENCE_END.split(text.content) if sentence)
    )


def general_sentences(sentences: list[str]) -> list[str]:
    return list(compress(sentences, ~is_economic(sentences)))


def count_profile(sentences: list[str]) -> dict[Method, Counts]:
    corpus, profile = [Text("general", "\n".join(sentences))], {}
    with tempfile.TemporaryDirectory() as cache:
        for method in Method:
            extraction = Extraction(corpus, [], Parameters(method), Path(cache), lambda stage, done: None)
            extraction.gather(extraction.plan.new_jobs(), workers=None, scheduler=None)
            profile[method] = merge([tally.counts for tally in extraction.domain])
    return profile
