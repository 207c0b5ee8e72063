import zipfile

import pytest

from extraction.core import reading
from extraction.core.pool import Pool
from extraction.core.readers import batch, read_paths
from tests.support.extraction import documents


@pytest.fixture
def folder(tmp_path):
    for text in documents(9, lines=2):
        (tmp_path / text.name).write_text(text.content, encoding="utf-8")
    (tmp_path / "3 broken.pdf").write_bytes(b"%PDF-1.4 broken")
    (tmp_path / "4 lost.txt").symlink_to("nowhere")
    with zipfile.ZipFile(tmp_path / "5 more.zip", "w") as archive:
        archive.writestr("inner.txt", "Ο δασμός αυξήθηκε.")
    return tmp_path


def test_workers_give_the_texts_and_refusals_in_the_order_of_one_process(folder, monkeypatch):
    monkeypatch.setattr(reading, "EFFORT_WORTH_SHARING", 0)
    monkeypatch.setattr(reading, "EFFORT_OF_A_JOB", 25_000)
    files, heard = reading.Files([folder]), []
    with Pool(2) as pool:
        assert list(files.read(None, pool, heard.append)) == list(read_paths([folder]))
    assert heard == sorted(heard)
    assert files.effort / 2 < heard[-1] <= files.effort


def test_the_files_of_one_archive_are_shared_out(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "EFFORT_WORTH_SHARING", 0)
    monkeypatch.setattr(reading, "EFFORT_OF_A_JOB", 25_000)
    path = tmp_path / "news.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for text in documents(9):
            archive.writestr(text.name, text.content)
        archive.writestr("4 broken.pdf", b"%PDF-1.4 broken")
        archive.writestr("5 photo.jpg", b"")
    expected, files, heard = list(read_paths([path])), reading.Files([path]), []
    monkeypatch.setattr(batch, "read_bytes", None)  # Only the workers can read.
    with Pool(2) as pool:
        assert list(files.read(None, pool, heard.append)) == expected
    assert len(expected) == 11
    assert max(heard) <= files.effort


def test_a_few_small_files_start_no_process(folder, monkeypatch):
    monkeypatch.setattr(Pool, "submit", None)
    assert len(list(reading.Files([folder]).read(None, Pool(2), lambda done: None))) == 12
