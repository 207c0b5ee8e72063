from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from extraction.core.readers import Refusal, read_paths
from extraction.core.reference import PROFILE_PATH, save_profile
from extraction.management import base


class Command(base.Command):
    help = "Rebuilds the built-in profile of general Greek from a corpus, without its economic sentences."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("corpus", type=Path, help="a folder of general Greek texts")
        parser.add_argument("--output", type=Path, default=PROFILE_PATH, help="default: the built-in profile")

    def handle(self, *args: Any, corpus: Path, output: Path, **options: Any) -> None:
        # scikit-learn is slow to import, and `help` loads every command.
        from extraction.core.profile_building import count_profile, general_sentences, sentences_of

        texts = []
        for text in read_paths([corpus]):
            if isinstance(text, Refusal):
                raise CommandError(f"{text.name}: {text.message}")
            texts.append(text)
        sentences = sentences_of(texts)
        general = general_sentences(sentences)
        self.stderr.write(
            f"Left out {len(sentences) - len(general):,} of {len(sentences):,} sentences as economic."
        )
        profile = count_profile(general)
        save_profile(profile, output)
        for method, counts in profile.items():
            self.stdout.write(f"{method}: {len(counts.key):,} candidates, M = {counts.count.sum():,}")
