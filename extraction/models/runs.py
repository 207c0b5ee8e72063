from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from extraction.core.result import Method, Parameters
from extraction.models.corpora import Document
from extraction.models.projects import Project


class RunQuerySet(models.QuerySet["Run"]):
    def published(self) -> "RunQuerySet":
        return self.filter(status=Run.Status.PUBLISHED)

    def active(self) -> "RunQuerySet":
        return self.filter(status__in=Run.ACTIVE)

    def running(self) -> "RunQuerySet":
        return self.filter(status=Run.Status.RUNNING)


class Run(models.Model):
    class Status(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        RUNNING = "running", _("Running")
        PUBLISHED = "published", _("Finished")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")
        # Hidden at once, and gone when its rows have been tidied away.
        DELETED = "deleted", _("Deleted")

    class Stage(models.TextChoices):
        PREPARING = "preparing", _("Preparing")
        ANALYSING = "analysing", _("Analysing the texts")
        COUNTING = "counting", _("Counting candidates")
        RANKING = "ranking", _("Ranking candidates")
        STORING = "storing", _("Saving the results")

    ACTIVE = (Status.QUEUED, Status.RUNNING)
    METHODS = {Method.DEFAULT.value: _("Termsite's method"), Method.PAPER.value: _("The paper's method")}

    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.QUEUED)
    parameters = models.JSONField()
    started_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True)
    published_at = models.DateTimeField(null=True)
    # The run chosen last is the project's current one, so publishing and going back are one UPDATE each.
    chosen_at = models.DateTimeField(null=True)

    stage = models.CharField(max_length=10, choices=Stage, default=Stage.PREPARING)
    progress = models.FloatField(default=0)
    heartbeat_at = models.DateTimeField(default=timezone.now)
    # The Message that says why it failed.
    failure = models.JSONField(null=True)
    needs_tidying = models.BooleanField(default=False)

    analyser_version = models.TextField(blank=True)
    # The run's sources before this position are domain texts, and the rest reference texts.
    domain_document_count = models.PositiveIntegerField(default=0)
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

    def get_absolute_url(self) -> str:
        return reverse("run", args=[self.project.slug, self.number])

    @property
    def settings(self) -> Parameters:
        """`parameters`, as the pipeline takes them."""
        return Parameters(**self.parameters | {"method": Method(self.parameters.get("method", "default"))})

    @property
    def method_name(self) -> str:
        return str(self.METHODS[self.settings.method])

    @property
    def is_active(self) -> bool:
        return self.status in self.ACTIVE

    @property
    def seconds_left(self) -> float | None:
        """Judged from the pace so far, once there is enough of it to judge from."""
        if self.status != self.Status.RUNNING or not self.started_at or self.progress < 0.05:
            return None
        return (timezone.now() - self.started_at).total_seconds() * (1 - self.progress) / self.progress

    @property
    def is_published(self) -> bool:
        return self.status == self.Status.PUBLISHED


class RunDocument(models.Model):
    """A document as a run used it. Occurrences name it by `position`."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="sources", db_index=False)
    position = models.PositiveIntegerField()
    document = models.ForeignKey(Document, models.RESTRICT, related_name="uses")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "position"], name="run_document_position")]

    def __str__(self) -> str:
        return f"Document {self.position}"
