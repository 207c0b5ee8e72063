"""How nouns, adjectives and participles decline.

A row of endings is the nominative, genitive and accusative singular, then the same in the plural, and
sometimes the vocative singular. "/" parts the usual ending from learned or rarer ones. An ending with
a mark takes the stress (τιμών), and "<" pulls the stress to the stem's last syllable (κεφαλαίου).
"""

import re
from typing import NamedTuple

from extraction.core.analysis import Case, Gender, Number
from extraction.core.greek.stress import is_stressed, stressed_on, unstressed

M, F, N = Gender.MASC, Gender.FEM, Gender.NEUT
SLOTS = [(case, number) for number in (Number.SING, Number.PLUR) for case in (Case.NOM, Case.GEN, Case.ACC)]
SLOTS.append((Case.VOC, Number.SING))


class Cell(NamedTuple):
    case: Case
    gender: Gender
    number: Number
    endings: tuple[str, ...]


class Declension(NamedTuple):
    is_adjective: bool
    stem: re.Pattern[str]  # what the unstressed stem ends in
    cells: tuple[Cell, ...]

    @property
    def ending(self) -> str:
        """That of the lemma."""
        return self.cells[0].endings[0]


def attach(stem: str, ending: str) -> str:
    if ending.startswith("<"):
        return stressed_on(stem, 1) + ending[1:]
    return (unstressed(stem) if is_stressed(ending) else stem) + ending


def _cells(gender: Gender, row: str) -> tuple[Cell, ...]:
    return tuple(
        Cell(case, gender, number, tuple(endings.split("/")))
        for (case, number), endings in zip(SLOTS, row.split(), strict=False)
    )


def _nouns(genders: list[Gender], row: str, stem: str = "") -> list[Declension]:
    return [Declension(False, re.compile(f"(?:{stem})$"), _cells(gender, row)) for gender in genders]


def _adjective(masculine: str, feminine: str, neuter: str, stem: str = "") -> Declension:
    cells = _cells(M, masculine) + _cells(F, feminine) + _cells(N, neuter)
    return Declension(True, re.compile(f"(?:{stem})$"), cells)


_OS = "ος ου/<ου ο/ον οι ων/<ων ους/<ους ε"
_OS_FINAL = "ός ού ό/όν οί ών ούς έ"
_O = "ο/ον ου/<ου ο/ον α ων/<ων α"
_O_FINAL = "ό/όν ού ό/όν ά ών ά"
_A = "α/<α ας/<ας α/<α ες ων/<ων ες"
_A_FINAL = "ά άς ά ές ών ές"
_I_FINAL = "ή ής ή/ήν ές ών ές"
_IS = "ής ούς/ή ή είς ών είς"
_ODIS = "ης <ους η εις ών/<ων εις"
_ON = "ων οντος/<οντος οντα οντες όντων οντες"
_ONOS = "ων ονος ονα ονες όνων ονες"
_OUSA = "ούσα ούσας/ούσης ούσα ούσες ουσών ούσες"

