"""The four classes, in a project's own words where it has them."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from annotation.core.settling import CLASSES
from annotation.models import Choice, Guidelines
from extraction.models import Project

DEFINITIONS = {
    1: _("Typical of the field, and needed to understand its texts."),
    2: _("Economic in these texts, directly or indirectly, though it can mean something else outside them."),
    3: _("Tied to the field only indirectly, or economic in a few uses."),
    4: _("Never used in an economic sense."),
}


class RelevanceClass(NamedTuple):
    value: int
    name: str
    definition: str


def classes_of(project: Project) -> list[RelevanceClass]:
    reworded = Guidelines.objects.filter(project=project).values_list("classes", flat=True).first() or {}
    return [_worded(value, reworded.get(str(value), {})) for value in CLASSES]


def choice_names(project: Project) -> dict[int, str]:
    """A name for everything that a label can say."""
    names = {choice.value: str(choice.label) for choice in Choice}
    return names | {each.value: each.name for each in classes_of(project)}


def _worded(value: int, own: dict[str, str]) -> RelevanceClass:
    return RelevanceClass(
        value, own.get("name") or str(Choice(value).label), own.get("definition") or str(DEFINITIONS[value])
    )
