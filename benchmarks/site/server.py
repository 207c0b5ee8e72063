"""A real `termsite serve` on loopback, and signed-in visitors to it."""

import gzip
import http.client
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from typing import NamedTuple, Self

from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client
from django.utils.crypto import get_random_string

HOST = "127.0.0.1"


class Server:
    def __init__(self) -> None:
        with socket.create_server((HOST, 0)) as free:
            self.port = free.getsockname()[1]

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()

    def start(self) -> None:
        command = [sys.executable, "-m", "termsite", "serve", "--port", str(self.port)]
        with (settings.DATA_FOLDER / "serve.log").open("a") as log:
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=log, start_new_session=True
            )
        if not any(b"Termsite is at" in line for line in self.process.stdout or ()):
            sys.exit(f"The server didn't start: see {log.name}")

    def kill(self) -> None:
        """`kill -9` for the server, its worker and the worker's pool."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


class Answer(NamedTuple):
    # 0 when the server is away.
    status: int
    body: bytes


class Visitor:
    def __init__(self, server: Server, user: User) -> None:
        client, token = Client(), get_random_string(32)
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        session = client.cookies[settings.SESSION_COOKIE_NAME].value
        self.headers = {
            "Cookie": f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={token}",
            "X-CSRFToken": token,
            "Accept-Encoding": "gzip",
        }
        self.connection = http.client.HTTPConnection(HOST, server.port, timeout=120)

    def request(self, path: str, body: str | None = None) -> Answer:
        try:
            self.connection.request("POST" if body else "GET", path, body, self.headers)
            response = self.connection.getresponse()
            content = response.read()
        except (OSError, http.client.HTTPException):
            self.connection.close()
            return Answer(0, b"")
        is_packed = response.getheader("Content-Encoding") == "gzip"
        return Answer(response.status, gzip.decompress(content) if is_packed else content)
