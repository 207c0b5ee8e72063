from dataclasses import replace

import pytest

from annotation.curation.merging import merge, unmerge
from annotation.models import Comment, Decision, Label, Outcome, Vote
from extraction.comparison import Change, compare
from extraction.core import pipeline
from extraction.core.result import Method
from extraction.core.texts import Text
from extraction.documents import add_texts, documents_of, remove_documents
from extraction.models import Candidate, Document, Project, Run, Term
from extraction.publishing import go_back_to
from extraction.runs import delete_run
from tests.support.cast import label
from tests.support.curation import evaluated
from tests.support.runs import DOMAIN, LENIENT, run_again, term_of, work_through_tasks

TRADE = Text("trade.txt", "Ο δασμός αυξήθηκε, και η ανεργία μαζί του.\nΟ δασμός φέρνει ανεργία.\n" * 4)


def remove(project, name):
    remove_documents(project, documents_of(project, "domain").filter(name=name), None)


@pytest.fixture
def reanalyse(project, monkeypatch):
    """Runs as an analyser of another version would, with other keys and spellings for some terms."""
    extract = pipeline.extract

    def run(keys=None, texts=None, forms=None, version="newer"):
        def altered(*arguments, **options):
            result = extract(*arguments, **options)
            found = result.candidates
            changed = replace(
                found,
                key=[(keys or {}).get(key, key) for key in found.key],
                forms=[
                    (forms or {}).get(text, own) for text, own in zip(found.text, found.forms, strict=True)
                ],
                text=[(texts or {}).get(text, text) for text in found.text],
            )
            return replace(result, candidates=changed, analyser_version=version or result.analyser_version)

        with monkeypatch.context() as patch:
            patch.setattr(pipeline, "extract", altered)
            return run_again(Project.objects.get(pk=project.pk))

    return run


def test_judgements_carry_over_and_only_new_terms_are_asked_about(project, panel, admin, run):
    for assignment in panel[0].assignments.all():
        label(panel[0], assignment.term, 1)
    rate = term_of(project, "επιτόκιο")
    Comment.objects.create(term=rate, author=admin, text="Πάντα οικονομικός.")
    Decision.objects.create(term=rate, author=admin, value=1, reason="Σαφές.")
    add_texts(project, "domain", [TRADE])
    second = run_again(project)
    again = second.candidates.get(text="επιτόκιο").term
    assert (again.labels.count(), again.comments.count(), again.decisions.count()) == (1, 1, 1)
    waiting = panel[0].assignments.exclude(term__votes__panelist=panel[0])
    assert "δασμός" in [each.term.text for each in waiting]
    assert not waiting.filter(term__in=run.rankings.get(measure="run").term_ids.tolist()).exists()


def test_a_labelled_term_that_is_no_longer_found_keeps_an_example(project, panel, run):
    label(panel[0], term_of(project, "ανεργία"), 2)
    remove(project, "labour.txt")
    second = run_again(project)
    term = term_of(project, "ανεργία")
    assert not second.candidates.filter(term=term).exists()
    assert (term.example_source, term.last_forms) == ("labour.txt", "ανεργία")
    assert term.example in DOMAIN["labour.txt"]


def test_deleting_a_run_keeps_labels_and_frees_the_rest(project, panel, run):
    label(panel[0], term_of(project, "ανεργία"), 2)
    remove(project, "labour.txt")
    second = run_again(project)
    delete_run(run, None)
    assert not Candidate.objects.published().filter(run=run).exists()
    work_through_tasks()
    assert list(Run.objects.all()) == [second]
    assert not Candidate.objects.exclude(run=second).exists()
    assert not Document.objects.filter(name="labour.txt").exists()
    assert [term.text for term in Term.objects.filter(candidates=None)] == ["ανεργία"]
    assert "ανεργία" in Label.objects.get().term.example


def test_deleting_the_only_run_keeps_labels_and_its_number_is_not_reused(project, panel, run):
    rate = term_of(project, "επιτόκιο")
    label(panel[0], rate, 1)
    delete_run(run, None)
    work_through_tasks()
    project = Project.objects.get()
    assert project.current_run is None
    assert "επιτ" in term_of(project, "επιτόκιο").example
    second = run_again(project)
    assert second.number == 2
    assert second.candidates.get(text="επιτόκιο").term == rate


def test_deleting_the_current_run_goes_back_to_the_one_before(project, panel, run):
    add_texts(project, "domain", [TRADE])
    second = run_again(project)
    label(panel[0], term_of(project, "δασμός"), 1)
    delete_run(second, None)
    work_through_tasks()
    assert Project.objects.get().current_run == run
    assert term_of(project, "δασμός").example_source == "trade.txt"
    assert not panel[1].assignments.filter(term__text="δασμός").exists()


