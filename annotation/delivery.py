"""Takes in what a browser's outbox sends: labels and comments, perhaps late and perhaps twice."""

from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django import forms
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation.cards import terms_among
from annotation.labels import record_labels
from annotation.models import Choice, Comment, Label, Panelist
from annotation.stale_pages import outlast_undos, spare_unseen_labels
from extraction.turns import take_turn

LONGEST_COMMENT = 2000
LARGEST_ID = 2**63 - 1
SOURCES = [each for each in Label.Source.choices if each[0] != Label.Source.IMPORT]


class ItemForm(forms.Form):
    """A label, which has a choice, or a comment, which has text."""

    uuid = forms.UUIDField()
    term = forms.IntegerField(min_value=1, max_value=LARGEST_ID)
    # Milliseconds since it was made. A browser's clock can be wrong by years and still measure this.
    age = forms.FloatField()
    choice = forms.TypedChoiceField(choices=Choice.choices, coerce=int, required=False, empty_value=None)
    unsure = forms.BooleanField(required=False)
    source = forms.ChoiceField(choices=SOURCES, required=False)
    # On a withdrawal: the label or skip that it takes back.
    undoes = forms.UUIDField(required=False)
    # Given to a page's remaining rows at once, so not meant for a term that has a label.
    blanket = forms.BooleanField(required=False)
    comment = forms.CharField(max_length=LONGEST_COMMENT, required=False)

    def clean_comment(self) -> str:
        # Half an emoji is valid in JSON, but in no database.
        return self.cleaned_data["comment"].encode(errors="replace").decode()

    def clean(self) -> None:
        if (self.cleaned_data.get("choice") is None) == (not self.cleaned_data.get("comment")):
            raise forms.ValidationError("Either a choice or a comment is needed.")


def stamp_of(seat: Panelist) -> str:
    """Names a seat's outbox. An id alone would do for a stranger's, on a site rebuilt at the same address."""
    return f"{seat.pk}-{int(seat.joined_at.timestamp())}"


def deliver(seat: Panelist, items: list[dict[str, Any]], after: UUID | None) -> dict[int, str]:
    """Store each item once, in order, and say by index why any could not be stored.

    `after` is the last label that this outbox delivered before these.
    """
    sent = [ItemForm({name: str(value) for name, value in item.items()}) for item in items]
    valid = {index: form.cleaned_data for index, form in enumerate(sent) if form.is_valid()}
    known = terms_among(seat.project_id, [item["term"] for item in valid.values()])
    refused = {index: _("It was damaged in the browser.") for index in range(len(sent)) if index not in valid}
    for index, item in valid.items():
        if item["term"] not in known:
            refused[index] = _("The term is no longer in the project.")
    overtaken = _store(seat, [item for index, item in valid.items() if index not in refused], after)
    for index, item in valid.items():
        if item["uuid"] in overtaken:
            refused[index] = _("You labelled it on another device, and that label stays.")
    return refused


def _store(seat: Panelist, items: list[dict[str, Any]], after: UUID | None) -> set[UUID]:
    """Gives the uuids that it passed over."""
    now = timezone.now()
    comments = [
        Comment(
            uuid=item["uuid"],
            term_id=item["term"],
            author_id=seat.user_id,
            text=item["comment"],
            created_at=_made_at(item, seat, now),
        )
        for item in items
        if item["comment"]
    ]
    labels = [
        Label(
            uuid=item["uuid"],
            panelist=seat,
            term_id=item["term"],
            choice=item["choice"],
            is_unsure=item["unsure"],
            source=item["source"] or Label.Source.DESK,
            made_at=_made_at(item, seat, now),
        )
        for item in items
        if not item["comment"]
    ]
    with transaction.atomic():
        # Two tabs may send the same items at once.
        take_turn(seat.project_id)
        outlast_undos(seat, labels)
        _keep_in_order(labels, after)
        expected = {item["uuid"]: item["undoes"] for item in items if item["undoes"] or item["blanket"]}
        overtaken = spare_unseen_labels(seat, labels, expected)
        record_labels(seat.project_id, [label for label in labels if label.uuid not in overtaken])
        Comment.objects.bulk_create(comments, ignore_conflicts=True)
    return overtaken


def _made_at(item: dict[str, Any], seat: Panelist, now: datetime) -> datetime:
    oldest = (now - seat.joined_at).total_seconds()
    return now - timedelta(seconds=max(0, min(item["age"] / 1000, oldest)))


def _keep_in_order(labels: list[Label], after: UUID | None) -> None:
    """A slow request makes its labels look younger, so date none before the one that it follows."""
    earlier = Label.objects.filter(uuid__in=[label.uuid for label in labels] + ([after] if after else []))
    latest = max(earlier.values_list("made_at", flat=True), default=None)
    for label in labels:
        if latest and label.made_at <= latest:
            label.made_at = latest + timedelta.resolution
        latest = label.made_at
