"""A real published run over a few model-written texts."""

import re
from collections import Counter, defaultdict

import numpy as np
import pytest

from extraction.core.result import OCCURRENCE, Candidates, Kind, Measure, Parameters, Pattern, Result
from extraction.core.texts import Text
from extraction.documents import add_texts, documents_of
from extraction.pages import stored_texts
from extraction.publishing import publish, record_sources
from extraction.runs import begin_run

DOMAIN = {
    "budget.txt": [
        "Το δημόσιο χρέος μειώθηκε πέρυσι, καθώς ο προϋπολογισμός έκλεισε με πλεόνασμα.",
        "Η κυβέρνηση θέλει να περιορίσει το δημόσιο χρέος χωρίς να αυξήσει κανέναν φόρο.",
        "Ο φόρος εισοδήματος απέδωσε περισσότερα έσοδα, ενώ ο φόρος στα καύσιμα έμεινε σταθερός.",
        "Η εξυπηρέτηση του δημόσιου χρέους κοστίζει λιγότερο όταν το επιτόκιο είναι χαμηλό.",
        "Ο πληθωρισμός φούσκωσε τα έσοδα, και ο προϋπολογισμός στήριξε κάθε νησί με έργα.",
    ],
    "banks.txt": [
        "Η τράπεζα αύξησε το επιτόκιο για κάθε νέο δάνειο, επειδή ο πληθωρισμός επιμένει.",
        "Ένα στεγαστικό δάνειο με σταθερό επιτόκιο προστατεύει το νοικοκυριό από τις ανατιμήσεις.",
        "Κάθε τράπεζα κρατά ομόλογα, γι' αυτό το δημόσιο χρέος επηρεάζει και τις καταθέσεις.",
        "Η άνοδος των επιτοκίων έκανε το στεγαστικό δάνειο ακριβότερο, αλλά ωφέλησε τις καταθέσεις.",
        "Ο φόρος στους τόκους παρακρατείται από την τράπεζα, όπως και για τα ομόλογα.",
    ],
    "labour.txt": [
        "Η αγορά εργασίας βελτιώθηκε και η ανεργία έπεσε για τρίτη χρονιά.",
        "Ο κατώτατος μισθός αυξήθηκε, όμως ο πληθωρισμός και ο φόρος εισοδήματος πήραν ένα μέρος του.",
        "Σε κάθε νησί η αγορά εργασίας εξαρτάται από τον τουρισμό, και η ανεργία ανεβαίνει τον χειμώνα.",
        "Ο κατώτατος μισθός δεν φτάνει για ένα δάνειο όταν το επιτόκιο ανεβαίνει.",
        "Η κυβέρνηση λέει ότι ο τουρισμός βοηθά να μειωθεί το δημόσιο χρέος και να μείνει πλεόνασμα.",
    ],
}
REFERENCE = {
    "island.txt": [
        "Το νησί έχει ένα μικρό λιμάνι, και το πλοίο φτάνει στο νησί κάθε πρωί.",
        "Τα παιδιά παίζουν στην πλατεία, δίπλα στην τράπεζα και στο παλιό σχολείο.",
        "Ο τουρισμός άλλαξε το νησί, αλλά το χωριό κράτησε τις γιορτές και τα τραγούδια του.",
        "Τον χειμώνα το νησί ησυχάζει, και οι ψαράδες διορθώνουν τα δίχτυα στο λιμάνι.",
    ],
    "theatre.txt": [
        "Η παράσταση άρχισε αργά, επειδή η βροχή κράτησε τους θεατές έξω από το θέατρο.",
        "Η κυβέρνηση τίμησε τον σκηνοθέτη, που γεννήθηκε σε ένα νησί και έγραψε πολλά έργα.",
        "Η μουσική γέμισε την αίθουσα, και οι ηθοποιοί χόρεψαν με τα παιδιά ως το βράδυ.",
        "Η κυβέρνηση υποσχέθηκε ένα νέο θέατρο για την πόλη και μια βιβλιοθήκη για το σχολείο.",
    ],
}
# So few words pass no test of significance.
LENIENT = Parameters(threshold=0)


