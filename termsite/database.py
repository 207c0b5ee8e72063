"""Brings the database up to this version's schema."""

import sys

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.exceptions import MigrationSchemaMissing
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from extraction.disk import is_disk_full
from extraction.store import holds_any_text
from termsite.backup.schema import APPS

MAKE_ANOTHER = "Make it with: createdb --owner USER --encoding UTF8 --template template0 NAME"


def prepare_database() -> None:
    # Two commands started together must not both migrate.
    with FileLock(settings.DATA_FOLDER / "migration.lock"):
        executor = _connect()
        graph, applied = executor.loader.graph, executor.loader.applied_migrations
        if any(app in APPS for app, _ in applied.keys() - graph.nodes.keys()):
            raise ImproperlyConfigured("a newer Termsite has used this database. Upgrade this one.")
        if not applied:
            _create_tables(executor)
            return
        if not executor.migration_plan(graph.leaf_nodes()):
            return
        if any(app == "annotation" for app, _ in applied):
            from termsite.backup.write import write_safety_backup

            print(f"Upgrading the database. A backup is in {write_safety_backup('upgrade')}", file=sys.stderr)
        call_command("migrate", verbosity=0, skip_checks=True)


def _create_tables(executor: MigrationExecutor) -> None:
    """An empty database goes straight to today's schema: replaying its history takes fifty times as long."""
    try:
        executor.recorder.ensure_schema()
    except MigrationSchemaMissing as error:
        if is_disk_full(error):
            raise
        raise ImproperlyConfigured(
            f"this user can't create tables in the database. {MAKE_ANOTHER}"
        ) from error
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            editor.create_model(model)
        for app, name in executor.loader.graph.nodes:
            executor.recorder.record_applied(app, name)


def _connect() -> MigrationExecutor:
    try:
        if not holds_any_text():
            raise ImproperlyConfigured(f"the database isn't in UTF-8, so it can't hold Greek. {MAKE_ANOTHER}")
        return MigrationExecutor(connection)
    except DatabaseError as error:
        if is_disk_full(error):
            raise
        raise ImproperlyConfigured(
            f"the database “{connection.settings_dict['NAME']}” can't be opened: {error}\n"
            "Check DATABASE_URL and that its server is running or, with SQLite, check TERMSITE_HOME."
        ) from error
