"""Telling a full disk from other failures."""

import errno

from extraction.core.messages import gettext_noop

DISK_FULL = gettext_noop(
    "The server's disk is full, so this wasn't saved. Everything saved before is safe. "
    "Free some space and try again."
)
# SQLite gives the I/O errors when the disk fills under its write-ahead log.
SQLITE_NAMES = {"SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"}
POSTGRESQL_STATE = "53100"


def is_disk_full(error: BaseException | None) -> bool:
    if error is None:
        return False
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorname", None) in SQLITE_NAMES
        or getattr(error, "sqlstate", None) == POSTGRESQL_STATE
        or is_disk_full(error.__cause__ or error.__context__)
    )
