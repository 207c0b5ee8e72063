import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from annotation.membership import add_panelist
from annotation.models import Choice, Panelist, Vote
from extraction.core.messages import InputError
from extraction.models import Term
from extraction.translation import translate
from tests.support.cast import client_of, label, make_term
from tests.support.ranked import numbered, publish_ranking

PANEL = "/projects/economy/panel/"


@pytest.fixture
def client(admin, project):
    return client_of(admin)


def post(client, path="", **fields):
    return client.post(PANEL + path, fields, follow=True)


def link_in(response):
    found = re.search(r'id="new-link" value="([^"]+)"', response.text)
    return found and found[1]


def last_event(project):
    return translate(project.events.latest("pk").message)


def test_an_invited_economist_chooses_a_password_and_finds_work(client, project):
    publish_ranking(project, numbered(1, 5))
    link = link_in(post(client, name="  Οικονομολόγος   Α. "))
    password = "a long pass phrase"
    Client().post(link, {"new_password1": password, "new_password2": password})
    member = project.panel.get(user__username="Οικονομολόγος Α.")
    assert member.user.check_password(password)
    assert not member.user.is_superuser
    assert member.assignments.count() == 5


def test_a_link_is_shown_once(client):
    assert link_in(post(client, name="economist"))
    assert not link_in(client.get(PANEL))


def test_a_link_uses_the_public_address(client, settings):
    settings.PUBLIC_URL = "https://terms.example.org"
    assert link_in(post(client, name="economist")).startswith("https://terms.example.org/sign-in/")


def test_an_existing_user_is_seated_in_any_letter_case_and_keeps_their_password(client, project):
    user = User.objects.create_user("Οικονομολόγος", password="secret")
    assert not link_in(post(client, name="ΟΙΚΟΝΟΜΟΛΟΓΟΣ"))
    assert project.panel.get().user == user


def test_inviting_a_member_again_says_so(client, project, panel):
    assert "economist1 is on the panel already" in post(client, name="Economist1").text
    assert project.panel.count() == 3


def test_an_admin_can_sit_on_the_panel(client, project, admin):
    assert not link_in(post(client, name="admin"))
    assert project.panel.get().user == admin


def test_another_admin_is_invited_by_link(client, project):
    assert link_in(post(client, name="admin2", role="admin"))
    assert User.objects.get(username="admin2").is_superuser
    assert not project.panel.exists()


def test_an_invitation_never_makes_an_economist_an_admin(client, panel):
    assert "already has an account" in post(client, name="ECONOMIST1", role="admin").text
    assert User.objects.filter(is_superuser=True).count() == 1


@pytest.mark.parametrize("name", ["", " ", "a\x00b", "a\u202eb", "x" * 151])
def test_an_impossible_name_is_refused(client, project, name):
    assert "errorlist" in post(client, name=name).text
    with pytest.raises(InputError):
        add_panelist(project, name, None)
    assert not project.panel.exists()


def test_a_password_is_reset_by_a_link_and_audited(client, project, panel):
    link = link_in(post(client, "link/", name="economist2"))
    assert "economist2" in Client().get(link).text
    assert last_event(project) == "Made a password link for economist2."


def test_no_link_is_made_for_a_stranger_or_a_sample_panellist(client, project, outsider):
    add_panelist(project, "sample", None, is_model=True)
    assert [link_in(post(client, "link/", name=name)) for name in ("outsider", "sample", "\x00")] == [
        None
    ] * 3
    assert "model-labelled" in client.get(PANEL).text


def test_a_retired_member_loses_access_but_no_label(client, project, panel):
    publish_ranking(project, numbered(1, 5))
    label(panel[0], Term.objects.first(), 1)
    post(client, f"members/{panel[0].pk}/retire/")
    assert last_event(project) == "Retired economist1 from the panel."
    assert client_of(panel[0].user).get("/projects/economy/disagreements/").status_code == 404
    assert Vote.objects.get().value == 1
    assert "1 of 5" in post(client, f"members/{panel[0].pk}/reinstate/").text
    assert Panelist.objects.active().count() == 3


def test_the_page_shows_each_members_and_each_rounds_progress(client, project, panel):
    publish_ranking(project, numbered(1, 5))
    first, second, third = Term.objects.all()[:3]
    for member, term, choice in [(0, first, 1), (0, second, 5), (1, first, 2), (1, third, 6)]:
        label(panel[member], term, choice)
    assert re.findall(r"\d+ of \d+", client.get(PANEL).text) == ["2 of 5", "1 of 5", "0 of 5", "3 of 15"]


def test_progress_counts_a_label_given_before_the_round_and_not_one_taken_back(client, project, panel):
    early, undone = (make_term(project, text) for text in numbered(1, 2))
    label(panel[0], early, 1)
    label(panel[1], early, 4)
    publish_ranking(project, numbered(1, 5))
    label(panel[0], undone, 1)
    label(panel[0], undone, Choice.WITHDRAWN)
    assert re.findall(r"\d+ of \d+", client.get(PANEL).text) == ["1 of 5", "1 of 5", "0 of 5", "2 of 15"]


def test_the_queries_do_not_grow_with_the_panel(client, project, django_assert_max_num_queries):
    publish_ranking(project, numbered(1, 5))
    for number in range(12):
        add_panelist(project, f"economist{number}", None)
    with django_assert_max_num_queries(14):
        assert client.get(PANEL).status_code == 200


def test_an_economist_can_change_nothing(project, panel):
    publish_ranking(project, numbered(1, 5))
    top = project.rounds.get().pk
    paths = ["", "link/", "guidelines/", "rounds/new/", "rounds/open/", f"members/{panel[1].pk}/retire/"]
    paths += [f"members/{panel[1].pk}/reinstate/", f"rounds/{top}/withdraw/", f"rounds/{top}/reopen/"]
    client = client_of(panel[0].user)
    assert {post(client, path, name="admin").status_code for path in paths} == {403}


@pytest.mark.parametrize(
    ("address", "is_local"),
    [("http://127.0.0.1:8000", True), ("http://[::1]", True), ("https://terms.example.org", False)],
)
def test_a_link_that_colleagues_cannot_open_says_so(client, settings, address, is_local):
    settings.PUBLIC_URL = address
    assert ("only on this computer" in post(client, name="economist").text) == is_local
