"""Deciding what a file's labels and decisions change. Nothing older ever replaces something newer."""

from collections import Counter, defaultdict
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from annotation.imports.statements import Opinion, Ruling
from annotation.models import Choice, Decision, Label, Vote
from annotation.outcomes import batches


class Effect(Enum):
    NEW = auto()
    CHANGED = auto()
    SAME = auto()
    # The site has something newer, which stays.
    OUTDATED = auto()


class Past(NamedTuple):
    choice: int
    is_unsure: bool
    made_at: datetime
    source: str
    file_saved_at: datetime | None


class History:
    """What the site already holds on some terms."""

    def __init__(self, term_ids: set[int], saved_at: datetime | None) -> None:
        self.saved_at = saved_at
        self.labels: defaultdict[tuple[int, int], list[Past]] = defaultdict(list)
        self.votes: dict[tuple[int, int], Past] = {}
        self.decisions: defaultdict[int, list[Decision]] = defaultdict(list)
        self.matched: Counter[tuple] = Counter()
        for batch in batches(term_ids):
            labels = Label.objects.filter(term__in=batch).order_by("made_at", "pk")
            for voter, term_id, *past in labels.values_list("panelist", "term", *Past._fields):
                self.labels[voter, term_id].append(Past(*past))
            for voter, term_id in Vote.objects.filter(term__in=batch).cast().values_list("panelist", "term"):
                judged = [each for each in self.labels[voter, term_id] if each.choice != Choice.SKIPPED]
                self.votes[voter, term_id] = judged[-1]
            for decision in Decision.objects.filter(term__in=batch).order_by("pk"):
                self.decisions[decision.term_id].append(decision)

    def effect_of(self, opinion: Opinion, seat: tuple[int, int]) -> Effect:
        labels, vote = self.labels.get(seat, []), self.votes.get(seat)
        if opinion.made_at:
            return self._effect_of_dated(opinion.made_at, opinion.choice, seat)
        if _says_no_more(opinion, vote, labels):
            return Effect.SAME
        if opinion.is_untouched and labels:
            return Effect.OUTDATED
        # An answer that was given and then changed comes from an old copy of the file.
        since = opinion.downloaded_at
        if any(_repeats(opinion, past) for past in labels if not since or past.made_at >= since):
            return Effect.OUTDATED
        if not vote:
            return Effect.NEW
        return Effect.OUTDATED if self._is_newer(vote, opinion) else Effect.CHANGED

    def time_of(self, opinion: Opinion, seat: tuple[int, int], now: datetime) -> datetime:
        """A workbook's labels date from its download, so that those of a later workbook outrank them."""
        if opinion.made_at:
            return opinion.made_at
        judged = [past.made_at for past in self.labels.get(seat, []) if past.choice != Choice.SKIPPED]
        return max([opinion.downloaded_at or now, *judged])

    def effect_of_ruling(self, ruling: Ruling, term_id: int) -> Effect:
        earlier = self.decisions.get(term_id)
        if not earlier:
            return Effect.NEW
        if not ruling.made_at:
            return Effect.SAME if earlier[-1].value == ruling.value else Effect.OUTDATED
        if (ruling.made_at, ruling.value) in [(each.created_at, each.value) for each in earlier]:
            return Effect.SAME
        return Effect.CHANGED if ruling.made_at > earlier[-1].created_at else Effect.OUTDATED

    def _effect_of_dated(self, made_at: datetime, choice: int | None, seat: tuple[int, int]) -> Effect:
        """It takes its place in the history by its date, so it need only not be there already."""
        act = (made_at, choice)
        self.matched[seat, act] += 1
        labels, vote = self.labels.get(seat, []), self.votes.get(seat)
        if self.matched[seat, act] <= sum((past.made_at, past.choice) == act for past in labels):
            return Effect.SAME
        if not vote or choice in (vote.choice, Choice.SKIPPED):
            return Effect.NEW
        return Effect.CHANGED if made_at >= vote.made_at else Effect.OUTDATED

    def _is_newer(self, vote: Past, opinion: Opinion) -> bool:
        if vote.made_at == opinion.downloaded_at:
            # It came from another copy of this workbook.
            return bool(self.saved_at and vote.file_saved_at and vote.file_saved_at > self.saved_at)
        if opinion.downloaded_at:
            return vote.made_at > opinion.downloaded_at
        # An imported label bears the time of its import, which says nothing of which file is older.
        return vote.source != Label.Source.IMPORT and bool(self.saved_at and vote.made_at > self.saved_at)


def _repeats(opinion: Opinion, past: Past) -> bool:
    return opinion.choice == past.choice and opinion.is_unsure in (None, past.is_unsure)


def _says_no_more(opinion: Opinion, vote: Past | None, labels: list[Past]) -> bool:
    if opinion.choice == Choice.SKIPPED:
        return bool(labels)
    return _repeats(opinion, vote) if vote else opinion.choice == Choice.WITHDRAWN
