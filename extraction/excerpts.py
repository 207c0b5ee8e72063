"""Cuts excerpts out of stored documents, reading only the pages that they lie on."""

from collections import defaultdict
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
    # Places on the same pages go together, in document order, so that each page is read about once.
    groups: defaultdict[tuple[int, ...], list[int]] = defaultdict(list)
    for index, (run_id, position, start, length) in enumerate(places):
        first, last = max(start - width - 1, 0) // Page.LENGTH, (start + length + width) // Page.LENGTH
        groups[run_id, position, first, last + 1].append(index)
    documents = documents_at((run_id, position) for run_id, position, *_ in groups)
    excerpts: dict[int, Excerpt] = {}
    for part in chunked(sorted(groups), PAGES_A_QUERY):
        spans = [(group, *documents[group[0], group[1]], range(*group[2:])) for group in part]
        pages = _read_pages({(pk, number) for _, pk, _, numbers in spans for number in numbers})
        for group, pk, name, numbers in spans:
            text, offset = "".join(pages.get((pk, each), "") for each in numbers), numbers[0] * Page.LENGTH
            for index in groups[group]:
                _, _, start, length = places[index]
                before, match, after = around(text, start - offset, length, width)
                excerpts[index] = Excerpt(before, match, after, pk, name, start, start + length)
    return [excerpts[index] for index in range(len(places))]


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


def around(text: str, start: int, length: int, width: int) -> tuple[str, str, str]:
    """A match and its two sides. Each stops at the paragraph's end, or else after a whole word."""
    end = start + length
    before = text[start - width - 1 if start > width else 0 : start].rpartition("\n")[2]
    after = text[end : end + width + 1].partition("\n")[0]
    return (
        before if len(before) <= width else "…" + before.partition(" ")[2],
        text[start:end],
        after if len(after) <= width else after.rpartition(" ")[0] + "…",
    )
