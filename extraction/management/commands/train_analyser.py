from argparse import ArgumentParser
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from extraction.core.greek.model import MODEL_PATH
from extraction.management import base


class Command(base.Command):
    help = "Rebuilds the Greek analyser's model. docs/analyser.md lists the data that it needs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("data", type=Path, help="a folder with treebanks/ and corpora/")
        parser.add_argument(
            "--spelling-list",
            type=Path,
            default=Path("/usr/share/hunspell/el_GR.dic"),
            help="from Debian's hunspell-el (default: %(default)s)",
        )
        parser.add_argument("--output", type=Path, default=MODEL_PATH, help="default: the built-in model")

    def handle(self, *args: Any, data: Path, spelling_list: Path, output: Path, **options: Any) -> None:
        # scikit-learn is slow to import, and `help` loads every command.
        from extraction.core.greek.training.train import TREEBANKS, train

        for path in [*(data / name for name in TREEBANKS), data / "corpora", spelling_list, output.parent]:
            if not path.exists():
                raise CommandError(f"{path} is missing. docs/analyser.md lists what training needs.")
        if not (find_spec("simplemma") and find_spec("spacy_lookups_data")):
            raise CommandError('Training needs its word lists. Run: make install EXTRAS="--group train"')
        train(data, spelling_list, self.stderr.write).save(output)
        self.stdout.write(f"Wrote {output}. Now rebuild the reference profile with build_reference.")
