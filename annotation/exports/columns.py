"""The names and words that exports write and imports read back."""

from django.utils.translation import gettext_lazy as _

from annotation.models import Choice

BEFORE_VOTES = (
    *("rank", "term", "lemmas", "forms", "domain_count", "reference_count", "document_count"),
    *("rf", "llr", "score", "class", "basis"),
)
AFTER_VOTES = (
    *("decision", "decision_reason", "definition", "english", "example", "example_source", "status"),
    *("variants", "merged_votes", "conflict", "kind", "words", "key", "run"),
)
LIST_COLUMNS = BEFORE_VOTES + AFTER_VOTES
HISTORY_COLUMNS = (
    *("term", "annotator", "label", "record", "made_at", "received_at", "is_current", "is_revision"),
    *("is_unsure", "is_model", "source", "decision_reason", "status", "merged_into", "key"),
)
WORKBOOK_HEADINGS = {
    "term": _("Term"),
    "label": _("Your label"),
    "is_unsure": _("Unsure"),
    "comment": _("Comment"),
}
# Sheets that explain a workbook and hold no labels.
ABOUT_SHEET, GUIDE_SHEET = "About", _("How to label")
# Words, so that R and pandas can't take them for classes.
CHOICE_WORDS: dict[int, str] = {
    Choice.NOT_WELL_FORMED: "malformed",
    Choice.SKIPPED: "skipped",
    Choice.WITHDRAWN: "withdrawn",
}


def written(choice: int | None) -> int | str | None:
    return None if choice is None else CHOICE_WORDS.get(choice, choice)


def held_label(choice: int, is_unsure: bool) -> str:
    """What a workbook's row said when it was downloaded, so that an upload can tell it is untouched."""
    return f"{written(choice)}{'?' if is_unsure else ''}"
