from django.http import HttpResponse
from django.shortcuts import render

from annotation.access import Request, is_admin, seats_of, visible_projects
from annotation.queue import progress_of


def home(request: Request) -> HttpResponse:
    seats = seats_of(request.user).order_by("project__name", "pk")
    context = {
        "work": [(seat, progress_of(seat)) for seat in seats],
        "projects": visible_projects(request.user) if is_admin(request.user) else [],
    }
    return render(request, "annotation/desk/home.html", context)
