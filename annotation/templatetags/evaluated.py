from collections.abc import Mapping
from typing import Any

from django import template

register = template.Library()


@register.filter
def at(mapping: Mapping[Any, Any], key: Any) -> Any:
    """A look-up by a variable, which Django's dots can't do."""
    return mapping.get(key)
