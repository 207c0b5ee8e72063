"""Which of a run's keys may be variants of one term: by spelling, or an adjective against a genitive."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import StrEnum

from extraction.core.folding import fold
from extraction.core.keys import BEFORE_ADJECTIVE, BEFORE_GROUP, parse

KeyPair = tuple[str, str]

# Spellings that vary within one word. Most letters that sound alike tell words apart: κλήση, κλίση.
RESPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in (
        (r"(?<=\w{4})ει(?=α\b|ακοσ\b|κοσ\b)", "ι"),  # εταιρεία, εταιρία
        (r"(?<=τ)η(?=ρι)", "ι"),  # κτήριο, κτίριο
        (r"(?<=\w\w)([βκλμνπρστ])\1", r"\1"),  # Βρυξέλλες, Βρυξέλες
        (r"χ(?=τ)", "κ"),  # ανοιχτός, ανοικτός
        (r"φ(?=τ)", "π"),  # εφτά, επτά
        (r"(?<=[a-z]{3})s\b", ""),  # spread, spreads
        (r"[-‐‑ ]", ""),  # κράτος-μέλος, κράτος μέλος
    )
]
# Latin letters that were typed for the Greek capitals which they look like: ΦΠA.
LOOK_ALIKES = str.maketrans("abehikmnoptxyz", "αβεηικμνοπτχυζ")
GREEK_LETTER = re.compile("[α-ω]")

NOUN_ENDING = re.compile(r"(ε?ια|ε?ιο|οσ|ησ|ασ|[αηοι])$")
# τραπεζικός, μισθολογικός, κεφαλαιακός, ημερήσιος
ADJECTIVE_ENDINGS = ("ικοσ", "ολογικοσ", "ιακοσ", "ειακοσ", "ακοσ", "ιοσ", "ειοσ", "ησιοσ")
SHORTEST_STEM = 3


class Reason(StrEnum):
    SPELLING = "spelling"
    GENITIVE = "genitive"
    ACRONYM = "acronym"


def spelling_pairs(texts: Mapping[str, str]) -> Iterator[KeyPair]:
    """`texts` holds the dictionary forms by key, best first. The best of a set is paired with each other."""
    alike: defaultdict[str, list[str]] = defaultdict(list)
    for key, plain in zip(texts, _plain("\n".join(texts)).split("\n"), strict=True):
        alike[plain].append(key)
    for best, *others in alike.values():
        yield from ((best, other) for other in others if not _differ_by_accent(best, other))
    # A slip of the analyser gives one expression two keys.
    first_with: dict[str, str] = {}
    for key, text in texts.items():
        if (first := first_with.setdefault(text.lower(), key)) != key:
            yield first, key


def genitive_pairs(keys: Mapping[str, object]) -> Iterator[KeyPair]:
    """τραπεζικός λογαριασμός and λογαριασμός τράπεζας."""
    parsed = [(key, parse(key)) for key in keys]
    adjectives_of: defaultdict[str, set[str]] = defaultdict(set)
    for adjective in {each for _, groups in parsed for group in groups for each in group.adjectives}:
        for stem in _adjective_stems(fold(adjective)):
            adjectives_of[stem].add(adjective)
    for key, groups in parsed:
        if len(groups) < 2 or groups[-1].preposition or groups[-1].adjectives:
            continue
        *lead, head, genitive = groups
        stems = _noun_stems(fold(genitive.noun))
        for adjective in sorted({each for stem in stems for each in adjectives_of.get(stem, ())}):
            modified = head._replace(adjectives=tuple(sorted([*head.adjectives, adjective])))
            if (other := BEFORE_GROUP.join(map(str, [*lead, modified]))) in keys:
                yield other, key


def _plain(keys: str) -> str:
    plain = re.sub(r"\w*[a-z]\w*", _in_greek_letters, fold(keys))
    for pattern, replacement in RESPELLINGS:
        plain = pattern.sub(replacement, plain)
    return plain


def _in_greek_letters(word: re.Match[str]) -> str:
    return word[0].translate(LOOK_ALIKES) if GREEK_LETTER.search(word[0]) else word[0]


def _differ_by_accent(one: str, other: str) -> bool:
    """νόμος is not νομός, but a word that lost its accent in a heading is the same word."""
    words = (key.casefold().replace(BEFORE_ADJECTIVE, " ").split() for key in (one, other))
    return any(a != b and fold(a) == fold(b) not in (a, b) for a, b in zip(*words, strict=False))


def _adjective_stems(adjective: str) -> list[str]:
    stems = (adjective.removesuffix(ending) for ending in ADJECTIVE_ENDINGS if adjective.endswith(ending))
    return [stem for stem in stems if len(stem) >= SHORTEST_STEM]


def _noun_stems(noun: str) -> list[str]:
    stems = [NOUN_ENDING.sub("", noun), noun[:-1]]
    if noun.endswith("μα"):
        stems.append(noun + "τ")  # εισόδημα, εισοδηματικός
    if noun.endswith("ση"):
        stems += [noun[:-2] + "τ", noun[:-2] + "στ"]  # επένδυση, επενδυτικός; ασφάλιση, ασφαλιστικός
    if noun.endswith("σμοσ"):
        stems.append(noun[:-3] + "τ")  # τουρισμός, τουριστικός
    return stems
