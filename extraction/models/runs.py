from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from extraction.models.corpora import Document
from extraction.models.projects import Project
from extraction.models.terms import Term


class RunQuerySet(models.QuerySet["Run"]):
    def published(self) -> "RunQuerySet":
        return self.filter(status=Run.Status.PUBLISHED)


class Run(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        RUNNING = "running", _("Running")
        PUBLISHED = "published", _("Finished")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    parameters = models.JSONField()
    started_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    published_at = models.DateTimeField(null=True)
    # The run chosen last is the project's current one, so publishing and going back are one UPDATE each.
    chosen_at = models.DateTimeField(null=True)

    analyser_version = models.TextField(blank=True)
    domain_total = models.BigIntegerField(default=0)
    reference_total = models.BigIntegerField(default=0)
    candidate_count = models.PositiveIntegerField(default=0)
    # Ranks 1 to this one pass the filters.
    passing_count = models.PositiveIntegerField(default=0)
    warnings = models.JSONField(default=list)

    objects = RunQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="run_number")]

    def __str__(self) -> str:
        return _("Run %(number)d") % {"number": self.number}


class RunDocument(models.Model):
    """A document as a run used it. Occurrences name it by `position`."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="sources", db_index=False)
    position = models.PositiveIntegerField()
    document = models.ForeignKey(Document, models.RESTRICT, related_name="uses")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "position"], name="run_document_position")]

    def __str__(self) -> str:
        return f"Document {self.position}"


class Candidate(models.Model):
    """A term in one run. The columns are those of `extraction.core.result.Candidates`."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="candidates", db_index=False)
    term = models.ForeignKey(Term, models.CASCADE, related_name="candidates", db_index=False)
    rank = models.PositiveIntegerField()
    text = models.TextField()
    folded = models.TextField()
    lemmas = models.TextField()
    forms = models.TextField()
    kind = models.CharField(max_length=10)
    length = models.PositiveSmallIntegerField()
    domain_count = models.PositiveIntegerField()
    reference_count = models.PositiveIntegerField()
    document_count = models.PositiveIntegerField()
    standalone_count = models.PositiveIntegerField()
    rf = models.FloatField()
    llr = models.FloatField()
    rf_unsmoothed = models.FloatField(null=True)
    llr_unsmoothed = models.FloatField(null=True)
    score = models.FloatField()
    first_occurrence = models.BigIntegerField()
    occurrence_count = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["run", "rank"], name="candidate_rank"),
            models.UniqueConstraint(fields=["term", "run"], name="candidate_term"),
        ]

    def __str__(self) -> str:
        return self.text


class Ranking(models.Model):
    """A run's terms in one measure's order, packed so that a report reads them in one query."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="rankings", db_index=False)
    measure = models.CharField(max_length=20)
    packed_term_ids = models.BinaryField()
    packed_lengths = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "measure"], name="ranking_measure")]

    def __str__(self) -> str:
        return self.measure


class OccurrenceBlock(models.Model):
    """A fixed slice of a run's occurrences, which are too many to have a row each."""

    LENGTH = 4096

    run = models.ForeignKey(Run, models.CASCADE, related_name="occurrence_blocks", db_index=False)
    number = models.PositiveIntegerField()
    packed = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="occurrence_block_number")]

    def __str__(self) -> str:
        return f"Block {self.number}"
