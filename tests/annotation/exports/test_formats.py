import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation
from lxml import etree
from openpyxl import load_workbook
from python_calamine import CalamineWorkbook
from rdflib import RDF, SKOS, Graph, Literal

from annotation.exports.formats import FORMATS
from annotation.models import Choice
from extraction.core.messages import InputError
from tests.support.cast import label, seat
from tests.support.files import change, csv_rows, decide, exported, list_rows
from tests.support.runs import term_of

HOSTILE = ["=1+1", "+1", "-1", "@SUM(A1)", "<r><t>x</t></r>", 'a "b" \\ <&>\n"""\x0b"']
TBX = {"t": "urn:iso:std:iso:30042:ed-2"}


@pytest.fixture
def judged(project, panel, admin, run):
    votes = {"χρέος": (1, 1, 1), "δημόσιο χρέος": (1, 2, 2), "τουρισμός": (3, 4, 5), "ανεργία": (5, 5, 1)}
    for text, values in votes.items():
        for panelist, value in zip(panel, values, strict=True):
            label(panelist, term_of(project, text), value)
    decide(term_of(project, "τουρισμός"), 3, admin)
    change(term_of(project, "δημόσιο χρέος"), definition="Όσα οφείλει το κράτος.", english="public debt")
    change(term_of(project, "δάνειο"), merged_into=term_of(project, "χρέος"))
    return project


def test_csv_has_the_scores_class_votes_example_and_run(judged):
    row = list_rows(judged)["δημόσιο χρέος"]
    assert {"rank", "lemmas", "domain_count", "reference_count", "rf", "llr"} <= row.keys()
    assert [row[name] for name in ("class", "basis", "economist1", "economist2", "run")] == [
        "2",
        "provisional",
        "1",
        "2",
        "1",
    ]
    assert (row["definition"], row["english"]) == ("Όσα οφείλει το κράτος.", "public debt")
    assert any(form in row["example"] for form in row["forms"].split("|"))
    assert row["example_source"].endswith(".txt")


def test_a_malformed_term_has_no_class_and_a_decision_says_why(judged):
    rows = list_rows(judged)
    assert [rows["ανεργία"][name] for name in ("class", "basis", "economist1")] == [
        "",
        "malformed",
        "malformed",
    ]
    assert [rows["τουρισμός"][name] for name in ("class", "basis", "decision_reason")] == [
        "3",
        "decision",
        "Talked through.",
    ]


def test_a_model_is_marked_and_a_name_never_repeats_a_column(judged, panel):
    change(panel[0], is_model=True)
    seat(judged, "class")
    assert {"economist1 (model-labelled)", "class (vote)"} <= list_rows(judged)["χρέος"].keys()
    assert json.loads(exported(judged, "json"))["panel"][0] == {"name": "economist1", "is_model": True}
    assert all(b"economist1 are model-labelled" in exported(judged, name) for name in ("tbx", "skos"))


def test_json_and_xlsx_say_what_the_csv_says(judged):
    rows, document = list_rows(judged), json.loads(exported(judged, "json"))
    workbook = load_workbook(io.BytesIO(exported(judged, "xlsx")))
    header, *cells = workbook["Terms"].values
    assert [term["term"] for term in document["terms"]] == list(rows) == [row[1] for row in cells]
    assert list(header) == list(rows["χρέος"])
    debt = next(term for term in document["terms"] if term["term"] == "χρέος")
    assert (debt["class"], debt["variants"], debt["votes"]["economist3"]) == (1, ["δάνειο"], 1)
    assert document["run"]["parameters"]["smoothing"] == dict(workbook["About"].values)["smoothing"] == 0.5


@pytest.mark.parametrize("text", HOSTILE)
def test_what_people_write_stays_text_in_every_format(judged, text):
    change(term_of(judged, "χρέος"), definition=text)
    kept = text.replace("\x0b", "")
    assert list_rows(judged)["χρέος"]["definition"] == ("'" + text if text[0] in "=+-@" else text)
    sheet = load_workbook(io.BytesIO(exported(judged, "xlsx")))["Terms"]
    assert [cell.data_type for row in sheet for cell in row if str(cell.value).strip() == kept] == ["s"]
    assert kept in etree.fromstring(exported(judged, "tbx")).xpath("//t:descrip/text()", namespaces=TBX)
    assert (None, SKOS.definition, Literal(kept, "el")) in Graph().parse(
        exported(judged, "skos"), format="turtle"
    )


