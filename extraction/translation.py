from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext


def translate(message: Sequence[Any]) -> str:
    """Put a Message, or the JSON pair that it was stored as, into the reader's language."""
    template, values = message
    return gettext(template) % values
