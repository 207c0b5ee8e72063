import pytest

from extraction.documents import add_texts
from tests.support.cast import client_of
from tests.support.runs import run_again, texts

VARIANTS = {
    "variants.txt": [
        "Η εταιρεία ανακοίνωσε κέρδη, και κάθε άλλη εταιρεία ακολούθησε την πρώτη εταιρεία.",
        "Μια εταιρία πτώχευσε πέρυσι, ενώ η εταιρία που την αγόρασε άνθησε.",
        "Ο τραπεζικός λογαριασμός άνοιξε χθες, αφού ο τραπεζικός λογαριασμός είναι υποχρεωτικός.",
        "Ένας τραπεζικός λογαριασμός αρκεί, και ο λογαριασμός τράπεζας δεν κοστίζει.",
        "Ο λογαριασμός τράπεζας κλείνει εύκολα.",
        "Ο φόρος προστιθέμενης αξίας (ΦΠΑ) αυξήθηκε, και ο ΦΠΑ πληρώνεται κάθε μήνα.",
        "Ο φόρος προστιθέμενης αξίας βαρύνει τον καταναλωτή.",
        "Η αύξηση των ασφαλιστικών εισφορών αναβλήθηκε.",
    ]
}


@pytest.fixture
def run(project, corpora):
    add_texts(project, "domain", texts(VARIANTS))
    return run_again(project)


@pytest.fixture
def client(admin, panel, run):
    return client_of(admin)
