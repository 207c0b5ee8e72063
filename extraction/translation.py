from collections.abc import Sequence
from typing import Any

from django.utils.formats import localize
from django.utils.translation import gettext


def translate(message: Sequence[Any]) -> str:
    """Put a Message, or the JSON pair that it was stored as, into the reader's language."""
    template, values = message
    # In Greek a point groups thousands, so 7.88 must become 7,88.
    return gettext(template) % {
        name: localize(value) if isinstance(value, float) else value for name, value in values.items()
    }
