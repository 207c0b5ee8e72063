import gc
import logging
import signal
import sys
from argparse import ArgumentParser
from typing import Any

import waitress
from django.conf import settings
from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application

from annotation.links import issue_link
from annotation.models import Link
from extraction.management.base import Command as BaseCommand
from termsite.admins import admin_without_a_way_in
from termsite.demo import set_up_demo
from termsite.presence import announced, is_serving, site_address
from termsite.worker import supervised_worker

# Fewer than other commands allow, so that no request waits long for the collector.
OBJECTS_BETWEEN_COLLECTIONS = 10_000


class Command(BaseCommand):
    help = "Starts the web server and its background worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (%(default)s)")
        parser.add_argument("--port", type=int, default=settings.DEFAULT_PORT, help="(%(default)s)")
        parser.add_argument("--demo", action="store_true", help="add a sample project, and people for it")

    def handle(self, *args: Any, host: str, port: int, demo: bool, **options: Any) -> None:
        self.check()
        server = self.listen(host, port)
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{server.effective_port}"
        if demo:
            people = set_up_demo()
            self.stdout.write("\nEach link signs in once. For a second person, use a private window.")
            for role, user in people:
                self.stdout.write(f"  {role:<38}{address}{issue_link(user, Link.Purpose.SIGN_IN)}")
        elif admin := admin_without_a_way_in():
            link = issue_link(admin, Link.Purpose.SET_PASSWORD)
            self.stdout.write(f"Choose a password for “{admin.username}” at {address}{link}")

        gc.collect()
        gc.freeze()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        logging.getLogger("termsite").setLevel(logging.INFO)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        with announced(address), supervised_worker():
            self.stdout.write(f"\nTermsite is at {address}/ and keeps its files in {settings.DATA_FOLDER}")
            self.stdout.write("Ctrl-C stops it, and `termsite serve` starts it again.")
            self.stdout.flush()
            server.run()

    def listen(self, host: str, port: int) -> Any:
        if host not in ("127.0.0.1", "::1") and not settings.PUBLIC_URL:
            raise CommandError(f"To listen on {host}, set TERMSITE_URL to the address that people will open.")
        # Only a proxy on this machine is believed about the visitor's address and about HTTPS.
        proxy = {"trusted_proxy": "127.0.0.1", "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
        try:
            return waitress.create_server(
                get_wsgi_application(),
                host=host,
                port=port,
                threads=8,
                connection_limit=500,
                max_request_body_size=settings.MAX_REQUEST_BYTES,
                **(proxy if settings.PUBLIC_URL else {}),
            )
        except (OSError, ValueError, OverflowError) as error:
            remedy = f"Termsite already runs at {site_address()}/" if is_serving() else "Try another --port."
            raise CommandError(f"Can't listen on {host}:{port} ({error}). {remedy}") from error
