import json

import pytest
from django.core.management import CommandError, call_command

from annotation.models import Label, Panelist
from extraction.models import Project, Run
from termsite.demo import SAMPLE, set_up_demo
from tests.support.cast import client_of


def test_the_sample_has_over_8000_words():
    assert sum(len(text.read_text("utf-8").split()) for text in (SAMPLE / "texts").iterdir()) > 8000


def test_the_demo_has_filled_reports_and_work_for_the_newcomer(db, capsys):
    (_, admin), (_, newcomer), *_ = set_up_demo()
    call_command("report", "--json")
    report = json.loads(capsys.readouterr().out)
    assert 0 < report["agreement"]["alpha_ordinal"]["value"] < 1
    # Where the two differ, a term has no class until the newcomer labels it.
    assert all(point["labelled"] > point["n"] / 2 for point in report["precision"]["run"])
    assert "model-labelled" in client_of(admin).get("/projects/demo/reports/").text
    assert set(Panelist.objects.filter(labels__isnull=False).values_list("is_model", flat=True)) == {True}
    assert "data-current-term" in client_of(newcomer).get("/projects/demo/label/").text


def test_starting_the_demo_again_adds_nothing(db):
    people, labels = set_up_demo(), Label.objects.count()
    assert set_up_demo() == people
    assert (Label.objects.count(), Run.objects.count()) == (labels, 1)


def test_the_demo_leaves_a_real_project_of_its_name_alone(db):
    Project.objects.create(slug="demo", name="Demographics")
    with pytest.raises(CommandError, match="no room for the demo"):
        set_up_demo()
    assert not Panelist.objects.exists()
