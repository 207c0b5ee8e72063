import json
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.db import connection, models, transaction

from extraction.models import Project
from extraction.store import insert_rows
from termsite.backup.schema import FORMAT, MANIFEST, Version, database_version, is_known, tables

# JSON has no type for these, or the databases want them in different forms.
CONVERTED = (models.BinaryField, models.DateTimeField, models.JSONField, models.UUIDField)


def holds_data() -> bool:
    return Project.objects.exists() or User.objects.exists()


def is_backup(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return MANIFEST in archive.namelist()


def read_manifest(path: Path) -> dict[str, Any]:
    """Check the whole archive, before anything is overwritten."""
    try:
        with zipfile.ZipFile(path) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            if manifest["format"] > FORMAT or not is_known(manifest["migrations"]):
                raise CommandError(f"{path} comes from a newer Termsite. Upgrade this one, then restore.")
            wanted = {f"{label}.jsonl" for label in tables(manifest["migrations"])}
            if archive.testzip() or not wanted <= set(archive.namelist()):
                raise zipfile.BadZipFile
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError) as error:
        raise CommandError(f"{path} is damaged, or isn't a Termsite backup. Nothing was changed.") from error
    return manifest


def restore_backup(path: Path, manifest: dict[str, Any]) -> None:
    """Replace everything in the database."""
    version = manifest["migrations"]
    if version != database_version():
        _empty_database()
        _go_back_to(version)
    with zipfile.ZipFile(path) as archive, transaction.atomic():
        _empty_database()
        restored = tables(version)
        for label, table in restored.items():
            columns = manifest["tables"][label]["columns"]
            with archive.open(f"{label}.jsonl") as member:
                insert_rows(table, columns, _rows(member, table, columns))
        connection.ops.execute_sql_flush(
            connection.ops.sequence_reset_sql(no_style(), list(restored.values()))
        )
    call_command("migrate", verbosity=0, skip_checks=True)


def _empty_database() -> None:
    call_command("flush", interactive=False, inhibit_post_migrate=True, verbosity=0)


def _go_back_to(version: Version) -> None:
    for app, migration in version.items():
        call_command("migrate", app, migration, verbosity=0, skip_checks=True)


def _rows(member: IO[bytes], table: type[models.Model], columns: list[str]) -> Iterator[list[Any]]:
    fields = [table._meta.get_field(column) for column in columns]
    converted = [(index, field) for index, field in enumerate(fields) if isinstance(field, CONVERTED)]
    for line in member:
        row = json.loads(line)
        for index, field in converted:
            row[index] = field.get_db_prep_save(field.to_python(row[index]), connection)
        yield row
