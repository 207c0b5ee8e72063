"""Merging a variant into a main term, and undoing it. Votes stay where they were cast."""

from contextlib import suppress
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from annotation.assignments import share_out
from annotation.curation.stop_list import check_not_stopped
from annotation.models import BroughtAlong, Distinction
from extraction.audit import audit
from extraction.core.messages import InputError, gettext_noop
from extraction.models import Term
from extraction.turns import take_turn


@transaction.atomic
def merge(variant: Term, main: Term, actor: User) -> None:
    """The variant's own variants come along, so that a main term is never itself merged."""
    project = main.project
    take_turn(project.pk)
    variant.refresh_from_db()
    main.refresh_from_db()
    if variant.merged_into_id == main.pk:
        return
    check_mergeable(variant, main)
    for moved in [variant, *variant.variants.order_by("pk")]:
        message = gettext_noop("Merged “%(variant)s” into “%(term)s”.", variant=moved.text, term=main.text)
        audit(project, actor, message)
    _join(variant, main)


def follow_analyser(variant: Term, main: Term, **signal: Any) -> None:
    """Two judged terms that a newer analyser reads as one, unless an admin has already dealt with them."""
    take_turn(main.project.pk)
    variant.refresh_from_db()
    main.refresh_from_db()
    main = main.merged_into or main
    with suppress(InputError):
        check_mergeable(variant, main)
        _join(variant, main)
        message = gettext_noop(
            "Merged %(variant)s into %(term)s: the new analyser reads them as one term.",
            variant=variant.text,
            term=main.text,
        )
        audit(main.project, None, message)


def _join(variant: Term, main: Term) -> None:
    brought = list(variant.variants.values_list("pk", flat=True))
    Term.objects.filter(pk__in=[variant.pk, *brought]).update(merged_into=main)
    BroughtAlong.objects.update_or_create(variant=variant, defaults={"term_ids": brought})
    share_out(main.project, [variant.pk])


def check_mergeable(variant: Term, main: Term) -> None:
    if variant == main:
        raise InputError(gettext_noop("A term can't be merged into itself."))
    for term in (variant, main):
        if term.merged_into:
            raise InputError(
                gettext_noop(
                    "“%(variant)s” is already merged into “%(term)s”.",
                    variant=term.text,
                    term=term.merged_into.text,
                )
            )
        check_not_stopped(term)


@transaction.atomic
def unmerge(variant: Term, actor: User) -> None:
    """The variant stands alone again, with any variants that it had brought along."""
    project = variant.project
    take_turn(project.pk)
    variant.refresh_from_db()
    if not (main := variant.merged_into):
        return
    Term.objects.filter(pk=variant.pk).update(merged_into=None)
    if brought := BroughtAlong.objects.filter(variant=variant).first():
        main.variants.filter(pk__in=brought.term_ids).update(merged_into=variant)
        brought.delete()
    share_out(project, [variant.pk, main.pk])
    message = gettext_noop("Separated “%(variant)s” from “%(term)s”.", variant=variant.text, term=main.text)
    audit(project, actor, message)


@transaction.atomic
def keep_apart(one: Term, other: Term, actor: User) -> None:
    low, high = sorted([one.pk, other.pk])
    if Distinction.objects.get_or_create(term_id=low, other_id=high)[1]:
        message = gettext_noop("Kept “%(one)s” apart from “%(other)s”.", one=one.text, other=other.text)
        audit(one.project, actor, message)
