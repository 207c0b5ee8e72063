"""A project's overview, its audit trail, and its name and end."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation.access import Request, admin_project, is_admin, member_project, require_admin
from annotation.classes import classes_of
from annotation.models import Guidelines
from annotation.projects import DeletionForm, NameForm, delete_project, study_progress
from extraction.models import Event

EVENTS_A_PAGE = 50


def overview(request: Request, slug: str) -> HttpResponse:
    project = member_project(request, slug)
    context = {
        "project": project,
        "classes": classes_of(project),
        "guidelines": Guidelines.objects.filter(project=project).first(),
        "progress": study_progress(project, request.user) if is_admin(request.user) else None,
    }
    return render(request, "annotation/projects/overview.html", context)


def audit_trail(request: Request, slug: str | None = None) -> HttpResponse:
    project = admin_project(request, slug) if slug else None
    require_admin(request)
    events = project.events.all() if project else Event.objects.all()
    pages = Paginator(events.select_related("actor", "project").order_by("-pk"), EVENTS_A_PAGE)
    context = {"project": project, "page": pages.get_page(request.GET.get("page"))}
    return render(request, "annotation/projects/audit.html", context)


def project_settings(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    form = NameForm(request.POST or None, initial={"name": project.name})
    if form.is_valid():
        project.name = form.cleaned_data["name"]
        project.save(update_fields=["name"])
        return redirect(project)
    context = {"project": project, "name_form": form, "deletion_form": DeletionForm(project)}
    return render(request, "annotation/projects/settings.html", context)


@require_POST
def delete(request: Request, slug: str) -> HttpResponse:
    project = admin_project(request, slug)
    form = DeletionForm(project, request.POST)
    if form.is_valid():
        delete_project(project, request.user)
        messages.success(request, _("The project “%(name)s” is deleted.") % {"name": project.name})
        return redirect("home")
    context = {
        "project": project,
        "name_form": NameForm(initial={"name": project.name}),
        "deletion_form": form,
    }
    return render(request, "annotation/projects/settings.html", context)
