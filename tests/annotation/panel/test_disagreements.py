import re
from uuid import uuid4

import pytest

from annotation.core.settling import Basis
from annotation.curation.merging import merge
from annotation.discussions import decide
from annotation.disputes import PAGE_SIZE
from annotation.membership import add_panelist
from annotation.models import Choice, Comment, Decision, Outcome, Vote
from annotation.projects import study_progress
from extraction.models import Term
from tests.support.cast import client_of, label, make_term

QUEUE = "/projects/economy/disagreements/"


@pytest.fixture
def judge(project, panel):
    def judged(text, *choices):
        term = make_term(project, text)
        for member, choice in zip(panel, choices, strict=False):
            if choice:
                label(member, term, choice)
        return term

    return judged


def listed(user, query=""):
    return [each.term.text for each in client_of(user).get(QUEUE + query).context["standings"]]


def seen_by(member):
    return set(member.votes.exclude(shown_others_at=None).values_list("term__text", flat=True))


def test_the_widest_disagreement_comes_first(admin, judge):
    judge("φόρος", 1, 1, 1)
    judge("αγορά", 1, 2, 2)
    judge("νησί", 1, 4)
    judge("τόκος", 1, 3, 2)
    assert listed(admin) == ["νησί", "τόκος", "αγορά"]


def test_stopped_and_merged_terms_need_no_settling(admin, judge):
    kept, stopped, merged = (judge(text, 1, 2) for text in ("εταιρεία", "άρθρο", "εταιρία"))
    Term.objects.filter(pk=stopped.pk).update(is_stopped=True)
    Term.objects.filter(pk=merged.pk).update(merged_into=kept)
    assert listed(admin) == ["εταιρεία"]


def test_a_variants_dispute_stays_until_it_or_its_main_term_is_settled(project, admin, judge):
    main, variant = judge("εταιρεία"), judge("εταιρία", 1, 4, 4)
    merge(variant, main, admin)
    assert (listed(admin), study_progress(project, admin).disagreements) == (["εταιρία"], 1)
    decide(main, 1, "The same word", admin)
    assert (listed(admin), study_progress(project, admin).disagreements) == ([], 0)


def test_settled_decided_unsure_and_commented_terms_can_be_found(project, admin, panel, judge):
    judge("φόρος", 1, 1, 1)
    decide(judge("νησί", 1, 4), 4, "Geography", admin)
    label(panel[2], judge("τόκος", 1), 1, is_unsure=True)
    Comment.objects.create(term=make_term(project, "ρήτρα"), author=panel[0].user, text="Legal?")
    shelves = {name: listed(admin, f"?show={name}") for name in ("open", "settled", "decided", "unsure")}
    assert shelves == {"open": [], "settled": ["νησί", "φόρος"], "decided": ["νησί"], "unsure": ["τόκος"]}
    assert listed(admin, "?show=commented") == ["ρήτρα"]
    assert listed(admin, "?q=ΦΟΡΟΣ") == ["φόρος"]


@pytest.mark.parametrize("query", ["show=open", "show=unsure", "show=commented", "q=αγορα"])
def test_another_projects_terms_stay_out(admin, project, outsider, query):
    seat = outsider.seats.get()
    term = make_term(seat.project, "αγορά")
    label(seat, term, 1, is_unsure=True)
    label(add_panelist(seat.project, "colleague", None), term, 4)
    Comment.objects.create(term=term, author=outsider, text="Unclear")
    assert listed(admin, f"?{query}") == []


def test_settling_a_page_skips_no_term_of_the_next(admin, judge):
    terms = [judge(f"όρος {number}", 1, 4 if number < 3 else 2) for number in range(PAGE_SIZE + 2)]
    page = client_of(admin).get(QUEUE).context["page"]
    for term in terms[:5]:
        decide(term, 1, "Agreed", admin)
    second = client_of(admin).get(f"{QUEUE}?after={page.next.text}").context["page"]
    assert second.term_ids == [term.pk for term in terms[PAGE_SIZE:]]
    back = client_of(admin).get(f"{QUEUE}?before={second.previous.text}").context
    assert back["page"].term_ids == [term.pk for term in terms[5:]]
    assert back["standing"].term == terms[PAGE_SIZE - 1]


def test_others_work_on_unlabelled_terms_changes_nothing_that_an_economist_gets(admin, panel, judge):
    own, unlabelled, skipped = judge("φόρος", 1, 2), judge("νησί"), judge("τόκος", Choice.SKIPPED)
    client = client_of(panel[0].user)
    paths = [f"?show={name}" for name in ("open", "unsure", "commented", "decided", "settled")]
    paths += ["?q=νησι", "?q=ο", f"?after=3-{skipped.pk}", f"?before=1-{own.pk}"]
    paths += [f"{term.pk}/{part}" for term in (unlabelled, skipped) for part in ("", "?part")]

    def answers():
        responses = [client.get(QUEUE + path) for path in paths]
        return [(each.status_code, re.sub(r"\w{64}", "", each.text)) for each in responses]

    before = answers()
    for term in (unlabelled, skipped):
        label(panel[1], term, 1, is_unsure=True)
        label(panel[2], term, 4)
        Comment.objects.create(term=term, author=panel[1].user, text="Clearly economic")
    decide(skipped, 1, "Agreed", admin)
    assert answers() == before
    assert before[-1][0] == client.get(f"{QUEUE}{10**30}/").status_code == 404


