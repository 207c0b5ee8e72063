from django import template

from annotation.delivery import stamp_of

register = template.Library()
register.filter("stamp", stamp_of)

NEAR = 32


@register.filter
def far_and_near(before: str) -> tuple[str, str]:
    """The words before a term, split so that a phone can show only the last few."""
    cut = before.rfind(" ", 0, max(0, len(before) - NEAR)) + 1
    return before[:cut], before[cut:]
