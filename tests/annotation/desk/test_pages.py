import re
from html import unescape

import pytest
from django.db.models import F

from annotation.access import own_terms
from annotation.curation.wording import reword
from annotation.delivery import stamp_of
from annotation.membership import retire
from annotation.models import Choice, Comment, Decision, Guidelines, SetAside
from annotation.outcomes import refresh_outcomes
from annotation.rounds import start_round
from annotation.views.desk import context
from extraction.models import Term
from tests.support.cast import client_of, label, make_term
from tests.support.desk import DESK
from tests.support.runs import term_of

LABELS = "/projects/economy/labels/"


def text_of(user, address):
    response = client_of(user).get(address)
    assert response.status_code == 200
    return re.sub(r"\b[a-zA-Z0-9]{64}\b", "TOKEN", response.text)


def terms_in(html):
    return [int(term_id) for term_id in re.findall(r'data-term="(\d+)"', html)]


def every_page(seat, term):
    own = [f"{DESK}{term.pk}/", f"{DESK}{term.pk}/uses/", f"{LABELS}{term.pk}/", f"{LABELS}?show=commented"]
    return [DESK, f"{DESK}queue/?seat={stamp_of(seat)}", f"{DESK}table/", LABELS, *own]


def test_home_shows_progress_and_a_way_to_continue(seat, queue):
    label(seat, Term.objects.get(pk=queue[0]), 1)
    home = text_of(seat.user, "/")
    assert "1 of 40 labelled" in home
    assert f'href="{DESK}">Continue' in home
    assert "economist2" not in home
    assert "New project" not in home


def test_home_tells_a_retired_member_what_happened(seat):
    assert "retired" not in text_of(seat.user, "/")
    retire(seat, None)
    assert "Your labels are kept" in text_of(seat.user, "/")


def test_an_admins_home_lists_every_project_and_its_panel(admin, queue, outsider):
    home = text_of(admin, "/")
    assert all(words in home for words in ("Economy", "Other", "economist2", "0 / 40", "New project"))


def test_the_desk_opens_on_the_first_term_in_the_projects_own_words(project, seat, queue):
    Guidelines.objects.create(project=project, text="<b>Κρίνετε</b>", classes={"1": {"name": "Βασικός"}})
    desk = text_of(seat.user, DESK)
    assert re.findall(r'data-current-term="(\d+)"', desk) == [str(queue[0])]
    assert "Βασικός" in desk
    assert "&lt;b&gt;Κρίνετε" in desk


def test_terms_that_the_browser_has_are_not_sent_again(seat, queue):
    have = ".".join(map(str, queue[:30]))
    assert terms_in(text_of(seat.user, f"{DESK}queue/?seat={stamp_of(seat)}&have={have}")) == queue[30:]


def test_a_page_left_open_is_not_given_the_next_persons_queue(panel, queue):
    assert client_of(panel[1].user).get(f"{DESK}queue/?seat={stamp_of(panel[0])}").status_code == 409


@pytest.mark.parametrize("is_admin", [False, True])
def test_nothing_that_others_do_and_no_score_changes_any_page(
    project, panel, admin, run, debt_first, is_admin
):
    seat, term = panel[0], debt_first
    seat.user.is_superuser = is_admin
    seat.user.save()
    label(seat, term_of(project, "δάνειο"), Choice.SKIPPED)
    before = [text_of(seat.user, address) for address in every_page(seat, term)]
    for each in project.terms.all():
        label(panel[1], each, 1, is_unsure=True)
        label(panel[2], each, 4)
        Comment.objects.create(term=each, author=panel[1].user, text="Διαφωνώ")
        Decision.objects.create(term=each, author=admin, value=2, reason="Έτσι")
    refresh_outcomes(project.pk, list(project.terms.values_list("pk", flat=True)))
    run.candidates.update(llr=F("llr") + 5, rf=F("rf") + 5, score=0, domain_count=F("domain_count") + 9)
    assert [text_of(seat.user, address) for address in every_page(seat, term)] == before


def test_the_texts_of_a_term_that_one_was_not_given_stay_closed(project, seat, run):
    term = make_term(project, "μυστικό")
    for address in (f"{DESK}{term.pk}/", f"{DESK}{term.pk}/uses/", f"{LABELS}{term.pk}/"):
        assert client_of(seat.user).get(address).status_code == 404


def test_a_term_that_a_learned_round_set_aside_stays_open_to_a_tab_that_holds_it(project, seat, run):
    term = make_term(project, "δασμός")
    SetAside.objects.create(round=project.rounds.get(), term=term)
    assert client_of(seat.user).get(f"{DESK}{term.pk}/").status_code == 200
    assert term in own_terms(seat)


