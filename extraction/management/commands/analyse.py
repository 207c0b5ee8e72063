from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from extraction.core.greek.analyser import GreekAnalyser
from extraction.core.partly_tagged import read_completed
from extraction.core.readers import read_file
from extraction.core.readers.characters import decode
from extraction.core.readers.formats import DOCUMENTS, suffix_of
from extraction.core.tagged import write_conllu
from extraction.management import base


class Command(base.Command):
    help = "Prints a file's sentences, parts of speech and lemmas as CoNLL-U."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a Greek text, in any format that extract_terms reads")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        analyser, texts = GreekAnalyser(), read_file(file)
        analysed = (
            read_completed(text.conllu, analyser)
            if text.conllu
            else (text.content, analyser.analyse(text.content))
            for text in texts
        )
        source = (
            decode(file.name, file.read_bytes()) if DOCUMENTS.get(suffix_of(file.name)) == "plain" else ""
        )
        for sentence in write_conllu(analysed, source):
            self.stdout.write(sentence)
