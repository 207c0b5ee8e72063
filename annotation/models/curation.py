"""What curation keeps besides the fields of Term."""

from django.db import models
from django.utils import timezone

from extraction.models import Run, Term


class VariantSearch(models.Model):
    """The pairs of a run's terms that may be variants of each other."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="+")
    # The values of each `annotation.curation.suggestions.Pair`, best ranked first.
    pairs = models.JSONField()

    def __str__(self) -> str:
        return f"Variants in {self.run}"


class Distinction(models.Model):
    """Two terms that an admin keeps apart, the lower id first. They are never suggested again."""

    term = models.ForeignKey(Term, models.CASCADE, related_name="+", db_index=False)
    other = models.ForeignKey(Term, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["term", "other"], name="kept_apart_once")]

    def __str__(self) -> str:
        return f"{self.term} is not {self.other}"


class BroughtAlong(models.Model):
    """The variants that a term had when it was merged itself, which undoing the merge gives back to it."""

    variant = models.OneToOneField(Term, models.CASCADE, primary_key=True, related_name="+")
    term_ids = models.JSONField()

    def __str__(self) -> str:
        return f"Variants of {self.variant}"


class FlagReview(models.Model):
    """An admin has dealt with the flags that called a term malformed. A later flag brings it back."""

    term = models.OneToOneField(Term, models.CASCADE, primary_key=True, related_name="flag_review")
    reviewed_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Flags on {self.term}"