def test_tbx_holds_the_accepted_terms_with_variants_and_english(judged):
    root = etree.fromstring(exported(judged, "tbx"))
    assert (root.get("type"), root.get("style")) == ("TBX-Basic", "dca")
    assert [etree.QName(child).localname for child in root] == ["tbxHeader", "text"]
    concepts = root.xpath("t:text/t:body/t:conceptEntry[@id]", namespaces=TBX)
    terms = [concept.xpath("t:langSec/t:termSec/t:term[1]/text()", namespaces=TBX) for concept in concepts]
    assert sorted(terms) == [["δημόσιο χρέος", "public debt"], ["χρέος", "δάνειο"]]
    assert root.xpath("//t:langSec[@xml:lang='en']//t:term/text()", namespaces=TBX) == ["public debt"]
    assert (
        len(root.xpath("//t:descripGrp[t:descrip/@type='context']/t:admin[@type='source']", namespaces=TBX))
        == 2
    )


def test_tbx_with_no_term_is_refused_because_it_would_be_invalid(project, run):
    with pytest.raises(InputError, match="at least one term"):
        exported(project, "tbx")


def test_skos_links_a_term_to_the_one_that_heads_it(judged):
    graph = Graph().parse(exported(judged, "skos"), format="turtle")
    debt, public = (
        graph.value(None, SKOS.prefLabel, Literal(text, "el")) for text in ("χρέος", "δημόσιο χρέος")
    )
    assert set(graph.subjects(RDF.type, SKOS.Concept)) == {debt, public}
    assert list(graph.subject_objects(SKOS.broader)) == [(public, debt)]
    assert list(graph.objects(None, SKOS.hasTopConcept)) == [debt]
    assert (debt, SKOS.altLabel, Literal("δάνειο", "el")) in graph
    assert (public, SKOS.prefLabel, Literal("public debt", "en")) in graph


def test_the_history_has_every_label_and_decision_even_on_a_stopped_term(judged, panel):
    term = change(term_of(judged, "φόρος"), is_stopped=True)
    for choice in (3, Choice.WITHDRAWN, 1, Choice.SKIPPED):
        label(panel[0], term, choice)
    rows = csv_rows(exported(judged, "history"))
    own = [(row["label"], row["is_current"]) for row in rows if row["term"] == "φόρος"]
    assert own == [("3", "0"), ("withdrawn", "0"), ("1", "1"), ("skipped", "0")]
    assert [(row["term"], row["annotator"]) for row in rows if row["record"] == "decision"] == [
        ("τουρισμός", "admin")
    ]
    assert {row["term"] for row in csv_rows(exported(judged, "history", search="τουρ"))} == {"τουρισμός"}


@pytest.mark.parametrize("name", FORMATS)
def test_an_export_is_the_same_at_any_time_and_in_any_language(judged, name, monkeypatch):
    first = exported(judged, name)
    monkeypatch.setattr("time.time", lambda: 2_000_000_000)
    with translation.override("el"):
        assert exported(judged, name) == first
    assert judged.events.filter(message__0__startswith="Exported").count() == 2


def test_the_command_picks_the_format_by_extension(judged, tmp_path):
    for extension, name in {
        "CSV": "csv",
        "xlsx": "xlsx",
        "json": "json",
        "tbx": "tbx",
        "ttl": "skos",
    }.items():
        call_command("export_terms", output=tmp_path / f"list.{extension}")
        assert (tmp_path / f"list.{extension}").read_bytes() == exported(judged, name)
    call_command("export_terms", "--judged", output=tmp_path / "judged.csv")
    assert len(csv_rows((tmp_path / "judged.csv").read_bytes())) == 4
    with pytest.raises(CommandError, match=r"\.csv, \.json"):
        call_command("export_terms", output=tmp_path / "list.pdf")
    with pytest.raises(CommandError, match="no folder"):
        call_command("export_terms", output=tmp_path / "missing" / "list.csv")


@pytest.mark.parametrize("text", ["a_x0041_b", " a\r\nb ", "</sheetData> & ]]>", "α" * 40_000], ids=len)
def test_every_cell_of_the_xlsx_reads_back_as_the_csv_has_it(judged, text):
    change(term_of(judged, "χρέος"), definition=text)
    content, rows = exported(judged, "xlsx"), csv_rows(exported(judged, "csv"))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    _, *cells = workbook.get_sheet_by_name("Terms", load_merged_cells=False).to_python()
    for read, row in zip(cells, rows, strict=True):
        written = zip(read, row.values(), strict=True)
        assert read == [type(cell)(value[:32_767]) for cell, value in written]
    # Streaming readers trust the size that a sheet declares.
    assert load_workbook(io.BytesIO(content), read_only=True)["Terms"].max_row == len(rows) + 1
