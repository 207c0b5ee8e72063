import unicodedata

import pytest

from annotation.cards import cards_of
from annotation.curation.flags import flagged_ids
from annotation.models import Round
from extraction.documents import add_texts
from extraction.heartbeat import Progress
from extraction.models import Run
from extraction.runs import begin_run, carry_out
from tests.support.cast import label, make_term
from tests.support.curation import CURATION, act, evaluated, queued, trail
from tests.support.runs import LENIENT, run_again, term_of, texts

LATER = {"later.txt": ["Το μέρισμα αυξήθηκε, και το μέρισμα πληρώθηκε νωρίς."]}


def enter(client, page, terms):
    return client.post(f"{CURATION}{page}/", {"terms": terms}, follow=True)


@pytest.mark.parametrize(
    "typed",
    [
        "δημόσιο χρέος",
        "του δημοσίου χρέους",
        "ΔΗΜΟΣΙΟ ΧΡΕΟΣ",
        "δημοσιο χρεος",
        "\ufeff• «δημόσιο\u00a0 χρέος»,\r\n\r\nδημόσιο χρέος",
        unicodedata.normalize("NFD", "δημόσιο χρέος"),
        "12. δημόσιο χρέος",
        "β)\tδημόσιο χρέος\t",
    ],
)
def test_a_term_is_stopped_however_it_is_typed(client, project, typed):
    enter(client, "stop-list", typed)
    assert [term.text for term in project.terms.filter(is_stopped=True)] == ["δημόσιο χρέος"]


@pytest.mark.parametrize("typed", ["δισ.", "δισ", "• ΔΙΣ."])
def test_an_abbreviation_is_stopped_with_or_without_its_dot(client, project, typed):
    billion = make_term(project, "δισ.")
    enter(client, "stop-list", typed)
    assert list(project.terms.filter(is_stopped=True)) == [billion]


def test_a_stopped_term_leaves_the_queue_and_the_list_until_it_is_restored(client, project, panel):
    loan = term_of(project, "δάνειο")
    label(panel[0], loan, 2)
    enter(client, "stop-list", "δάνειο")
    run_again(project)
    assert "δάνειο" not in {*queued(panel[1]), *evaluated(project)}
    assert "στεγαστικό δάνειο" in queued(panel[1])
    act(client, "restore-term", loan)
    assert "δάνειο" in queued(panel[1])
    assert evaluated(project)["δάνειο"].votes == {panel[0].pk: 2}
    assert trail(project) == ["Put “δάνειο” on the stop list.", "Took “δάνειο” off the stop list."]


def test_a_term_can_be_stopped_before_any_run_finds_it(client, project, panel):
    enter(client, "stop-list", "μερίσματα")
    add_texts(project, "domain", texts(LATER))
    assert run_again(project).candidates.filter(text="μέρισμα").exists()
    assert "μέρισμα" not in {*queued(panel[0]), *evaluated(project)}


def test_an_added_term_is_queued_listed_and_quoted(client, project, panel):
    enter(client, "added", "ασφαλιστική εισφορά")
    enter(client, "added", "μέρισμα")
    run_again(project)
    assert queued(panel[0])[-2:] == ["ασφαλιστική εισφορά", "μέρισμα"]
    assert project.rounds.filter(kind=Round.Kind.ADDED).count() == 1
    entry = evaluated(project)["ασφαλιστική εισφορά"]
    assert (entry.status, entry.length) == ("added", 2)
    [card] = cards_of(project, [entry.id])
    assert [each.text for each in card.excerpts] == ["Η αύξηση των ασφαλιστικών εισφορών αναβλήθηκε."]
    assert "Added the term “μέρισμα”." in trail(project)


def test_a_later_run_finds_an_added_term_with_its_labels(client, project, panel):
    enter(client, "added", "μέρισμα")
    label(panel[0], term_of(project, "μέρισμα"), 1)
    add_texts(project, "domain", texts(LATER))
    run_again(project)
    entry = evaluated(project)["μέρισμα"]
    assert (entry.scores.domain_count, entry.value) == (2, 1)


