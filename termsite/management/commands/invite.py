from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.management import CommandError

from annotation.membership import add_admin, find_user, password_link
from extraction.management.base import Command as BaseCommand
from termsite.presence import site_address


class Command(BaseCommand):
    help = "Prints a one-time link at which a user chooses a password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="+", help="the user's name")
        parser.add_argument("--admin", action="store_true", help="create the user, as an admin")

    def handle(self, *args: Any, name: list[str], admin: bool, **options: Any) -> None:
        wanted = " ".join(name)
        user = add_admin(None, wanted, None) if admin else find_user(wanted)
        if user is None:
            known = ", ".join(User.objects.order_by("username").values_list("username", flat=True))
            raise CommandError(
                f"Nobody is called “{wanted}”. Users: {known or 'none yet'}. "
                "Invite a new economist from a project's Panel page, or add an admin with --admin."
            )
        self.stdout.write(site_address() + password_link(None, user, None))
