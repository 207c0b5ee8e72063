import io

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.utils.timezone import localtime
from openpyxl import Workbook

from annotation.imports import RefusedFileError
from annotation.models import Guidelines, Label
from extraction.core.messages import InputError
from tests.support.cast import make_term
from tests.support.files import imported, votes_in

pytestmark = pytest.mark.usefixtures("run")

EXPECTED = {("φόρος", "anna"): 1, ("φόρος", "Νίκος"): 2, ("νησί", "anna"): 4}
LONG = "term,annotator,label\nφόρος,anna,1\nφόρος,Νίκος,2\nνησί,anna,4\n"


def workbook(**sheets):
    book, target = Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(target)
    return target.getvalue()


def problems(project, content):
    with pytest.raises(RefusedFileError) as refusal:
        imported(project, content)
    return [str(problem) for problem in refusal.value.problems]


@pytest.mark.parametrize(
    "content",
    [
        LONG,
        LONG + LONG,
        LONG + "Total,,7\n",
        LONG.replace(",", ";").encode("cp1253"),
        "Labels, March\n\nLABEL\tTerm\tAnnotator\n1.0\tΦΟΡΟΣ\tanna\n\n"
        "2\t φόρος \tΝίκος\n4\tνησι\tANNA\n\tδάνειο\tanna\n",
        "Όρος,Οικονομολόγος,Κατηγορία\nφόρος,anna,Έντονα οικονομικός\n"
        "φόρος,Νίκος,ΟΙΚΟΝΟΜΙΚΟΣ\nνησί,anna,μη-οικονομικός\n",
        "term,anna,Νίκος\nφόρος,Strongly economic,2 - Economic\nνησί,non economic,\n",
        'term,anna,Νίκος\nφόρος,１,2.00E+00\nνησί,"4,0",\n',
        "term,anna,Νίκος\nφόρος,1,2\nνησί,4,\nΣΥΝΟΛΟ,5,2\n",
        '"","Α/Α","term","anna","Νίκος","source text"\n1,1,φόρος,1,2,ΦΕΚ\n2,2,νησί,4,NA,\n',
        workbook(
            Labels=[["term", "anna", "Νίκος"], ["φόρος", 1.0, 2], ["νησί", "4", None]], Notes=[["Hello"]]
        ),
        workbook(A=[["term", "anna"], ["φόρος", 1], ["νησί", 4]], B=[["term", "Νίκος"], ["φόρος", 2]]),
    ],
    ids=lambda content: str(len(content)),
)
def test_a_file_gives_the_same_labels_however_it_is_laid_out(project, content):
    imported(project, content)
    assert votes_in(project) == EXPECTED
    assert Label.objects.count() == 3


def test_new_annotators_join_the_panel_with_no_password(project, panel):
    summary = imported(project, LONG + "νησί,Economist1,3\n")
    assert summary.newcomers == ["anna", "Νίκος"]
    assert project.panel.count() == 5
    assert not User.objects.get(username="anna").has_usable_password()


@pytest.mark.parametrize(
    "form", ["δημόσιου χρέους", "ΔΗΜΟΣΙΟΥ ΧΡΕΟΥΣ", "δημοσιο χρέος", "«Δημόσιο  χρέος»", "τα δημόσια χρέη"]
)
def test_a_term_is_found_in_any_form(project, form):
    imported(project, f"term,annotator,label\n{form},anna,1\n")
    assert votes_in(project) == {("δημόσιο χρέος", "anna"): 1}


def test_accents_tell_terms_apart_and_their_absence_is_ambiguous(project):
    make_term(project, "νόμος")
    assert "unknown" in problems(project, "term,anna\nνομός,1\n")[0]
    make_term(project, "νομός")
    assert problems(project, "term,anna\nΝΟΜΟΣ,1\n") == [
        "Row 2: The term “ΝΟΜΟΣ” is ambiguous. Write one of: νόμος, νομός."
    ]
    imported(project, "term,anna\nΝομός,4\n")
    assert votes_in(project) == {("νομός", "anna"): 4}


def test_a_projects_own_class_names_count_unless_they_are_ambiguous(project):
    Guidelines.objects.create(project=project, classes={"1": {"name": "Core"}, "3": {"name": "Economic"}})
    assert "more than one class" in problems(project, "term,anna\nφόρος,economic\n")[0]
    imported(project, "term,anna\nφόρος,core\nδάνειο,3 Economic\n")
    assert votes_in(project) == {("φόρος", "anna"): 1, ("δάνειο", "anna"): 3}


