"""A real published run over a few model-written texts."""

import pytest
from django_tasks_db.models import DBTaskResult

from extraction.core.result import Parameters
from extraction.core.texts import Text
from extraction.documents import add_texts
from extraction.runs import begin_run, carry_out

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
    carry_out(run, workers=1)
    return run


def work_through_tasks():
    """Do what the background worker would, in this thread."""
    while task := DBTaskResult.objects.ready().first():
        task.claim("test")
        task.task.call(*task.args_kwargs["args"])
        task.set_successful(None)
