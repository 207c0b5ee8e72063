"""Why a candidate ranks where it does, in plain words."""

from typing import Protocol

from extraction.core.messages import Message, gettext_noop
from extraction.core.result import Kind, Method, Parameters, Pattern
from extraction.core.termhood import TYPICAL, USUAL_LENGTH, is_only_a_piece


class Evidence(Protocol):
    """One row of `Candidates`, as a run stored it."""

    kind: str
    pattern: str
    length: int
    domain_count: int
    reference_count: int
    document_count: int
    whole_count: int
    enclosed_count: int
    word_keyness: float
    rf: float
    llr: float

    @property
    def passes(self) -> bool: ...


PATTERNS: dict[str, Message] = {
    Pattern.CLASSIFIED: gettext_noop("Its adjective names a kind, as in many terms, which lifts it."),
    Pattern.MODIFIED: gettext_noop("It is a noun with a modifier, a usual pattern for a term."),
    Pattern.COMPOUND: gettext_noop(
        "It joins nouns with no article between them, a usual pattern for a term."
    ),
    Pattern.NOUN: gettext_noop("It is a single noun, a usual pattern for a term."),
    Pattern.PARTICIPLE: gettext_noop(
        "It has a participle, which more often describes a thing than names it, so it ranks lower."
    ),
    Pattern.ARTICLE: gettext_noop(
        "It has an article inside it, as passing descriptions do more often than terms, so it ranks lower."
    ),
    Pattern.PREPOSITION: gettext_noop("It has a preposition inside it, as few terms do, so it ranks lower."),
    Pattern.WITH_NAME: gettext_noop("It contains a name or an acronym, so it ranks lower."),
    Pattern.ADJECTIVE: gettext_noop(
        "It is an adjective on its own, which is seldom a term, so it ranks lower."
    ),
    Pattern.DESCRIPTION: gettext_noop("It rests on a word that any subject uses, so it ranks lower."),
    Pattern.MISREAD: gettext_noop(
        "Its adjective is nearly always a noun elsewhere and may have been misread, so it ranks far lower."
    ),
    Pattern.PROPER_NAME: gettext_noop("It seems to name a person, a place or a firm, so it ranks far lower."),
}
KINDS: dict[str, Message] = {
    Kind.NAME: gettext_noop("It is written as a name, so it ranks lower."),
    Kind.ACRONYM: gettext_noop("It is an acronym, so it ranks lower."),
    Kind.UNIT: gettext_noop("It is a unit of measure or money, so it ranks lower."),
}
REPEAT = gettext_noop("A better candidate reads just the same, so this one does not pass the filter.")
LONG = gettext_noop("It is longer than most terms, so it ranks lower.")


def explain(candidate: Evidence, parameters: Parameters) -> list[Message]:
    reasons = [_keyness(candidate), _significance(candidate, parameters)]
    if parameters.method == Method.PAPER:
        return [*reasons, gettext_noop("The paper's method ranks by the LLR alone.")]
    optional = [
        _words(candidate),
        _independence(candidate),
        REPEAT if _is_repeat(candidate, parameters) else None,
        _spread(candidate),
        PATTERNS.get(candidate.pattern),
        LONG if candidate.length > USUAL_LENGTH else None,
        KINDS.get(candidate.kind),
    ]
    return reasons + [reason for reason in optional if reason]


def _rounded(value: float) -> float:
    return round(value) if value >= 10 else round(value, 1)


def _keyness(candidate: Evidence) -> Message:
    if not candidate.reference_count:
        return gettext_noop(
            "The general texts never use it. Uses in the economic texts: %(count)s.",
            count=candidate.domain_count,
        )
    if candidate.rf > 1:
        return gettext_noop(
            "For their size, the economic texts use it %(times)s times as often as the general ones do.",
            times=_rounded(candidate.rf),
        )
    return gettext_noop(
        "For their size, the general texts use it %(times)s times as often as the economic ones do.",
        times=_rounded(1 / candidate.rf),
    )


def _significance(candidate: Evidence, parameters: Parameters) -> Message:
    values = {"llr": round(candidate.llr, 2), "threshold": parameters.threshold}
    if candidate.rf <= 1:
        return gettext_noop("It is not typical of these texts, so it does not pass the filter.")
    if candidate.llr > parameters.threshold:
        return gettext_noop(
            "The difference is too large to be chance: its LLR is %(llr)s, and the threshold %(threshold)s.",
            **values,
        )
    if candidate.passes:
        return gettext_noop(
            "It is too rare to pass on its own: its LLR is %(llr)s, and the threshold %(threshold)s. "
            "It passes because its words are typical of these texts.",
            **values,
        )
    return gettext_noop(
        "The difference could be chance, so it does not pass the filter: its LLR is %(llr)s, "
        "and the threshold %(threshold)s.",
        **values,
    )


def _words(candidate: Evidence) -> Message:
    if candidate.word_keyness < TYPICAL:
        return gettext_noop(
            "Its words and their relatives are hardly commoner in these texts, if at all, so it ranks lower."
        )
    return gettext_noop(
        "Its words and their relatives are about %(times)s times commoner in these texts, which lifts it.",
        times=_rounded(candidate.word_keyness),
    )


def _is_repeat(candidate: Evidence, parameters: Parameters) -> bool:
    """Nothing else stops a significant candidate."""
    significant = candidate.rf > 1 and candidate.llr > parameters.threshold
    return significant and not candidate.passes and not is_only_a_piece(candidate)


def _independence(candidate: Evidence) -> Message | None:
    count = candidate.domain_count
    if is_only_a_piece(candidate):
        return gettext_noop("It is only ever a piece of one longer term, so it does not pass the filter.")
    if candidate.pattern == Pattern.ADJECTIVE:
        return None
    if candidate.whole_count * 2 < count < candidate.enclosed_count * 2:
        return gettext_noop(
            "One longer term holds %(enclosed)s of its %(count)s uses, so it ranks lower.",
            enclosed=candidate.enclosed_count,
            count=count,
        )
    if not candidate.whole_count:
        return gettext_noop("It is never clearly a complete phrase, so it ranks lower.")
    if candidate.whole_count * 2 < count:
        return gettext_noop(
            "It is clearly a complete phrase in only %(whole)s of its %(count)s uses, so it ranks lower.",
            whole=candidate.whole_count,
            count=count,
        )
    return gettext_noop(
        "It is a complete phrase in %(whole)s of its %(count)s uses, which lifts it.",
        whole=candidate.whole_count,
        count=count,
    )


def _spread(candidate: Evidence) -> Message:
    if candidate.document_count == 1:
        return gettext_noop("Only one document uses it, and terms that more documents use rank higher.")
    return gettext_noop(
        "It is used in %(documents)s documents, and a wider spread lifts it.",
        documents=candidate.document_count,
    )
