from typing import Any, NamedTuple

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _

from annotation.access import Request, is_admin, seats_of
from annotation.models import Choice
from extraction.models import Project
from extraction.translation import translate

register = template.Library()
register.filter("translate_message", translate)
register.filter("is_admin", is_admin)


class Section(NamedTuple):
    name: str
    url: str
    is_current: bool


@register.simple_tag
def project_sections(request: Request, project: Project) -> list[Section]:
    """The parts of a project that this user can open."""
    pages = {"project": _("Overview")}
    if seats_of(request.user).filter(project=project).exists():
        pages |= {"desk": _("Label"), "own-labels": _("My labels")}
    pages["disagreements"] = _("Disagreements")
    if is_admin(request.user):
        pages |= {
            "corpus": _("Texts"),
            "runs": _("Runs"),
            "candidates": _("Candidates"),
            "panel": _("Panel"),
            "curation": _("Curation"),
            "evaluated": _("Term list"),
            "reports": _("Reports"),
        }
    urls = {reverse(page, args=[project.slug]): name for page, name in pages.items()}
    current = max((url for url in urls if request.path.startswith(url)), key=len, default=None)
    return [Section(name, url, url == current) for url, name in urls.items()]


@register.inclusion_tag("annotation/class_chip.html")
def class_chip(value: int | None, names: dict[int, str], short: bool = False) -> dict[str, Any]:
    """A vote or class as a coloured chip. `names` comes from `choice_names`."""
    marks: dict[int | None, str] = {Choice.NOT_WELL_FORMED: "✕", Choice.SKIPPED: "→", Choice.WITHDRAWN: "↺"}
    name = "" if value is None else names[value]
    return {"value": value, "mark": marks.get(value, value), "name": name, "short": short}
