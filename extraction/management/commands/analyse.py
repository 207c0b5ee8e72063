from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from extraction.core.greek.analyser import GreekAnalyser
from extraction.core.readers import read_file
from extraction.core.tagged import read_conllu, write_conllu
from extraction.management import base


class Command(base.Command):
    help = "Prints a file's sentences, parts of speech and lemmas as CoNLL-U."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a Greek text, in any format that extract_terms reads")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        analyser = GreekAnalyser()
        analysed = (
            read_conllu(text.conllu) if text.conllu else (text.content, analyser.analyse(text.content))
            for text in read_file(file)
        )
        for sentence in write_conllu(analysed):
            self.stdout.write(sentence)