def test_more_context_has_longer_terms_and_general_uses(project, seat, debt_first):
    assert "<span>δημόσιο χρέος</span>" in text_of(seat.user, f"{DESK}{term_of(project, 'χρέος').pk}/")
    island = term_of(project, "νησί")
    start_round(project, "added", [island.pk])
    assert "έχει ένα μικρό λιμάνι" in text_of(seat.user, f"{DESK}{island.pk}/").split("In general texts")[1]


def test_the_concordance_pages_through_every_use_and_its_paragraph(project, seat, debt_first, monkeypatch):
    monkeypatch.setattr(context, "USES_A_PAGE", 2)
    html, uses = text_of(seat.user, f"{DESK}{term_of(project, 'χρέος').pk}/"), 0
    while True:
        uses += html.count("<details")
        *paragraphs, last = map(unescape, re.findall(r'data-load="(.+?)"', html))
        assert all("<mark>χρέο" in text_of(seat.user, address) for address in paragraphs)
        if "page=" not in last:
            break
        html = text_of(seat.user, last)
    assert uses == 5


def test_the_table_pages_past_unlabelled_rows(seat, queue):
    first = text_of(seat.user, f"{DESK}table/")
    label(seat, Term.objects.get(pk=queue[0]), 1)
    second = text_of(seat.user, f"{DESK}table/" + re.search(r"\?after=\d+", first)[0])
    assert terms_in(first) + terms_in(second) == queue


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("", ["δάνειο", "φόρος εισοδήματος", "Φόρος"]),
        ("search=ΦΟΡΟΣ&sort=term", ["Φόρος", "φόρος εισοδήματος"]),
        ("sort=-term&page=2", ["φόρος εισοδήματος", "Φόρος", "δάνειο"]),
        ("search=εισοδ+φορ", ["φόρος εισοδήματος"]),
        ("search=%25", []),
        ("show=1", ["Φόρος"]),
        ("show=unsure", ["φόρος εισοδήματος"]),
        ("show=skipped", ["δάνειο"]),
        ("show=commented", ["Φόρος"]),
    ],
)
def test_own_labels_are_searched_and_filtered(project, panel, query, found):
    seat, tax = panel[0], make_term(project, "Φόρος")
    label(seat, tax, 1)
    Comment.objects.create(term=tax, author=seat.user, text="Σαφές")
    label(seat, make_term(project, "φόρος εισοδήματος"), 2, is_unsure=True)
    label(seat, make_term(project, "δάνειο"), Choice.SKIPPED)
    label(panel[1], make_term(project, "φόρος ακινήτων"), 1)
    assert re.findall(r'data-text="(.+?)"', text_of(seat.user, f"{LABELS}?{query}")) == found


def test_history_lists_labels_and_comments_newest_first(project, seat):
    term = make_term(project, "φόρος")
    label(seat, term, 4)
    Comment.objects.create(term=term, author=seat.user, text="Το ξανασκέφτηκα")
    label(seat, term, 1)
    history = text_of(seat.user, f"{LABELS}{term.pk}/").split('class="history"')[1]
    assert (
        history.index("Strongly economic") < history.index("Το ξανασκέφτηκα") < history.index("Non-economic")
    )


@pytest.mark.parametrize("sort", ["term", "-term"])
def test_own_labels_sorted_by_term_run_on_from_page_to_page(project, seat, sort):
    terms = [make_term(project, f"όρος {number * 7 % 80:02}") for number in range(80)]
    for term in terms:
        label(seat, term, 1)
    pages = [text_of(seat.user, f"{LABELS}?sort={sort}&page={number}") for number in range(1, 5)]
    terms.sort(key=str, reverse=sort == "-term")
    assert terms_in("".join(pages)) == [term.pk for term in terms]
    assert all(f"page={number}" in page for number, page in enumerate(pages[:3], 2))


def test_own_labels_are_found_and_sorted_by_a_corrected_spelling(project, seat, admin):
    first, second = make_term(project, "αγορά"), make_term(project, "δάνειο")
    for term in (first, second):
        label(seat, term, 1)
    reword(first, admin, text="Χρηματιστήριο")
    assert terms_in(text_of(seat.user, f"{LABELS}?sort=term")) == [second.pk, first.pk]
    assert terms_in(text_of(seat.user, f"{LABELS}?search=χρημα")) == [first.pk]
