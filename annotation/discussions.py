"""What has been said of a term, and an admin's decision on it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import User
from django.db import transaction

from annotation.access import is_admin, note_shown_before_labelling, note_shown_others, seats_of
from annotation.assignments import follow_variants
from annotation.core.settling import FINAL, MALFORMED, Basis
from annotation.models import Comment, Decision, Outcome, Vote
from annotation.outcomes import refresh_outcomes
from extraction.audit import audit
from extraction.core.messages import InputError, gettext_noop
from extraction.models import Term
from extraction.turns import take_turn


@dataclass
class Standing:
    """A term's votes and class, as they are shown to one person."""

    term: Term
    outcome: Outcome | None
    votes: list[Vote] = field(default_factory=list)
    own_vote: Vote | None = None
    # Only an admin can be on the panel and see the votes before giving their own.
    is_seen_too_early: bool = False

    @property
    def tally(self) -> str:
        return _tally(self.votes)

    @property
    def is_decided(self) -> bool:
        return self.outcome is not None and self.outcome.basis == Basis.DECISION

    @property
    def is_settled(self) -> bool:
        return self.outcome is not None and self.outcome.basis in FINAL and not self.outcome.is_disputed

    @property
    def tells_of_others(self) -> bool:
        return self.is_decided or any(vote != self.own_vote for vote in self.votes)


def show_standings(user: User, term_ids: Sequence[int]) -> list[Standing]:
    """For terms that are open to this user, who counts as having seen the votes from now on."""
    terms = Term.objects.select_related("outcome").in_bulk(term_ids)
    standings = {pk: Standing(terms[pk], getattr(terms[pk], "outcome", None)) for pk in term_ids}
    votes = Vote.objects.filter(term__in=term_ids).cast().select_related("panelist__user")
    for vote in votes.order_by("panelist"):
        standings[vote.term_id].votes.append(vote)
        if vote.panelist.user_id == user.pk:
            standings[vote.term_id].own_vote = vote
    _note_shown(user, [standing for standing in standings.values() if standing.tells_of_others])
    return list(standings.values())


def show_thread(user: User, standing: Standing) -> list[Comment | Decision]:
    """Comments and decisions, oldest first. A colleague's comment gives their view away as a vote does."""
    comments = list(standing.term.comments.select_related("author").order_by("pk"))
    decisions = list(standing.term.decisions.select_related("author").order_by("pk"))
    if not standing.tells_of_others and any(comment.author != user for comment in comments):
        _note_shown(user, [standing])
    thread: list[Comment | Decision] = [*comments, *decisions]
    return sorted(thread, key=lambda entry: entry.created_at)


@transaction.atomic
def decide(term: Term, value: int, reason: str, admin: User, tally: str | None = None) -> None:
    """Record a decision. With `tally`, only if the votes are still those that the admin was shown."""
    take_turn(term.project_id)
    votes = list(term.votes.cast().order_by("panelist"))
    if tally is not None and tally != _tally(votes):
        raise InputError(gettext_noop("A vote changed meanwhile. Look at the term again."))
    ruling = {"value": value, "reason": reason, "votes": {str(v.panelist_id): v.value for v in votes}}
    if term.decisions.order_by("pk").values(*ruling).last() == ruling:
        return
    term.decisions.create(author=admin, **ruling)
    refresh_outcomes(term.project_id, [term.pk])
    follow_variants(term.project_id, [term.pk])
    if value == MALFORMED:
        message = gettext_noop("Decided that “%(term)s” is not a well-formed term.", term=term.text)
    else:
        message = gettext_noop("Decided that “%(term)s” is in class %(value)d.", term=term.text, value=value)
    audit(term.project, admin, message)


def _note_shown(user: User, standings: list[Standing]) -> None:
    # Reading must not wait for SQLite's one writer unless there is something to record.
    unseen = [each.term.pk for each in standings if each.own_vote and not each.own_vote.shown_others_at]
    note_shown_others(user, unseen)
    unlabelled = [each for each in standings if not each.own_vote]
    if not unlabelled or not is_admin(user):
        return
    if seat := seats_of(user).filter(project=unlabelled[0].term.project_id).first():
        term_ids = {each.term.pk for each in unlabelled}
        noted = seat.votes.filter(term__in=term_ids).exclude(shown_others_at=None)
        note_shown_before_labelling(seat, term_ids.difference(noted.values_list("term", flat=True)))
        for each in unlabelled:
            each.is_seen_too_early = True


def _tally(votes: Iterable[Vote]) -> str:
    return " ".join(f"{vote.panelist_id}:{vote.value}" for vote in votes)
