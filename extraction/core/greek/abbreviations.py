"""Words whose full stop or apostrophe belongs to them."""

import re

from extraction.core.greek.stress import is_stressed, syllables

# Those that no rule below finds. None is also a whole word that could end a sentence.
_ABBREVIATIONS = """αγ αι αναλ απ αρ αρθ άρθ αρθρ άρθρ αριθ βλ δεκ διατ δηλ δις δολ εδ εδάφ ειδ εκ έκδ εκατ
    εκτ επ ευρ ιαν ιουλ ιούλ ιουν ιούν καθ κατ κεφ κοκ λεπ λεωφ μαρ μάρ μον νοε οδ οικ οκτ παρ παράγρ περ
    περίπτ πίν σελ σεπ σεπτ σημ στοιχ στρεμ συν σχ σχετ τεμ τευχ τηλ τομ τόμ τρις υπ υποπερ φεβ φεβρ χιλ αυγ
    απρ αθ αλ αλεξ ανδρ αντ βασ γερ γεωρ δημ ελ εμμ ευ ευάγ ευαγγ θεοδ θεόδ ιω κυρ κων κωνστ μιχ νικ παν σωτ
    co corp dr etc inc jr ltd mr mrs no st vs αρίθμ εκδ δρ κκ κλπ υποπαρ"""
ABBREVIATIONS = frozenset(_ABBREVIATIONS.split())
# In capitals the rest could be acronyms that end a sentence.
IN_HEADINGS = frozenset(["ΔΙΣ", "ΕΚΑΤ", "ΧΙΛ", "ΧΛΜ", "ΔΡΧ", "ΔΟΛ", "ΠΑΡ", "ΑΡΙΘ", "ΑΡΙΘΜ", "ΚΕΦ", "ΣΕΛ"])
# κατ' εξαίρεση, απ' ευθείας
ELIDED = {
    "αλλ": "αλλά", "αν": "ανά", "ανθ": "αντί", "αντ": "αντί", "απ": "από", "αφ": "από", "γι": "για",
    "δι": "διά", "εξ": "εξ", "επ": "επί", "εφ": "επί", "θ": "θα", "καθ": "κατά", "κατ": "κατά", "μ": "με",
    "μεθ": "μετά", "μετ": "μετά", "ν": "να", "όλ": "όλος", "ουδ": "ούτε", "ούτ": "ούτε", "παρ": "παρά",
    "σ": "σε", "τ": "ο", "υπ": "υπό", "υφ": "υπό",
}  # fmt: skip
# περίπτωση ιβ΄, Μέρος Α΄
NUMERAL = re.compile("[ικλ]?(?:[αβγδεζηθ]|στ)|[ικλ]|(ζ|η|θ|στ)\\1|[α-ζ](?:[α-ζ]|στ)", re.IGNORECASE)


def takes_full_stop(word: str) -> bool:
    """Whether `word` is cut short, judging by its mended spelling."""
    lower = word.lower()
    if len(word) == 1:
        return word != "ή"
    if word.isupper():
        return word in IN_HEADINGS
    if lower in ABBREVIATIONS:
        return True
    if not "α" <= lower[-1] <= "ω" or lower[-1] in "αεηιουω":
        return False
    # No whole word lacks a vowel (χλμ.), ends in σ (δισ.), or has two syllables and no mark (εκατομ.).
    count = syllables(word)
    is_unmarked = count > 1 and word.islower() and not is_stressed(word) and lower[-1] not in "νς"
    return count == 0 or (lower[-1] == "σ" and not is_stressed(word)) or is_unmarked


def takes_apostrophe(word: str) -> bool:
    return word.lower() in ELIDED or NUMERAL.fullmatch(word) is not None