def test_a_term_is_spelled_as_in_the_current_run_unless_corrected(project, run, reanalyse):
    rate, tax = term_of(project, "επιτόκιο"), term_of(project, "φόρος")
    Term.objects.filter(pk=tax.pk).update(text="Φόρος", is_corrected=True)
    reanalyse(texts={"επιτόκιο": "επιτόκια", "φόρος": "φόροι"})
    assert (term_of(project, "επιτόκια"), term_of(project, "Φόρος")) == (rate, tax)
    assert term_of(project, "επιτόκια").folded == "επιτοκια"
    go_back_to(run, None)
    assert Project.objects.get().current_run == run
    assert (term_of(project, "επιτόκιο"), term_of(project, "Φόρος")) == (rate, tax)


def test_labels_follow_a_term_to_its_new_key_and_back(project, panel, run, reanalyse):
    rate = term_of(project, "επιτόκιο")
    label(panel[0], rate, 1)
    second = reanalyse(keys={rate.key: "επιτόκιος"})
    assert second.candidates.get(text="επιτόκιο").term == rate
    assert term_of(project, "επιτόκιο").key == "επιτόκιος"
    assert run_again(project).candidates.get(text="επιτόκιο").term == rate


def test_labels_follow_even_after_the_run_that_found_the_term_is_deleted(project, panel, run, reanalyse):
    rate = term_of(project, "επιτόκιο")
    label(panel[0], rate, 1)
    delete_run(run, None)
    work_through_tasks()
    second = reanalyse(keys={rate.key: "επιτόκιος"})
    assert second.candidates.get(text="επιτόκιο").term == rate


def test_labels_follow_to_a_key_that_an_unjudged_term_holds(project, panel, run, reanalyse):
    rate, other = term_of(project, "επιτόκιο"), term_of(project, "ανεργία")
    label(panel[0], rate, 1)
    second = reanalyse(keys={rate.key: other.key, other.key: "άλλο"})
    assert second.candidates.get(text="επιτόκιο").term == rate
    assert Term.objects.get(key=other.key) == rate
    assert run.candidates.get(text="ανεργία").term == other


def test_two_judged_terms_that_become_one_are_merged_with_every_vote(project, panel, run, reanalyse):
    variant, target = (
        term_of(project, "επιτόκιο"),
        Term.objects.create(project=project, key="τόκος", length=1),
    )
    label(panel[0], variant, 1)
    label(panel[0], target, 2)
    reanalyse(keys={variant.key: target.key})
    assert Term.objects.get(pk=variant.pk).merged_into == target
    assert dict(Vote.objects.values_list("term", "value")) == {variant.pk: 1, target.pk: 2}

    Term.objects.update(merged_into=None)
    reanalyse(keys={variant.key: target.key})
    assert Term.objects.get(pk=variant.pk).merged_into is None


def test_of_two_that_become_one_the_commoner_is_the_main_term(project, panel, run, reanalyse):
    common, rare = term_of(project, "επιτόκιο"), term_of(project, "ανεργία")
    label(panel[0], common, 1)
    label(panel[0], rare, 4)
    second = reanalyse(keys={common.key: rare.key, rare.key: "άλλο"}, forms={"ανεργία": "άλλο"})
    assert second.candidates.get(text="επιτόκιο").term == common
    assert evaluated(project)["επιτόκιο"].votes == {panel[0].pk: 1}
    assert Term.objects.get(pk=rare.pk).merged_into == common


def test_under_the_same_analyser_a_shared_form_moves_no_label(project, panel, run, reanalyse):
    rate = term_of(project, "επιτόκιο")
    label(panel[0], rate, 1)
    second = reanalyse(keys={rate.key: "homograph"}, version=None)
    assert second.candidates.get(text="επιτόκιο").term != rate


def test_labels_leave_a_key_that_now_means_another_word(project, panel, run, reanalyse):
    rate, other = term_of(project, "επιτόκιο"), term_of(project, "ανεργία")
    label(panel[0], rate, 1)
    second = reanalyse(keys={rate.key: "επιτόκιος", other.key: rate.key})
    assert second.candidates.get(text="επιτόκιο").term == rate
    assert not second.candidates.get(text="ανεργία").term.labels.exists()


def test_a_key_that_was_given_up_goes_to_a_new_term(project, panel, run, reanalyse):
    rate = term_of(project, "επιτόκιο")
    label(panel[0], rate, 1)
    add_texts(project, "domain", [TRADE])
    second = reanalyse(keys={rate.key: "επιτόκιος", "δασμός": rate.key})
    assert second.candidates.get(text="επιτόκιο").term == rate
    assert second.candidates.get(text="δασμός").term == term_of(project, "δασμός") != rate
    assert term_of(project, "δασμός").key == rate.key


