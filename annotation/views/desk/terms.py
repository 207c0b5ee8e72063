"""The desk itself, and the terms that it fetches ahead."""

import re
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from annotation.access import Request, own_seat
from annotation.cards import cards_of
from annotation.classes import choice_names, classes_of
from annotation.delivery import LONGEST_COMMENT, stamp_of
from annotation.models import Comment, Guidelines, Panelist
from annotation.queue import next_term_ids, progress_of
from extraction.store import snapshot

KNOWN_AHEAD = 300
CARDS_WITH_THE_PAGE = 8
CARDS_A_REQUEST = 30


def desk(request: Request, slug: str) -> HttpResponse:
    seat = own_seat(request, slug)
    context = {
        "seat": seat,
        "classes": classes_of(seat.project),
        "names": dict(sorted(choice_names(seat.project).items())),
        "guidelines": Guidelines.objects.filter(project=seat.project).values_list("text", flat=True).first(),
        "longest_comment": LONGEST_COMMENT,
    }
    return render(request, "annotation/desk/desk.html", context | _ahead(seat, set(), CARDS_WITH_THE_PAGE))


def more_terms(request: Request, slug: str) -> HttpResponse:
    """The head of the queue, with cards for the first terms that aren't listed in `have`."""
    seat = own_seat(request, slug)
    if request.GET.get("seat") != stamp_of(seat):
        return HttpResponse(status=409)
    have = set(map(int, re.findall(r"\d{1,18}", request.GET.get("have", ""))))
    return render(request, "annotation/desk/cards.html", _ahead(seat, have, CARDS_A_REQUEST))


def _ahead(seat: Panelist, have: set[int], count: int) -> dict[str, Any]:
    # A label saved between the two would be counted twice by the desk.
    with snapshot():
        order, progress = next_term_ids(seat, KNOWN_AHEAD), progress_of(seat)
    wanted = [term_id for term_id in order if term_id not in have][:count]
    skipped = set(seat.votes.filter(term__in=wanted, is_skipped=True).values_list("term", flat=True))
    own = Comment.objects.filter(author=seat.user, term__in=wanted).order_by("created_at", "pk")
    comments = dict(own.values_list("term", "text"))
    cards = cards_of(seat.project, wanted)
    return {
        "project": seat.project,
        "order": order,
        "progress": progress,
        "cards": [(card, card.term.pk in skipped, comments.get(card.term.pk, "")) for card in cards],
    }
