"""The `termsite` command, which is also `manage.py`."""

import os
import sys

# Commands that never open the database, or that manage its schema themselves.
NO_MIGRATION = {
    *("analyse", "train_analyser", "build_reference"),
    *("help", "version", "check", "makemessages", "compilemessages"),
    *("makemigrations", "migrate", "showmigrations", "sqlmigrate"),
}


def main() -> None:
    # Imported here because extraction's worker processes load this module, and need no Django.
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "termsite.settings"
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    try:
        django.setup()
        if command not in NO_MIGRATION and not {"--help", "-h", "--version"} & set(sys.argv):
            from termsite.database import prepare_database

            prepare_database()
    except ImproperlyConfigured as error:
        sys.exit(f"Termsite can't start: {error}")
    execute_from_command_line(["termsite", *sys.argv[1:]])
