"""Reads the few settings that come from outside, and names the remedy for a wrong one."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured


def data_folder() -> Path:
    folder = Path(os.environ.get("TERMSITE_HOME") or platformdirs.user_data_dir("termsite")).expanduser()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
    except OSError as error:
        raise ImproperlyConfigured(
            f"the data folder {folder} can't be used ({error.strerror}). "
            "Set TERMSITE_HOME to a folder that this user owns."
        ) from error
    return folder.resolve()


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        # Linked into place once written, so that two commands starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text()


def database(folder: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "termsite.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-32000",
            },
        }
    remedy = "DATABASE_URL should look like postgresql://USER:PASSWORD@HOST/NAME. Unset it to use SQLite."
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(remedy)
    try:
        return dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True))
    except ValueError:
        raise ImproperlyConfigured(remedy) from None


def public_address() -> SplitResult | None:
    """Where people reach the site, when that isn't this machine's loopback address."""
    url = os.environ.get("TERMSITE_URL")
    if not url:
        return None
    with suppress(ValueError):
        address = urlsplit(url.strip().rstrip("/").lower())
        # Reading the port is what checks it.
        if (
            address.scheme in ("http", "https")
            and address.hostname
            and address.port != 0
            and not address.path
        ):
            return address
    raise ImproperlyConfigured(
        f"TERMSITE_URL is “{url}”. Give a scheme and a host with no path, as in https://terms.example.org"
    )
