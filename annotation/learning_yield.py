"""How many of a learned round's latest terms were real, which tells a team when to stop."""

from typing import NamedTuple

from django.db.models import Min
from more_itertools import chunked

from annotation.evaluated.selection import ACCEPTED
from annotation.models import Label, Outcome, Round

STRETCH = 50
STRETCHES_SHOWN = 12
# Fewer say little, and would give away single votes.
FEWEST_TERMS = 10
# Below this share, a term costs more than five judgements.
LOW_SHARE = 0.2


class Stretch(NamedTuple):
    accepted: int
    judged: int

    @property
    def share(self) -> float:
        return self.accepted / self.judged

    @property
    def is_low(self) -> bool:
        return self.judged == STRETCH and self.share < LOW_SHARE


def yield_of(of_round: Round) -> list[Stretch]:
    """The round's terms in the order of their first labels, in stretches that end at the latest.

    It counts the panel's classes, each on a term that was queued before the learner saw its labels.
    """
    term_ids = of_round.assignments.filter(is_labelled=True).values("term")
    classes = dict(Outcome.objects.filter(term__in=term_ids).exclude(value=None).values_list("term", "value"))
    firsts = Label.objects.filter(term__in=term_ids).values_list("term").annotate(first=Min("pk"))
    latest_first = [
        classes[term_id] in ACCEPTED for term_id, _ in firsts.order_by("-first") if term_id in classes
    ]
    stretches = [Stretch(sum(part), len(part)) for part in chunked(latest_first, STRETCH)]
    return [each for each in stretches if each.judged >= FEWEST_TERMS][:STRETCHES_SHOWN][::-1]
