"""How annotation hears of extraction, which may not import it."""

from django.dispatch import Signal

# Sent with `run`, inside the transaction that makes it the project's current run.
run_became_current = Signal()
# Sent with the judged terms `variant` and `main`, to which a newer analyser gives one key.
terms_became_one = Signal()
# Sent with `term_ids`, inside the transaction in which a run changes their text or key.
terms_renamed = Signal()
