import pytest
from django.utils import translation

from annotation.classes import classes_of
from tests.support.cast import client_of

GUIDELINES = "/projects/economy/panel/guidelines/"


def test_a_renamed_class_changes_and_the_rest_stay_translated(project, admin):
    client_of(admin).post(GUIDELINES, {"name_1": "Βασικός όρος", "definition_2": "Ό,τι αφορά χρήμα"})
    with translation.override("en"):
        first, second, *_ = classes_of(project)
    assert (first.name, second.name, second.definition) == ("Βασικός όρος", "Economic", "Ό,τι αφορά χρήμα")
    assert project.events.count() == 1


def test_guidelines_reach_the_panel_as_plain_text(admin, panel):
    client_of(admin).post(GUIDELINES, {"text": "<b>Judge</b> the term"})
    assert "&lt;b&gt;Judge&lt;/b&gt; the term" in client_of(panel[0].user).get("/projects/economy/").text
    assert "&lt;b&gt;Judge" in client_of(admin).get(GUIDELINES).text


@pytest.mark.parametrize(
    "names", [{"name_1": "ECONOMIC"}, {"name_1": "Όρος", "name_3": "ορος"}, {"name_1": "4"}]
)
def test_a_name_cannot_stand_for_two_classes(project, admin, names):
    assert "already stands for another" in client_of(admin).post(GUIDELINES, names).text
    assert classes_of(project)[0].name == "Strongly economic"


def test_a_name_cannot_be_that_of_another_class_in_the_other_language(admin, project):
    assert "already stands for another" in client_of(admin).post(GUIDELINES, {"name_1": "Οικονομικός"}).text
