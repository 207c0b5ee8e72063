"""An example for a term that no run found, so that nobody has to judge it without context."""

import re
from collections.abc import Sequence

from extraction.documents import documents_of
from extraction.excerpts import around
from extraction.kept_terms import EXAMPLE_WIDTH
from extraction.models import Corpus, Page, Project, Term

LONGEST_ENDING = 4
ENDING = re.compile(r"(?<=\w{3})[αάεέηήιίοόυύωώ]{1,2}[ςν]?$")
ACCENTED = dict(zip("αεηιουω", "άέήίόύώ", strict=True))
# Inflection moves the accent: δημόσιο, δημοσίου.
ANY_ACCENT = str.maketrans(
    {letter: f"[{bare}{marked}]" for bare, marked in ACCENTED.items() for letter in (bare, marked)}
)


def quote_unfound(project: Project, terms: Sequence[Term]) -> None:
    """Give each of these unsaved terms its first use in the economic texts, in whatever inflection."""
    left = {_pattern(term.text): term for term in terms}
    pages = Page.objects.filter(document__in=documents_of(project, Corpus.Role.DOMAIN))
    in_order = pages.order_by("document", "number").values_list("text", "document__name")
    for text, source in in_order.iterator(100) if left else ():
        lowered = text.lower()
        for pattern, term in list(left.items()):
            if found := _first_use(pattern, lowered):
                term.example = "".join(around(text, found.start(), len(found[0]), EXAMPLE_WIDTH))
                term.example_source = source
                del left[pattern]
        if not left:
            return


def _pattern(expression: str) -> re.Pattern[str]:
    stems = (re.escape(ENDING.sub("", word)).translate(ANY_ACCENT) for word in expression.lower().split())
    return re.compile(" ".join(rf"{stem}\w{{0,{LONGEST_ENDING}}}" for stem in stems) + r"(?!\w)")


def _first_use(pattern: re.Pattern[str], text: str) -> re.Match[str] | None:
    # Starting the pattern with \b would make the search several times slower.
    uses = pattern.finditer(text)
    return next((use for use in uses if not text[use.start() - 1 : use.start()].isalpha()), None)
