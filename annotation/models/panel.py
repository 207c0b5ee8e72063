from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from extraction.models import Project, Run, Term


class PanelistQuerySet(models.QuerySet["Panelist"]):
    def active(self) -> "PanelistQuerySet":
        return self.filter(retired_at=None)


class Panelist(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="panel")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="seats")
    joined_at = models.DateTimeField(default=timezone.now)
    retired_at = models.DateTimeField(null=True)
    # A sample panellist, whose votes are model-labelled and marked so wherever they show.
    is_model = models.BooleanField(default=False)

    objects = PanelistQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_seat_a_person")]

    def __str__(self) -> str:
        return self.user.username


class Guidelines(models.Model):
    """What an admin has reworded for a project. Whatever is left empty shows the built-in wording."""

    project = models.OneToOneField(Project, models.CASCADE, related_name="+")
    text = models.TextField(_("guidelines"), blank=True)
    # {"1": {"name": ..., "definition": ...}, ...}
    classes = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Guidelines for {self.project}"


class RoundQuerySet(models.QuerySet["Round"]):
    def live(self) -> "RoundQuerySet":
        return self.filter(withdrawn_at=None)

    def holding_back(self) -> "RoundQuerySet":
        return self.live().filter(holds_back_others=True)

    def in_queues(self) -> "RoundQuerySet":
        """Those of a project's rounds that its panel is working on."""
        return self.holding_back() if self.holding_back().exists() else self.live()


class Round(models.Model):
    class Kind(models.TextChoices):
        TOP = "top", _("Top of the list")
        CALIBRATION = "calibration", _("Calibration")
        POOLED = "pooled", _("Tops of all rankings")
        SAMPLE = "sample", _("Random sample")
        CURVE = "curve", _("Completing a curve")
        LEARNED = "learned", _("Most likely terms first")
        ADDED = "added", _("Added terms")

    project = models.ForeignKey(Project, models.CASCADE, related_name="rounds")
    run = models.ForeignKey(Run, models.SET_NULL, null=True, related_name="rounds")
    kind = models.CharField(max_length=12, choices=Kind)
    # A sample was drawn evenly from these ranks of the run, both included.
    first_rank = models.PositiveIntegerField(null=True)
    last_rank = models.PositiveIntegerField(null=True)
    # Empty when each term goes to the whole panel.
    labels_per_term = models.PositiveSmallIntegerField(null=True)
    # Set on the one round that follows the top of the current run, whichever that is.
    depth = models.PositiveIntegerField(null=True)
    # A calibration round is the panel's only work until an admin opens the rest.
    holds_back_others = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    withdrawn_at = models.DateTimeField(null=True)

    objects = RoundQuerySet.as_manager()

    def __str__(self) -> str:
        return self.get_kind_display()

    def number(self) -> int:
        return Round.objects.filter(project_id=self.project_id, pk__lte=self.pk).count()


class RoundTerm(models.Model):
    """A term that a round chose, even if an earlier round had queued it: a sample must stay whole."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="entries", db_index=False)
    term = models.ForeignKey(Term, models.CASCADE, related_name="round_entries")
    position = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "term"], name="term_once_a_round")]

    def __str__(self) -> str:
        return str(self.term)


class Stratum(models.Model):
    """The terms that a random sample was drawn from. Its estimates need them after its run is deleted."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="+")
    packed_term_ids = models.BinaryField()

    def __str__(self) -> str:
        return str(self.round)


class Assignment(models.Model):
    """A term in one panellist's queue, worked through by `position`. See `annotation.assignments`."""

    panelist = models.ForeignKey(Panelist, models.CASCADE, related_name="assignments", db_index=False)
    term = models.ForeignKey(Term, models.CASCADE, related_name="assignments")
    round = models.ForeignKey(Round, models.CASCADE, related_name="assignments")
    position = models.BigIntegerField()
    # Kept by `annotation.labels`, so that progress is counted from one index.
    is_labelled = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["panelist", "term"], name="term_assigned_once")]
        indexes = [
            models.Index(
                fields=["panelist", "position"], condition=models.Q(is_labelled=False), name="queue_order"
            ),
            models.Index(fields=["panelist", "round", "is_labelled"], name="queue_progress"),
        ]

    def __str__(self) -> str:
        return f"{self.term} for {self.panelist}"
