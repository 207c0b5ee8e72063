"""The default ranking of each ACTER domain, with every weight fitted on the other domains alone.

The shipped weights were set with all the domains in view, so this is the fairer guide to a new one.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from extraction.core.arrays import Floats, Mask, take
from extraction.core.candidates.table import KINDS, PATTERNS
from extraction.core.pipeline import Extraction
from extraction.core.ranking import rank
from extraction.core.result import Candidates, Parameters
from extraction.core.termhood import signals
from extraction.core.texts import Text


@dataclass(frozen=True)
class Domain:
    """The candidates that pass."""

    candidates: Candidates
    features: Floats
    is_term: Mask


def _domain(folder: Path, texts: list[Text], parameters: Parameters, cache: Path) -> Domain:
    table = Extraction(texts, [], parameters, cache, lambda stage, done: None).table(None, None)
    ranked, _ = rank(table, parameters)
    row = {key: number for number, key in enumerate(ranked.key)}
    found = take(ranked, np.array([row[key] for key in table.key]))
    numbers = signals(table, found.rf, found.llr, found.word_keyness).values()
    categories = np.eye(len(PATTERNS))[table.pattern], np.eye(len(KINDS))[table.kind]

    lines = (folder / "terms.tsv").read_text(encoding="utf-8").lower().splitlines()[1:]
    gold = {line.partition("\t")[0] for line in lines}
    spellings = zip(found.text, found.forms, strict=True)
    is_term = np.array(
        [not gold.isdisjoint(f"{text}|{forms}".lower().split("|")) for text, forms in spellings]
    )
    passes = found.passes
    return Domain(take(found, passes), np.column_stack([*numbers, *categories])[passes], is_term[passes])


def refitted(texts: dict[Path, list[Text]], parameters: Parameters, cache: Path) -> dict[Path, Candidates]:
    domains = {folder: _domain(folder, texts[folder], parameters, cache) for folder in texts}
    lists = {}
    for folder, domain in domains.items():
        others = [other for other in domains.values() if other is not domain]
        model = LogisticRegression(max_iter=1000).fit(
            np.vstack([other.features for other in others]),
            np.concatenate([other.is_term for other in others]),
        )
        order = np.argsort(-model.decision_function(domain.features), kind="stable")
        lists[folder] = take(domain.candidates, order)
    return lists
