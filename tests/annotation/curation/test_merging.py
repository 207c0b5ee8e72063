import pytest
from django.core.management import call_command

from annotation.curation import merging
from annotation.curation.suggestions import suggested_pairs
from annotation.discussions import decide
from annotation.learning import start_learned_round
from annotation.membership import add_panelist
from annotation.models import Label, Round, Vote
from annotation.reports.votes import learned_only
from annotation.rounds import set_top, start_round
from extraction.documents import add_texts
from extraction.models import Project, Term
from tests.support.cast import label, make_term
from tests.support.curation import CURATION, act, address, evaluated, let_the_worker_catch_up, queued, trail
from tests.support.ranked import publish_ranking
from tests.support.runs import run_again, term_of, texts


@pytest.fixture
def spellings(project, run):
    return term_of(project, "εταιρεία"), term_of(project, "εταιρία")


def merge(client, variant, main):
    return act(client, "merge", main, variant=variant.pk)


def suggested(project):
    let_the_worker_catch_up()
    names = dict(project.terms.values_list("pk", "text"))
    pairs = suggested_pairs(Project.objects.get(pk=project.pk))
    return {(names[pair.variant_id], names[pair.main_id]) for pair in pairs}


def test_all_three_kinds_of_variant_are_suggested(client, project):
    assert "Looking for variants" in client.get(CURATION).text
    assert suggested(project) == {
        ("εταιρία", "εταιρεία"),
        ("λογαριασμός τράπεζας", "τραπεζικός λογαριασμός"),
        ("ΦΠΑ", "φόρος προστιθέμενης αξίας"),
    }
    acronyms = client.get(f"{CURATION}?reason=acronym").text
    assert "φόρος προστιθέμενης αξίας (ΦΠΑ)" in acronyms
    assert "εταιρία" not in acronyms


def test_an_acronym_with_two_meanings_says_so_and_is_merged_into_one(client, project):
    lines = ["Ο φορέας παροχής ασφάλισης (ΦΠΑ) πληρώνει.", "Ο φορέας παροχής ασφάλισης ελέγχεται."]
    add_texts(project, "domain", texts({"other.txt": lines}))
    run_again(project)
    assert ("ΦΠΑ", "φορέας παροχής ασφάλισης") in suggested(project)
    assert "also define it as" in client.get(CURATION).text
    merge(client, term_of(project, "ΦΠΑ"), term_of(project, "φόρος προστιθέμενης αξίας"))
    assert len(suggested(project)) == 2


def test_a_pair_kept_apart_is_not_suggested_by_later_runs(client, project, spellings):
    main, variant = spellings
    act(client, "keep-apart", main, variant=variant.pk)
    run_again(project)
    assert len(suggested(project)) == 2


def test_a_merge_adds_counts_keeps_votes_and_outlives_a_run(client, project, panel, spellings):
    main, variant = spellings
    label(panel[0], main, 1)
    label(panel[1], variant, 1)
    merge(client, variant, main)
    run_again(project)
    entries = evaluated(project)
    assert "εταιρία" not in entries
    assert entries["εταιρεία"].scores.domain_count == 3 + 2
    assert entries["εταιρεία"].votes == {panel[0].pk: 1, panel[1].pk: 1}
    assert not entries["εταιρεία"].has_conflict
    assert "εταιρία" not in queued(panel[2])


def test_a_conflict_is_shown_before_and_after_the_merge(client, project, panel, spellings):
    main, variant = spellings
    label(panel[0], main, 1)
    label(panel[0], variant, 3)
    let_the_worker_catch_up()
    assert "Conflicting votes" in client.get(CURATION).text
    assert (
        "votes on these terms conflict"
        in client.get(address("merge-preview", main), {"other": variant.pk}).text
    )
    assert "Conflicting votes" in merge(client, variant, main).text
    assert "Conflicting votes" in client.get(f"{CURATION}merged/").text
    assert Label.objects.count() == Vote.objects.count() == 2


def test_undoing_a_merge_restores_the_list_and_the_queue(client, project, panel, spellings):
    main, variant = spellings
    before = evaluated(project), queued(panel[0])
    for _double_click in range(2):
        merge(client, variant, main)
    for _double_click in range(2):
        act(client, "unmerge", variant)
    assert (evaluated(project), queued(panel[0])) == before
    assert trail(project) == ["Merged “εταιρία” into “εταιρεία”.", "Separated “εταιρία” from “εταιρεία”."]


def test_a_main_term_brings_its_variants_along_and_gets_them_back(client, project, spellings):
    main, variant = spellings
    bank = term_of(project, "τράπεζα")
    merge(client, variant, main)
    merge(client, main, bank)
    assert set(bank.variants.all()) == {main, variant}
    act(client, "unmerge", main)
    assert (list(bank.variants.all()), list(main.variants.all())) == ([], [variant])


def test_merges_that_make_no_sense_are_refused(client, project, outsider, spellings):
    main, variant = spellings
    bank = term_of(project, "τράπεζα")
    assert "into itself" in merge(client, main, main).text
    merge(client, variant, main)
    assert "already merged" in merge(client, main, variant).text
    act(client, "stop-term", bank)
    assert "on the stop list. Take it off" in merge(client, main, bank).text
    assert merge(client, make_term(Project.objects.get(slug="other"), "ξένος"), main).status_code == 404
    assert act(client, "merge", main, variant="9" * 30).status_code == 404
    assert list(Term.objects.exclude(merged_into=None)) == [variant]


