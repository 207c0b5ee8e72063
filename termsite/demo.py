"""The demonstration project, made from the bundled sample."""

import csv
from pathlib import Path

from django.contrib.auth.models import User
from django.core.management import CommandError

from annotation.labels import record_labels
from annotation.membership import add_panelist
from annotation.models import Label, Panelist
from extraction.core.readers import read_paths
from extraction.core.result import Parameters
from extraction.documents import add_texts
from extraction.models import Corpus, Project
from extraction.runs import begin_run, cancel_run, carry_out
from termsite.admins import first_admin

SAMPLE = Path(__file__).parent / "sample"
VOTES = SAMPLE / "model-labelled.csv"
SLUG = "demo"
NEWCOMER = "economist"
MODEL_PANELISTS = ("model-a", "model-b")


def set_up_demo() -> list[tuple[str, User]]:
    """Make whatever part of the demo is missing, and say who can sign in as what."""
    admin = first_admin()
    project, _ = Project.objects.get_or_create(slug=SLUG, defaults={"name": "Demo", "is_demo": True})
    if not project.is_demo:
        raise CommandError(f"Your own project is called “{SLUG}”, so there is no room for the demo.")
    newcomer = add_panelist(project, NEWCOMER, None)
    models = [add_panelist(project, name, None, is_model=True) for name in MODEL_PANELISTS]
    if not project.current_run:
        _extract(project)
    if not Label.objects.filter(panelist__in=models).exists():
        _add_votes(project, models)
    return [
        ("Admin", admin),
        ("Economist (start here)", newcomer.user),
        *((f"Economist ({member}, model-labelled)", member.user) for member in models),
    ]


def _extract(project: Project) -> None:
    for interrupted in project.runs.active():
        cancel_run(interrupted, None)
    add_texts(project, Corpus.Role.DOMAIN, read_paths([SAMPLE / "texts"]))
    carry_out(begin_run(project, Parameters()), workers=1)


def _add_votes(project: Project, models: list[Panelist]) -> None:
    """Unlike an import, this passes over a term that the run didn't find, so the demo always starts."""
    term_ids = dict(project.terms.values_list("text", "pk"))
    labels = [
        Label(
            panelist=member,
            term_id=term_ids[row["term"]],
            choice=int(row[name]),
            source=Label.Source.IMPORT,
        )
        for row in csv.DictReader(VOTES.read_text("utf-8").splitlines())
        for name, member in zip(MODEL_PANELISTS, models, strict=True)
        if row["term"] in term_ids
    ]
    record_labels(project.pk, labels)
