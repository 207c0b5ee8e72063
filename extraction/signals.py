"""How annotation hears of extraction, which may not import it."""

from django.dispatch import Signal

# Sent with `run`, inside the transaction that makes it the project's current run.
run_became_current = Signal()
