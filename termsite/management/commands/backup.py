from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from extraction.management.base import Command as BaseCommand
from termsite.backup.restore import holds_data, is_backup
from termsite.backup.write import write_backup


class Command(BaseCommand):
    help = "Writes everything to one archive. People can go on working meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the archive to write, such as termsite.zip")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        # A nightly job with the wrong settings would replace a good backup with an empty one.
        if not holds_data():
            raise CommandError("There is nothing to back up here. Check TERMSITE_HOME and DATABASE_URL.")
        try:
            # Made now, so that no archive takes its name.
            settings.BACKUP_FOLDER.mkdir(exist_ok=True)
            if file.is_file() and file.stat().st_size and not is_backup(file):
                raise CommandError(f"{file} exists and isn't a backup. Choose another name.")
            write_backup(file)
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.") from error
        self.stdout.write(f"Wrote {file}")
