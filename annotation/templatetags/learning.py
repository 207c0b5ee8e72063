from typing import Any

from django import template

from annotation.learning_yield import FEWEST_TERMS, yield_of
from annotation.models import Round

register = template.Library()


@register.inclusion_tag("annotation/panel/yield.html")
def recent_yield(of_round: Round) -> dict[str, Any]:
    return {"round": of_round, "stretches": yield_of(of_round), "fewest": FEWEST_TERMS}
