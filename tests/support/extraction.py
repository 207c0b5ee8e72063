"""Small corpora for the extraction core's tests."""

import random
import tempfile
from dataclasses import replace
from pathlib import Path

from extraction.core.analysers import load_language
from extraction.core.pipeline import extract
from extraction.core.result import Method, Parameters
from extraction.core.tagged import read_conllu
from extraction.core.texts import Text

GENERAL = [
    Text("general", "Τα παιδιά έπαιζαν στην αυλή του σχολείου. Το μικρό νησί έχει ωραίες παραλίες.\n" * 50)
]


def run(domain, reference=GENERAL, method=Method.DEFAULT, min_count=1, cache=None, workers=1, **options):
    """`domain` is a string or a list of Texts."""
    texts = [Text("domain", domain)] if isinstance(domain, str) else domain
    settings = {name: options.pop(name) for name in ("smoothing", "threshold", "analyser") if name in options}
    parameters = Parameters(method, min_count=min_count, **settings)
    with tempfile.TemporaryDirectory() as empty:
        return extract(texts, reference, parameters, cache=cache or Path(empty), workers=workers, **options)


def column(result, name="domain_count", by="text"):
    return dict(zip(getattr(result.candidates, by), getattr(result.candidates, name), strict=True))


def tagged(*sentences):
    """A CoNLL-U text from sentences such as "δημόσιου/δημόσιος/ADJ/Gen χρέους/χρέος/NOUN/Gen"."""
    lines = []
    for sentence in sentences:
        for number, word in enumerate(sentence.split(), 1):
            form, lemma, pos, *case = word.split("/")
            features = f"Case={case[0]}" if case else "_"
            lines.append(f"{number}\t{form}\t{lemma or form}\t{pos}\t_\t{features}\t_\t_\t_\t_")
        lines.append("")
    conllu = "\n".join(lines) + "\n"
    return Text("tagged", read_conllu(conllu)[0], conllu)


def everything(result):
    """A result as plain values, to compare two runs."""
    columns = {name: repr(list(values)) for name, values in vars(result.candidates).items()}
    rankings = {measure: rows.tolist() for measure, rows in result.rankings.items()}
    return columns, rankings, result.occurrences.tobytes(), result.domain_total, result.reference_total


SENTENCES = [
    "Το δημόσιο χρέος αυξήθηκε, ενώ τα έσοδα από τους άμεσους και έμμεσους φόρους μειώθηκαν.",
    "Η Τράπεζα της Ελλάδος εποπτεύει τα πιστωτικά ιδρύματα και τις ασφαλιστικές επιχειρήσεις.",
    "Τα μη εξυπηρετούμενα δάνεια περιορίζουν το κεφάλαιο κίνησης των μικρών επιχειρήσεων.",
    "Η κίνηση κεφαλαίων επηρεάζει την αγορά εργασίας και το ακαθάριστο εγχώριο προϊόν.",
    "Τα κέρδη προ φόρων ενίσχυσαν τα ίδια κεφάλαια του ομίλου.",
    "Ο φόρος προστιθέμενης αξίας βαρύνει τις εισαγωγές αγαθών.",
]


def documents(count, lines=40):
    """Distinct texts, each with its own mix of SENTENCES."""
    mixes = (random.Random(number).choices(SENTENCES, k=lines) for number in range(count))
    return [Text(f"{number}.txt", "\n".join([f"Έκθεση {number}", *mix])) for number, mix in enumerate(mixes)]


def use_small_batches(monkeypatch, size=2000):
    """So that a small corpus is split and shared out as a large one is."""
    language = replace(load_language("greek"), batch_size=size)
    monkeypatch.setattr("extraction.core.plan.load_language", lambda name: language)
