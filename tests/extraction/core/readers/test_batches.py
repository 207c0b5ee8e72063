import struct
import tracemalloc
import zipfile

import pytest

from extraction.core.messages import InputError
from extraction.core.readers import Refusal, limits, read_file, read_paths
from tests.support.documents import BANKS, DEBT, TAX, cause, contents, read, zipped

SIZE_FIELD, FLAGS_FIELD = 24, 8


def patched(archive, offset, value):
    """Overwrite a field of the first entry in the archive's directory."""
    start = archive.index(b"PK\x01\x02") + offset
    return archive[:start] + value + archive[start + len(value) :]


def test_folders_and_archives_are_read_in_order_past_bad_files_and_litter(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "b/loop").symlink_to(tmp_path)
    members = {"z.txt": TAX, "__MACOSX/._z.txt": "\0", "in.zip": zipped({"x.txt": BANKS})}
    for name, data in {
        "b/c.zip": zipped(members),
        "a.pdf": b"?",
        "c.txt": DEBT.encode(),
        "~$a.docx": b"",
    }.items():
        (tmp_path / name).write_bytes(data)
    items = read_paths([tmp_path, tmp_path / "missing.txt"])
    assert [(item.name, isinstance(item, Refusal)) for item in items] == [
        ("a.pdf", True),
        ("b/c.zip/in.zip/x.txt", False),
        ("b/c.zip/z.txt", False),
        ("c.txt", False),
        ("missing.txt", True),
    ]


def test_one_file_that_is_missing_or_too_large_raises_with_its_name(tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"a\.txt does not exist"):
        read_file(tmp_path / "a.txt")
    (tmp_path / "a.txt").write_bytes(b"a" * (2**20 + 1))
    monkeypatch.setattr(limits, "MAX_FILE_MB", 1)
    with pytest.raises(InputError, match=r"a\.txt is larger than the limit of 1 MB"):
        read_file(tmp_path / "a.txt")


def test_names_in_an_archive_are_only_labels_and_nothing_is_written(tmp_path, monkeypatch):
    (tmp_path / "inner").mkdir()
    monkeypatch.chdir(tmp_path / "inner")
    archive = zipped({"../up.txt": DEBT, f"{tmp_path}/root.txt": TAX, "..\\back.txt": BANKS})
    assert {text.name for text in read("a.zip", archive)} == {
        "a.zip/up.txt",
        "a.zip/back.txt",
        f"a.zip{tmp_path}/root.txt",
    }
    assert list(tmp_path.rglob("*")) == [tmp_path / "inner"]


@pytest.mark.parametrize("encoding", ["cp737", "utf-8"])
def test_greek_names_from_windows_and_macos_are_readable(encoding):
    name = "Νόμος για το χρέος".encode(encoding)
    archive = zipped({"x" * len(name) + ".txt": DEBT}).replace(b"x" * len(name), name)
    assert read("a.zip", archive)[0].name == "a.zip/Νόμος για το χρέος.txt"


@pytest.mark.parametrize(("declared", "reason"), [(2**31, "unpacks to more"), (10, "damaged")])
def test_an_archive_that_inflates_is_refused_without_being_unpacked(declared, reason):
    archive = patched(zipped({"a.txt": b" " * 2**24}), SIZE_FIELD, struct.pack("<I", declared))
    tracemalloc.start()
    message = cause("a.zip", archive)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert reason in message
    assert peak < 2**20


def test_archives_inside_an_archive_share_its_allowance(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ARCHIVE_MB", 1)
    inner = zipped({"a.txt": DEBT + " " * 600_000})
    first, second = contents("a.zip", zipped({"1.zip": inner, "2.zip": inner}))
    assert first == DEBT
    assert "a.zip/2.zip unpacks to more" in second


def test_other_bad_archives_are_refused_with_their_cause(monkeypatch):
    archive = zipped({"a.txt": DEBT})
    assert "damaged" in cause("a.zip", archive[:-30])
    assert "no text" in cause("a.zip", zipped({}))
    assert "password" in cause("a.zip", patched(archive, FLAGS_FIELD, b"\x01"))
    assert "compression" in cause("a.zip", zipped({"a.txt": DEBT}, zipfile.ZIP_BZIP2))
    for _ in range(limits.MAX_ARCHIVE_DEPTH):
        archive = zipped({"a.zip": archive})
    assert "inside too many" in cause("a.zip", archive)
    monkeypatch.setattr(limits, "MAX_DOCUMENTS", 1)
    assert "limit of 1 documents" in cause("a.zip", zipped({"a.txt": DEBT, "b.txt": TAX}))
