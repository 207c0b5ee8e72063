"""Verbs never make terms, so their endings are read only as far as their neighbours need."""

import re
from collections import Counter, defaultdict

from extraction.core.analysis import Number, Pos
from extraction.core.greek.edits import Edit
from extraction.core.greek.training.tags import Subtype, Tag
from extraction.core.greek.training.word_lists import WordLists

# The first that fits is taken.
ENDINGS = [
    (re.compile(f"(?:{endings})$"), Tag(Pos.VERB, number=number, subtype=subtype))
    for endings, subtype, number in [
        ("[οώ]ντας", Subtype.GERUND, Number.NONE),
        ("ντα[ιν]|ντουσαν|ντο|[θτφπχγλρ]ηκαν|(?:θ|[σχφυ]τ)ούν|θησαν", Subtype.PASSIVE, Number.PLUR),
        ("ται|[όύ]ταν|[ίε]το|[θτφπχγλρ]ηκε|(?:θ|[σχφυ]τ)εί|[θτβγφπλρ]η|θή", Subtype.PASSIVE, Number.SING),
        ("[υύαάεοό]με|τε|σθε", Subtype.PERSONAL, Number.PLUR),
        ("[ωώαή]|[μσ]αι|[μσ]ουνα?|ε[ιί]ς|ες|άς|σου", Subtype.PERSONAL, Number.SING),
        ("ο[υύ]νε?|[αά]ν|άνε|[λτ]ένε", Subtype.ACTIVE, Number.PLUR),
        ("ε[ιί]|[εά]|ηροί", Subtype.ACTIVE, Number.SING),
    ]
]
# Unstressed endings that come together on one stem.
SERIES = [
    ("ουμε", "ουν", "εις", "ει", "ω"),
    ("αμε", "ατε", "αν", "ες", "ε", "α"),
    ("ονται", "εται", "οταν", "ομαι"),
    ("ουνται", "ειται", "ουμαι"),
    ("αει", "ουν", "αμε", "α"),
]
LONGEST_ENDING = 8


def verb_tag(form: str) -> Tag | None:
    return next((tag for ending, tag in ENDINGS if ending.search(form)), None)


def is_verb_lemma(lemma: str) -> bool:
    return lemma.endswith(("ω", "ώ", "μαι"))


class VerbLemmas:
    """Looks a verb's lemma up, or else makes it as the listed verbs with the same ending do."""

    def __init__(self, lists: WordLists) -> None:
        self.lists = lists
        edits: dict[str, Counter[Edit]] = defaultdict(Counter)
        for form, lemma in sorted(lists.lemmas.items()):
            if is_verb_lemma(lemma) and form[0] == lemma[0]:
                edit = Edit.between(form, lemma)
                for length in range(max(edit.cut, 1), min(LONGEST_ENDING, len(form)) + 1):
                    edits[form[-length:]][edit] += 1
        self.edits = {ending: [edit for edit, _ in counts.most_common(4)] for ending, counts in edits.items()}

    def lemma(self, form: str) -> str:
        if is_verb_lemma(listed := self.lists.lemmas.get(form, "")):
            return listed
        endings = (form[-length:] for length in range(min(LONGEST_ENDING, len(form)), 0, -1))
        guesses = [edit.apply(form) for ending in endings for edit in self.edits.get(ending, [])]
        for known in (self.lists.headwords[Pos.VERB], self.lists.spellings):
            if found := next((guess for guess in guesses if guess in known), None):
                return found
        return guesses[0] if guesses else form

    def of_participle(self, participle: str) -> str:
        """περιορισμένος gives περιορίζω, by way of its perfective stem. Others stay as they are."""
        for ending, passives in (
            ("σμένος", "στεί"),
            ("γμένος", "χθεί"),
            ("μμένος", "φθεί"),
            ("μένος", "θεί"),
        ):
            if participle.endswith(ending):
                lemma = self.lists.lemmas.get(participle.removesuffix(ending) + passives, "")
                return lemma if is_verb_lemma(lemma) else participle
        return participle
