"""Readings that no declension gives: those of shapes, and of small words that the treebanks may lack."""

from collections.abc import Iterator

from extraction.core.analysis import Case, Number, Pos
from extraction.core.greek.abbreviations import ELIDED
from extraction.core.greek.declensions import DECLENSIONS
from extraction.core.greek.shapes import Shape
from extraction.core.greek.stress import unstressed
from extraction.core.greek.training.proposals import Lexeme, lexemes_of
from extraction.core.greek.training.ranker import Reading
from extraction.core.greek.training.tags import Tag

SHAPES = {
    Shape.BOUNDARY: [Pos.INTJ],  # a tag that no likely word has
    Shape.NUMBER: [Pos.NUM],
    Shape.YEAR: [Pos.NUM, Pos.NOUN],
    Shape.PERCENTAGE: [Pos.NUM],
    Shape.LABEL: [Pos.NOUN],
    Shape.NUMERAL: [Pos.NUM],
    Shape.ACRONYM: [Pos.NOUN],
    Shape.ABBREVIATION: [Pos.NOUN],
    Shape.INITIAL: [Pos.NOUN],
    Shape.FOREIGN: [Pos.X],
    Shape.FOREIGN_NAME: [Pos.X],
    Shape.FOREIGN_CAPITALS: [Pos.X, Pos.NOUN],
    Shape.PUNCTUATION: [Pos.PUNCT],
    Shape.SYMBOL: [Pos.SYM],
}
UNDECLINED = {
    Pos.ADP: "άνευ ανά διά δια εις εκ εν εξ επί περί προ συν υπέρ υπό μείον",
    Pos.ADV: """π.χ. δηλ. βάσει δυνάμει εκάστοτε ήτοι ανωτέρω κατωτέρω ενόψει τυχόν πρώην επιμέρους
        οπουδήποτε οποτεδήποτε""",
    Pos.DET: "τοις",
    Pos.CCONJ: "κι είτε ούτε μήτε ουδέ",
    Pos.SCONJ: "εφόσον καθόσον αφότου προτού ωσότου ενόσω μολονότι διότι καίτοι",
    Pos.NUM: """δύο δυο τρεις τρία τριών τέσσερις τέσσερα τεσσάρων πέντε έξι επτά εφτά οκτώ οχτώ εννέα εννιά
        δέκα έντεκα ένδεκα δώδεκα δεκατρείς δεκατρία δεκατριών δεκατέσσερις δεκατέσσερα δεκατεσσάρων δεκαπέντε
        δεκαέξι δεκαεπτά δεκαοκτώ δεκαοχτώ δεκαεννέα είκοσι τριάντα σαράντα πενήντα εξήντα εβδομήντα ογδόντα
        ενενήντα εκατό εκατόν""",
    Pos.PUNCT: ", . : ; · ! ( ) « » \" ' - – / ...",
}
# They decline as adjectives do, some before a fixed ending: οποιασδήποτε.
DECLINED = {
    Pos.DET: [("οποίος", "δήποτε"), ("έκαστος", "")],
    Pos.NUM: [
        (lemma, "")
        for lemma in [
            "διακόσιος",
            "τριακόσιος",
            "τετρακόσιος",
            "πεντακόσιος",
            "εξακόσιος",
            "επτακόσιος",
            "οκτακόσιος",
            "εννιακόσιος",
            "χίλιος",
        ]
    ],
}


def shape_readings() -> Iterator[tuple[str, list[Reading]]]:
    for shape, classes in SHAPES.items():
        yield shape, [Reading(Tag(pos), shape, 1 / len(classes)) for pos in classes]
    ordinals: dict[str, list[Reading]] = {}
    for form, tag in _adjective_forms("έκτος", Pos.ADJ):
        ordinals.setdefault("0" + form[3:], []).append(Reading(tag, "0ος", 1))
    tags = dict.fromkeys(
        r.tag for readings in ordinals.values() for r in readings if r.tag.number == Number.SING
    )
    yield (
        Shape.ORDINAL_LETTER,
        [Reading(tag, Shape.ORDINAL_LETTER, 1) for tag in tags if tag.case != Case.VOC],
    )
    yield from ((name, list(dict.fromkeys(readings))) for name, readings in ordinals.items())


def listed_readings() -> dict[str, list[Reading]]:
    readings = {
        form: [Reading(Tag(pos), form, 1)] for pos, forms in UNDECLINED.items() for form in forms.split()
    }
    for stump, lemma in ELIDED.items():
        readings[stump + "'"] = [
            Reading(Tag(Pos.ADP if lemma in PREPOSITIONS else ELIDED_CLASSES.get(lemma, Pos.ADV)), lemma, 1)
        ]
    for pos, words in DECLINED.items():
        for lemma, suffix in words:
            for form, tag in _adjective_forms(lemma, pos):
                reading = Reading(tag, _suffixed(lemma, suffix), 1)
                if reading not in (known := readings.setdefault(_suffixed(form, suffix), [])):
                    known.append(reading)
    return readings


PREPOSITIONS = frozenset(
    ["ανά", "αντί", "από", "για", "διά", "εξ", "επί", "κατά", "με", "μετά", "παρά", "σε", "υπό"]
)
ELIDED_CLASSES = {"να": Pos.AUX, "θα": Pos.AUX, "αλλά": Pos.CCONJ, "ούτε": Pos.CCONJ, "ο": Pos.DET}


def _suffixed(form: str, suffix: str) -> str:
    return unstressed(form).replace("ς", "σ") + suffix if suffix else form


def _adjective_forms(lemma: str, pos: Pos) -> Iterator[tuple[str, Tag]]:
    lexeme: Lexeme = next(
        lexeme
        for lexeme in lexemes_of(lemma, lambda _: True)
        if DECLENSIONS[lexeme.declension].is_adjective and lexeme.lemma == lemma
    )
    for cell, forms in lexeme.paradigm():
        for form in forms:
            yield form, Tag(pos, *cell[:3])
