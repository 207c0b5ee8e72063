from django.http import HttpResponse
from django.shortcuts import render

from annotation.access import Request, member_project


def overview(request: Request, slug: str) -> HttpResponse:
    return render(request, "annotation/project.html", {"project": member_project(request, slug)})
