from django import template
from django.template.defaultfilters import floatformat

from annotation.reports.wording import leaning, person_name
from extraction.models import Run

register = template.Library()
register.filter("person_name", person_name)
register.filter("leaning", leaning)


@register.filter
def percent(share: float) -> str:
    return f"{floatformat(100 * share, '1')}%"


@register.filter
def decimal(value: float) -> str:
    return floatformat(value, "3").replace("-", "−")


@register.filter
def reference_texts(run: Run) -> int:
    return run.sources.filter(position__gte=run.domain_document_count).count()
