import json
from argparse import ArgumentParser
from typing import Any

from rich.console import Console

from annotation.reports.data import report_data
from annotation.reports.terminal import sections
from extraction.management import base

# Wide enough that no row of a saved report wraps.
PIPED_WIDTH = 120


class Command(base.Command):
    help = "Prints the panel's agreement and each ranking's precision at N."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--project", metavar="SLUG", help="needed when there are several projects")
        parser.add_argument("--json", action="store_true", help="print every figure, as JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        project = base.chosen_project(options["project"])
        if not options["json"] and project.current_run and not project.outcomes.exists():
            self.stdout.write(f"Agreement and precision are undefined: nobody has labelled “{project}” yet.")
            return
        report = report_data(project)
        if options["json"]:
            self.stdout.write(json.dumps(report, ensure_ascii=False, allow_nan=False, indent=2))
            return
        console = Console(markup=False, emoji=False, highlight=False)
        if not console.is_terminal:
            console.width = PIPED_WIDTH
        with console.capture() as captured:
            console.print(*sections(report), sep="\n")
        self.stdout.write(captured.get())