def test_the_panel_gets_a_main_term_in_place_of_its_queued_variant(admin, project, panel):
    set_top(publish_ranking(project, ["πρώτος", "δεύτερος", "τρίτος", "τέταρτος"]), 1, None, None)
    merging.merge(term_of(project, "πρώτος"), term_of(project, "δεύτερος"), admin)
    merging.merge(term_of(project, "τρίτος"), term_of(project, "τέταρτος"), admin)
    assert queued(panel[0]) == ["δεύτερος"]
    publish_ranking(project, ["τρίτος", "πρώτος", "δεύτερος", "τέταρτος"])
    assert queued(panel[0]) == ["τέταρτος"]


def test_a_deeper_round_asks_about_a_main_term_only_while_its_variant_is_merged(admin, project, panel):
    run = publish_ranking(project, ["πρώτος", "δεύτερος", "τρίτος"])
    set_top(run, 1, None, None)
    merging.merge(term_of(project, "δεύτερος"), term_of(project, "τρίτος"), admin)
    set_top(run, 2, None, None)
    assert set(queued(panel[0])) == {"πρώτος", "τρίτος"}
    merging.unmerge(term_of(project, "δεύτερος"), admin)
    assert set(queued(panel[0])) == {"πρώτος", "δεύτερος"}


@pytest.fixture
def pair(project, panel):
    """A queued variant, and a main term that no round has."""
    set_top(publish_ranking(project, ["πρώτος", "δεύτερος", "τρίτος"]), 1, None, None)
    return term_of(project, "πρώτος"), term_of(project, "δεύτερος")


def test_a_main_term_is_asked_about_while_its_variant_is_unsettled(admin, panel, pair):
    variant, main = pair
    label(panel[0], variant, 5)
    merging.merge(variant, main, admin)
    assert queued(panel[1]) == []
    label(panel[0], variant, 1)
    assert queued(panel[1]) == [main.text]
    decide(variant, 1, "Plain enough", admin)
    assert queued(panel[1]) == []


def test_a_newcomer_is_asked_about_a_main_term_whose_variant_was_unanimous(admin, project, panel, pair):
    variant, main = pair
    for seat in panel:
        label(seat, variant, 1)
    merging.merge(variant, main, admin)
    assert queued(add_panelist(project, "economist4", admin)) == [main.text]


def test_a_main_term_still_awaits_everyone_during_calibration(admin, project, panel, pair):
    variant, main = pair
    merging.merge(variant, main, admin)
    for seat in panel[:2]:
        label(seat, main, 1)
    start_round(project, Round.Kind.CALIBRATION, [term_of(project, "τρίτος").pk])
    assert project.outcomes.get().basis == "provisional"


def test_a_learned_round_leaves_a_main_term_that_stands_in_for_its_variant(admin, project, pair):
    merging.merge(*pair, admin)
    started = start_learned_round(project.current_run, 5, None, admin)
    assert [entry.term.text for entry in started.entries.all()] == ["τρίτος"]


def test_a_lone_vote_on_a_merge_is_not_unanimous_while_the_rest_wait(admin, project, panel):
    publish_ranking(project, ["πρώτος", "δεύτερος", "τρίτος"])
    label(panel[0], term_of(project, "πρώτος"), 1)
    merging.merge(term_of(project, "δεύτερος"), term_of(project, "πρώτος"), admin)
    start_round(project, Round.Kind.CALIBRATION, [term_of(project, "τρίτος").pk])
    assert evaluated(project)["πρώτος"].basis == "provisional"


def test_a_begun_term_of_a_learned_round_passes_to_its_main_term(admin, project, panel):
    run = publish_ranking(project, ["πρώτος", "δεύτερος", "τρίτος"], passing=0)
    variant, main = term_of(project, "πρώτος"), term_of(project, "τρίτος")
    start_round(project, Round.Kind.LEARNED, [variant.pk], run=run)
    label(panel[0], variant, 1)
    merging.merge(variant, main, admin)
    assert (queued(panel[1]), evaluated(project)["τρίτος"].basis) == (["τρίτος"], "provisional")
    label(panel[1], main, 1)
    assert set(learned_only(project)) == {variant.pk, main.pk}


def test_curation_changes_neither_agreement_nor_precision(client, project, panel, spellings, capsys):
    main, variant = spellings
    bank, loan = term_of(project, "τράπεζα"), term_of(project, "δάνειο")
    for term, choices in {main: (1, 1, 2), variant: (3, 3), bank: (5, 5, 2), loan: (1,)}.items():
        for seat, choice in zip(panel, choices, strict=False):
            label(seat, term, choice)

    def report():
        call_command("report", "--json", "--project=economy")
        return capsys.readouterr().out

    before = report()
    merge(client, variant, main)
    act(client, "stop-term", bank)
    act(client, "stop-term", loan)
    client.post(address("term", main), {"text": "Εταιρεία"})
    client.post(f"{CURATION}added/", {"terms": "ασφαλιστική εισφορά"})
    assert "alpha_ordinal" in before
    assert report() == before
