"""Two terms of a list may read exactly the same, and a file may name them by nothing else."""

from collections import defaultdict
from itertools import cycle

from annotation.imports.matching import Known
from annotation.imports.statements import Mention, Opinion, Statements
from extraction.core.folding import fold
from extraction.core.messages import gettext_noop
from extraction.models import Term


def share_among_namesakes(
    found: Statements, terms: dict[Mention, Known | Term], namesakes: dict[Mention, list[Known]]
) -> None:
    """A person's rows go to such terms in the order of their ranks. Where that is a guess, a note says so."""
    rows: defaultdict[tuple[str, tuple[Known, ...]], list[Opinion]] = defaultdict(list)
    for opinion in found.opinions:
        if opinion.mention in namesakes:
            rows[fold(opinion.annotator), tuple(namesakes[opinion.mention])].append(opinion)
    guessed: dict[str, int] = {}
    for (_, alike), opinions in rows.items():
        # Dated rows may be one term's history.
        undated = [opinion for opinion in opinions if not opinion.made_at]
        for opinion, term in zip(undated, cycle(alike)):
            opinion.mention = Mention(term.text, term.key)
            terms[opinion.mention] = term
        if not undated or len(undated) % len(alike):
            guessed.setdefault(alike[0].text, opinions[0].place.row)
    found.notes += [
        gettext_noop(
            "Row %(row)s: several terms read “%(term)s”, and the best ranked was taken. "
            "A column “rank” or “key” tells them apart.",
            row=row,
            term=text,
        )
        for text, row in guessed.items()
    ]
