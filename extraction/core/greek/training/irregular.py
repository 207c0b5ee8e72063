"""Nouns that no declension gives, or that share forms with a word that is rare in economics.

The lists are model-written.
"""

from collections import defaultdict

from extraction.core.analysis import Gender, Pos
from extraction.core.greek.declensions import SLOTS
from extraction.core.greek.training.ranker import Reading
from extraction.core.greek.training.tags import Tag

# The forms in the order of `SLOTS`. The first is the lemma.
# "-" and brackets mark one that is unused, or left to the ranker.
NOUNS = {
    Gender.MASC: ["μισθωτός μισθωτού - μισθωτοί μισθωτών μισθωτούς"],
    Gender.FEM: ["γη γης γη γαίες γαιών γαίες", "ισχύς ισχύος ισχύ"],
    Gender.NEUT: [
        "- - - χρόνια - χρόνια",
        "- - - λόγια - λόγια",
        "- - - λεφτά λεφτών λεφτά",
        "- - - μετρητά μετρητών μετρητά",
        "βράδυ βραδιού βράδυ βράδια βραδιών βράδια",
        "δίχτυ διχτυού δίχτυ δίχτυα διχτυών δίχτυα",
        "ήμισυ ημίσεος ήμισυ",
        "(έξοδο) - - έξοδα εξόδων έξοδα",
        "κεφάλαιο κεφαλαίου κεφάλαιο κεφάλαια κεφαλαίων κεφάλαια",
        "(ομόλογο) ομολόγου - ομόλογα ομολόγων ομόλογα",
        "μέρος - μέρος μέρη μερών μέρη",
        "πυρ πυρός πυρ πυρά πυρών πυρά",
        "φως φωτός φως φώτα φώτων φώτα",
    ],
}
UNDECLINED = """ευρώ γιεν γουάν σεντ σπρεντ μάρκετινγκ μάνατζμεντ λίζινγκ φάκτορινγκ ντάμπινγκ μπόνους ράλι
    καρτέλ τραστ κραχ λόμπι πριμ στοκ τεστ σοκ ρεκόρ ρεπορτάζ επιχειρείν"""
SHARE = 0.97


def irregular_nouns() -> dict[str, list[Reading]]:
    rows = [(gender, row.split()) for gender, its_rows in NOUNS.items() for row in its_rows]
    rows += [(Gender.NEUT, [word] * 6) for word in UNDECLINED.split()]
    readings = defaultdict(list)
    for gender, forms in rows:
        lemma = next(form for form in forms if form != "-").strip("()")
        for (case, number), form in zip(SLOTS, forms, strict=False):
            if form.isalpha():
                readings[form].append(Reading(Tag(Pos.NOUN, case, gender, number), lemma, SHARE))
    return dict(readings)


def with_irregular_nouns(readings: dict[str, list[Reading]]) -> dict[str, list[Reading]]:
    """Of such a form's other readings only likely nouns and adjectives stay: χρόνια is also of χρόνιος."""
    listed = {}
    for form, nouns in irregular_nouns().items():
        for name in {form} | ({form.capitalize()} & readings.keys()):
            tags = {noun.tag for noun in nouns}
            rivals = [
                r for r in readings.get(name, []) if r.tag.case and r.tag not in tags and r.probability > 0.05
            ]
            listed[name] = nouns + [r._replace(probability=r.probability / 10) for r in rivals]
    return readings | dict(sorted(listed.items()))
