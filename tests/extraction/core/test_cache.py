import os
from dataclasses import replace

import pytest

from extraction.core import cache as cache_module
from extraction.core import jobs, plan
from extraction.core.analysers import load_language
from extraction.core.greek.analyser import GreekAnalyser
from extraction.core.messages import InputError
from extraction.core.result import Method
from tests.support.extraction import documents, everything, run, tagged, use_small_batches

TEXTS = documents(6, lines=8)


@pytest.fixture
def analysed(monkeypatch):
    """The texts that reach the analyser."""
    seen, analyse = [], GreekAnalyser.analyse
    monkeypatch.setattr(GreekAnalyser, "analyse", lambda self, text: seen.append(text) or analyse(self, text))
    use_small_batches(monkeypatch, 3000)
    return seen


@pytest.mark.parametrize("change", [{}, {"smoothing": 2.0}, {"min_count": 3}, {"method": Method.PAPER}])
def test_other_settings_tag_nothing_again(tmp_path, analysed, change):
    expected = everything(run(TEXTS, **change))
    run(TEXTS, cache=tmp_path)
    analysed.clear()
    assert everything(run(TEXTS, cache=tmp_path, **change)) == expected
    assert analysed == []


def test_one_more_document_is_tagged_alone(tmp_path, analysed):
    expected = everything(run(TEXTS))
    run(TEXTS[:2] + TEXTS[3:], cache=tmp_path)
    analysed.clear()
    assert everything(run(TEXTS, cache=tmp_path)) == expected
    assert "".join(analysed).split() == TEXTS[2].content.split()


@pytest.mark.parametrize(
    ("domain", "reference"),
    [(TEXTS[1:3], TEXTS[3:]), (TEXTS[::-1], TEXTS[:1]), (TEXTS[:1] * 3, TEXTS[1:2]), (TEXTS[:4], TEXTS[4:])],
    ids=["fewer", "reordered", "repeated", "moved to the reference"],
)
def test_cached_texts_serve_any_other_arrangement(tmp_path, analysed, domain, reference):
    expected = everything(run(domain, reference))
    run(TEXTS[:5], TEXTS[5:], cache=tmp_path)
    analysed.clear()
    assert everything(run(domain, reference, cache=tmp_path)) == expected
    assert analysed == []


def test_the_same_words_with_other_tags_are_another_text(tmp_path):
    assert run([tagged("φόρου/φόρος/NOUN/Gen")], cache=tmp_path).candidates.key == ["φόρος"]
    assert run([tagged("φόρου/φόρο/NOUN/Gen")], cache=tmp_path).candidates.key == ["φόρο"]


def test_a_new_analyser_tags_again(tmp_path, analysed, monkeypatch):
    run(TEXTS, cache=tmp_path)
    analysed.clear()
    monkeypatch.setattr(load_language("greek").analyser, "version", "newer")
    run(TEXTS, cache=tmp_path)
    assert TEXTS[0].content[:100] in analysed[0]


def test_newer_code_reads_tagged_text_again(tmp_path, monkeypatch):
    text = tagged("φόρου/φόρος/NOUN/Gen")
    run([text], cache=tmp_path)
    read, read_completed = [], jobs.read_completed
    monkeypatch.setattr(
        jobs, "read_completed", lambda conllu, by: read.append(conllu) or read_completed(conllu, by)
    )
    monkeypatch.setattr(plan, "code_version", lambda: b"newer")
    run([text], cache=tmp_path)
    assert read == [text.conllu.strip()]


def test_a_long_tagged_text_gives_the_same_in_parts(tmp_path, monkeypatch):
    whole = tagged(*(f"δημόσιο/δημόσιος/ADJ/Nom χρέος//NOUN/Nom {number**3}//NUM" for number in range(300)))
    # A block of comments alone is no sentence.
    text = replace(whole, conllu=whole.conllu.replace("\n\n", "\n\n# newpar\n\n", 9))
    expected = everything(run([text]))
    use_small_batches(monkeypatch, 400)
    assert everything(run([text], cache=tmp_path)) == expected
    assert len(list(tmp_path.glob("*.index"))) > 5
    for path in tmp_path.glob("*.npz"):
        path.unlink()
    assert everything(run([text], cache=tmp_path)) == expected


def flip_middle(data):
    middle = len(data) // 2
    return data[:middle] + bytes(byte ^ 255 for byte in data[middle : middle + 300]) + data[middle + 300 :]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], flip_middle])
@pytest.mark.parametrize("files", ["*.npz", "*"])
def test_a_damaged_cache_changes_nothing(tmp_path, analysed, damage, files):
    expected = everything(run(TEXTS, cache=tmp_path))
    for path in tmp_path.glob(files):
        path.write_bytes(damage(path.read_bytes()))
    assert everything(run(TEXTS, cache=tmp_path)) == expected


def test_a_cache_that_cannot_be_written_changes_nothing(tmp_path):
    (tmp_path / "file").touch()
    assert everything(run(TEXTS, cache=tmp_path / "file" / "cache")) == everything(run(TEXTS))


def test_a_full_cache_drops_what_was_used_longest_ago(tmp_path, monkeypatch):
    run(TEXTS[:1], TEXTS[1:2], cache=tmp_path)
    old = list(tmp_path.iterdir())
    for path in old:
        os.utime(path, (0, 0))
    run(TEXTS[2:3], TEXTS[3:4], cache=tmp_path)
    new = set(tmp_path.iterdir()) - set(old)
    monkeypatch.setattr(cache_module, "MAX_BYTES", sum(path.stat().st_size for path in new))
    cache_module.Cache(tmp_path, "any").prune()
    assert set(tmp_path.iterdir()) == new


def test_a_run_that_fails_also_keeps_the_cache_within_its_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(cache_module, "MAX_BYTES", 0)
    with pytest.raises(InputError, match="minimum count"):
        run(TEXTS, cache=tmp_path, min_count=9999)
    assert list(tmp_path.iterdir()) == []
