"""Fills the site that TERMSITE_HOME and DATABASE_URL name with a synthetic project of any size.

    python -m benchmarks.site.large_project --candidates 500000 --labels 100000

The project is `large`, with the users `admin` and `economist1` onwards. A real run over the sample
supplies counts and excerpts, which are repeated under made-up terms; the labels are random.
"""

import argparse
import dataclasses
from datetime import timedelta
from typing import Any

import numpy as np
from django.conf import settings
from django.utils import timezone

from annotation.labels import record_labels
from annotation.membership import add_panelist
from annotation.models import Label, Round
from annotation.rounds import start_round
from extraction.core.pipeline import extract
from extraction.core.readers import read_paths
from extraction.core.result import Candidates, Measure, Parameters, Result
from extraction.documents import add_texts, documents_of
from extraction.models import Project
from extraction.pages import stored_texts
from extraction.publishing import publish, record_sources
from extraction.runs import begin_run
from termsite.admins import first_admin
from termsite.database import prepare_database
from termsite.demo import SAMPLE

SLUG = "large"
# The queue runs this far past the labels, so that everyone has work left.
WAITING = 2000


def large_project(candidates: int, labels: int) -> Project:
    """The site's large project, built at this size if it has none."""
    prepare_database()
    return Project.objects.filter(slug=SLUG).first() or build(candidates, labels)


def build(candidates: int, labels: int, economists: int = 3) -> Project:
    first_admin()
    project = Project.objects.create(slug=SLUG, name="Large")
    for number in range(1, economists + 1):
        add_panelist(project, f"economist{number}", None)
    term_ids = _publish(project, candidates)
    labelled = labels // economists
    start_round(project, Round.Kind.POOLED, term_ids[: labelled + WAITING], run=project.current_run)
    _label(project, term_ids[:labelled])
    return project


def _publish(project: Project, size: int) -> list[int]:
    add_texts(project, "domain", read_paths([SAMPLE / "texts"]))
    documents = list(documents_of(project, "domain").values_list("pk", flat=True))
    real = extract(list(stored_texts(documents)), [], Parameters(), cache=settings.CACHE_FOLDER)
    run = begin_run(project, Parameters())
    record_sources(run, documents, [])
    publish(run, _inflated(real, size))
    return list(run.candidates.order_by("rank").values_list("term_id", flat=True))


def _inflated(real: Result, size: int) -> Result:
    random = np.random.default_rng(0)
    known = len(real.candidates.key)
    rows = np.arange(size) % known
    columns: dict[str, Any] = {
        name: [values[row] for row in rows] if isinstance(values, list) else values[rows]
        for name, values in vars(real.candidates).items()
    }
    words = sorted({word for text in real.candidates.text for word in text.split()})
    endings = random.integers(len(words), size=size)
    for row in range(known, size):
        for name in ("text", "lemmas", "key"):
            columns[name][row] += f" {words[endings[row]]}{row // known}"
    columns["passes"] = np.arange(size) < size * 0.8
    for name in ("score", "llr"):
        columns[name] = np.sort(random.exponential(30, size))[::-1]
    nearby = {
        measure: np.argsort(np.arange(size) * random.uniform(0.5, 2, size)) for measure in real.rankings
    }
    rankings: dict[Measure, Any] = nearby | {Measure.RUN: np.flatnonzero(columns["passes"])}
    return dataclasses.replace(real, candidates=Candidates(**columns), rankings=rankings)


def _label(project: Project, term_ids: list[int]) -> None:
    random = np.random.default_rng(0)
    truth = random.integers(1, 5, len(term_ids))
    start = timezone.now() - timedelta(minutes=3 * len(term_ids))
    for member in project.panel.all():
        choices = np.clip(truth + random.choice([-1, 0, 1], len(truth), p=[0.1, 0.8, 0.1]), 1, 4).tolist()
        labels = [
            Label(panelist=member, term_id=term_id, choice=choice, made_at=start + timedelta(minutes=3 * at))
            for at, (term_id, choice) in enumerate(zip(term_ids, choices, strict=True))
        ]
        record_labels(project.pk, labels)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--candidates", type=int, default=500_000)
    parser.add_argument("--labels", type=int, default=100_000)
    parser.add_argument("--economists", type=int, default=3)
    arguments = parser.parse_args()
    prepare_database()
    build(**vars(arguments))
