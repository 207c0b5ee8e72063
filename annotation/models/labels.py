import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.core.settling import MALFORMED, Basis
from annotation.models.panel import Panelist
from extraction.models import Project, Term


class Choice(models.IntegerChoices):
    WITHDRAWN = 0, _("Withdrawn")
    STRONGLY_ECONOMIC = 1, _("Strongly economic")
    ECONOMIC = 2, _("Economic")
    MOSTLY_NON_ECONOMIC = 3, _("Mostly non-economic")
    NON_ECONOMIC = 4, _("Non-economic")
    NOT_WELL_FORMED = MALFORMED, _("Not a well-formed term")
    SKIPPED = 6, _("Skipped")


class LabelQuerySet(models.QuerySet["Label"]):
    def deciding(self) -> "LabelQuerySet":
        """Oldest first, so a panellist's last on a term is their vote. A skip never erases a judgement."""
        return self.exclude(choice=Choice.SKIPPED).order_by("made_at", "pk")


class Label(models.Model):
    """One act of one panellist. Labels are appended, never changed."""

    class Source(models.TextChoices):
        DESK = "desk", _("Desk")
        TABLE = "table", _("Table")
        DISCUSSION = "discussion", _("Discussion")
        IMPORT = "import", _("Import")

    # Chosen by the sender, so that a label sent twice is stored once.
    uuid = models.UUIDField(unique=True, default=uuid.uuid4)
    panelist = models.ForeignKey(Panelist, models.CASCADE, related_name="labels")
    term = models.ForeignKey(Term, models.RESTRICT, related_name="labels")
    choice = models.PositiveSmallIntegerField(choices=Choice)
    is_unsure = models.BooleanField(default=False)
    # Given after the panellist was shown the others' votes on this term.
    is_revision = models.BooleanField(default=False)
    source = models.CharField(max_length=10, choices=Source, default=Source.DESK)
    # When it was judged, which may be long before it arrives.
    made_at = models.DateTimeField(default=timezone.now)
    received_at = models.DateTimeField(default=timezone.now)
    # Of the file that it was imported from. It tells two copies of one workbook apart.
    file_saved_at = models.DateTimeField(null=True)

    objects = LabelQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.term}: {self.get_choice_display()}"


class VoteQuerySet(models.QuerySet["Vote"]):
    def cast(self) -> "VoteQuerySet":
        return self.filter(value__isnull=False)


class Vote(models.Model):
    """Where a panellist's labels on a term stand now. Only `annotation.labels` writes these."""

    panelist = models.ForeignKey(Panelist, models.CASCADE, related_name="votes", db_index=False)
    term = models.ForeignKey(Term, models.CASCADE, related_name="votes")
    # A class or MALFORMED. Empty when the term was only skipped or seen, or its label withdrawn.
    value = models.PositiveSmallIntegerField(choices=Choice, null=True)
    independent_value = models.PositiveSmallIntegerField(choices=Choice, null=True)
    is_skipped = models.BooleanField(default=False)
    is_unsure = models.BooleanField(default=False)
    made_at = models.DateTimeField()
    shown_others_at = models.DateTimeField(null=True)
    # The term's own, copied so that sorting and searching one's labels need no join. Empty until a label.
    folded = models.TextField(db_default="")

    objects = VoteQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["panelist", "term"], name="one_vote_a_term")]
        indexes = [
            models.Index(fields=["panelist", "term"], condition=models.Q(is_unsure=True), name="unsure"),
            models.Index(fields=["panelist", "made_at"], condition=models.Q(is_skipped=True), name="skipped"),
            models.Index(fields=["panelist", "made_at"], name="latest_votes"),
            models.Index(fields=["panelist", "folded", "term"], name="votes_by_alphabet"),
            models.Index(fields=["panelist", "term"], condition=models.Q(value=MALFORMED), name="flagged"),
        ]

    def __str__(self) -> str:
        return f"{self.term}: {self.get_value_display()}"


class Decision(models.Model):
    """An admin's ruling on a term. The latest one holds."""

    term = models.ForeignKey(Term, models.RESTRICT, related_name="decisions")
    value = models.PositiveSmallIntegerField(choices=Choice)
    reason = models.TextField(_("reason"))
    # Empty when the decision was imported from the command line.
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    # {panellist id: value} as the votes stood, to notice one that changes afterwards.
    votes = models.JSONField(default=dict)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.term}: {self.get_value_display()}"


class Comment(models.Model):
    uuid = models.UUIDField(unique=True, default=uuid.uuid4)
    term = models.ForeignKey(Term, models.RESTRICT, related_name="comments")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.TextField(_("comment"))
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.text


class Outcome(models.Model):
    """A judged term's class, merges aside. Only `annotation.outcomes` writes these."""

    BASES = {
        Basis.DECISION.value: _("Decision"),
        Basis.MALFORMED.value: _("Malformed by majority"),
        Basis.UNANIMOUS.value: _("Unanimous"),
        Basis.PROVISIONAL.value: _("Median, provisional"),
        Basis.UNSETTLED.value: _("Unsettled"),
    }

    term = models.OneToOneField(Term, models.CASCADE, primary_key=True, related_name="outcome")
    project = models.ForeignKey(Project, models.CASCADE, related_name="outcomes", db_index=False)
    value = models.PositiveSmallIntegerField(choices=Choice, null=True)
    basis = models.CharField(max_length=12, choices=BASES)
    spread = models.PositiveSmallIntegerField()
    is_disputed = models.BooleanField()
    # The term's own, copied so that the thesaurus needs no join.
    key = models.TextField(db_default="")

    class Meta:
        indexes = [models.Index(fields=["project", "is_disputed", "-spread", "term"], name="widest_first")]

    def __str__(self) -> str:
        return f"{self.term}: {self.get_value_display()}"
