"""Refuses parameters and corpora that can give no sound list, and warns of those that give a weak one."""

import re

from extraction.core.analysers import load_language
from extraction.core.grammar import Grammar
from extraction.core.messages import InputError, Message, gettext_noop
from extraction.core.result import Candidates, Method, Parameters
from extraction.core.texts import Text

SAMPLE_CHARACTERS = 400
LEAST_NATIVE_SHARE = 0.25
LETTER = re.compile(r"[^\W\d_]")
# Candidate occurrences in about 60,000 words. Below this, two uses of a word new to the reference can pass.
SMALL_TOTAL = 40_000
SMOOTHING_RANGE = 0.000001, 1000
MOST_THRESHOLD = MOST_MIN_COUNT = 1_000_000


def check_parameters(parameters: Parameters) -> None:
    if parameters.method not in list(Method):
        raise InputError(
            gettext_noop(
                "There is no method “%(name)s”. Choose “default” or “paper”.", name=parameters.method
            )
        )
    if parameters.smoothing and not SMOOTHING_RANGE[0] <= parameters.smoothing <= SMOOTHING_RANGE[1]:
        raise InputError(
            gettext_noop(
                "λ must be from %(least)s to %(most)s, or 0 for no smoothing.",
                least=f"{SMOOTHING_RANGE[0]:f}",
                most=SMOOTHING_RANGE[1],
            )
        )
    if not 0 <= parameters.threshold <= MOST_THRESHOLD:
        raise InputError(gettext_noop("The threshold must be from 0 to %(most)s.", most=MOST_THRESHOLD))
    if not 1 <= parameters.min_count <= MOST_MIN_COUNT:
        raise InputError(gettext_noop("The minimum count must be from 1 to %(most)s.", most=MOST_MIN_COUNT))
    load_language(parameters.analyser)


class CorpusCheck:
    """Judges a corpus from an even sample of each document's characters."""

    def __init__(self, grammar: Grammar, is_domain: bool) -> None:
        self.is_domain = is_domain
        self.native = re.compile(f"[{grammar.alphabet}]") if grammar.alphabet else LETTER
        self.letters = self.native_letters = 0

    def add(self, text: Text) -> None:
        # The more has been seen, the thinner a sample will do.
        step = len(text.content) // SAMPLE_CHARACTERS + 1 + min(self.letters // 50_000, 20)
        sample = text.content[::step]
        self.letters += step * len(LETTER.findall(sample))
        self.native_letters += step * len(self.native.findall(sample))

    def finish(self) -> None:
        if not self.letters:
            raise InputError(NO_WORDS[self.is_domain])
        if self.native_letters < LEAST_NATIVE_SHARE * self.letters:
            raise InputError(NOT_GREEK[self.is_domain])


NO_WORDS = {
    True: gettext_noop("The economic texts are empty: they have no words. Add some texts."),
    False: gettext_noop(
        "The general texts are empty: they have no words. Add some texts, or use the built-in profile."
    ),
}
NOT_GREEK = {
    True: gettext_noop(
        "The economic texts are not in Greek. Check the files and their encoding, "
        "or choose a spaCy analyser for another language."
    ),
    False: gettext_noop(
        "The general texts are not in Greek. Check the files and their encoding, or use the built-in profile."
    ),
}
NO_REFERENCE_CANDIDATES = gettext_noop(
    "The general texts have no nouns or adjectives to compare with. "
    "Add more texts, or use the built-in profile."
)
NONE_IN_BOTH = gettext_noop(
    "Without smoothing, only candidates that both corpora use have a score, and there are none. Raise λ."
)
ONLY_IN_BOTH = gettext_noop(
    "Without smoothing, a candidate that the general texts lack has no score, so this run leaves those out."
)


def no_candidates(min_count: int) -> Message:
    return gettext_noop(
        "No candidate term reaches the minimum count of %(count)s. "
        "Add more texts, or lower the minimum count.",
        count=min_count,
    )


def warnings(
    candidates: Candidates, parameters: Parameters, domain_total: int, reference_total: int
) -> list[Message]:
    found = [] if parameters.smoothing else [ONLY_IN_BOTH]
    passing, total = int(candidates.passes.sum()), len(candidates.passes)
    if domain_total < SMALL_TOTAL:
        found.append(
            gettext_noop(
                "The economic texts are too small a corpus for the threshold to filter much: "
                "whether a candidate passes rests on a handful of uses (%(passing)s of %(total)s do). "
                "Trust the top of the list most, and add texts if you can: 100,000 words or more work well.",
                passing=passing,
                total=total,
            )
        )
    if reference_total < SMALL_TOTAL:
        found.append(
            gettext_noop(
                "The general texts are too small a corpus for the threshold to filter well: "
                "they lack many everyday words, and few differences from them are significant. "
                "Add texts, or use the built-in profile."
            )
        )
    if not passing:
        found.append(gettext_noop("No candidate passes the threshold. Lower it, or add more texts."))
    return found
