"""The site's handler comes first, so these see each record as it left it."""

from tests.support.cast import client_of


def test_a_links_secret_is_not_logged(client, db, caplog):
    client.get("/sign-in/sesame/")
    assert caplog.messages == ["Gone: /sign-in/…/"]


def test_a_refusal_is_one_line(panel, caplog):
    client_of(panel[0].user).get("/projects/economy/panel/")
    assert "Forbidden" in caplog.text
    assert "Traceback" not in caplog.text
