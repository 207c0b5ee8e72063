"""The site's handler comes first, so these see each record as it left it."""

import re

from tests.support.cast import client_of


def test_a_links_secret_is_not_logged(client, db, caplog):
    client.get("/sign-in/sesame/")
    assert caplog.messages == ["Gone: /sign-in/…/"]


def test_a_refusal_is_one_line(panel, caplog):
    client_of(panel[0].user).get("/projects/economy/panel/")
    assert "Forbidden" in caplog.text
    assert "Traceback" not in caplog.text


def test_an_unknown_host_names_the_setting_to_change(client, db, caplog):
    assert client.get("/", headers={"host": "terms.example.org"}).status_code == 400
    assert caplog.messages == [
        "Invalid HTTP_HOST header: 'terms.example.org'. "
        "If it is this site's, set TERMSITE_URL to its address."
    ]
    assert "Traceback" not in caplog.text


def test_a_failed_sign_in_is_logged_by_its_address_alone(client, db, caplog):
    client.post("/sign-in/", {"username": "sesame", "password": "barley"})
    assert "127.0.0.1" in caplog.text
    assert not {"sesame", "barley"} & set(re.findall(r"\w+", caplog.text))
