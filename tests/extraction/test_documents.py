import pytest

from extraction.core.messages import gettext_noop
from extraction.core.readers import Refusal, limits
from extraction.core.texts import Text
from extraction.documents import add_texts, documents_of, purge_removed, remove_documents
from extraction.models import Document, Page, Run, RunDocument
from extraction.pages import stored_texts

DEBT = Text("debt.txt", "Το δημόσιο χρέος αυξήθηκε.")
TAX = Text("tax.txt", "Οι έμμεσοι φόροι μειώθηκαν φέτος.")


def texts_in(project, role="domain"):
    return list(stored_texts([document.pk for document in documents_of(project, role)]))


def make_run(project, status):
    return Run.objects.create(project=project, number=1, parameters={}, status=status)


@pytest.mark.parametrize("places", [[0, 1, 2], [1, 2], [0, 2], [2, 1, 0], []])
def test_any_choice_of_documents_comes_back_as_asked(project, places):
    texts = [DEBT, TAX, Text("trade.txt", "Ο δασμός αυξήθηκε.")]
    add_texts(project, "domain", texts)
    ids = [document.pk for document in documents_of(project, "domain")]
    assert list(stored_texts([ids[place] for place in places])) == [texts[place] for place in places]


def test_texts_come_back_whole_and_in_order(project):
    long = Text("long.txt", "\n".join(f"Παράγραφος {n} του νόμου." for n in range(2000)), conllu="# tagged")
    intake = add_texts(project, "domain", [TAX, long, DEBT])
    assert (intake.added, intake.words) == (3, 8009)
    assert texts_in(project) == [TAX, long, DEBT]


def test_the_same_text_is_counted_once_whatever_its_name(project):
    first = add_texts(project, "domain", [DEBT, Text("copy.txt", DEBT.content)])
    second = add_texts(project, "domain", [DEBT])
    assert texts_in(project) == [DEBT]
    assert [str(note) for note in first.duplicates + second.duplicates] == [
        "copy.txt is the same text as debt.txt, and is counted once.",
        "debt.txt is already here, and is counted once.",
    ]


def test_a_text_in_both_corpora_is_kept_and_pointed_out(project):
    add_texts(project, "domain", [DEBT])
    intake = add_texts(project, "reference", [TAX, DEBT])
    assert intake.added == 2
    assert [note.values["name"] for note in intake.in_both] == ["debt.txt"]


def test_a_refusal_is_reported_and_the_rest_go_in(project):
    refusal = Refusal("scan.pdf", gettext_noop("No text"))
    intake = add_texts(project, "domain", [DEBT, refusal, TAX])
    assert (intake.added, intake.refusals) == (2, [refusal])


def test_a_full_corpus_names_the_first_text_left_out(project, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOCUMENTS", 1)
    intake = add_texts(project, "domain", [DEBT, TAX])
    assert [refusal.name for refusal in intake.refusals] == ["tax.txt"]
    assert texts_in(project) == [DEBT]


def test_queries_do_not_grow_with_each_document(project, django_assert_max_num_queries):
    with django_assert_max_num_queries(20):
        add_texts(project, "domain", [Text(f"{n}.txt", f"Κείμενο {n}") for n in range(400)])


def test_a_removed_document_that_no_run_quotes_is_deleted(project, admin):
    add_texts(project, "domain", [DEBT])
    assert remove_documents(project, documents_of(project, "domain"), admin) == 1
    assert (Document.objects.count(), Page.objects.count()) == (0, 0)
    assert project.events.get().actor == admin


def test_a_removed_document_stays_for_its_run_and_can_come_back(project):
    add_texts(project, "domain", [DEBT])
    document = Document.objects.get()
    RunDocument.objects.create(run=make_run(project, "published"), position=0, document=document)
    remove_documents(project, documents_of(project, "domain"), None)
    assert texts_in(project) == []
    assert list(stored_texts([document.pk])) == [DEBT]

    renamed = Text("again.txt", DEBT.content)
    assert add_texts(project, "domain", [renamed]).added == 1
    assert texts_in(project) == [renamed]


def test_nothing_is_deleted_under_a_run_in_progress(project):
    add_texts(project, "domain", [DEBT])
    run = make_run(project, "running")
    remove_documents(project, documents_of(project, "domain"), None)
    assert Document.objects.count() == 1
    run.delete()
    purge_removed(project)
    assert Document.objects.count() == 0