def test_every_bad_row_is_named_and_nothing_is_imported(project):
    rows = [
        "ξξξ φόρος,anna,1",
        "δάνειο,anna,5",
        "δάνειο,,1",
        ",anna,1",
        "φόρος,anna,3",
        "δάνειο,anna,1 Economic",
        "δάνειο,anna,1-2",
    ]
    found = problems(project, LONG + "\n".join(rows))
    causes = [
        "unknown",
        "not a class",
        "no annotator",
        "no term",
        "another label in row 2",
        "not a class",
        "not a class",
    ]
    assert [(line.split(":")[0], cause in line) for line, cause in zip(found, causes, strict=True)] == [
        (f"Row {number}", True) for number in range(5, 12)
    ]
    assert not Label.objects.exists()
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("φόρος,anna,1\n", "no column named “term”"),
        ("term,label\nφόρος,1\n", "no column named “annotator”"),
        ("term,annotator\nφόρος,anna\n", "no column named “label”"),
        ("term,annotator,page\nφόρος,anna,1\n", "no column named “label”"),
        ("term,annotator,label,Label\nφόρος,anna,1,2\n", "two columns"),
    ],
)
def test_a_file_of_the_wrong_shape_says_what_it_lacks(project, content, cause):
    with pytest.raises(InputError, match=cause):
        imported(project, content)


def test_a_bad_cell_among_several_peoples_is_named_by_its_column(project):
    found = problems(project, 'term,anna,Νίκος\nφόρος,2.5,"one\ntwo"\nνησί,,4\n')
    assert [line.partition(" is not a class")[0] for line in found] == [
        "Row 2, column “anna”: “2.5”",
        "Row 2, column “Νίκος”: “one two”",
    ]


@pytest.mark.parametrize(
    "content", ["term,anna\n", "term,anna\nφόρος,\n", "term,annotator,label\nφόρος,anna,\n"]
)
def test_a_file_that_nobody_filled_in_says_so(project, content):
    assert list(map(str, imported(project, content).notes)) == ["labels.csv holds no labels."]
    assert not project.panel.exists()


@pytest.mark.parametrize(("date", "cause"), [("01/02/2024", "not a clear date"), ("2999-01-01", "future")])
def test_a_doubtful_date_is_refused(project, date, cause):
    assert cause in problems(project, f"term,annotator,label,made_at\nφόρος,anna,1,{date}\n")[0]


@pytest.mark.parametrize("limit", ["MOST_ROWS", "MOST_LABELS"])
def test_a_file_past_a_limit_is_refused(project, monkeypatch, limit):
    monkeypatch.setattr(f"annotation.imports.sheets.{limit}", 2)
    with pytest.raises(InputError, match="too long"):
        imported(project, LONG)


def test_a_failure_while_storing_leaves_nothing(project, monkeypatch):
    monkeypatch.setattr("annotation.imports.storing.audit", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        imported(project, LONG)
    assert (Label.objects.count(), project.panel.count()) == (0, 0)


def test_the_command_reports_what_it_did_and_names_bad_rows(project, tmp_path):
    path, output = tmp_path / "labels.csv", io.StringIO()
    with pytest.raises(CommandError, match="Can't read"):
        call_command("import_labels", path)
    path.write_text(LONG + "δάνειο,anna,7\n", "utf-8")
    with pytest.raises(CommandError, match="Row 5: “7” is not a class"):
        call_command("import_labels", path)
    path.write_text(LONG, "utf-8")
    call_command("import_labels", path, project=project.slug, stdout=output)
    assert "3 new" in output.getvalue()
    assert project.events.last().message[1]["name"] == "labels.csv"


@pytest.mark.parametrize(
    "dates",
    [
        ("31/3/2025 14:30", "1/4/2025"),
        ("2025/03/31 14:30", "2025-04-01"),
        ("3/31/2025 14:30:00", "04/01/2025 0:00"),
    ],
)
def test_dates_as_excel_saves_them_are_read_in_the_order_that_their_column_shows(project, dates):
    imported(project, "term;annotator;label;made_at\nφόρος;anna;1;{}\nνησί;anna;4;{}\n".format(*dates))
    made = [f"{localtime(label.made_at):%Y-%m-%d %H:%M}" for label in Label.objects.order_by("choice")]
    assert made == ["2025-03-31 14:30", "2025-04-01 00:00"]


def test_a_column_that_sums_up_the_panel_is_nobody(project):
    summary = imported(project, "term,anna,Gold,agreement,Πλειοψηφία,Mode (vote)\nφόρος,1,1,0.5,1,2\n")
    assert votes_in(project) == {("φόρος", "anna"): 1, ("φόρος", "Mode"): 2}
    assert [str(note).split("”")[0] for note in summary.notes] == [
        "The column “Gold",
        "The column “Πλειοψηφία",
    ]


def test_a_class_typed_into_an_exported_list_is_not_dropped_in_silence(project):
    (note,) = imported(project, "term,class,anna,decision\nφόρος,1,1,\nνησί,4,,\nδάνειο,1,,\n").notes
    assert "fill in “decision”" in str(note)
