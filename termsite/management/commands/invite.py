from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from annotation.membership import add_admin, find_user, password_link
from extraction.management.base import Command as BaseCommand


class Command(BaseCommand):
    help = "Prints a one-time link at which a user chooses a password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the user's name")
        parser.add_argument("--admin", action="store_true", help="create the user, as an admin")

    def handle(self, *args: Any, name: str, admin: bool, **options: Any) -> None:
        user = add_admin(None, name, None) if admin else find_user(name)
        if user is None:
            raise CommandError(f"Nobody is called “{name}”. Invite economists from a project's Panel page.")
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{settings.DEFAULT_PORT}"
        self.stdout.write(address + password_link(None, user, None))
