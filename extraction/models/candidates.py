"""What a run found. Nothing here changes once the run is published."""

import numpy as np
from django.db import models
from numpy.typing import NDArray

from extraction.models.runs import Run
from extraction.models.terms import Term


class CandidateQuerySet(models.QuerySet["Candidate"]):
    def published(self) -> "CandidateQuerySet":
        return self.filter(run__status=Run.Status.PUBLISHED)


class Candidate(models.Model):
    """A term in one run. The columns are those of `extraction.core.result.Candidates`."""

    # One function writes these rows, and PostgreSQL takes longer to check them than to store them.
    run = models.ForeignKey(Run, models.CASCADE, "candidates", db_index=False, db_constraint=False)
    term = models.ForeignKey(Term, models.CASCADE, "candidates", db_index=False, db_constraint=False)
    rank = models.PositiveIntegerField()
    text = models.TextField()
    lemmas = models.TextField()
    forms = models.TextField()
    kind = models.CharField(max_length=10)
    pattern = models.CharField(max_length=12)
    length = models.PositiveSmallIntegerField()
    domain_count = models.PositiveIntegerField()
    reference_count = models.PositiveIntegerField()
    document_count = models.PositiveIntegerField()
    standalone_count = models.PositiveIntegerField()
    whole_count = models.PositiveIntegerField()
    enclosed_count = models.PositiveIntegerField()
    word_keyness = models.FloatField()
    rf = models.FloatField()
    llr = models.FloatField()
    rf_unsmoothed = models.FloatField(null=True)
    llr_unsmoothed = models.FloatField(null=True)
    score = models.FloatField()
    first_occurrence = models.BigIntegerField()
    occurrence_count = models.PositiveIntegerField()

    objects = CandidateQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["run", "rank"], name="candidate_rank"),
            models.UniqueConstraint(fields=["term", "run"], name="candidate_term"),
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def passes(self) -> bool:
        return self.rank <= self.run.passing_count

    @property
    def form_list(self) -> list[str]:
        """The attested spans, commonest first."""
        return self.forms.split("|")


class Ranking(models.Model):
    """A run's terms in one measure's order, packed so that a report reads them in one query."""

    TERM_ID = "<i8"

    run = models.ForeignKey(Run, models.CASCADE, related_name="rankings", db_index=False)
    measure = models.CharField(max_length=20)
    packed_term_ids = models.BinaryField()
    packed_lengths = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "measure"], name="ranking_measure")]

    def __str__(self) -> str:
        return self.measure

    @property
    def term_ids(self) -> NDArray[np.int64]:
        return np.frombuffer(self.packed_term_ids, self.TERM_ID)

    @property
    def lengths(self) -> NDArray[np.uint8]:
        return np.frombuffer(self.packed_lengths, np.uint8)


class PackedColumn(models.Model):
    """One value of every candidate in a run, in rank order. `extraction.columns` searches and sorts these."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="packed_columns", db_index=False)
    name = models.CharField(max_length=20)
    packed = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "name"], name="packed_column_name")]

    def __str__(self) -> str:
        return self.name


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
