"""Short names for projects."""

from itertools import count

from django.utils.text import slugify

from extraction.core.folding import fold
from extraction.models import Project

LATIN = str.maketrans("αβγδεζηικλμνξοπρστυφω", "avgdeziiklmnxoprstyfo") | str.maketrans(
    {"θ": "th", "χ": "ch", "ψ": "ps"}
)
LONGEST_SLUG = 40


def free_slug(name: str) -> str:
    """The name in Latin letters, for addresses and the command line: Φόροι 2025 is foroi-2025."""
    stem = slugify(fold(name).replace("ου", "ou").translate(LATIN))[:LONGEST_SLUG].strip("-") or "project"
    taken = set(Project.objects.values_list("slug", flat=True))
    return next(slug for n in count(1) if (slug := stem if n == 1 else f"{stem}-{n}") not in taken)
