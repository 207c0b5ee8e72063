"""What Termsite's commands share."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from extraction.core.messages import InputError
from extraction.models import Project


class Command(BaseCommand):
    """Shows an InputError as one line, with no traceback."""

    # The checks load every view, which costs more than a short command takes; `serve` runs them.
    requires_system_checks: list[str] = []
    # Django's own options would take up half of --help.
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except InputError as error:
            raise CommandError(str(error)) from error


def chosen_project(slug: str | None) -> Project:
    """The project that --project names or, without it, the only one that can be meant."""
    projects = list(Project.objects.all())
    if not projects:
        raise CommandError("There is no project yet. Start one with: termsite extract_terms PATH")
    if slug:
        meant = [project for project in projects if project.slug == slug]
    else:
        meant = [project for project in projects if not project.is_demo] or projects
    if len(meant) != 1:
        cause = f"There is no project “{slug}”." if slug else "There are several projects."
        raise CommandError(f"{cause} Give --project one of: {', '.join(p.slug for p in projects)}")
    return meant[0]
