"""Labelling in tables, and a panellist's own history."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django_tables2 import RequestConfig

from annotation.access import Request, own_seat, own_term
from annotation.cards import cards_of
from annotation.classes import choice_names, classes_of
from annotation.delivery import LARGEST_ID
from annotation.queue import waiting
from annotation.views.desk.tables import ROWS, OwnLabelFilter, OwnLabelTable, QueueTable, vote_choices


class PlaceForm(forms.Form):
    # A position in the queue. Page numbers would shift as terms are labelled and leave it.
    after = forms.IntegerField(min_value=0, max_value=LARGEST_ID)


def label_table(request: Request, slug: str) -> HttpResponse:
    seat = own_seat(request, slug)
    place = PlaceForm(request.GET)
    queue = waiting(seat)
    if place.is_valid():
        queue = queue.filter(position__gt=place.cleaned_data["after"])
    rows = list(queue.values_list("term", "position")[: ROWS + 1])
    context = {
        "project": seat.project,
        "seat": seat,
        "table": QueueTable(cards_of(seat.project, [row[0] for row in rows[:ROWS]], excerpts=1)),
        "next_after": rows[ROWS - 1][1] if len(rows) > ROWS else None,
        "classes": classes_of(seat.project),
        "choices": vote_choices(seat.project),
    }
    return render(request, "annotation/desk/table.html", context)


def own_labels(request: Request, slug: str) -> HttpResponse:
    seat = own_seat(request, slug)
    chosen = OwnLabelFilter(request.GET, seat)
    is_filtered = chosen.form.has_changed()
    table = OwnLabelTable(
        chosen.qs,
        request.GET.get("page"),
        empty_text=None if is_filtered else _("The terms that you label will be listed here."),
    )
    RequestConfig(request, paginate=False).configure(table)
    table.turn_to_page(seat.project)
    context = {
        "project": seat.project,
        "seat": seat,
        "filter": chosen,
        "table": table,
        "choices": vote_choices(seat.project),
    }
    is_fragment = request.htmx and not request.htmx.history_restore_request
    return render(request, "annotation/desk/own_labels.html" + ("#results" if is_fragment else ""), context)


def own_label(request: Request, slug: str, term_id: int) -> HttpResponse:
    seat = own_seat(request, slug)
    term = own_term(seat, term_id)
    labels = [(label.made_at, label, "") for label in term.labels.filter(panelist=seat).order_by("-pk")]
    comments = [(each.created_at, None, each.text) for each in term.comments.filter(author=seat.user)]
    context = {
        "project": seat.project,
        "seat": seat,
        "card": cards_of(seat.project, [term.pk])[0],
        "vote": seat.votes.filter(term=term).first(),
        "history": sorted([*labels, *comments], key=lambda entry: entry[0], reverse=True),
        "names": choice_names(seat.project),
        "choices": vote_choices(seat.project),
    }
    return render(request, "annotation/desk/own_label.html", context)
