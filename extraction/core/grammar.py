"""What the phrase rules need to know about a language."""

from collections.abc import Callable
from dataclasses import dataclass

from extraction.core.analysis import Gender, Number, Pos


@dataclass(frozen=True, eq=False)
class Grammar:
    """Each list holds lemmas, separated by white space. The defaults suit a language with no rules."""

    articles: str = ""
    negations: str = ""  # keys spell them all as the first
    conjunctions: str = ""
    # Those that may stand inside a term, before a bare noun: κέρδη ανά μετοχή.
    prepositions: str = ""
    # Those that may also take an article there: φόρος επί των πωλήσεων.
    prepositions_with_article: str = ""
    # Words that point to the text around them and name nothing: ο παρών νόμος.
    pointers: str = ""
    # Nouns that cite a text when a number follows: άρθρο 5.
    citations: str = ""
    # Nouns that repeat the case of the noun before them: κράτους μέλους.
    appositives: str = ""
    units: str = ""
    # A preposition and a noun that act as one function word, written σε+περίπτωση.
    idioms: str = ""
    # The letters of the language, where words in another alphabet are loans that don't decline.
    alphabet: str = ""
    # Nouns modify the noun after them, and adjectives never follow theirs: wind turbine.
    has_compounds: bool = False
    nominative: Callable[[str, Pos, Gender, Number], str] | None = None

    @property
    def negation(self) -> str:
        return self.negations.partition(" ")[0]


ENGLISH = Grammar(
    articles="the",
    negations="non",
    conjunctions="and or and/or",
    prepositions="of",
    prepositions_with_article="of",
    pointers="""other such same own many much more most few several various certain different following
        above aforementioned previous former latter next last respective particular relevant said
        etc e.g. i.e. et al. cf. ibid""",
    citations="article art. paragraph para. section chapter annex figure fig. table equation eq. page p. no.",
    units="euro dollar cent percent million billion km cm mm kg m/s kw mw kwh mwh",
    idioms="""in+order in+case in+accordance in+addition in+fact in+term in+particular for+example
        for+instance with+regard with+respect on+behalf by+mean as+result in+relation into+account""",
    has_compounds=True,
)
