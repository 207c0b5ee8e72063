from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from annotation.links import issue_link
from annotation.models import Link
from termsite.admins import admin_without_a_way_in
from tests.support.cast import client_of

PASSWORD = "a long enough phrase"
CHOSEN = {"new_password1": PASSWORD, "new_password2": PASSWORD}


def sign_in(username, password):
    client = Client()
    return client, client.post("/sign-in/", {"username": username, "password": password})


@pytest.fixture
def colleagues(panel):
    for member in panel:
        member.user.set_password(PASSWORD)
        member.user.save()


def test_a_sign_in_link_works_once(admin):
    link, first, second = issue_link(admin, Link.Purpose.SIGN_IN), Client(), Client()
    first.get(link)
    assert second.get(link).status_code == 410
    assert (get_user(first), get_user(second).is_authenticated) == (admin, False)


def test_an_invitation_survives_being_opened_and_ends_when_used(client, panel):
    link = issue_link(panel[0].user, Link.Purpose.SET_PASSWORD)
    assert Client().get(link).status_code == 200
    client.post(link, CHOSEN)
    assert get_user(client).check_password(PASSWORD)
    assert Client().post(link, CHOSEN).status_code == 410


def test_an_invitation_expires(client, panel):
    link = issue_link(panel[0].user, Link.Purpose.SET_PASSWORD)
    Link.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.get(link).status_code == 410


def test_a_new_link_ends_the_one_before(client, admin):
    earlier = issue_link(admin, Link.Purpose.SIGN_IN)
    issue_link(admin, Link.Purpose.SIGN_IN)
    assert client.get(earlier).status_code == 410


@pytest.mark.usefixtures("colleagues")
def test_a_name_may_be_typed_in_any_letter_case():
    client, _ = sign_in(" Economist1", PASSWORD)
    assert get_user(client).username == "economist1"


@pytest.mark.usefixtures("colleagues")
def test_guessing_locks_out_one_name_and_not_the_office():
    for name in ("economist1", "Economist1", "ECONOMIST1", "economist1", "economist1"):
        sign_in(name, "a wrong guess")
    assert sign_in("economist1", PASSWORD)[1].status_code == 429
    assert get_user(sign_in("economist2", PASSWORD)[0]).username == "economist2"


@pytest.mark.usefixtures("colleagues")
def test_a_new_password_lifts_a_lockout(panel):
    for _ in range(5):
        sign_in("economist1", "a wrong guess")
    Client().post(issue_link(panel[0].user, Link.Purpose.SET_PASSWORD), CHOSEN)
    assert get_user(sign_in("economist1", PASSWORD)[0]).is_authenticated


def test_changing_a_password_needs_the_old_one_where_there_is_one(admin):
    client = client_of(admin)
    assert client.post("/password/", CHOSEN).status_code == 302
    assert "old_password" in client.post("/password/", CHOSEN).context["form"].errors


def test_an_expired_sign_in_reloads_the_page_and_not_a_fragment(client, project):
    assert client.get(project.get_absolute_url(), headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_the_cookie_that_is_left_after_signing_out_opens_nothing(admin):
    client = client_of(admin)
    client.post("/sign-out/")
    assert client.get("/").url.startswith("/sign-in/")


def test_the_first_admin_has_no_password_and_is_offered_a_link_until_they_choose_one(db):
    admin = admin_without_a_way_in()
    assert (admin.is_superuser, admin.has_usable_password()) == (True, False)
    admin.set_password(PASSWORD)
    admin.save()
    assert admin_without_a_way_in() is None


def test_an_annotator_called_admin_is_not_made_one(db):
    User.objects.create_user("Admin")
    with pytest.raises(CommandError, match="termsite invite"):
        admin_without_a_way_in()


def test_the_invite_command_lets_a_new_admin_in(client, db, capsys):
    call_command("invite", "lead", "--admin")
    client.post(capsys.readouterr().out.strip(), CHOSEN)
    assert get_user(client).is_superuser
