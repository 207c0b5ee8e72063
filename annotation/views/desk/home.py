from django.db.models import Prefetch
from django.http import HttpResponse
from django.shortcuts import render

from annotation.access import Request, is_admin, seats_of, visible_projects
from annotation.models import Panelist
from annotation.queue import progress_by, shares_of


def home(request: Request) -> HttpResponse:
    seats = list(seats_of(request.user).order_by("project__name", "pk"))
    panels = {}
    if is_admin(request.user):
        members = Prefetch("panel", Panelist.objects.active().select_related("user"))
        panels = {each: each.panel.all() for each in visible_projects(request.user).prefetch_related(members)}
    progress = progress_by("panelist", shares_of(set(seats).union(*panels.values())))
    context = {
        "work": [(seat, progress[seat.pk]) for seat in seats],
        "is_retired": request.user.seats.exclude(retired_at=None).exists(),
        "projects": [(each, [(seat, progress[seat.pk]) for seat in panel]) for each, panel in panels.items()],
    }
    return render(request, "annotation/desk/home.html", context)
