import pytest

from annotation.models import Label
from extraction.models import Document, Project, Term
from tests.support.cast import client_of, label, make_term
from tests.support.runs import term_of


@pytest.fixture
def labelled(project, panel, run):
    label(panel[0], term_of(project, "φόρος"), 1)


def test_a_project_is_deleted_only_by_its_name(project, admin, labelled):
    response = client_of(admin).post("/projects/economy/settings/delete/", {"confirmation": "yes"})
    assert "nothing was deleted" in response.text
    assert Label.objects.count() == 1


def test_deleting_a_project_leaves_the_others_and_a_trail(project, admin, labelled, outsider):
    seat = outsider.seats.get()
    label(seat, make_term(seat.project, "νησί"), 4)
    client = client_of(admin)
    client.post("/projects/economy/settings/delete/", {"confirmation": "Economy"})
    assert [model.objects.count() for model in (Project, Term, Label, Document)] == [1, 1, 1, 0]
    assert "Deleted the project “Economy”." in client.get("/audit/").text


def test_a_project_can_be_renamed(project, admin):
    client_of(admin).post("/projects/economy/settings/", {"name": "Οικονομία"})
    assert Project.objects.get().name == "Οικονομία"


def test_the_audit_trail_lists_a_projects_runs(project, admin, run):
    assert "Finished run 1." in client_of(admin).get("/projects/economy/audit/").text
