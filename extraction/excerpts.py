"""Cuts excerpts out of stored documents, reading only the pages that they lie on."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from django.db import connection
from more_itertools import chunked

from extraction.models import Document, Page, RunDocument

PAGES_A_QUERY = 400


class Place(NamedTuple):
    """Where a run found a term. `position` counts through the run's sources."""

    run_id: int
    position: int
    start: int
    length: int


class Excerpt(NamedTuple):
    """A use of a term, within its paragraph. `start` and `end` are the match's offsets in the document."""

    before: str
    match: str
    after: str
    document_id: int
    document_name: str
    start: int
    end: int

    @property
    def text(self) -> str:
        return f"{self.before}{self.match}{self.after}"


def cut(places: Sequence[Place], width: int) -> list[Excerpt]:
    """An excerpt for each place, with up to `width` characters either side. A cut side ends in "…"."""
    documents = documents_at((place.run_id, place.position) for place in places)
    excerpts: dict[Place, Excerpt] = {}
    # In document order, so that many excerpts need few pages in memory at once.
    for part in chunked(sorted(set(places)), PAGES_A_QUERY):
        spans = [(place, *documents[place.run_id, place.position]) for place in part]
        wanted = {(pk, number) for place, pk, _ in spans for number in _page_numbers(place, width)}
        pages = _read_pages(wanted)
        for place, pk, name in spans:
            numbers = _page_numbers(place, width)
            text = "".join(pages.get((pk, number), "") for number in numbers)
            start = place.start - numbers[0] * Page.LENGTH
            end = start + place.length
            before = _trim(text[max(start - width - 1, 0) : start][::-1], width)[::-1]
            after = _trim(text[end : end + width + 1], width)
            excerpts[place] = Excerpt(
                before, text[start:end], after, pk, name, place.start, place.start + place.length
            )
    return [excerpts[place] for place in places]


def documents_at(positions: Iterable[tuple[int, int]]) -> dict[tuple[int, int], tuple[int, str]]:
    """The id and name of the document at each (run id, position)."""
    rows = _select_pairs(
        sorted(set(positions)),
        f"SELECT one, other, document.id, document.name FROM pairs "
        f"JOIN {RunDocument._meta.db_table} source ON source.run_id = one AND source.position = other "
        f"JOIN {Document._meta.db_table} document ON document.id = source.document_id",
    )
    return {(run_id, position): (pk, name) for run_id, position, pk, name in rows}


def _read_pages(wanted: set[tuple[int, int]]) -> dict[tuple[int, int], str]:
    query = (
        "SELECT one, other, text FROM pairs "
        f"JOIN {Page._meta.db_table} ON document_id = one AND number = other"
    )
    return {(pk, number): text for pk, number, text in _select_pairs(sorted(wanted), query)}


def _select_pairs(pairs: list[tuple[int, int]], query: str) -> list[tuple]:
    """Run a query that joins the table `pairs`. The ORM can only look pairs up by a slow chain of ORs."""
    rows = []
    with connection.cursor() as cursor:
        for part in chunked(pairs, 2 * PAGES_A_QUERY):
            values = ", ".join(["(%s, %s)"] * len(part))
            cursor.execute(f"WITH pairs (one, other) AS (VALUES {values}) {query}", [*chain(*part)])
            rows += cursor.fetchall()
    return rows


def _page_numbers(place: Place, width: int) -> range:
    first, last = max(place.start - width - 1, 0), place.start + place.length + width
    return range(first // Page.LENGTH, last // Page.LENGTH + 1)


def _trim(side: str, width: int) -> str:
    """`side` reads away from the match. It stops at the paragraph's end, or else after a whole word."""
    side = side.partition("\n")[0]
    return side if len(side) <= width else side.rpartition(" ")[0] + "…"
