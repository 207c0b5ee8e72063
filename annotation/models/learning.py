"""What a round in learned order keeps between re-rankings. No prediction is among it."""

from django.db import models

from annotation.models.panel import Round
from extraction.models import Term


class Learning(models.Model):
    """How many terms a learned round asks about, and what its order last took into account."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="learning")
    size = models.PositiveIntegerField()
    last_label_id = models.BigIntegerField(default=0)
    last_decision_id = models.BigIntegerField(default=0)
    ranked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return str(self.round)


class SetAside(models.Model):
    """A term that re-ranking took out of a round. An open tab or a workbook may still bring its label."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="set_aside", db_index=False)
    term = models.ForeignKey(Term, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "term"], name="set_aside_once")]

    def __str__(self) -> str:
        return str(self.term)
