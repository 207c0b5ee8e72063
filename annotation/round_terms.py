"""Which terms a round asks about. Each function gives term ids in the order of work."""

from collections import Counter
from collections.abc import Collection
from itertools import chain, zip_longest
from random import Random

from django.db.models import QuerySet

from annotation.models import Vote
from annotation.outcomes import batches
from extraction.models import Candidate, Run


def top_terms(run: Run, depth: int) -> list[int]:
    return list(_top(run, depth).values_list("term", flat=True))


def calibration_terms(run: Run, size: int, depth: int) -> list[int]:
    """A mix from all over the top of the list, of the terms that have the fewest labels."""
    top = _top(run, depth).filter(term__merged_into=None, term__is_stopped=False)
    term_ids = list(top.values_list("term", flat=True))
    labels = Counter(Vote.objects.cast().filter(term__in=top.values("term")).values_list("term", flat=True))
    _random(run).shuffle(term_ids)
    return sorted(term_ids, key=lambda term_id: labels[term_id])[:size]


def pooled_terms(run: Run, measures: Collection[str], depth: int) -> list[int]:
    """The top of each ranking, every term at the best place that it has in any."""
    rankings = run.rankings.filter(measure__in=measures).order_by("measure")
    by_place = zip_longest(*(ranking.term_ids[:depth].tolist() for ranking in rankings))
    return [term_id for term_id in dict.fromkeys(chain.from_iterable(by_place)) if term_id]


def sampled_terms(run: Run, size: int, first_rank: int, last_rank: int) -> list[int]:
    """An even draw from these ranks. It stays in random order, so that half of it is a fair sample too."""
    stratum = range(first_rank, last_rank + 1)
    ranks = _random(run).sample(stratum, min(size, len(stratum)))
    term_at: dict[int, int] = {}
    for batch in batches(ranks):
        term_at.update(run.candidates.filter(rank__in=batch).values_list("rank", "term"))
    return [term_at[rank] for rank in ranks]


def _top(run: Run, depth: int) -> QuerySet[Candidate]:
    return run.candidates.filter(rank__lte=min(depth, run.passing_count)).order_by("rank")


def _random(run: Run) -> Random:
    """Repeatable, and different for each new round."""
    return Random(f"{run.number} {run.project.rounds.count()}")
