"""A made-up published run, for tests that need many ranked terms but no texts."""

import numpy as np
from django.db import models
from django.utils import timezone

from extraction.columns import DTYPES
from extraction.core.folding import fold
from extraction.models import Candidate, Run, Term
from extraction.signals import run_became_current

NUMBERS = (models.IntegerField, models.FloatField)


def numbered(first, last):
    return [f"όρος {number}" for number in range(first, last + 1)]


def publish_ranking(project, texts, passing=None):
    run = project.runs.create(
        number=project.runs.count() + 1,
        status=Run.Status.PUBLISHED,
        parameters={},
        chosen_at=timezone.now(),
        candidate_count=len(texts),
        passing_count=len(texts) if passing is None else passing,
    )
    terms = [Term(project=project, key=text, text=text, folded=fold(text), length=2) for text in texts]
    Term.objects.bulk_create(terms, ignore_conflicts=True)
    term_ids = dict(project.terms.values_list("key", "pk"))
    zeros = {f.name: 0 for f in Candidate._meta.fields if isinstance(f, NUMBERS) and not f.primary_key}
    Candidate.objects.bulk_create(
        Candidate(**zeros | {"rank": rank}, run=run, term_id=term_ids[text], text=text, forms=text)
        for rank, text in enumerate(texts, 1)
    )
    for name, values in {"term_id": [term_ids[text] for text in texts], "length": [2] * len(texts)}.items():
        run.packed_columns.create(name=name, packed=np.array(values, DTYPES[name]).tobytes())
    project.current_run = run
    run_became_current.send(Run, run=run)
    return run
