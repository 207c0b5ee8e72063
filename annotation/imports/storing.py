"""Storing a checked file, whole or not at all."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from annotation.assignments import follow_variants
from annotation.imports.checking import CheckedFile
from annotation.imports.planning import Plan, Summary, newcomers_in, unstored_terms
from annotation.labels import record_labels
from annotation.membership import add_panelist
from annotation.models import Choice, Comment, Decision, Label
from annotation.outcomes import batches, refresh_outcomes
from extraction.audit import audit
from extraction.core.messages import gettext_noop
from extraction.turns import take_turn


@transaction.atomic
def store(file: CheckedFile, actor: User | None) -> Summary:
    # Two uploads of one file take turns, and the second finds nothing to do.
    take_turn(file.project.pk)
    newcomers = newcomers_in(file)
    for opinion in newcomers:
        add_panelist(file.project, opinion.annotator, actor, is_model=opinion.is_model)
    added = unstored_terms(file)
    for term in added:
        fields = {name: getattr(term, name) for name in ("text", "folded", "length", "is_added")}
        term.pk = file.project.terms.get_or_create(key=term.key, defaults=fields)[0].pk
    plan = Plan(file)
    record_labels(file.project.pk, plan.labels)
    Comment.objects.bulk_create(plan.comments, ignore_conflicts=True)
    _store_decisions(file, plan.decisions, actor)
    summary = plan.summary
    summary.newcomers, summary.added_terms = [opinion.annotator for opinion in newcomers], len(added)
    if summary.changes_anything:
        message = gettext_noop(
            "Imported %(name)s. Labels: %(labels)s. Decisions: %(decisions)s.",
            name=file.name,
            labels=len(plan.labels),
            decisions=summary.decisions,
        )
        audit(file.project, actor, message)
    return summary


def _store_decisions(file: CheckedFile, decisions: list[Decision], actor: User | None) -> None:
    """They count as made in view of the votes as they stood at the time."""
    labels: dict[int, list[Any]] = {decision.term_id: [] for decision in decisions}
    for batch in batches(labels):
        made = Label.objects.filter(term__in=batch).deciding()
        for label in made.values_list("term", "panelist", "choice", "made_at", named=True):
            labels[label.term].append(label)
    for decision in decisions:
        earlier = (label for label in labels[decision.term_id] if label.made_at <= decision.created_at)
        last = {label.panelist: label.choice for label in earlier}
        decision.votes = {voter: choice for voter, choice in last.items() if choice != Choice.WITHDRAWN}
        decision.author = actor
    Decision.objects.bulk_create(decisions)
    refresh_outcomes(file.project.pk, labels)
    follow_variants(file.project.pk, labels)
