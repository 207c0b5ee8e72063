"""The tables that a backup holds, as they are at a given point in the migrations."""

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader

MANIFEST = "manifest.json"
FORMAT = 1
APPS = ("auth", "extraction", "annotation")
# Permissions and groups are unused, and a restored link would work a second time.
LEFT_OUT = {"auth.permission", "auth.group", "annotation.link"}

# The last migration of each app.
Version = dict[str, str]


def database_version() -> Version:
    return {app: name for app, name in sorted(MigrationLoader(connection).applied_migrations) if app in APPS}


def is_known(version: Version) -> bool:
    return version.items() <= MigrationLoader(None).graph.nodes.keys()


def tables(version: Version) -> dict[str, type[models.Model]]:
    apps = MigrationLoader(None).project_state(list(version.items())).apps
    labelled = {
        model._meta.label_lower: model for model in apps.get_models() if model._meta.app_label in APPS
    }
    return {label: model for label, model in sorted(labelled.items()) if label not in LEFT_OUT}
