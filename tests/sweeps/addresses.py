"""Every address in the URLconf, filled in from a study, and requests to them that leave no trace."""

from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import URLResolver, get_resolver, reverse

from annotation.delivery import stamp_of
from annotation.disputes import Shelf
from annotation.exports.formats import FORMATS
from annotation.views.panel.round_forms import ROUND_FORMS
from extraction.contexts import Concordance, latest_candidates

PUBLIC = {"health", "sign-in", "sign-out", "link", "language"}


def routes(patterns=None, inherited=()):
    """Each route's name, and the names of its parameters."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        parameters = (*inherited, *each.pattern.converters)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, parameters)
        else:
            yield each.name, parameters


def addresses(study, seat, **replaced):
    """The name and address of every route, and of each other page that its query leads to."""
    values, queries = _parameters(study) | replaced, _queries(study, seat)
    for name, parameters in routes():
        assert values.keys() >= set(parameters), f"Give the parameters of “{name}” in {__file__}"
        path = reverse(name, kwargs={each: values[each] for each in parameters})
        for query in queries.get(name, [""]):
            yield name, f"{path}?{query}"


def _parameters(study):
    project = study.project
    return {
        "slug": project.slug,
        "term_id": study.term.pk,
        "document_id": project.current_run.sources.earliest("pk").document_id,
        "number": project.runs.earliest("pk").number,
        "panelist_id": study.colleagues[0].pk,
        "round_id": project.rounds.earliest("pk").pk,
        "release_id": project.releases.earliest("pk").pk,
        "secret": "spent",
    }


def _queries(study, seat):
    [use] = Concordance(latest_candidates([study.term.pk])[study.term.pk])[:1]
    downloads = [f"format={name}" for name in FORMATS]
    return {
        "desk-queue": [f"seat={stamp_of(seat)}"],
        "outbox": [f"seat={stamp_of(seat)}"],
        "desk-uses": ["", "general"],
        "desk-paragraph": [f"document={use.document_id}&start={use.start}"],
        "own-labels": ["", "show=commented&sort=value"],
        "workbook-download": ["", "labelled"],
        "disagreements": [*(f"show={shelf}" for shelf in Shelf), "q=ο"],
        "discussion": ["", "part=more"],
        "new-round": [f"kind={kind}" for kind in ROUND_FORMS],
        "merge-preview": [f"other={study.terms[2].pk}"],
        "export": downloads,
    }


def any_form(study):
    """Fields that most forms accept, so that only a guard stands between a POST and its effect."""
    votes = f"term,annotator,label\nχρέος,{study.colleagues[0]},1\n"
    return {
        **dict.fromkeys(["name", "text", "reason"], "κάτι"),
        **dict.fromkeys(["value", "size", "depth"], "1"),
        "uuid": uuid4(),
        "variant": study.terms[2].pk,
        "confirmation": study.project.name,
        "file": SimpleUploadedFile("labels.csv", votes.encode()),
    }


def visit(client, address, fields=None, **options):
    """GET, or POST these fields. Whatever it changes is undone, a sign-out too."""
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    with transaction.atomic():
        response = client.get(address, **options) if fields is None else client.post(address, fields)
        transaction.set_rollback(True)
    client.cookies = type(client.cookies)(cookies)
    return response


def is_html(response):
    return response.get("Content-Type", "").startswith("text/html") and bool(response.getvalue().strip())
