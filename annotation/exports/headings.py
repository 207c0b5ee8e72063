"""Telling a column that means something to Termsite from one that holds a person's labels."""

import re
from enum import StrEnum
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.functional import Promise

from annotation.exports.columns import HISTORY_COLUMNS, LIST_COLUMNS, WORKBOOK_HEADINGS
from annotation.models import Panelist
from extraction.core.folding import fold


class Column(StrEnum):
    TERM = "term"
    KEY = "key"
    STATUS = "status"
    RANK = "rank"
    ANNOTATOR = "annotator"
    LABEL = "label"
    # Beside a column of annotators it holds the labels. Elsewhere it is the panel's joint class.
    CLASS = "class"
    UNSURE = "is_unsure"
    COMMENT = "comment"
    MADE_AT = "made_at"
    REVISION = "is_revision"
    MODEL = "is_model"
    RECORD = "record"
    DECISION = "decision"
    REASON = "decision_reason"
    MERGED_VOTES = "merged_votes"
    DOWNLOADED_AT = "downloaded_at"
    DOWNLOADED_LABEL = "downloaded_label"


SYNONYMS = {
    Column.TERM: ["terms", "όρος", "όροι"],
    Column.ANNOTATOR: [
        *("economist", "panelist", "panellist", "rater", "expert", "person", "user", "username"),
        *("οικονομολόγος", "αξιολογητής", "επισημειωτής", "σχολιαστής", "κριτής", "χρήστης"),
    ],
    Column.LABEL: ["labels", "vote", "ετικέτα", "ψήφος"],
    Column.CLASS: ["category", "κατηγορία", "κλάση"],
    Column.UNSURE: ["unsure"],
    Column.COMMENT: ["σχόλιο"],
}
# These may hold small numbers, and are nobody's labels.
OTHER_HEADINGS = [
    *LIST_COLUMNS,
    *HISTORY_COLUMNS,
    *("#", "id", "no", "nr", "number", "index", "row", "count", "frequency", "freq", "length", "notes"),
    *("total", "median", "mean", "average", "majority", "consensus", "final", "α/α", "αριθμός", "σειρά"),
    *("κατάταξη", "συχνότητα", "πλήθος", "σύνολο", "διάμεσος", "μέσος όρος", "σημειώσεις", "παρατηρήσεις"),
    *("gold", "adjudicated", "agreement", "disagreement", "spread", "confidence", "sum", "avg", "mode"),
    *("votes", "round", "συμφωνία", "διαφωνία", "πλειοψηφία", "απόφαση", "άθροισμα"),
    *("τελική", "τελικό", "βεβαιότητα", "λέξεις", "γύρος"),
]
MODEL_MARK = " (model-labelled)"
# Keeps apart a person whose name is also a column's.
VOTE_MARK = " (vote)"
MARKED = re.compile(f"(.*?)({re.escape(MODEL_MARK)}|{re.escape(VOTE_MARK)})?", re.IGNORECASE | re.DOTALL)


def simplified(text: str) -> str:
    """Without the letter case, accents, hyphens and closing punctuation in which typists differ."""
    return " ".join(re.sub("[-‐‑–_]", " ", fold(text)).split()).strip(" .:*()?;")


def in_every_language(text: str | Promise) -> list[str]:
    versions = []
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            versions.append(str(text))
    return versions


@cache
def column_names() -> dict[str, Column]:
    names = {name: column for column in Column for name in (column.value, *SYNONYMS.get(column, ()))}
    for column, heading in WORKBOOK_HEADINGS.items():
        names |= dict.fromkeys(in_every_language(heading), Column(column))
    return names


def column_of(heading: str) -> Column | None:
    names = {simplified(name): column for name, column in column_names().items()}
    return names.get(simplified(heading))


def is_reserved(heading: str) -> bool:
    return column_of(heading) is not None or simplified(heading) in map(simplified, OTHER_HEADINGS)


def vote_heading(panelist: Panelist) -> str:
    name = panelist.user.username
    if panelist.is_model:
        return name + MODEL_MARK
    return name + VOTE_MARK if is_reserved(name) or voter_of(name)[0] != name else name


def voter_of(heading: str) -> tuple[str, bool]:
    """The name in a `vote_heading`, and whether the labels under it are a model's."""
    marked = MARKED.fullmatch(heading)
    assert marked
    return marked[1], (marked[2] or "").lower() == MODEL_MARK