def test_only_the_votes_on_the_page_count_as_seen(panel, judge):
    texts = [judge(f"όρος {number}", 1, 2).text for number in range(PAGE_SIZE + 1)]
    listed(panel[0].user)
    assert (seen_by(panel[0]), seen_by(panel[1])) == (set(texts[:PAGE_SIZE]), set())


def test_a_terms_own_page_counts_for_that_term_alone(panel, judge):
    term, _ = judge("φόρος", 1, 2), judge("νησί", 1, 4)
    assert "economist2" in client_of(panel[0].user).get(f"{QUEUE}{term.pk}/?part").text
    assert seen_by(panel[0]) == {"φόρος"}
    label(panel[0], term, 2)
    assert Vote.objects.values_list("independent_value", "value").get(panelist=panel[0], term=term) == (1, 2)


def test_a_label_stays_independent_until_there_is_someone_elses_view_to_see(panel, judge):
    term = judge("φόρος", 1, Choice.SKIPPED)
    client = client_of(panel[0].user)
    client.post(f"{QUEUE}{term.pk}/comment/", {"uuid": uuid4(), "text": "Obvious"})
    client.get(f"{QUEUE}{term.pk}/")
    assert seen_by(panel[0]) == set()
    Comment.objects.create(term=term, author=panel[1].user, text="Not to me")
    client.get(f"{QUEUE}{term.pk}/")
    assert seen_by(panel[0]) == {"φόρος"}


def test_an_admin_who_read_the_votes_first_gives_no_independent_label(project, admin, judge):
    seat = add_panelist(project, admin.username, None)
    read, skipped, unread = (judge(text, 1, 4) for text in ("φόρος", "τόκος", "νησί"))
    label(seat, skipped, Choice.SKIPPED)
    for term in (read, skipped, read):
        assert "will count as a revision" in client_of(admin).get(f"{QUEUE}{term.pk}/").text
    for term in (read, skipped, unread):
        label(seat, term, 2)
    assert set(seat.votes.values_list("term__text", "independent_value", "value")) == {
        ("φόρος", None, 2),
        ("τόκος", None, 2),
        ("νησί", 2, 2),
    }


def test_a_comment_is_stored_once_as_text_and_only_on_an_open_term(panel, judge):
    term = judge("φόρος", 1, 2)
    comment = {"uuid": uuid4(), "text": "<script>Όχι</script>"}
    answers = [client_of(panel[n].user).post(f"{QUEUE}{term.pk}/comment/", comment) for n in (2, 0, 0)]
    assert [answer.status_code for answer in answers] == [404, 204, 204]
    assert client_of(panel[1].user).get(f"{QUEUE}{term.pk}/").text.count("&lt;script&gt;Όχι") == 1


def rule(user, term, **fields):
    tally = client_of(user).get(f"{QUEUE}{term.pk}/").context["standing"].tally
    ruling = {"value": 2, "reason": "Economic in these laws", "tally": tally} | fields
    return client_of(user).post(f"{QUEUE}{term.pk}/decision/", ruling)


def test_a_decision_settles_a_term_until_a_vote_changes(project, admin, panel, judge):
    term = judge("αγορά", 1, 4, 4)
    rule(admin, term)
    rule(admin, term)
    assert Outcome.objects.values_list("value", "basis").get() == (2, Basis.DECISION)
    assert (listed(admin), Decision.objects.count(), project.events.count()) == ([], 1, 1)
    label(panel[1], term, 3)
    assert "A vote has changed since the decision" in client_of(admin).get(QUEUE).text
    rule(admin, term)
    assert listed(admin) == []


@pytest.mark.parametrize("fields", [{"reason": " "}, {"value": 6}, {"value": "x"}, {"tally": "0:1"}])
def test_a_decision_needs_a_class_a_reason_and_the_votes_as_they_stand(admin, judge, fields):
    assert rule(admin, judge("αγορά", 1, 4), **fields).status_code == 422
    assert not Decision.objects.exists()


def test_only_an_admin_decides(panel, judge):
    assert rule(panel[0].user, judge("αγορά", 1, 4)).status_code == 403


@pytest.mark.parametrize(
    "query", ["show=x", "q=%00", "after=x", f"before=1-{10**30}", "after=0-0", "before=9-0"]
)
def test_nonsense_in_the_address_gives_the_queue(admin, judge, query):
    judge("αγορά", 1, 4)
    assert listed(admin, f"?{query}") == ["αγορά"]


def test_the_queries_do_not_grow_with_the_list(run, panel, judge, django_assert_max_num_queries):
    for number in range(PAGE_SIZE + 1):
        term = judge(f"όρος {number}", 1, 2, 3)
        Comment.objects.create(term=term, author=panel[number % 3].user, text="Unclear")
    client = client_of(panel[0].user)
    with django_assert_max_num_queries(22):
        assert client.get(QUEUE).status_code == 200
