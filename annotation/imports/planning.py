"""What a checked file would add to the site as it stands. Nothing here writes."""

import uuid
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils import timezone

from annotation.imports.changes import Effect, History
from annotation.imports.checking import CheckedFile
from annotation.imports.statements import Mention, Opinion, Place, Ruling
from annotation.models import Comment, Decision, Label, Panelist
from annotation.outcomes import batches
from extraction.core.folding import fold
from extraction.core.messages import Message
from extraction.models import Term

# Stands for a term or a person that the import has yet to add.
NOT_STORED = 0


class Change(NamedTuple):
    place: Place
    effect: Effect
    term_id: int
    term: str
    # Empty for a decision.
    annotator: str
    before: int | None
    after: int


@dataclass
class Summary:
    labels: Counter[Effect] = field(default_factory=Counter)
    decisions: int = 0
    comments: int = 0
    # Every label and decision that differs from the site's.
    changes: list[Change] = field(default_factory=list)
    newcomers: list[str] = field(default_factory=list)
    added_terms: int = 0
    notes: list[Message] = field(default_factory=list)

    @property
    def new(self) -> int:
        return self.labels[Effect.NEW]

    @property
    def changed(self) -> int:
        return self.labels[Effect.CHANGED]

    @property
    def same(self) -> int:
        return self.labels[Effect.SAME]

    @property
    def outdated(self) -> int:
        return self.labels[Effect.OUTDATED]

    @property
    def changes_anything(self) -> bool:
        return bool(self.new or self.changed or self.decisions or self.comments)


def preview(file: CheckedFile) -> Summary:
    return Plan(file).summary


class Plan:
    """The rows that a file adds to the site as it stands now."""

    def __init__(self, file: CheckedFile) -> None:
        self.file, self.now = file, timezone.now()
        self.history = History({term.id for term in file.terms.values() if term.id}, file.saved_at)
        self.summary = Summary(notes=file.notes)
        self.summary.newcomers = [opinion.annotator for opinion in newcomers_in(file)]
        self.summary.added_terms = len(unstored_terms(file))
        self.labels: list[Label] = []
        self.decisions: list[Decision] = []
        seats = _seats(file)
        dated = sorted((each.made_at, each.annotator, each.mention) for each in file.opinions if each.made_at)
        self.latest = {(annotator, mention): made_at for made_at, annotator, mention in dated}
        for opinion in file.opinions:
            if opinion.choice is not None:
                self._plan_label(opinion, opinion.choice, seats[opinion.annotator])
        self._plan_comments(seats)
        for ruling in sorted(file.rulings, key=lambda ruling: ruling.made_at or self.now):
            self._plan_decision(ruling)

    def _plan_label(self, opinion: Opinion, choice: int, panelist: Panelist | None) -> None:
        seat = (panelist.pk if panelist else NOT_STORED, self._id_of(opinion.mention))
        effect = self.history.effect_of(opinion, seat)
        # A dated label joins the history, even behind a newer one. Only the file's last word needs naming.
        is_earlier = effect == Effect.OUTDATED and opinion.made_at is not None
        if is_earlier and opinion.made_at != self.latest[opinion.annotator, opinion.mention]:
            effect = Effect.NEW
        self.summary.labels.update({effect, Effect.NEW} if is_earlier else [effect])
        vote = self.history.votes.get(seat)
        self._note(opinion, effect, opinion.annotator, vote.choice if vote else None, choice)
        if is_earlier or effect in (Effect.NEW, Effect.CHANGED):
            self.labels.append(
                Label(
                    panelist_id=seat[0],
                    term_id=seat[1],
                    choice=choice,
                    is_unsure=bool(opinion.is_unsure),
                    is_revision=opinion.is_revision,
                    source=Label.Source.IMPORT,
                    made_at=self.history.time_of(opinion, seat, self.now),
                    received_at=self.now,
                    file_saved_at=self.file.saved_at,
                )
            )

    def _plan_comments(self, seats: dict[str, Panelist | None]) -> None:
        comments: dict[uuid.UUID, Comment] = {}
        for opinion in filter(lambda opinion: opinion.comment, self.file.opinions):
            panelist, term_id = seats[opinion.annotator], self._id_of(opinion.mention)
            author_id = panelist.user_id if panelist else NOT_STORED
            # Named after what it says, so that a second import finds it there.
            name = uuid.uuid5(uuid.NAMESPACE_OID, f"{term_id} {author_id} {opinion.comment}")
            comments[name] = Comment(uuid=name, term_id=term_id, author_id=author_id, text=opinion.comment)
        for batch in batches(comments):
            for name in Comment.objects.filter(uuid__in=batch).values_list("uuid", flat=True):
                del comments[name]
        self.comments = list(comments.values())
        self.summary.comments = len(comments)

    def _plan_decision(self, ruling: Ruling) -> None:
        term_id = self._id_of(ruling.mention)
        effect = self.history.effect_of_ruling(ruling, term_id)
        earlier = self.history.decisions.get(term_id)
        self._note(ruling, effect, "", earlier[-1].value if earlier else None, ruling.value)
        if effect in (Effect.NEW, Effect.CHANGED):
            self.summary.decisions += 1
            made_at = ruling.made_at or self.now
            self.decisions.append(
                Decision(term_id=term_id, value=ruling.value, reason=ruling.reason, created_at=made_at)
            )

    def _note(self, said: Opinion | Ruling, effect: Effect, who: str, before: int | None, after: int) -> None:
        if effect != Effect.SAME:
            term = self.file.terms[said.mention]
            self.summary.changes.append(
                Change(said.place, effect, term.id or 0, term.text, who, before, after)
            )

    def _id_of(self, mention: Mention) -> int:
        return self.file.terms[mention].id or NOT_STORED


def _seats(file: CheckedFile) -> dict[str, Panelist | None]:
    panel = list(file.project.panel.select_related("user"))
    folded = {fold(str(panelist)): panelist for panelist in panel}
    exact = {str(panelist): panelist for panelist in panel}
    names = {opinion.annotator for opinion in file.opinions}
    return {name: exact.get(name) or folded.get(fold(name)) for name in names}


def newcomers_in(file: CheckedFile) -> list[Opinion]:
    """The first opinion of each person who has no seat yet."""
    seats, first = _seats(file), {}
    for opinion in reversed(file.opinions):
        if not seats[opinion.annotator]:
            first[fold(opinion.annotator)] = opinion
    return sorted(first.values(), key=lambda opinion: fold(opinion.annotator))


def unstored_terms(file: CheckedFile) -> list[Term]:
    return list(
        {term.key: term for term in file.terms.values() if isinstance(term, Term) and not term.pk}.values()
    )
