"""Pages that must answer even when the database doesn't."""

import shutil
import sys
from http import HTTPStatus

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from extraction.disk import DISK_FULL, is_disk_full
from extraction.models import Project

LOW_DISK_BYTES = 100 * 2**20


@login_not_required
def health(request: HttpRequest) -> JsonResponse:
    checks = {
        "database": _database_answers(),
        "disk": shutil.disk_usage(settings.DATA_FOLDER).free > LOW_DISK_BYTES,
    }
    return JsonResponse(
        checks, status=HTTPStatus.OK if all(checks.values()) else HTTPStatus.SERVICE_UNAVAILABLE
    )


def server_error(request: HttpRequest) -> HttpResponse:
    if is_disk_full(sys.exception()):
        page = render_to_string("500.html", {"cause": DISK_FULL})
        return HttpResponse(page, status=HTTPStatus.INSUFFICIENT_STORAGE)
    return HttpResponse(render_to_string("500.html"), status=HTTPStatus.INTERNAL_SERVER_ERROR)


def _database_answers() -> bool:
    try:
        Project.objects.exists()
    except DatabaseError:
        return False
    return True
