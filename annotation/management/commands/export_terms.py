import shutil
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from annotation.evaluated import Filters
from annotation.evaluated.selection import JUDGED
from annotation.exports.formats import FORMATS, export
from extraction.management import base

EXTENSIONS = {each.extension: name for name, each in FORMATS.items() if name != "history"}


class Command(base.Command):
    help = "Writes the evaluated list. The output's extension picks the format."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--project", metavar="S", help="the project's slug")
        parser.add_argument("--output", metavar="F", type=Path, required=True, help=", ".join(EXTENSIONS))
        what = parser.add_mutually_exclusive_group()
        what.add_argument(
            "--classes",
            metavar="N",
            nargs="+",
            type=int,
            choices=range(1, 5),
            default=[],
            help="only these classes; TBX and SKOS hold 1 and 2 otherwise",
        )
        what.add_argument(
            "--judged", action="store_true", help="only the terms that have a vote or a decision"
        )
        what.add_argument("--history", action="store_true", help="every label and decision instead, as CSV")

    def handle(self, *args: Any, **options: Any) -> None:
        path, extension = options["output"], options["output"].suffix.lower()
        known = {".csv": "history"} if options["history"] else EXTENSIONS
        if extension not in known:
            raise CommandError(f"Can't tell the format of {path.name}. End its name in: {', '.join(known)}")
        project = base.chosen_project(options["project"])
        if not path.parent.is_dir():
            raise CommandError(f"Can't write {path}: there is no folder {path.parent}.")
        filters = Filters(classes=frozenset(options["classes"]), basis=JUDGED if options["judged"] else "")
        exported = export(project, known[extension], filters, None)
        try:
            with exported, path.open("wb") as file:
                shutil.copyfileobj(exported, file)
        except OSError as error:
            raise CommandError(f"Can't write {path}: {error.strerror}.") from error
        self.stderr.write(f"Wrote {path}.", style_func=str)
