import io
import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from annotation.exports.formats import XLSX_TYPE
from annotation.models import Choice, Vote
from tests.support.cast import client_of, label
from tests.sweeps.addresses import PUBLIC, addresses, any_form, routes, visit
from tests.sweeps.study import judge

# Everything that an economist may open. A new page is closed to them until it is listed here.
FOR_ECONOMISTS = PUBLIC | {
    *("home", "password", "project", "desk", "desk-queue", "outbox", "label-table"),
    *("desk-context", "desk-uses", "desk-paragraph", "own-labels", "own-label"),
    *("workbook", "workbook-download", "disagreements", "discussion", "add-comment"),
}


def received(response):
    """All that an answer tells, but for its random tokens and a workbook's clock."""
    if response.get("Content-Type") == XLSX_TYPE:
        body = str([list(sheet.values) for sheet in load_workbook(io.BytesIO(response.getvalue()))])
        body = re.sub(r"\d{4}-\d\d-\d\dT[\d:.+]+", "NOW", body)
    else:
        body = re.sub(r"\b[a-zA-Z0-9]{64}\b", "TOKEN", response.getvalue().decode())
    return response.status_code, response.get("Location"), body


def answers(client, study, listed):
    """By name, address and method. No request may write anything but its session and the audit trail."""
    found = {}
    for name, address in listed:
        for method, fields in (("GET", None), ("POST", any_form(study))):
            with CaptureQueriesContext(connection) as queries:
                found[name, address, method] = received(visit(client, address, fields))
            writes = [each["sql"] for each in queries if re.match("INSERT|UPDATE|DELETE", each["sql"])]
            assert [sql for sql in writes if not re.search("django_session|extraction_event", sql)] == [], (
                address
            )
    return found


def test_every_address_leads_somewhere(study):
    """Or the other sweeps would find no leak in a page that they never reached."""
    client = client_of(study.lead.user)
    statuses = {address: visit(client, address).status_code for _, address in addresses(study, study.lead)}
    assert {address: status for address, status in statuses.items() if status in (403, 404, 409, 500)} == {}
    assert dict(routes()).keys() >= FOR_ECONOMISTS


def test_a_stranger_is_only_asked_to_sign_in(study):
    for (name, address, _), answer in answers(Client(), study, addresses(study, study.lead)).items():
        status, location, body = answer
        assert "x-leak" not in body, address
        if name not in PUBLIC:
            assert (status, location.partition("?")[0]) == (302, "/sign-in/"), address


@pytest.mark.parametrize("who", ["outsider", "retired"])
def test_someone_off_the_panel_cannot_tell_that_the_project_exists(study, outsider, who):
    client = client_of(outsider if who == "outsider" else study.retired.user)
    real = answers(client, study, addresses(study, study.retired))
    missing = answers(client, study, addresses(study, study.retired, slug="missing"))
    for (request, answer), expected in zip(real.items(), missing.values(), strict=True):
        assert str(answer).replace("economy", "missing") == str(expected).replace("economy", "missing"), (
            request
        )
        assert re.findall(r"x-leak&gt;(?!user)\w+", answer[2]) == [], request


@pytest.mark.parametrize("is_admin", [False, True])
def test_one_project_is_no_door_to_anothers_rows(study, outsider, is_admin):
    outsider.is_superuser = is_admin
    outsider.save()
    with_ids = {name for name, parameters in routes() if "slug" in parameters and len(parameters) > 1}
    listed = [each for each in addresses(study, outsider.seats.get(), slug="other") if each[0] in with_ids]
    for request, (status, _, body) in answers(client_of(outsider), study, listed).items():
        assert status in (403, 404, 405), request
        assert "x-leak" not in body, request


def test_an_economist_is_refused_every_admins_page(study):
    member = study.colleagues[0]
    listed = [each for each in addresses(study, member) if each[0] not in FOR_ECONOMISTS]
    for request, (status, *_) in answers(client_of(member.user), study, listed).items():
        assert status in (403, 405), request


@pytest.mark.parametrize("own", [[], [Choice.SKIPPED], [1, Choice.WITHDRAWN]], ids=["new", "skip", "undo"])
def test_what_others_do_changes_nothing_that_a_blind_member_receives(unjudged, own):
    study, blind = unjudged, unjudged.newcomer
    *judged, untouched = study.terms
    for choice in own:
        label(blind, study.term, choice)
    if own:
        label(blind, untouched, 2)
    client, listed = client_of(blind.user), list(addresses(study, blind))
    before = answers(client, study, listed)
    judge(study, judged)
    after = answers(client, study, listed)
    for request, answer in after.items():
        assert answer == before[request], request
    assert not Vote.objects.exclude(shown_others_at=None).exists()


def test_a_label_opens_its_term_and_no_other(study):
    label(study.newcomer, study.term, 2)
    client = client_of(study.newcomer.user)
    pages = "".join(received(visit(client, address))[2] for _, address in addresses(study, study.newcomer))
    assert "x-leak&gt;comment" in pages
    assert set(re.findall(r"/disagreements/(\d+)/", pages)) == {str(study.term.pk)}