def test_a_stopped_piece_does_not_stop_the_term_that_absorbs_it(project, run, reanalyse):
    piece = Term.objects.create(project=project, key="επιτοκίων", text="επιτοκίων", length=1, is_stopped=True)
    assert not reanalyse().candidates.get(text="επιτόκιο").term.is_stopped
    assert Term.objects.get(key="επιτοκίων") == piece


def test_a_typed_term_meets_its_candidate_though_its_key_was_guessed_wrong(project, run):
    typed = Term.objects.create(project=project, key="δασμό", text="δασμός", length=1, is_stopped=True)
    add_texts(project, "domain", [TRADE])
    assert run_again(project).candidates.get(text="δασμός").term == typed


def test_two_labelled_terms_can_swap_keys(project, panel, run, reanalyse):
    terms = rate, other = term_of(project, "επιτόκιο"), term_of(project, "ανεργία")
    for term in terms:
        label(panel[0], term, 1)
    second = reanalyse(keys={rate.key: other.key, other.key: rate.key})
    assert tuple(second.candidates.get(text=term.text).term for term in terms) == terms


def test_a_queued_term_follows_too_so_that_a_label_on_its_way_lands_on_it(project, panel, run, reanalyse):
    rate = term_of(project, "επιτόκιο")
    assert reanalyse(keys={rate.key: "επιτόκιος"}).candidates.get(text="επιτόκιο").term == rate


def test_a_rare_form_in_common_moves_no_label(project, panel, run, reanalyse):
    rate = term_of(project, "επιτόκιο")
    label(panel[0], rate, 1)
    second = reanalyse(keys={rate.key: "άλλο"}, forms={"επιτόκιο": "άλλο|επιτοκίων"})
    assert not second.candidates.filter(term=rate).exists()


def test_undoing_the_analysers_merge_gives_a_term_its_variants_back(project, panel, admin, run, reanalyse):
    rate, variant = term_of(project, "επιτόκιο"), term_of(project, "δάνειο")
    merge(variant, rate, admin)
    label(panel[0], Term.objects.create(project=project, key="τόκος", length=1), 2)
    reanalyse(keys={rate.key: "τόκος"})
    assert term_of(project, "δάνειο").merged_into.key == "τόκος"
    unmerge(rate, admin)
    assert term_of(project, "δάνειο").merged_into == rate


def test_the_papers_joint_reading_takes_no_label_from_the_rarer_term(project, panel):
    lines = ["Το κεφάλαιο κίνησης αυξήθηκε."] * 2 + ["Η κίνηση κεφαλαίων αυξήθηκε."] * 5
    add_texts(project, "domain", [Text("capital.txt", "\n".join(lines))])
    first = run_again(project)
    label(panel[0], term_of(project, "κεφάλαιο κίνησης"), 1)
    delete_run(first, None)
    work_through_tasks()
    second = run_again(Project.objects.get(), replace(LENIENT, method=Method.PAPER))
    joint = second.candidates.get(length=2)
    assert "κεφάλαιο κίνησης" in joint.form_list
    assert not joint.term.labels.exists()


@pytest.mark.parametrize("depth", [None, 5])
def test_a_comparison_accounts_for_every_change(project, run, depth):
    remove(project, "banks.txt")
    add_texts(project, "domain", [TRADE])
    second = run_again(project)
    old, new = (dict(each.candidates.values_list("text", "rank")) for each in (run, second))
    was, now = (
        {text for text, rank in ranks.items() if rank <= (depth or each.passing_count)}
        for ranks, each in ((old, run), (new, second))
    )
    expected = {
        Change.ENTERED: now - was,
        Change.LEFT: was - now,
        Change.ROSE: {text for text in was & now if new[text] < old[text]},
        Change.FELL: {text for text in was & now if new[text] > old[text]},
    }
    assert "δασμός" in expected[Change.ENTERED]
    for change, moves in compare(run, second, depth).items():
        assert sorted(moves[:100]) == sorted(
            (old.get(text, 0), new.get(text, 0)) for text in expected[change]
        )


def test_votes_and_outcomes_follow_a_new_spelling_and_key_and_back(project, panel, run, reanalyse):
    label(panel[0], term_of(project, "επιτόκιο"), 1)
    reanalyse(keys={"επιτόκιο": "επιτόκιον"}, texts={"επιτόκιο": "Επιτόκια"})
    assert (Vote.objects.get().folded, Outcome.objects.get().key) == ("επιτοκια", "επιτόκιον")
    go_back_to(run, None)
    assert Vote.objects.get().folded == "επιτοκιο"
