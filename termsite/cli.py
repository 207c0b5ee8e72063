"""The `termsite` command, which is also `manage.py`."""

import atexit
import gc
import io
import os
import sys

from extraction.core.worker_process import OBJECTS_BETWEEN_COLLECTIONS
from extraction.disk import DISK_FULL, is_disk_full

MAIN_COMMANDS = (
    *("serve", "invite", "extract_terms", "analyse"),
    *("report", "export_terms", "import_labels", "backup", "restore"),
)
# Commands that never open the database, or that manage its schema themselves.
NO_MIGRATION = {
    *("analyse", "train_analyser", "build_reference"),
    *("check", "makemessages", "compilemessages"),
    *("makemigrations", "showmigrations", "sqlmigrate"),
}


def main() -> None:
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    # A last collection would only free what the exit frees anyway.
    atexit.register(gc.freeze)
    # Imported here because extraction's worker processes load this module, and need no Django.
    from django.core.exceptions import ImproperlyConfigured

    # Greek must print whatever the locale or the pipe.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    os.environ["DJANGO_SETTINGS_MODULE"] = "termsite.settings"
    try:
        _execute(sys.argv[1:])
    except ImproperlyConfigured as error:
        sys.exit(f"Termsite can't start: {error}")
    except KeyboardInterrupt:
        sys.exit("Stopped.")
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would try once more to flush at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        if is_disk_full(error):
            sys.exit(str(DISK_FULL))
        raise


def _execute(arguments: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line, get_commands

    django.setup()
    if arguments in ([], ["help"], ["--help"], ["-h"]):
        print(_overview())
        return
    if arguments in (["version"], ["--version"]):
        from importlib.metadata import version

        print("Termsite", version("termsite"))
        return
    asks_for_help = {"--help", "-h", "--version"} & set(arguments)
    if arguments and arguments[0] in get_commands().keys() - NO_MIGRATION and not asks_for_help:
        from termsite.database import prepare_database

        prepare_database()
    execute_from_command_line(["termsite", *arguments])


def _overview() -> str:
    """Django's own lists these among fifty commands that users never need."""
    from django.core.management import get_commands, load_command_class

    lines = [f"  {name:<15}{load_command_class(get_commands()[name], name).help}" for name in MAIN_COMMANDS]
    return "\n".join(["Usage: termsite COMMAND [--help]\n", *lines, "\nFor all: termsite help --commands"])
