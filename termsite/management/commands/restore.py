from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from extraction.management.base import Command as BaseCommand
from termsite.backup.restore import holds_data, read_manifest, restore_backup
from termsite.backup.write import write_safety_backup
from termsite.presence import is_serving


class Command(BaseCommand):
    help = "Loads a backup into SQLite or PostgreSQL. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="an archive from `termsite backup`")
        parser.add_argument("--overwrite", action="store_true", help="replace what the database holds")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        try:
            manifest = read_manifest(file)
        except OSError as error:
            raise CommandError(f"Can't read {file}: {error.strerror}.") from error
        if holds_data():
            if not overwrite:
                raise CommandError("This database already holds data. To replace it, add --overwrite.")
            if is_serving():
                raise CommandError("The server is running, and people may be labelling. Stop it first.")
            self.stdout.write(f"What was here is kept in {write_safety_backup('restore')}")
        restore_backup(file, manifest)
        self.stdout.write(f"Restored {file}. Everyone must sign in again, and unused links are void.")