# Where two fit a word equally well, the earlier is taken.
DECLENSIONS = [
    *_nouns([M, F], _OS),  # φόρος, μέθοδος
    *_nouns([M, F], _OS_FINAL),  # δασμός, οδός
    *_nouns([M, F], "έας/εύς έα/έως έα είς έων είς"),  # τομέας
    *_nouns([M, F], "ας α/ος α ες <ων ες"),  # κανόνας, πίνακας
    *_nouns([M], "ας α/ός/ου α ες ών ες", "ι|μην|αν[δτ]ρ"),  # ταμίας
    *_nouns([M], "ης η/ου η ες ών ες", "(?<!μεν)(?<!..[ηω]σ)"),  # πελάτης
    *_nouns([M, F], "ής ή/ού ή ές/αί ών ές", "(?<!..ικ)"),  # επενδυτής
    *_nouns([M], "ης η η <ηδες <ηδων <ηδες"),  # μανάβης
    *_nouns([M], "ης η/<εως η <εις <εων <εις", "ταν"),  # πρύτανης
    *_nouns([M], "ής ή ή ήδες ήδων ήδες", "τζ"),  # ταξιτζής
    *_nouns([M], "άς ά/ώς ά άδες άδων άδες"),  # ψαράς
    *_nouns([M], "ές έ έ έδες έδων έδες"),  # καφές
    *_nouns([M], "ούς ού ού ούδες ούδων ούδες"),  # παππούς
    *_nouns([M], _ON),  # ο μετέχων
    *_nouns([M], "ών ούντος ούντα ούντες ούντων ούντες"),  # ο αιτών
    *_nouns([M], _IS, "(?<!τ)"),  # συγγενής
    *_nouns([F], "η/ις ης/<εως η/ιν <εις <εων <εις", "[σξψ]|πολ|δυναμ|πιστ"),  # αύξηση
    *_nouns([F], "η ης η/ην ες ών ες"),  # δαπάνη
    *_nouns([F], _I_FINAL),  # τιμή
    *_nouns([F], "α ας/ος α ες <ων ες", "τητ|[αι]δ|ον"),  # ταυτότητα, Ελλάδα
    *_nouns([F], "α ας/<ας/<ης α/αν ες/αι ών ες"),  # τράπεζα
    *_nouns([F], _A_FINAL),  # αγορά
    *_nouns([F], "ά άς ά άδες άδων άδες"),  # γιαγιά
    *_nouns([F], "ύς ύος/ύς ύ/ύν ύες ύων ύες"),  # ισχύς
    *_nouns([F], "ώ ώς/ούς ώ"),  # ηχώ
    *_nouns([N], "α <ατος α <ατα άτων <ατα", "μ|γαλ"),  # εισόδημα
    *_nouns([N], _O),  # κεφάλαιο
    *_nouns([N], "ο <ατος ο <ατα άτων <ατα", "[σξψ]ιμ"),  # κλείσιμο
    *_nouns([N], _O_FINAL),  # ποσό
    *_nouns([N], "ι ιού ι ια ιών ια"),  # καλάθι
    *_nouns([N], "ι γιού ι για γιών για", "[αο]"),  # ρολόι
    *_nouns([N], "ί ιού ί ιά ιών ιά"),  # χαρτί
    *_nouns([N], "ος <ους ος <η ών/έων <η"),  # κέρδος, μέγεθος
    *_nouns([N], "ας ατος ας ατα άτων ατα", "ρ|κρε|αλ"),  # πέρας
    *_nouns([N], "ωρ ατος ωρ ατα άτων ατα", "^υδ"),
    *_nouns([N], "ός ότος ός ότα ότων ότα", "γεγον"),
    *_nouns([N], "ώς ώτος ώς ώτα ώτων ώτα", "καθεστ"),
    *_nouns([N], "όν όντος όν όντα όντων όντα"),  # προϊόν
    *_nouns([N], "ον οντος/<οντος ον οντα όντων οντα"),  # συμφέρον
    *_nouns([N], "αν αντος αν αντα άντων αντα", "π"),  # σύμπαν
    *_nouns([N], "άν άντος άν άντα άντων άντα", "β"),  # συμβάν
    *_nouns([N], "έν έντος/ενός έν έντα έντων έντα"),  # ανακοινωθέν
    *_nouns([N], "ύ έος ύ έα έων έα"),  # οξύ
    _adjective(_OS, _A, _O, "[ιευ]"),  # δημόσιος
    _adjective(_OS, "η/<η ης/<ης η/<η/ην ες ων/<ων ες", _O),  # ακαθάριστος
    _adjective(_OS, _A, _O, "[ρνζ]"),  # μοντέρνος
    _adjective(_OS_FINAL, _A_FINAL, _O_FINAL, "ι"),  # παλιός
    _adjective(_OS_FINAL, _I_FINAL, _O_FINAL),  # οικονομικός
    _adjective(_IS, _IS, "ές ούς ές ή ών ή", "(?<!ικ)"),  # διεθνής
    _adjective(_ODIS, _ODIS, "ες <ους ες η ών/<ων η", "ωδ|ηρ|[ηε]θ|αρκ|αδ|ηκ|αντ|ωλ"),  # πλήρης
    _adjective("ύς λού ύ λοί λών λούς", "λή λής λή λές λών λές", "ύ λού ύ λά λών λά", "^πολ"),
    _adjective("ύς έος/ύ ύ είς έων είς", "εία είας εία είες ειών είες", "ύ έος ύ έα έων έα"),  # ευρύς
    _adjective("ύς ιού/ύ ύ ιοί ιών ιούς", "ιά ιάς ιά ιές ιών ιές", "ύ ιού ύ ιά ιών ιά"),  # βαρύς
    _adjective(  # τρέχων
        _ON, "ουσα ουσας/ούσας/ούσης ουσα ουσες ουσών ουσες", "ον οντος ον οντα όντων οντα"
    ),
    _adjective(  # επικρατών
        "ών ούντος ούντα ούντες ούντων ούντες", _OUSA, "ούν ούντος ούν ούντα ούντων ούντα"
    ),
    _adjective("ών όντος όντα όντες όντων όντες", _OUSA, "όν όντος όν όντα όντων όντα"),  # παρών
    _adjective(  # κυβερνών
        "ών ώντος ώντα ώντες ώντων ώντες", "ώσα ώσας/ώσης ώσα ώσες ωσών ώσες", "ών ώντος ών ώντα ώντων ώντα"
    ),
    _adjective(  # καταβληθείς
        "είς έντος έντα έντες έντων έντες",
        "είσα είσας/είσης είσα είσες εισών είσες",
        "έν έντος έν έντα έντων έντα",
        "[θτφγπλρβκ]",
    ),
    _adjective(  # λήξας
        "ας αντος αντα αντες άντων αντες",
        "ασα ασας/άσης ασα ασες ασών ασες",
        "αν αντος αν αντα άντων αντα",
        "[σξψ]|ειν",
    ),
    _adjective(_ONOS, _ONOS, "ον ονος ον ονα όνων ονα", "ζ|σσ|μ|φρ|πλει"),  # μείζων
]  # fmt: skip
