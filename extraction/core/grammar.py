"""What the phrase rules need to know about a language."""

from collections.abc import Callable
from dataclasses import dataclass

from extraction.core.analysis import Gender, Number, Pos


@dataclass(frozen=True, eq=False)
class Grammar:
    """Each list holds lemmas, separated by white space. The defaults suit a language with no rules."""

    articles: str = ""
    # As they are spelled before a dictionary form.
    nominative_articles: str = ""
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
    # Words that are adjectives before a noun that they agree with: δωρεάν μετοχή, πιστώτρια τράπεζα.
    attributives: str = ""
    # Nouns whose genitive only brings in an amount: πρόστιμο ύψους 500 ευρώ.
    measures: str = ""
    # As they are spelled between an adjective and its noun: το μετοχικό της κεφάλαιο.
    possessives: str = ""
    units: str = ""
    # Adjectives that judge or measure, and nouns that any subject uses: σημαντική αύξηση, ύψος του δανείου.
    vague_words: str = ""
    # The endings of adjectives that name a kind and not a quality: νομισματική πολιτική.
    classifying_endings: tuple[str, ...] = ()
    # The last letters of masculines whose accusative singular is also their genitive: καταναλωτή, φορέα.
    genitive_like_endings: str = ""
    # A preposition and a noun that act as one function word, written σε+περίπτωση.
    idioms: str = ""
    # Two words, as they are spelled, that act as one adjective: κατά+κεφαλήν.
    fixed_modifiers: str = ""
    # The letters of the language, where words in another alphabet are loans that don't decline.
    alphabet: str = ""
    # Nouns modify the noun after them, and adjectives never follow theirs: wind turbine.
    has_compounds: bool = False
    nominative: Callable[[str, Pos, Gender, Number], str] | None = None

    @property
    def negation(self) -> str:
        return self.negations.partition(" ")[0]
