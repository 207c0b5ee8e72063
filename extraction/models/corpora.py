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


class Document(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="documents")
    name = models.TextField()
    digest = models.CharField(max_length=64)
    words = models.PositiveIntegerField()
    conllu = models.TextField(blank=True)
    added_at = models.DateTimeField(default=timezone.now)
    # A removed document is kept for as long as a run quotes it.
    removed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "digest"], name="document_counted_once")]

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
