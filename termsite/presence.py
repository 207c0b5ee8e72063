"""How other commands learn that a server is running on this data folder, and where."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.conf import settings
from filelock import FileLock, Timeout


@contextmanager
def announced(address: str) -> Iterator[None]:
    (settings.DATA_FOLDER / "address").write_text(address)
    with ExitStack() as held:
        # A second server may share the folder; the first one's lock speaks for both.
        with suppress(Timeout):
            held.enter_context(_lock())
        yield


def is_serving() -> bool:
    with suppress(Timeout), _lock():
        return False
    return True


def site_address() -> str:
    note = settings.DATA_FOLDER / "address"
    last_served = note.read_text() if note.exists() else ""
    return settings.PUBLIC_URL or last_served or f"http://127.0.0.1:{settings.DEFAULT_PORT}"


def _lock() -> FileLock:
    return FileLock(settings.DATA_FOLDER / "serving.lock", blocking=False)
