"""Label files in, and exports out."""

import csv
import io

from annotation.evaluated import Filters
from annotation.exports.formats import export
from annotation.imports import check_file, store
from annotation.models import Decision, Vote
from annotation.outcomes import refresh_outcomes
from extraction.documents import add_texts
from extraction.models import Project
from tests.support.runs import DOMAIN, REFERENCE, run_again, texts


def imported(project, content, name="labels.csv", **options):
    data = content.encode() if isinstance(content, str) else content
    return store(check_file(project, name, data, **options), None)


def exported(project, name, **filters):
    with export(project, name, Filters(**filters), None) as file:
        return file.read()


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def list_rows(project, **filters):
    return {row["term"]: row for row in csv_rows(exported(project, "csv", **filters))}


def votes_in(project, field="value"):
    votes = Vote.objects.filter(panelist__project=project).cast()
    return {
        (term, who): value
        for term, who, value in votes.values_list("term__text", "panelist__user__username", field)
    }


def decide(term, value, author, reason="Talked through."):
    votes = dict(term.votes.cast().values_list("panelist", "value"))
    Decision.objects.create(term=term, value=value, reason=reason, author=author, votes=votes)
    refresh_outcomes(term.project_id, [term.pk])


def change(term, **fields):
    for name, value in fields.items():
        setattr(term, name, value)
    term.save()
    return term


def twin_project():
    """A fresh project on the texts of the `run` fixture."""
    project = Project.objects.create(slug="twin", name="Twin")
    add_texts(project, "domain", texts(DOMAIN))
    add_texts(project, "reference", texts(REFERENCE))
    run_again(project)
    return Project.objects.get(pk=project.pk)
