"""The reports' names and sentences, shared by the pages and the command."""

from collections.abc import Sequence

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from annotation.access import is_admin
from annotation.core.estimate import Estimate
from annotation.core.precision import ECONOMIC
from annotation.models import Panelist
from extraction.core.result import Measure
from extraction.translation import translate

# Krippendorff's own thresholds.
RELIABLE, TENTATIVE = 0.8, 0.667
# Resampling fewer terms than this gives too narrow an interval, and none at all when they agree.
FEWEST_TERMS = 20
# So many gaps, all to one side, happen by chance less than once in twenty times.
FEWEST_EQUAL_GAPS = 6

MEASURE_NAMES = {
    Measure.RUN: _("The run’s own ranking"),
    Measure.LLR: _("LLR"),
    Measure.FREQUENCY: _("Frequency"),
    Measure.LLR_UNSMOOTHED: _("LLR without smoothing"),
    Measure.IN_BOTH: _("In both corpora, RF > 1"),
    Measure.NON_TERMS: _("Non-terms, RF < 1"),
    Measure.C_VALUE: _("C-value"),
    Measure.TF_IDF: _("TF-IDF"),
    Measure.CHI_SQUARE: _("χ²"),
    Measure.SIMPLE_MATHS: _("Simple-maths keyness"),
}


def person_name(person: Panelist) -> str:
    return gettext("%(name)s (model-labelled)") % {"name": person} if person.is_model else str(person)


def group_name(classes: tuple[int, ...], names: dict[int, str]) -> str:
    return gettext("Classes 1 and 2") if classes == ECONOMIC else names[classes[0]]


def verdict(alpha: Estimate) -> str:
    """What the headline means."""
    if alpha.value is None or alpha.low is None:
        return translate(alpha.reason) if alpha.reason else ""
    if alpha.terms < FEWEST_TERMS:
        return gettext("Too few terms have been given a class by two people to say how far the panel agrees.")
    if alpha.value <= 0:
        return gettext("The panel agrees no more than chance would. Go through the guidelines together.")
    if alpha.value < TENTATIVE and alpha.low <= 0:
        return gettext("The interval reaches 0, so the panel may agree no more than chance would.")
    if alpha.value < TENTATIVE:
        return gettext(
            "The panel agrees more than chance would, but not enough to rely on one person’s labels: "
            "Krippendorff asks for at least 0.667. Talk the disagreements through."
        )
    if alpha.value < RELIABLE:
        reached = TENTATIVE
        meaning = gettext(
            "The panel agrees well enough for tentative conclusions, which Krippendorff allows from 0.667. "
            "Firm ones need 0.800."
        )
    else:
        reached = RELIABLE
        meaning = gettext("The panel agrees well enough to rely on its labels: Krippendorff asks for 0.800.")
    doubt = gettext("The interval also covers a weaker verdict, so more terms could change this.")
    return f"{meaning} {doubt}" if alpha.low < reached else meaning


def leaning(gap: Estimate) -> str:
    """Someone is called stricter or more lenient only where the interval leaves no doubt."""
    if gap.value is None:
        return ""
    # Gaps that are all equal give no interval.
    certain = gap.value if gap.terms >= FEWEST_EQUAL_GAPS else 0
    if (certain if gap.low is None else gap.low) > 0:
        return gettext("Stricter")
    if (certain if gap.high is None else gap.high) < 0:
        return gettext("More lenient")
    return gettext("No clear difference")


def caveats(people: Sequence[Panelist]) -> list[str]:
    """What a reader must know about the people whose votes count."""
    sentence = gettext(
        "An admin sits on the panel and could see the others’ votes, "
        "so their labels may not be independent: %(names)s."
    )
    return model_caveat(people) + _naming(sentence, [person for person in people if is_admin(person.user)])


def model_caveat(people: Sequence[Panelist]) -> list[str]:
    sentence = gettext("Includes model-labelled sample votes, which are not an economist’s: %(names)s.")
    return _naming(sentence, [person for person in people if person.is_model])


def _naming(sentence: str, people: Sequence[Panelist]) -> list[str]:
    return [sentence % {"names": ", ".join(map(str, people))}] if people else []
