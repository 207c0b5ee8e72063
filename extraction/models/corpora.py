from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from extraction.models.projects import Project


class Corpus(models.Model):
    class Role(models.TextChoices):
        DOMAIN = "domain", _("Economic texts")
        REFERENCE = "reference", _("General texts")

    project = models.ForeignKey(Project, models.CASCADE, related_name="corpora")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "role"], name="one_corpus_a_role")]

    def __str__(self) -> str:
        return self.get_role_display()


class DocumentQuerySet(models.QuerySet["Document"]):
    def present(self) -> "DocumentQuerySet":
        return self.filter(removed_at=None)


class Document(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="documents", db_index=False)
    name = models.TextField()
    folded = models.TextField(blank=True)
    digest = models.CharField(max_length=64)
    words = models.PositiveIntegerField()
    added_at = models.DateTimeField(default=timezone.now)
    # A removed document is kept for as long as a run quotes it.
    removed_at = models.DateTimeField(null=True)
    # Last, so that SQLite reaches the other columns without reading through it.
    conllu = models.TextField(blank=True)

    objects = DocumentQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "digest"], name="document_counted_once")]
        indexes = [
            models.Index(fields=["corpus", "removed_at", "words"], name="corpus_size"),
            models.Index(fields=["corpus", "removed_at", "id"], name="corpus_listing"),
        ]

    def __str__(self) -> str:
        return self.name


class Page(models.Model):
    """A fixed slice of a document's text, so that an excerpt reads kilobytes and not a whole law."""

    LENGTH = 8000

    document = models.ForeignKey(Document, models.CASCADE, related_name="pages", db_index=False)
    number = models.PositiveIntegerField()
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "number"], name="page_number")]

    def __str__(self) -> str:
        return f"Page {self.number}"
