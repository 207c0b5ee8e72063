"""A document's text goes into the database, and comes back, as pages."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import Q
from more_itertools import chunked, constrained_batches

from extraction.core.texts import Text
from extraction.models import Document, Page
from extraction.store import insert_rows

DOCUMENTS_A_QUERY = 500
WORDS_A_QUERY = 300_000


def write_pages(contents: dict[int, str]) -> None:
    pages = (
        (document_id, number, content[start : start + Page.LENGTH])
        for document_id, content in contents.items()
        for number, start in enumerate(range(0, len(content), Page.LENGTH))
    )
    insert_rows(Page, ["document_id", "number", "text"], pages)


def stored_texts(document_ids: list[int]) -> Iterator[Text]:
    """The documents in the order asked for, with only a few in memory at a time."""
    for chunk in chunked(document_ids, DOCUMENTS_A_QUERY):
        sizes = dict(Document.objects.filter(_among("pk", chunk)).values_list("pk", "words"))
        for group in constrained_batches(chunk, WORDS_A_QUERY, get_len=sizes.__getitem__, strict=False):
            yield from load(group)


def load(document_ids: Sequence[int]) -> list[Text]:
    rows = Document.objects.filter(_among("pk", document_ids)).values_list("pk", "name", "conllu")
    documents = {pk: (name, conllu) for pk, name, conllu in rows}
    pages = Page.objects.filter(_among("document__pk", document_ids)).order_by("document_id", "number")
    slices = defaultdict(list)
    for pk, text in pages.values_list("document_id", "text"):
        slices[pk].append(text)
    return [Text(documents[pk][0], "".join(slices[pk]), documents[pk][1]) for pk in document_ids]


def _among(field: str, ids: Sequence[int]) -> Q:
    """Texts added together have consecutive ids, and Django takes longer over a list than the query does."""
    if ids and list(ids) == list(range(ids[0], ids[0] + len(ids))):
        return Q(**{f"{field}__range": (ids[0], ids[-1])})
    return Q(**{f"{field}__in": ids})
