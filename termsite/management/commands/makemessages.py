from typing import Any

from django.core.management.commands import makemessages


class Command(makemessages.Command):
    """Django's command with this project's options, so that `make messages` and the tests agree."""

    help = "Updates the Greek catalogue from the source. Run it at the top of a checkout."
    # A guess from a similar message is easily left in by mistake; an empty one is not.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *args: Any, **options: Any) -> None:
        options["ignore_patterns"] += ["tests", "benchmarks"]
        fixed = {"locale": ["el"], "no_location": True, "no_obsolete": True, "no_wrap": True}
        super().handle(*args, **options | fixed)
