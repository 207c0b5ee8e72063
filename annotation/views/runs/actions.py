"""Starting, cancelling, retrying, choosing and deleting runs."""

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.access import Request, admin_project
from extraction.core.messages import InputError
from extraction.core.result import Parameters
from extraction.models import Project, Run
from extraction.publishing import go_back_to
from extraction.runs import RunUnderWayError, cancel_run, delete_run, queue_run
from extraction.translation import translate


def listed_runs(project: Project) -> QuerySet[Run]:
    return project.runs.exclude(status=Run.Status.DELETED).order_by("-number")


def admin_run(request: Request, slug: str, number: int) -> Run:
    return get_object_or_404(listed_runs(admin_project(request, slug)), number=number)


def start(request: Request, project: Project, parameters: Parameters) -> HttpResponse:
    try:
        queue_run(project, parameters, request.user)
    except RunUnderWayError as error:
        # With the same settings it was a double click, and the page shows the run that it started.
        if error.run.settings != parameters:
            messages.warning(request, translate(error.message))
    except InputError as error:
        messages.error(request, translate(error.message))
    return redirect("runs", project.slug)


@require_POST
def retry(request: Request, slug: str, number: int) -> HttpResponse:
    run = admin_run(request, slug, number)
    return start(request, run.project, run.settings)


@require_POST
def cancel(request: Request, slug: str, number: int) -> HttpResponse:
    run = admin_run(request, slug, number)
    if not cancel_run(run, request.user) and run.is_published:
        messages.info(request, _("Run %(number)d had already finished.") % {"number": number})
    return redirect("runs", slug)


@require_POST
def choose(request: Request, slug: str, number: int) -> HttpResponse:
    run = admin_run(request, slug, number)
    try:
        go_back_to(run, request.user)
    except InputError as error:
        messages.error(request, translate(error.message))
    else:
        text = _("Run %(number)d is now the current run. Every label is kept.")
        messages.success(request, text % {"number": number})
    return redirect("runs", slug)


def delete(request: Request, slug: str, number: int) -> HttpResponse:
    run = admin_run(request, slug, number)
    if request.method != "POST":
        return render(request, "annotation/runs/delete.html", {"project": run.project, "run": run})
    try:
        delete_run(run, request.user)
    except InputError as error:
        messages.error(request, translate(error.message))
    else:
        messages.success(request, _("Run %(number)d is deleted. Every label is kept.") % {"number": number})
    return redirect("runs", slug)
