"""Each archive was written on SQLite by the version that it is named after, and must open for ever.

Its texts are model-written and its votes model-labelled.
"""

import hashlib
import json
from pathlib import Path

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.management import call_command

from annotation.models import Outcome, ReleaseFile
from extraction.models import Project
from termsite.backup.restore import read_manifest
from tests.support.cast import client_of
from tests.support.runs import run_again

ARCHIVES = sorted(Path(__file__).with_name("backups").glob("*.zip"))


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.stem)
def restored(request, transactional_db, capsys):
    call_command("restore", request.param)
    capsys.readouterr()
    return request.param


def exported_terms(folder):
    call_command("export_terms", output=folder / "terms.json")
    return {each["term"]: each for each in json.loads((folder / "terms.json").read_bytes())["terms"]}


def test_every_row_comes_back(restored):
    for name, table in read_manifest(restored)["tables"].items():
        assert apps.get_model(name).objects.count() == table["rows"], name


def test_agreement_is_as_it_was(restored, capsys):
    call_command("report", "--json")
    alpha = json.loads(capsys.readouterr().out)["agreement"]["alpha_ordinal"]
    assert alpha["value"] == pytest.approx(0.838, abs=0.0005)


def test_classes_and_curation_are_as_they_were_also_after_a_new_run(restored, tmp_path):
    for _ in range(2):
        terms = exported_terms(tmp_path)
        assert (terms["επιτόκιο"]["class"], terms["επιτόκιο"]["english"]) == (1, "interest rate")
        assert (terms["τουρισμός"]["class"], terms["τουρισμός"]["basis"]) == (2, "decision")
        assert "στεγαστικό δάνειο" in terms["δάνειο"]["variants"]
        run_again(Project.objects.get())


def test_a_release_has_the_same_bytes(restored):
    digests = {hashlib.sha256(file.content).hexdigest() == file.sha256 for file in ReleaseFile.objects.all()}
    assert digests == {True}


def test_the_desk_quotes_the_stored_texts(restored):
    assert "<mark" in client_of(User.objects.get(username="economist1")).get("/projects/economy/label/").text


def test_own_labels_are_searched_and_outcomes_know_their_keys(restored):
    found = client_of(User.objects.get(username="economist1")).get("/projects/economy/labels/?search=επιτοκ")
    assert 'data-text="επιτόκιο"' in found.text
    assert set(Outcome.objects.values_list("key")) == set(Outcome.objects.values_list("term__key"))
