from urllib.parse import urlencode

import pytest
from django.forms import BaseForm
from django.utils.datastructures import MultiValueDict

from tests.support.cast import client_of
from tests.sweeps.addresses import addresses, any_form, routes, visit

HUGE = "9" * 30
# One bad field can hide another, so these are also tried in each field alone.
LIKELIEST = [HUGE, "\0"]
ODD = [*LIKELIEST, "-1", "0", "9" * 5000, "", "nan", "²", "%_\\'\",-"]


@pytest.fixture
def names_read(monkeypatch):
    """Collects the names that views look for in a query or a form, so that a new one is tried too."""
    names = set()

    def watch(owner, method, names_of):
        original = getattr(owner, method)

        def watched(self, *args, **options):
            names.update(names_of(self, *args))
            return original(self, *args, **options)

        monkeypatch.setattr(owner, method, watched)

    for method in ("__getitem__", "getlist"):
        watch(MultiValueDict, method, lambda values, name, *default: [name])
    watch(BaseForm, "full_clean", lambda form: form.fields if form.is_bound else [])
    return names


def odd_fields(names):
    if names:
        yield from (dict.fromkeys(names, value) for value in ODD)
    if len(names) > 1:
        yield from ({name: value} for name in sorted(names) for value in LIKELIEST)


@pytest.fixture
def client(study):
    client = client_of(study.lead.user)
    client.raise_request_exception = False
    return client


def test_no_query_causes_a_server_error(study, client, names_read):
    failures = []
    for address in dict(addresses(study, study.lead)).values():
        names_read.clear()
        visit(client, address)
        for fields in odd_fields(names_read - {"seat"}):
            if visit(client, f"{address}&{urlencode(fields)}").status_code >= 500:
                failures.append(f"{address}&{urlencode(fields)}"[:200])
    assert failures == []


def test_no_form_causes_a_server_error(study, client, names_read):
    failures = []
    for address in dict(addresses(study, study.lead)).values():
        names_read.clear()
        visit(client, address)
        in_query = set(names_read)
        visit(client, address, any_form(study))
        for fields in odd_fields(names_read - in_query - {"csrfmiddlewaretoken"}):
            if visit(client, address, any_form(study) | fields).status_code >= 500:
                failures.append(f"{address} {fields}"[:200])
    assert failures == []


def test_a_huge_number_in_a_path_finds_nothing(study, client):
    numbers = {each for _, parameters in routes() for each in parameters} - {"slug", "secret"}
    for _, address in addresses(study, study.lead, **dict.fromkeys(numbers, HUGE)):
        if HUGE in address:
            statuses = {visit(client, address, fields).status_code for fields in (None, any_form(study))}
            assert statuses <= {404, 405}, address
