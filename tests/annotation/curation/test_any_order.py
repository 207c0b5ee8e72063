"""Whatever admins do, and in whatever order, labels stay on their terms and every page opens."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from annotation.curation import additions, merging, stop_list
from annotation.learning import start_learned_round
from annotation.models import Label
from extraction.core.messages import InputError
from extraction.core.result import Method
from extraction.documents import add_texts, documents_of, remove_documents
from extraction.models import Project, Term
from extraction.publishing import go_back_to
from extraction.runs import delete_run
from tests.support.cast import label
from tests.support.curation import CURATION, address, evaluated, let_the_worker_catch_up, queued
from tests.support.runs import DOMAIN, LENIENT, run_again, texts

STEPS = 40
WORDS = ["επιτόκιο", "δάνειο", "ανεργία", "φόρος", "δημόσιο χρέος", "κατώτατος μισθός", "μέρισμα"]
LISTS = [CURATION + tab for tab in ("", "merged/", "flagged/", "stop-list/", "added/")] + [
    f"/projects/economy/{page}/" for page in ("runs", "runs/compare", "candidates", "panel")
]


def actions(project, panel, admin, dice):
    terms = list(project.terms.filter(text__in=WORDS).order_by("pk"))
    runs = list(project.runs.published().order_by("pk"))
    name = dice.choice(sorted(DOMAIN))
    yield lambda: run_again(project, replace(LENIENT, method=dice.choice(list(Method))))
    yield lambda: add_texts(project, "domain", texts({name: DOMAIN[name]}))
    yield lambda: remove_documents(project, documents_of(project, "domain").filter(name=name), admin)
    yield lambda: additions.add_terms(project, [dice.choice(WORDS)], admin)
    if runs:
        yield lambda: go_back_to(dice.choice(runs), admin)
        yield lambda: delete_run(dice.choice(runs), admin)
        yield lambda: start_learned_round(project.current_run, 5, None, admin)
    if terms:
        term, other = dice.choices(terms, k=2)
        yield from [lambda: label(dice.choice(panel), term, dice.randint(1, 5))] * 3
        yield from [lambda: merging.merge(term, other, admin)] * 2
        yield lambda: merging.unmerge(term, admin)
        yield lambda: stop_list.stop(project, [term], admin)
        yield lambda: stop_list.restore(term, admin)
        yield lambda: additions.take_back(term, admin)


@pytest.mark.parametrize("seed", range(3))
def test_labels_stay_and_pages_open(client, panel, admin, run, seed):
    dice, labels = Random(seed), set()
    for step in range(1, STEPS + 1):
        with suppress(InputError):
            dice.choice(list(actions(Project.objects.get(), panel, admin, dice)))()
        if dice.random() < 0.5:
            let_the_worker_catch_up()
        before, labels = labels, set(Label.objects.values_list("pk", "term__key", "choice"))
        assert before <= labels
        assert not Term.objects.filter(merged_into__merged_into__isnull=False).exists()
        listed = {entry.id for entry in evaluated(run.project).values()}
        for term in Term.objects.exclude(labels=None):
            main = term.merged_into or term
            assert (main.pk in listed) != main.is_stopped
        assert set(queued(panel[0])) <= set(Term.objects.listed().values_list("text", flat=True))
        if step % 10 == 0:
            pages = [*LISTS, *(address("term", term) for term in Term.objects.filter(text__in=WORDS))]
            assert {client.get(page).status_code for page in pages} == {200}
