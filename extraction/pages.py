"""A document's text goes into the database, and comes back, as pages."""

from collections import defaultdict
from collections.abc import Iterator

from extraction.core.texts import Text
from extraction.models import Document, Page

DOCUMENTS_A_QUERY = 500
WORDS_A_QUERY = 300_000


def write_pages(contents: dict[int, str]) -> None:
    pages = (
        Page(document_id=document_id, number=number, text=content[start : start + Page.LENGTH])
        for document_id, content in contents.items()
        for number, start in enumerate(range(0, len(content), Page.LENGTH))
    )
    Page.objects.bulk_create(pages, batch_size=300)


def stored_texts(document_ids: list[int]) -> Iterator[Text]:
    """The documents in the order asked for, with only a few in memory at a time."""
    for start in range(0, len(document_ids), DOCUMENTS_A_QUERY):
        chunk = document_ids[start : start + DOCUMENTS_A_QUERY]
        sizes = dict(Document.objects.filter(pk__in=chunk).values_list("pk", "words"))
        group, words = [], 0
        for pk in chunk:
            group.append(pk)
            words += sizes[pk]
            if words >= WORDS_A_QUERY or pk == chunk[-1]:
                yield from load(group)
                group, words = [], 0


def load(document_ids: list[int]) -> list[Text]:
    documents = Document.objects.in_bulk(document_ids)
    pages = Page.objects.filter(document_id__in=document_ids).order_by("document_id", "number")
    slices = defaultdict(list)
    for pk, text in pages.values_list("document_id", "text"):
        slices[pk].append(text)
    return [Text(documents[pk].name, "".join(slices[pk]), documents[pk].conllu) for pk in document_ids]
