"""Lines into paragraphs. The analyser ends a sentence at every line break, so a wrong one cuts a term."""

import re
from collections.abc import Iterable
from itertools import pairwise

from extraction.core.folding import fold
from extraction.core.readers.characters import clean_line
from extraction.core.readers.hyphens import Hyphens, is_split

# α) στ. (ββ) 3. 2.1. iv) and bullets, but not the law in ν. 4172
LIST_MARKER = re.compile(
    r"(?!ν\. \d)(?:\(?(?:[α-ω]{1,3}|[a-z]|[ivx]+|\d{1,2})\)|(?:[α-ω]|στ|ι[α-θ]|[\d.]{1,5})\.|[-–—•*·])\s"
)
SENTENCE_ENDS = tuple(".!;?:·…")
# The end of a sentence (not of Α.Ε.), or a split word. Starting at the mark makes it far quicker.
SIGN_OF_PROSE = re.compile(r"[-.!;?\xad](?:(?<=[^\s.]{3}[.!;?])(?!\w)|(?<=\w[-\xad])[\r\n])")
# No heading or sentence ends in one of these. Not του, της or τους, which end one as possessives.
OPEN_WORD = re.compile("τ(?:ο|α|ην?|ον|ισ|ων)|στ(?:ο|α|ην?|ον|ισ|ουσ)|οι|και|απο|για|με|σε|προσ|the|of|and")
ARTICLES_OR_POSSESSIVES = frozenset(("του", "τησ", "τουσ"))
# After these, του and της are articles: της Εταιρείας, του ΟΕΕ.
GENITIVE = re.compile(r"\w+(?:ο[υύ]|[οόαάηήωυύ]ς)\b|[Α-Ω]\.?[Α-Ω]")
# Narrower than this, lines are a list of words rather than wrapped prose.
NARROWEST_PROSE = 28
WIDEST_WRAP = 250
FEWEST_CONVERTED_LINES = 12
# About a quarter of the words in Greek prose are articles and the like.
FEWEST_CUT, LEAST_SHARE_CUT = 2, 0.05


def tidy(blocks: Iterable[str]) -> str:
    """The content of a format that marks its own paragraphs. A block may hold line breaks."""
    paragraphs = [paragraph for block in blocks if (paragraph := unwrap(block))]
    content = "\n".join(paragraphs)
    return unwrap(content) if are_printed_lines(paragraphs) else content


def are_printed_lines(paragraphs: list[str]) -> bool:
    """As in a document converted from PDF. A list's items may look alike, but don't stop in mid-phrase."""
    if len(paragraphs) < FEWEST_CONVERTED_LINES or not wrap_width(paragraphs):
        return False
    cut = sum(ends_open(line) or is_split(line, following) for line, following in pairwise(paragraphs))
    return cut >= max(FEWEST_CUT, LEAST_SHARE_CUT * len(paragraphs))


def unwrap(text: str) -> str:
    """The content of plain text, whose line breaks may or may not end paragraphs."""
    lines = [line and clean_line(line) for line in text.splitlines()]
    if not SIGN_OF_PROSE.search(text):
        return "\n".join(filter(None, lines))  # A list of terms or headlines.
    is_double_spaced = not any(map(all, pairwise(lines))) and are_printed_lines(list(filter(None, lines)))
    if is_double_spaced:
        lines = [line for before, line in pairwise(["", *lines]) if not before]
    width = wrap_width(lines)
    paragraphs: list[list[str]] = []
    previous, after_gap = "", False
    for line in lines:
        if not line:
            after_gap = True
            continue
        is_wrapped = bool(width) and not after_gap and is_full(previous, line, width)
        if previous and carries_on(previous, line, is_wrapped):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
        previous, after_gap = line, False
    return join_lines(paragraphs)


def join_lines(paragraphs: list[list[str]]) -> str:
    hyphens = Hyphens(paragraphs)
    return "\n".join(hyphens.join(lines) for lines in paragraphs)


def carries_on(line: str, following: str, is_wrapped: bool) -> bool:
    if is_split(line, following):
        return True
    if is_wrapped and LIST_MARKER.match(following):
        # Not lists: δύο (2) έτη, κράτος - μέλος.
        return ends_open(line) or (following[0] in "(-–" and line[-1].isalpha())
    if is_wrapped:
        return is_in_capitals(line) == is_in_capitals(following) or ends_open(line) or following[0].islower()
    return len(line) >= NARROWEST_PROSE and is_unfinished(line, following)


def is_unfinished(line: str, following: str) -> bool:
    """Whether the words alone show that a sentence runs on into the following line."""
    if line.endswith(SENTENCE_ENDS) or LIST_MARKER.match(following):
        return False
    if following[0].islower() or line[-1] == ",":
        return True
    word = last_word(line)
    return bool(GENITIVE.match(following) if word in ARTICLES_OR_POSSESSIVES else OPEN_WORD.fullmatch(word))


def is_in_capitals(line: str) -> bool:
    """As a heading is, and not just a line that starts with Α.Ε. or 2003/41/ΕΚ."""
    return line.isupper() and line[0].isalpha() and line[1:2] != "."


def ends_open(line: str) -> bool:
    return bool(OPEN_WORD.fullmatch(word := last_word(line))) or word in ARTICLES_OR_POSSESSIVES


def last_word(line: str) -> str:
    return fold(line.rpartition(" ")[2])


def is_full(line: str, following: str, width: int) -> bool:
    """Whether the next word would have overrun the line. Proportional type and people wrap a little early."""
    return len(line) + 1 + len(following.partition(" ")[0]) > 0.85 * width


def wrap_width(lines: list[str]) -> int:
    """The width at which the lines were wrapped, or 0 when each is a sentence, heading or paragraph."""
    pairs = [(line, following) for line, following in pairwise(lines) if line and following]
    if not pairs:
        return 0
    width = sorted(len(line) for line, _ in pairs)[len(pairs) * 9 // 10]
    if not NARROWEST_PROSE <= width <= WIDEST_WRAP:
        return 0
    full = [pair for pair in pairs if is_full(*pair, width)]
    cut = sum(looks_cut(*pair) for pair in full)
    return width if len(full) >= 0.4 * len(pairs) and cut >= 0.25 * len(full) else 0


def looks_cut(line: str, following: str) -> bool:
    """Weaker evidence than `is_unfinished`, which counts only when many lines give it."""
    in_capitals = line.isupper() and following.isupper() and not line.endswith(SENTENCE_ENDS)
    return in_capitals or ends_open(line) or is_unfinished(line, following)
