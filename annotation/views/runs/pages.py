"""The list of runs with its form, one run's record, and the progress of a run under way."""

from dataclasses import asdict, replace
from math import ceil

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_htmx.http import HttpResponseStopPolling

from annotation.access import Request, admin_project
from annotation.views.runs.actions import admin_run, listed_runs, start
from annotation.views.runs.forms import RunForm
from extraction.core.result import Parameters
from extraction.documents import documents_by_role, size_of
from extraction.models import Document, Project, Run

RUNS_A_PAGE = 15
DOCUMENTS_A_PAGE = 50


def runs(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    usual = project.current_run.settings if project.current_run else Parameters()
    form = RunForm(request.POST if request.method == "POST" else None, initial=asdict(usual))
    if form.is_valid():
        return start(request, project, replace(usual, **form.cleaned_data))
    latest = listed_runs(project).first()
    sizes = {role: size_of(documents) for role, documents in documents_by_role(project).items()}
    ended = listed_runs(project).exclude(status__in=Run.ACTIVE)
    context = {
        "project": project,
        "form": form,
        "has_unusual_settings": replace(usual, method=Parameters.method)
        != Parameters(analyser=usual.analyser),
        "latest": latest,
        "time_left": _time_left(latest) if latest else "",
        "page": Paginator(ended, RUNS_A_PAGE).get_page(request.GET.get("page")),
        "can_compare": project.runs.published().count() > 1,
        "sizes": sizes,
        "texts_changed": _texts_changed(project, sum(size["documents"] for size in sizes.values())),
    }
    return render(request, "annotation/runs/runs.html", context)


def progress(request: Request, slug: str, number: int) -> HttpResponse:
    run = admin_run(request, slug, number)
    if not run.is_active:
        return HttpResponseStopPolling(headers={"HX-Refresh": "true"})
    return render(
        request, "annotation/runs/runs.html#progress", {"latest": run, "time_left": _time_left(run)}
    )


def details(request: Request, slug: str, number: int) -> HttpResponse:
    run = admin_run(request, slug, number)
    sources = run.sources.order_by("position") if run.is_published else run.sources.none()
    page = Paginator(range(sources.count()), DOCUMENTS_A_PAGE).get_page(request.GET.get("page"))
    shown = sources.filter(position__in=page.object_list).select_related("document").defer("document__conllu")
    context = {"project": run.project, "run": run, "page": page, "sources": shown}
    return render(request, "annotation/runs/run.html", context)


def _texts_changed(project: Project, documents: int) -> bool:
    """Whether a document was added or removed since the current run read them."""
    if not (run := project.current_run):
        return False
    later = Document.objects.filter(corpus__project=project, added_at__gt=run.started_at or run.created_at)
    return documents != run.sources.count() or later.present().exists()


def _time_left(run: Run) -> str:
    seconds = run.seconds_left
    if seconds is None:
        return ""
    if seconds < 5:
        return _("A few seconds left")
    if seconds <= 55:
        return _("About %(count)d seconds left") % {"count": 5 * ceil(seconds / 5)}
    minutes = round(seconds / 60)
    return ngettext("About %(count)d minute left", "About %(count)d minutes left", minutes) % {
        "count": minutes
    }
