"""The spelling by which text is searched and sorted."""

import re
import unicodedata

MARKS = re.compile("[\u0300-\u036f]")


def fold(text: str) -> str:
    """Drop letter case, accents and the final sigma: Φόρος, ΦΟΡΟΣ and φορος all give φοροσ."""
    return MARKS.sub("", unicodedata.normalize("NFD", text)).casefold()
