"""A project's texts: adding each once, and removing them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from django.contrib.auth.models import User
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
from extraction.store import short_transaction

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


def documents_of(project: Project, role: str) -> DocumentQuerySet:
    """A corpus as it stands, in the order that it was added."""
    return Document.objects.filter(corpus__project=project, corpus__role=role).present().order_by("pk")


def other_role(role: str) -> Corpus.Role:
    return Corpus.Role.REFERENCE if role == Corpus.Role.DOMAIN else Corpus.Role.DOMAIN


def add_texts(project: Project, role: str, items: Iterable[Text | Refusal]) -> Intake:
    """Store what `read_paths` or `read_stream` gives, a batch at a time."""
    corpus, _ = Corpus.objects.get_or_create(project=project, role=role)
    intake = Intake()
    room = limits.MAX_DOCUMENTS - documents_of(project, role).count()
    for batch in batches(items, intake.refusals):
        # Counted before the write lock is taken.
        documents = [unsaved_document(corpus, text) for text in batch]
        with short_transaction():
            Corpus.objects.select_for_update().get(pk=corpus.pk)
            new = without_duplicates(corpus, documents, intake.duplicates)
            fitting = new[: max(0, room - intake.added)]
            save(corpus, fitting, {text.digest: text for text in batch})
        intake.added += len(fitting)
        intake.words += sum(document.words for document in fitting)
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


def unsaved_document(corpus: Corpus, text: Text) -> Document:
    return Document(
        corpus=corpus,
        name=text.name,
        folded=fold(text.name),
        digest=text.digest,
        words=text.words,
        conllu=text.conllu,
    )


def names_by_digest(stored: DocumentQuerySet, documents: list[Document]) -> dict[str, str]:
    matches = stored.filter(digest__in=[document.digest for document in documents])
    rows = matches.values_list("digest", "name", "removed_at")
    # Sifted here, because SQLite would walk the whole corpus to filter on removal.
    return {digest: name for digest, name, removed_at in rows if removed_at is None}


def without_duplicates(corpus: Corpus, documents: list[Document], notes: list[Message]) -> list[Document]:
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


def save(corpus: Corpus, documents: list[Document], texts: dict[str, Text]) -> None:
    """A removed document that a run still quotes comes back with the pages that it had."""
    digests = [document.digest for document in documents]
    kept = set(corpus.documents.filter(digest__in=digests).values_list("digest", flat=True))
    Document.objects.bulk_create(
        documents,
        update_conflicts=True,
        unique_fields=["corpus", "digest"],
        update_fields=["name", "folded", "added_at", "removed_at"],
    )
    write_pages({d.pk: texts[d.digest].content for d in documents if d.digest not in kept})


def notes_on_overlap(project: Project, role: str, documents: list[Document]) -> list[Message]:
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