def texts(paragraphs_by_name):
    return [Text(name, "\n".join(paragraphs)) for name, paragraphs in paragraphs_by_name.items()]


@pytest.fixture
def corpora(project):
    add_texts(project, "domain", texts(DOMAIN))
    add_texts(project, "reference", texts(REFERENCE))


@pytest.fixture
def run(project, corpora):
    """It finds δημόσιο χρέος, χρέος, επιτόκιο, φόρος, φόρος εισοδήματος, δάνειο, and νησί (RF < 1)."""
    return run_again(project)


def term_of(project, text):
    return project.terms.get(text=text)


def run_again(project, parameters=LENIENT):
    run = begin_run(project, parameters)
    ids = [list(documents_of(project, role).values_list("pk", flat=True)) for role in ("domain", "reference")]
    record_sources(run, *ids)
    publish(run, _matched(list(stored_texts(ids[0] + ids[1])), len(ids[0])))
    return run


STEMS = {
    "δημόσιο χρέος": "δημόσιος χρέος", "χρέος": "χρέος", "επιτόκιο": "επιτόκιο", "φόρος": "φόρος",
    "φόρος εισοδήματος": "φόρος εισόδημα", "δάνειο": "δάνειο", "στεγαστικό δάνειο": "στεγαστικός δάνειο",
    "πληθωρισμός": "πληθωρισμός", "αγορά εργασίας": "αγορά εργασία", "ανεργία": "ανεργία", "νησί": "νησί",
    "τράπεζα": "τράπεζα", "προϋπολογισμός": "προϋπολογισμός", "κυβέρνηση": "κυβέρνηση",
    "κατώτατος μισθός": "κατώτατος μισθός", "πλεόνασμα": "πλεόνασμα", "τουρισμός": "τουρισμός",
}  # fmt: skip


def _matched(documents, domain_count):
    uses, forms = defaultdict(list), defaultdict(Counter)
    for text in STEMS:
        pattern = r"\b" + " ".join(word[: max(len(word) - 2, 3)] + r"\w*" for word in text.split())
        for position, document in enumerate(documents):
            for match in re.finditer(pattern, document.content):
                uses[text].append((position, match.start(), len(match[0])))
                forms[text][match[0]] += 1
    own = {text: [use for use in uses[text] if use[0] < domain_count] for text in STEMS}
    names = sorted(
        (t for t in STEMS if own[t]), key=lambda t: -(len(own[t]) + 0.5) / (len(uses[t]) - len(own[t]) + 0.5)
    )
    a, total = np.array([len(own[t]) for t in names]), np.array([len(uses[t]) for t in names])
    b = total - a
    rf = (a + 0.5) / (b + 0.5)
    llr, unsmoothed = np.abs(np.log(rf)) * 4, np.where(b > 0, rf, np.nan)
    candidates = Candidates(
        key=[STEMS[t] for t in names], text=names, lemmas=[STEMS[t] for t in names],
        forms=["|".join(form for form, _ in forms[t].most_common()) for t in names],
        kind=[Kind.COMMON] * len(names), pattern=[Pattern.NOUN] * len(names),
        length=np.array([len(t.split()) for t in names]), domain_count=a, reference_count=b,
        document_count=np.array([len({use[0] for use in own[t]}) for t in names]), standalone_count=a,
        whole_count=a, enclosed_count=a * 0, word_keyness=rf, rf=rf, llr=llr, rf_unsmoothed=unsmoothed,
        llr_unsmoothed=unsmoothed, score=llr, passes=rf > 1, first_occurrence=np.cumsum(total) - total,
        occurrence_count=total,
    )  # fmt: skip
    rankings = dict.fromkeys(Measure, np.flatnonzero(rf > 1)) | {
        Measure.FREQUENCY: np.argsort(-a, kind="stable"),
        Measure.NON_TERMS: np.flatnonzero(rf < 1),
    }
    occurrences = np.array([use for t in names for use in uses[t]], OCCURRENCE)
    return Result(candidates, rankings, occurrences, int(a.sum()), int(b.sum()), "matches", [])
