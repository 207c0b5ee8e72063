"""The terms that people have worked on, which outlive the runs that found them."""

from collections.abc import Collection, Iterator

from django.db import models
from django.db.models import Exists, ForeignObjectRel, OuterRef, Q, QuerySet
from more_itertools import chunked

from extraction import columns
from extraction.contexts import latest_candidates, varied_excerpts
from extraction.models import Candidate, Project, Run, Term
from extraction.store import short_transaction, update_rows

CURATED = (
    Q(is_corrected=True)
    | Q(is_added=True)
    | Q(is_stopped=True)
    | Q(merged_into__isnull=False)
    | ~Q(definition="", english="")
)
EXAMPLE_WIDTH = 160
TERMS_A_COMMIT = 1000


def references() -> list[ForeignObjectRel]:
    """Whatever points at a term, candidates aside. Most of it is annotation's, which can't be imported."""
    fields = Term._meta.get_fields(include_hidden=True)
    return [f for f in fields if isinstance(f, ForeignObjectRel) and f.related_model is not Candidate]


def judged_ids(project: Project) -> set[int]:
    """The terms with labels, decisions, comments or curation. Other projects' ids may be among them."""
    return _ids(project, [each for each in references() if each.on_delete is not models.CASCADE])


def ids_in_use(project: Project) -> set[int]:
    """The `judged_ids`, and those of the terms in any round or queue."""
    return _ids(project, references())


def unused_terms() -> QuerySet[Term]:
    """Those that no run found and nobody worked on."""
    terms = Term.objects.exclude(CURATED).filter(~Exists(Candidate.objects.filter(term=OuterRef("pk"))))
    for each in references():
        terms = terms.filter(~Exists(_rows(each).filter(**{each.field.name: OuterRef("pk")})))
    return terms


def terms_among(project: Project, ids: Collection[int]) -> Iterator[list[Term]]:
    for part in chunked(sorted(ids), TERMS_A_COMMIT):
        # Sifted here, because SQLite would rather walk the project's terms than look the ids up.
        terms = Term.objects.filter(pk__in=part).order_by("pk")
        yield [term for term in terms if term.project_id == project.pk]


def keep_examples(project: Project, current: Run | None) -> None:
    """Copy an example and the forms onto each term in use that `current` doesn't find."""
    missing = ids_in_use(project)
    if missing and current:
        missing.difference_update(columns.column(current, "term_id").tolist())
    for terms in terms_among(project, missing):
        candidates = latest_candidates([term.pk for term in terms if not term.example])
        rows = [
            (excerpt.text, excerpt.document_name, candidates[term_id].forms, term_id)
            for term_id, excerpts in sorted(varied_excerpts(candidates.values(), 1, EXAMPLE_WIDTH).items())
            for excerpt in excerpts
        ]
        if rows:
            with short_transaction():
                update_rows(Term, ["example", "example_source", "last_forms"], rows)


def _rows(reference: ForeignObjectRel) -> QuerySet[models.Model]:
    return reference.field.model._base_manager.order_by()


def _ids(project: Project, wanted: list[ForeignObjectRel]) -> set[int]:
    ids = set(project.terms.filter(CURATED).values_list("pk", flat=True))
    for each in wanted:
        # Reading every project's ids off an index is far quicker than a join with this one's terms.
        name = each.field.attname
        ids.update(_rows(each).filter(**{f"{name}__isnull": False}).values_list(name, flat=True).distinct())
    return ids
