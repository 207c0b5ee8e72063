from django import template
from django.template.defaultfilters import floatformat

from annotation.reports.wording import leaning, person_name

register = template.Library()
register.filter("person_name", person_name)
register.filter("leaning", leaning)


@register.filter
def percent(share: float) -> str:
    return f"{floatformat(100 * share, '1')}%"


@register.filter
def decimal(value: float) -> str:
    return floatformat(value, "3").replace("-", "−")
