"""Tells which sentences of a general corpus are about the economy, for the reference to leave out."""

import re

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from extraction.core.arrays import Mask
from extraction.core.folding import fold

# Beginnings of words that have hardly any other use. The classifier judges the rest: αγορά, τιμή, κεφάλαιο.
STEMS = """
    οικονομι[αεω] μακροοικονομ δημοσιονομ νομισματικ χρηματοπιστωτ χρηματοοικονομ χρηματιστηρι
    τραπεζ(?:[αεω]|ι[κτ]) μετοχ ομολογ[ιο][αο]?κ επιτοκ δανει[οαωσζ] δανειοδοτ δανειοληπτ πιστωτ επενδυ
    φορολογ φοροδιαφ φορο(?:ι|υσ?|σ)\\b πληθωρισμ αεπ\\b φπα\\b δντ\\b εκτ\\b eurogroup προυπολογισμ
    πλεονασμ χρεο[υσ] χρεη οφειλετ ληξιπροθεσμ κερδοφορ τζιρο ισολογισμ ρευστοτητ κεφαλαιακ κεφαλαιοποι
    ανακεφαλαιοπ ιδιωτικοποι δασμ εξαγωγικ ανεργι μισθολογ συνταξιοδοτ εισοδημ εσοδ[αω] επιχειρηματικ
    ανταγωνιστικοτητ ευρωζων
"""
SEED = re.compile(r"\b(?:" + "|".join(STEMS.split()) + r")\w*")
# Sentences that the classifier finds at least this likely to be economic go too.
LIKELY = 0.35


def is_economic(sentences: list[str]) -> Mask:
    """A few seed words mark some sentences, and the other words of those sentences mark the rest."""
    folded = list(map(fold, sentences))
    seeded = np.array([SEED.search(sentence) is not None for sentence in folded])
    if min(seeded.sum(), (~seeded).sum()) < 50:
        return seeded
    # A word's first six letters stand in for its lemma.
    words = CountVectorizer(token_pattern=r"\b([^\W\d]{4,6})\w*", binary=True, min_df=3)
    features = words.fit_transform(SEED.sub("", sentence) for sentence in folded)
    likelihood = cross_val_predict(
        LogisticRegression(C=0.5, max_iter=300), features, seeded, method="predict_proba"
    )
    return seeded | (likelihood[:, 1] >= LIKELY)
