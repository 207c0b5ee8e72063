import csv
import io

import pytest
from django.core.management import CommandError, call_command

from extraction.core.result import Method, Parameters
from extraction.documents import add_texts
from extraction.models import Document, Project, Run, Term
from extraction.runs import queue_run
from tests.support.runs import DOMAIN, LENIENT, REFERENCE, texts

pytestmark = pytest.mark.django_db

ENGLISH = "The bank raised the interest rate, and the interest rate hurt the bank."
TRADE = "Ο δασμός αυξήθηκε. Ο δασμός φέρνει ανεργία."


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder, corpus in {"οικονομία": DOMAIN, "general": REFERENCE, "empty": {}}.items():
        (tmp_path / folder).mkdir()
        for text in texts(corpus):
            (tmp_path / folder / text.name).write_text(text.content)
    for name, content in {"english.txt": ENGLISH, "trade.txt": TRADE, "blank.txt": " \n"}.items():
        (tmp_path / name).write_text(content)


def extract(line):
    out, err = io.StringIO(), io.StringIO()
    call_command("extract_terms", "--workers=1", *line.split(), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def test_it_stores_a_run_and_prints_the_top_terms_apart_from_its_progress():
    out, err = extract("οικονομία --reference general --threshold 0")
    assert Project.objects.get(slug="oikonomia").current_run.settings == LENIENT
    assert "δημόσιο χρέος" in out
    assert "Analysing" in err
    assert "Analysing" not in out


def test_a_new_project_is_announced_with_any_that_has_a_like_name():
    assert "Created the project “economy”." in extract("οικονομία --project economy")[1]
    assert "Created" not in extract("trade.txt --project economy")[1]
    assert "give --project economy." in extract("trade.txt --project ecnomy")[1]
    assert "give --project" not in extract("trade.txt --project trade")[1]


def test_its_own_output_is_not_taken_for_texts():
    extract("οικονομία --threshold 0 --output terms.csv")
    assert "terms.csv is a list of terms" in extract("terms.csv trade.txt --project trade")[1]
    assert Document.objects.filter(corpus__project__slug="trade").count() == 1


def test_the_options_reach_the_run():
    extract("οικονομία --method paper --smoothing 1 --threshold 3.84 --min-count 3")
    run = Run.objects.get()
    assert run.settings == Parameters(Method.PAPER, 1, 3.84, 3)
    assert min(run.candidates.values_list("domain_count", flat=True)) == 3


def test_the_output_lists_the_passing_terms_best_first_for_excel(tmp_path):
    extract("οικονομία --reference general --threshold 0 --output terms.csv")
    content = (tmp_path / "terms.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbfrank,term,lemmas,forms,domain_count,reference_count,rf,llr")
    rows = {row["term"]: row for row in csv.DictReader(content.decode("utf-8-sig").splitlines())}
    run = Run.objects.get()
    assert list(rows) == [each.text for each in run.candidates.order_by("rank")[: run.passing_count]]
    debt = rows["δημόσιο χρέος"]
    assert (debt["lemmas"], debt["forms"]) == ("δημόσιος χρέος", "δημόσιο χρέος|δημόσιου χρέους")
    assert (debt["domain_count"], debt["reference_count"]) == ("5", "0")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "no project yet"),
        ("missing", "no file or folder missing"),
        ("οικονομία --reference missing", "no file or folder missing"),
        ("empty", "economic texts are empty"),
        ("blank.txt", "economic texts are empty"),
        ("οικονομία --reference empty", "general texts are empty"),
        ("english.txt", "not in Greek"),
        ("οικονομία --reference english.txt", "not in Greek"),
        ("οικονομία --min-count 99", "minimum count"),
        ("οικονομία --smoothing nan", "λ"),
        ("οικονομία --workers 0", "--workers"),
        ("οικονομία --analyser latin", "no analyser"),
        ("οικονομία --project Φόροι", "foroi"),
        ("οικονομία --output missing/terms.csv", "can't be written"),
        ("οικονομία --output empty", "can't be written"),
        ("οικονομία --output terms.xlsx", "writes CSV"),
        ("trade.txt --output trade.txt", "would overwrite"),
        (". --output trade.txt", "would overwrite"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_nothing(line, cause, tmp_path):
    with pytest.raises(CommandError, match=cause):
        extract(f"--output terms.csv {line}")
    assert [model.objects.count() for model in (Project, Document, Run, Term)] == [0, 0, 0, 0]
    assert not (tmp_path / "terms.csv").exists()


def test_a_failure_leaves_an_existing_project_and_output_as_they_were(tmp_path):
    extract("οικονομία --output terms.csv")
    before = (tmp_path / "terms.csv").read_bytes()
    with pytest.raises(CommandError, match="not in Greek"):
        extract("οικονομία trade.txt --reference english.txt --project oikonomia --output terms.csv")
    assert sorted(Document.objects.values_list("name", flat=True)) == sorted(DOMAIN)
    assert (Run.objects.count(), (tmp_path / "terms.csv").read_bytes()) == (1, before)


def test_an_unreadable_file_is_named_and_the_rest_go_on(tmp_path):
    (tmp_path / "οικονομία" / "[bold]broken.pdf").write_bytes(b"%PDF-1.4 broken")
    _, err = extract("οικονομία")
    assert "[bold]broken.pdf" in err
    assert Run.objects.published().count() == 1


@pytest.mark.parametrize("line", ["", "οικονομία --reference general", "--reference general"])
def test_the_only_project_runs_again_unnamed(line):
    extract("οικονομία --reference general")
    extract(f"{line} --smoothing 1")
    assert (Project.objects.get().current_run.number, Document.objects.count()) == (2, 5)


@pytest.mark.parametrize(
    "line", ["trade.txt", "οικονομία", "οικονομία trade.txt --reference general", "--reference trade.txt"]
)
def test_other_texts_need_the_project_named(line):
    extract("οικονομία --reference general")
    with pytest.raises(CommandError, match="--project oikonomia"):
        extract(line)
    assert Document.objects.count() == 5


def test_texts_join_a_named_project_or_start_one():
    extract("οικονομία")
    extract("trade.txt --project oikonomia")
    extract("trade.txt --project trade")
    sizes = {project.slug: project.current_run.domain_document_count for project in Project.objects.all()}
    assert sizes == {"oikonomia": 4, "trade": 1}
    with pytest.raises(CommandError, match="several projects"):
        extract("")


def test_the_demo_takes_no_texts_unless_named():
    demo = Project.objects.create(slug="demo", name="Demo", is_demo=True)
    extract("οικονομία")
    assert Run.objects.get().project != demo


@pytest.mark.parametrize("stored", [0, 1])
def test_an_empty_project_or_one_cut_short_is_taken_up(project, stored):
    add_texts(project, "domain", texts(DOMAIN)[:stored])
    extract("οικονομία")
    assert Project.objects.get().current_run.domain_document_count == 3


def test_it_does_not_overtake_a_run_that_waits_for_the_worker(project, corpora):
    queue_run(project, LENIENT, None)
    with pytest.raises(CommandError, match="Run 1 is waiting"):
        extract("")
    assert Run.objects.active().count() == 1


def test_an_output_among_the_texts_is_not_taken_for_one_next_time():
    extract("οικονομία --output οικονομία/terms.csv")
    _, err = extract("οικονομία --output οικονομία/terms.csv")
    assert "terms.csv" not in err
    assert Document.objects.count() == len(DOMAIN)
