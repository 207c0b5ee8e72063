from django.db import models
from django.utils.translation import gettext_lazy as _

from extraction.models.projects import Project


class TermQuerySet(models.QuerySet["Term"]):
    def listed(self) -> "TermQuerySet":
        """Those that curation has left in the queue and the evaluated list."""
        return self.filter(merged_into=None, is_stopped=False)


class Term(models.Model):
    """A project's lasting identity for an expression. Labels and curation hang on it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="terms", db_index=False)
    key = models.TextField()
    text = models.TextField(_("term"))
    folded = models.TextField()
    length = models.PositiveSmallIntegerField()

    # Once an admin has corrected `text`, later runs leave it alone.
    is_corrected = models.BooleanField(default=False, db_default=False)
    is_added = models.BooleanField(default=False, db_default=False)
    is_stopped = models.BooleanField(default=False, db_default=False)
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, related_name="variants", db_index=False
    )
    definition = models.TextField(_("definition"), blank=True, db_default="")
    english = models.TextField(_("English equivalent"), blank=True, db_default="")
    # Kept for a term that the current run doesn't find.
    example = models.TextField(blank=True, db_default="")
    example_source = models.TextField(blank=True, db_default="")
    last_forms = models.TextField(blank=True, db_default="")

    objects = TermQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="term_key")]
        indexes = [
            models.Index(
                fields=["merged_into"], condition=models.Q(merged_into__isnull=False), name="term_variants"
            ),
            models.Index(fields=["project"], condition=models.Q(is_stopped=True), name="term_stop_list"),
            models.Index(fields=["project"], condition=models.Q(is_added=True), name="term_added"),
            models.Index(fields=["project"], condition=models.Q(is_corrected=True), name="term_corrected"),
        ]

    def __str__(self) -> str:
        return self.text