def test_a_candidate_below_the_filters_can_be_added(client, project, panel):
    assert "Already in a round: δάνειο" in enter(client, "added", "νησιά\nδάνεια").text
    assert queued(panel[0])[-1] == "νησί"
    assert evaluated(project)["νησί"].scores.rf < 1


def test_an_addition_can_be_taken_back_until_it_has_a_label(client, project, panel):
    enter(client, "added", "μέρισμα\nμέρσιμα")
    label(panel[0], term_of(project, "μέρισμα"), 1)
    act(client, "take-back-term", term_of(project, "μέρσιμα"))
    assert "has labels" in act(client, "take-back-term", term_of(project, "μέρισμα")).text
    assert "μέρσιμα" not in {*queued(panel[1]), *evaluated(project)}
    assert "μέρισμα" in queued(panel[1])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("μέρισμα\n???", "has no word"),
        ("μέρισμα\nτόκος, επιτόκιο", "a line of its own"),
        ("μέρισμα\n" + "α" * 400, "a line of its own"),
        ("μέρισμα\n" * 501, "at most 500"),
        ("μέρισμα\nνομος", "νομός, νόμος"),
        ("μέρισμα\nδάνειο", "Take it off first"),
        ("\u200b -", "at least one"),
        ("μέρισμα\tdividend", "Line 1 holds more than a term"),
        ("μέρισμα\n2024", "no word that could be a term"),
    ],
    ids=range(9),
)
def test_a_bad_line_is_named_and_nothing_is_added(client, project, typed, cause):
    make_term(project, "νόμος"), make_term(project, "νομός")
    act(client, "stop-term", term_of(project, "δάνειο"))
    assert cause in enter(client, "added", typed).text
    assert not project.terms.filter(text="μέρισμα").exists()


def test_a_term_added_during_a_run_is_the_one_that_the_run_finds(client, project):
    add_texts(project, "domain", texts({"shares.txt": ["Το μέρισμα αυξήθηκε.", "Το μέρισμα φορολογείται."]}))
    run, answers = begin_run(project, LENIENT), []

    def add_once(stage, done):
        if stage == Run.Stage.ANALYSING and not answers:
            answers.append(enter(client, "added", "μέρισμα").text)

    carry_out(run, workers=1, listener=add_once)
    assert "work: μέρισμα" in answers[0]
    assert run.candidates.get(text="μέρισμα").term.is_added


def test_a_new_term_waits_for_a_run_that_may_be_saving_the_same_one(client, project):
    Progress(begin_run(project, LENIENT)).storing(0)
    page = enter(client, "added", "μέρισμα").text
    assert "Try again in a minute" in page
    assert "μέρισμα</textarea>" in page
    assert "Put on the stop list: δάνειο" in enter(client, "stop-list", "δάνειο").text


def test_flags_wait_until_they_are_dealt_with(client, project, panel):
    debt, loan, tax = (term_of(project, text) for text in ("χρέος", "δάνειο", "φόρος"))
    for seat, term in [(panel[0], debt), (panel[0], loan), (panel[0], tax), (panel[1], tax)]:
        label(seat, term, 5)
    assert flagged_ids(project)[0] == tax.pk
    client.post(f"{CURATION}flagged/", {"term": [tax.pk, "x"], "stop": ""})
    client.post(f"{CURATION}flagged/", {"term": [loan.pk], "keep": ""})
    assert list(flagged_ids(project)) == [debt.pk]
    assert ("φόρος" in queued(panel[2]), "δάνειο" in queued(panel[2])) == (False, True)
    label(panel[1], loan, 5)
    assert list(flagged_ids(project)) == [loan.pk, debt.pk]
    assert "counts as not well formed" in act(client, "term", debt, text="χρέη").text
    assert list(flagged_ids(project)) == [loan.pk]


@pytest.mark.parametrize("elsewhere", ["//example.org/", "https://example.org/", "/\\example.org", "/a\nb"])
def test_a_button_returns_only_to_this_site(client, project, elsewhere):
    loan = term_of(project, "δάνειο")
    [(where, _)] = act(client, "stop-term", loan, next=elsewhere).redirect_chain
    assert where == f"/projects/economy/candidates/{loan.pk}/"
