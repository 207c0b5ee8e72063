"""The terms that an admin means by typing expressions."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction

from extraction.core.analysers import BUILT_IN
from extraction.core.folding import fold
from extraction.core.keys import BEFORE_ADJECTIVE
from extraction.core.messages import InputError, gettext_noop
from extraction.models import Project, Run, Term
from extraction.turns import take_turn


def terms_meant(project: Project, expressions: Sequence[str]) -> list[Term]:
    """Each term once. One that the project lacks is unsaved, under the key that a run would give it."""
    # The analyser is slow to import, and most pages never need it.
    from extraction.core.expressions import keys_of

    run = project.current_run
    keys = keys_of(list(expressions), run.settings.analyser if run else BUILT_IN)
    by_key = {term.key: term for term in project.terms.filter(key__in=keys)}
    by_spelling = defaultdict(list)
    spellings = [fold(text) + dot for text in expressions for dot in ("", ".")]
    for term in project.terms.filter(folded__in=spellings).order_by("pk"):
        by_spelling[term.folded].append(term)
    meant: dict[str, Term] = {}
    for text, key in zip(expressions, keys, strict=True):
        if not any(map(str.isalpha, key)):
            raise InputError(gettext_noop("“%(text)s” has no word that could be a term.", text=text))
        # The dot of δισ. can't be told from one that ends a pasted line.
        dotted = f"{text}."
        options = _spelled(text, by_spelling[fold(text)]) or _spelled(dotted, by_spelling[fold(dotted)])
        term = by_key.get(key) or _new_term(project, text, key)
        if options and term not in options:
            term = options[0]
        meant.setdefault(term.key, term)
    return list(meant.values())


@transaction.atomic
def save_new(project: Project, terms: Sequence[Term]) -> list[Term]:
    """The same terms as they are stored now, all of them saved."""
    take_turn(project.pk)
    if new := [term for term in terms if not term.pk]:
        # A run adds the keys that were free when it began to save, and would trip over these.
        if project.runs.running().filter(stage=Run.Stage.STORING).exists():
            raise InputError(
                gettext_noop(
                    "A run is saving its own terms just now, so nothing was entered. Try again in a minute."
                )
            )
        Term.objects.bulk_create(new, ignore_conflicts=True)
    keys = [term.key for term in terms]
    stored = {term.key: term for term in project.terms.filter(key__in=keys)}
    return [stored[key] for key in keys if key in stored]


def _spelled(text: str, alike: list[Term]) -> list[Term]:
    """Accents may be left out, but never guessed: νομος could be νόμος or νομός."""
    if exact := [term for term in alike if term.text.casefold() == text.casefold()]:
        return exact
    if fold(text) != text.casefold():
        return []
    if len(spellings := sorted({term.text.lower() for term in alike})) > 1:
        message = gettext_noop(
            "“%(text)s” is ambiguous. Write one of: %(options)s.", text=text, options=", ".join(spellings)
        )
        raise InputError(message)
    return alike


def _new_term(project: Project, text: str, key: str) -> Term:
    length = len(key.replace(BEFORE_ADJECTIVE, " ").split())
    return Term(project=project, key=key, text=text, folded=fold(text), length=length)
