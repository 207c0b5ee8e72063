from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import render

from annotation.access import Request, is_admin, seats_of, visible_projects
from annotation.models import Panelist
from annotation.queue import progress_of


def home(request: Request) -> HttpResponse:
    seats = seats_of(request.user).order_by("project__name", "pk")
    work = {seat: progress_of(seat) for seat in seats}
    projects = []
    if is_admin(request.user):
        members = Prefetch("panel", Panelist.objects.active().select_related("user"))
        for project in visible_projects(request.user).prefetch_related(members):
            projects.append(
                (project, [(each, work.get(each) or progress_of(each)) for each in project.panel.all()])
            )
    return render(request, "annotation/desk/home.html", {"work": work.items(), "projects": projects})
