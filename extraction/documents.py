"""A project's texts: adding each once, and removing them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import Count, Sum
from django.utils import timezone
from more_itertools import chunked

from extraction.audit import audit
from extraction.core.folding import fold
from extraction.core.messages import Message, gettext_noop
from extraction.core.readers import Refusal, limits
from extraction.core.texts import Text
from extraction.models import Corpus, Document, Project, Run
from extraction.models.corpora import DocumentQuerySet
from extraction.pages import write_pages
from extraction.store import insert_rows, short_transaction, update_rows

# SQLite has one writer, so each transaction stays short enough for labellers not to notice it.
BATCH_DOCUMENTS = 1000
BATCH_CHARACTERS = 4_000_000


@dataclass
class Intake:
    """What became of the items offered to a corpus."""

    added: int = 0
    words: int = 0
    duplicates: list[Message] = field(default_factory=list)
    in_both: list[Message] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)


class Entry(NamedTuple):
    """A document's own columns. Model instances would take several times as long to make and save."""

    name: str
    folded: str
    digest: str
    words: int
    conllu: str


def documents_of(project: Project, role: str) -> DocumentQuerySet:
    """A corpus as it stands, in the order that it was added."""
    return Document.objects.filter(corpus__project=project, corpus__role=role).present().order_by("pk")


def documents_by_role(project: Project) -> dict[str, DocumentQuerySet]:
    """For pages that count whole corpora, which PostgreSQL does ten times as fast when it has their ids."""
    ids = dict(project.corpora.values_list("role", "pk"))
    present = Document.objects.present().order_by("pk")
    return {role: present.filter(corpus=ids.get(role, 0)) for role in Corpus.Role.values}


def size_of(documents: DocumentQuerySet) -> dict[str, int]:
    return documents.aggregate(documents=Count("*"), words=Sum("words", default=0))


def other_role(role: str) -> Corpus.Role:
    return Corpus.Role.REFERENCE if role == Corpus.Role.DOMAIN else Corpus.Role.DOMAIN


def add_texts(project: Project, role: str, items: Iterable[Text | Refusal]) -> Intake:
    """Store what `read_paths` or `read_stream` gives, a batch at a time."""
    corpus, _ = Corpus.objects.get_or_create(project=project, role=role)
    intake = Intake()
    room = limits.MAX_DOCUMENTS - documents_of(project, role).count()
    can_overlap = documents_of(project, other_role(role)).exists()
    for batch in batches(items, intake.refusals):
        # Counted before the write lock is taken.
        documents = [entry_of(text) for text in batch]
        with short_transaction():
            Corpus.objects.select_for_update().get(pk=corpus.pk)
            new = without_duplicates(corpus, documents, intake.duplicates)
            fitting = new[: max(0, room - intake.added)]
            save(corpus, fitting, {text.digest: text for text in batch})
        intake.added += len(fitting)
        intake.words += sum(document.words for document in fitting)
        if can_overlap:
            intake.in_both += notes_on_overlap(project, role, documents)
        if len(fitting) < len(new):
            intake.refusals.append(corpus_is_full(new[len(fitting)].name))
            break
    return intake


def batches(items: Iterable[Text | Refusal], refusals: list[Refusal]) -> Iterator[list[Text]]:
    batch: list[Text] = []
    size = 0
    for item in items:
        if isinstance(item, Refusal):
            refusals.append(item)
            continue
        batch.append(item)
        size += len(item.content) + len(item.conllu)
        if len(batch) == BATCH_DOCUMENTS or size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def entry_of(text: Text) -> Entry:
    return Entry(text.name, fold(text.name), text.digest, text.words, text.conllu)


def names_by_digest(stored: DocumentQuerySet, documents: list[Entry]) -> dict[str, str]:
    matches = stored.filter(digest__in=[document.digest for document in documents])
    rows = matches.values_list("digest", "name", "removed_at")
    # Sifted here, because SQLite would walk the whole corpus to filter on removal.
    return {digest: name for digest, name, removed_at in rows if removed_at is None}


def without_duplicates(corpus: Corpus, documents: list[Entry], notes: list[Message]) -> list[Entry]:
    names = names_by_digest(Document.objects.filter(corpus=corpus), documents)
    new = []
    for document in documents:
        if document.digest not in names:
            names[document.digest] = document.name
            new.append(document)
        elif (other := names[document.digest]) == document.name:
            notes.append(gettext_noop("%(name)s is already here, and is counted once.", name=other))
        else:
            notes.append(
                gettext_noop(
                    "%(name)s is the same text as %(other)s, and is counted once.",
                    name=document.name,
                    other=other,
                )
            )
    return new


def save(corpus: Corpus, entries: list[Entry], texts: dict[str, Text]) -> None:
    """A removed document that a run still quotes comes back with the pages that it had."""
    stored = corpus.documents.filter(digest__in=[entry.digest for entry in entries])
    kept = dict(stored.values_list("digest", "pk"))
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    returning = [(e.name, e.folded, now, None, kept[e.digest]) for e in entries if e.digest in kept]
    update_rows(Document, ["name", "folded", "added_at", "removed_at"], returning)
    new = [(corpus.pk, now, *entry) for entry in entries if entry.digest not in kept]
    insert_rows(Document, ["corpus_id", "added_at", *Entry._fields], new)
    ids = sorted(stored.values_list("pk", "digest"))
    write_pages({pk: texts[digest].content for pk, digest in ids if digest not in kept})


def notes_on_overlap(project: Project, role: str, documents: list[Entry]) -> list[Message]:
    others = Document.objects.filter(corpus__project=project, corpus__role=other_role(role))
    names = names_by_digest(others, documents)
    return [
        gettext_noop(
            "%(name)s is among both the economic and the general texts, which weakens its terms. "
            "Remove it from one of them.",
            name=document.name,
        )
        for document in documents
        if names.pop(document.digest, None) is not None
    ]


def corpus_is_full(name: str) -> Refusal:
    message = gettext_noop(
        "%(name)s and the texts after it are left out: a corpus holds at most %(limit)s documents.",
        name=name,
        limit=limits.MAX_DOCUMENTS,
    )
    return Refusal(name, message)


def remove_documents(project: Project, documents: DocumentQuerySet, actor: User | None) -> int:
    """Take documents out of later runs. Earlier runs keep their results and their excerpts."""
    ids = list(documents.present().values_list("pk", flat=True))
    for chunk in chunked(ids, BATCH_DOCUMENTS):
        with short_transaction():
            Document.objects.filter(pk__in=chunk).update(removed_at=timezone.now())
    if len(ids) == 1:
        name = Document.objects.values_list("name", flat=True).get(pk=ids[0])
        audit(project, actor, gettext_noop("Removed the document %(name)s", name=name))
    elif ids:
        audit(project, actor, gettext_noop("Removed %(count)s documents", count=len(ids)))
    purge_removed(project)
    return len(ids)


def purge_removed(project: Project) -> None:
    """Delete the removed documents that no run quotes."""
    unquoted = Document.objects.filter(corpus__project=project, removed_at__isnull=False, uses=None)
    for chunk in chunked(list(unquoted.values_list("pk", flat=True)), BATCH_DOCUMENTS):
        with short_transaction():
            # A run under way may be reading documents that it has yet to record.
            if project.runs.filter(status=Run.Status.RUNNING).exists():
                return
            unquoted.filter(pk__in=chunk).only("pk").delete()
