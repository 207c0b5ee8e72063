from datetime import timedelta

import pytest
from django.utils import timezone

from extraction.core.result import Method, Parameters
from extraction.core.texts import Text
from extraction.documents import add_texts
from extraction.models import Project, Run
from extraction.runs import begin_run, cancel_run
from tests.support.cast import client_of
from tests.support.runs import LENIENT, run_again

URL = "/projects/economy/runs/"
FORM = {"method": "paper", "min_count": 3, "threshold": 3.84, "smoothing": 1}


@pytest.fixture
def client(admin):
    return client_of(admin)


def test_a_double_click_starts_one_run_with_the_chosen_settings(corpora, client, admin):
    client.post(URL, FORM)
    page = client.post(URL, FORM, follow=True)
    run = Run.objects.get()
    assert (run.settings, run.started_by) == (Parameters(Method.PAPER, 1, 3.84, 3), admin)
    assert "already under way" not in page.text
    assert "already under way" in client.post(URL, FORM | {"min_count": 4}, follow=True).text


@pytest.mark.parametrize("wrong", [{"method": "x"}, {"min_count": 0}, {"smoothing": 0}, {"threshold": "nan"}])
def test_a_wrong_setting_is_pointed_out(corpora, client, wrong):
    assert list(client.post(URL, FORM | wrong).context["form"].errors) == list(wrong)
    assert not Run.objects.exists()


def test_progress_shows_the_stage_and_time_left_until_the_run_ends(project, corpora, client):
    run = begin_run(project, LENIENT)
    Run.objects.update(stage="analysing", progress=0.25, started_at=timezone.now() - timedelta(minutes=1))
    shown = client.get(f"{URL}1/progress/").text
    assert all(words in shown for words in ("Analysing the texts", "25%", "About 3 minutes left"))
    cancel_run(run, None)
    assert client.get(f"{URL}1/progress/").status_code == 286


def test_a_retry_uses_the_same_settings(project, corpora, client):
    begin_run(project, LENIENT)
    client.post(f"{URL}1/cancel/")
    client.post(f"{URL}1/retry/")
    assert Run.objects.get(number=2, status=Run.Status.QUEUED).settings == LENIENT


def test_an_active_run_is_neither_deleted_nor_made_current(project, run, client):
    begin_run(project, LENIENT)
    assert "Cancel it first" in client.post(f"{URL}2/delete/", follow=True).text
    assert "Only a finished run" in client.post(f"{URL}2/choose/", follow=True).text
    assert Project.objects.get().current_run == run


def test_a_deleted_run_is_gone_at_once(run, client):
    assert "Delete run 1?" in client.get(f"{URL}1/delete/").text
    client.post(f"{URL}1/delete/")
    assert client.get(f"{URL}1/").status_code == 404


def test_the_page_says_when_the_texts_have_changed(project, run, client):
    assert "texts have changed" not in client.get(URL).text
    add_texts(project, "domain", [Text("new", "Ο δασμός αυξήθηκε.")])
    assert "texts have changed" in client.get(URL).text


@pytest.mark.parametrize("value", ["x", "\0", "9" * 40, "1"])
def test_nonsense_in_a_comparison_is_passed_over(project, run, client, value):
    run_again(project)
    query = dict.fromkeys(["old", "new", "depth", "change", "page"], value)
    assert client.get(f"{URL}compare/", query).status_code == 200
