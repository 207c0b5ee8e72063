"""Tables in which each row can be labelled: a page of the queue, and one's own labels."""

from typing import Any

import django_filters
import django_tables2 as tables
from django import forms
from django.core.paginator import EmptyPage
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from django_tables2 import LazyPaginator

from annotation.cards import cards_of
from annotation.classes import choice_names
from annotation.core.settling import CLASSES, MALFORMED
from annotation.models import Choice, Comment, Panelist, Vote
from extraction.models import Project
from extraction.search import holding

ROWS = 25
PAGE_NUMBER = forms.IntegerField(min_value=1, max_value=10**9)
CELLS = "annotation/desk/cells.html"


def vote_choices(project: Project) -> list[tuple[int, str]]:
    names = choice_names(project)
    return [(value, names[value]) for value in (*CLASSES, MALFORMED)]


def _classed(name: str) -> dict[str, dict[str, str]]:
    return {"cell": {"class": name}}


class QueueTable(tables.Table):
    """Its rows are cards."""

    term = tables.Column(_("Term"), attrs={"th": {"class": "term"}, "td": {"class": "term", "lang": "el"}})
    excerpts = tables.TemplateColumn(verbose_name=_("In the texts"), template_name=f"{CELLS}#excerpts")
    choice = tables.TemplateColumn(
        verbose_name=_("Your label"), template_name=f"{CELLS}#new-choice", attrs=_classed("choices")
    )

    class Meta:
        orderable = False


class OwnLabelTable(tables.Table):
    """Its rows are one panellist's votes."""

    term = tables.TemplateColumn(
        verbose_name=_("Term"),
        template_name=f"{CELLS}#term",
        order_by=("folded", "term_id"),
        attrs=_classed("term"),
    )
    excerpts = tables.TemplateColumn(
        verbose_name=_("In the texts"), template_name=f"{CELLS}#excerpts", orderable=False
    )
    value = tables.TemplateColumn(
        verbose_name=_("Your label"),
        template_name=f"{CELLS}#own-choice",
        order_by=("value", "pk"),
        attrs=_classed("choices"),
    )
    made_at = tables.TemplateColumn(
        verbose_name=_("When"),
        template_name=f"{CELLS}#when",
        order_by=("made_at", "pk"),
        attrs=_classed("when"),
    )

    class Meta:
        order_by = "-made_at"

    def __init__(self, votes: QuerySet[Vote], page: str | None, **options: Any) -> None:
        try:
            self.page_number = PAGE_NUMBER.clean(page)
        except forms.ValidationError:
            self.page_number = 1
        super().__init__(votes, **options)

    def turn_to_page(self, project: Project) -> None:
        """Show one page, with a use of each of its terms."""
        # Counting the rows would make each search twice.
        self.paginator = LazyPaginator(self.rows, ROWS)
        try:
            self.page = self.paginator.page(self.page_number)
        except EmptyPage:
            self.page = self.paginator.page(1)
        votes = {row.record.term_id: row.record for row in self.page}
        for card in cards_of(project, list(votes), excerpts=1):
            vote = votes[card.term.pk]
            vote.term, vote.excerpts = card.term, card.excerpts


class OwnLabelFilter(django_filters.FilterSet):
    search = django_filters.CharFilter(
        label=_("Search"), method="by_words", max_length=200, widget=forms.SearchInput
    )
    show = django_filters.ChoiceFilter(label=_("Show"), method="by_kind", empty_label=_("All"))

    def __init__(self, data: Any, seat: Panelist) -> None:
        judged = seat.votes.exclude(value=None, is_skipped=False)
        super().__init__(data, judged)
        self.seat = seat
        others = [
            ("unsure", _("Unsure")),
            ("commented", _("With my comment")),
            ("skipped", Choice.SKIPPED.label),
        ]
        self.filters["show"].extra["choices"] = [*vote_choices(seat.project), *others]

    def by_words(self, votes: QuerySet[Vote], name: str, words: str) -> QuerySet[Vote]:
        return votes.filter(holding(words))

    def by_kind(self, votes: QuerySet[Vote], name: str, kind: str) -> QuerySet[Vote]:
        match kind:
            case "unsure":
                return votes.filter(is_unsure=True)
            case "skipped":
                return votes.filter(is_skipped=True)
            case "commented":
                return votes.filter(term__in=Comment.objects.filter(author=self.seat.user).values("term"))
        return votes.filter(value=int(kind))
