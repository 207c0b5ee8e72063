from io import StringIO

import pytest
from django.core.management import CommandError, call_command

TEXT = "Τα επιτόκια αυξήθηκαν. Άνοδος των τιμών."


def analyse(path, data=None):
    if data is not None:
        path.write_bytes(data)
    call_command("analyse", path, stdout=(output := StringIO()))
    return output.getvalue()


def test_it_prints_conllu(tmp_path):
    first, second, rest = analyse(tmp_path / "a.txt", TEXT.encode()).split("\n\n")
    assert first.splitlines()[:2] == ["# sent_id = 1", "# text = Τα επιτόκια αυξήθηκαν."]
    assert second.splitlines()[4:] == [
        "3\tτιμών\tτιμή\tNOUN\t_\tCase=Gen|Gender=Fem|Number=Plur\t_\t_\t_\tSpaceAfter=No",
        "4\t.\t.\tPUNCT\t_\t_\t_\t_\t_\t_",
    ]
    assert not rest


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1253", "iso8859_7"])
def test_the_encoding_changes_nothing(tmp_path, encoding):
    assert analyse(tmp_path / "a.txt", TEXT.encode(encoding)) == analyse(tmp_path / "b.txt", TEXT.encode())


@pytest.mark.parametrize(
    "form", ["Tράπεζα", "ΤΡΑΠΕΖΑ", "τρα\u0301πεζα", "τρά\u00adπεζα", "τρ\u1f71πεζα", "τραπέζης"]
)
def test_the_form_is_printed_as_written(tmp_path, form):
    assert f"\n1\t{form}\tτράπεζα\tNOUN\t" in analyse(tmp_path / "a.txt", form.encode())


def test_conllu_keeps_its_own_tags(tmp_path):
    conllu = analyse(tmp_path / "a.txt", TEXT.encode()).replace("\tτιμή\tNOUN", "\tτιμώ\tVERB")
    assert analyse(tmp_path / "a.conllu", conllu.encode()) == conllu


@pytest.mark.parametrize(
    ("name", "data"),
    [("missing.txt", None), ("empty.txt", b""), ("a.exe", b"MZ"), ("a.pdf", b"%PDF-"), ("a.conllu", b"1 x")],
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, name, data):
    with pytest.raises(CommandError, match=name):
        analyse(tmp_path / name, data)


def test_training_names_what_it_lacks(tmp_path):
    with pytest.raises(CommandError, match=r"el_gdt-ud-train\.conllu is missing"):
        call_command("train_analyser", tmp_path)
