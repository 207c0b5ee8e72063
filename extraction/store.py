"""Bulk writes, and the only code that asks which database it is on."""

import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User
from django.db import connection, models, transaction

# Rows in one commit: a few hundredths of a second's work.
BATCH = 5000
# A writer that finds SQLite locked tries again after a sleep that grows with its wait, up to 0.1 s.
SHORTEST_PAUSE, LONGEST_PAUSE = 0.025, 0.11


class _Gap(threading.local):
    ends_at = 0.0


_gap = _Gap()


def batch_slices(count: int, size: int = BATCH) -> Iterator[slice]:
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


@contextmanager
def short_transaction() -> Iterator[None]:
    """One of many in a row. SQLite has one writer and no queue, so each waits out a gap for labellers."""
    if not connection.in_atomic_block:
        time.sleep(max(_gap.ends_at - time.monotonic(), 0))
    with transaction.atomic():
        started = time.monotonic()
        yield
    ended = time.monotonic()
    if connection.vendor == "sqlite" and not connection.in_atomic_block and User.objects.exists():
        _gap.ends_at = ended + min(max((ended - started) / 2, SHORTEST_PAUSE), LONGEST_PAUSE)


@contextmanager
def snapshot() -> Iterator[None]:
    """Read one moment's state, without holding up any writer."""
    if connection.in_atomic_block:
        yield
        return
    begin = "BEGIN DEFERRED" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ"
    with connection.cursor() as cursor:
        cursor.execute(begin)
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def lock_row(model: type[models.Model], pk: int) -> None:
    """Until the transaction ends. On SQLite a transaction already holds the only write lock."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT 1 FROM {model._meta.db_table} WHERE id = %s FOR NO KEY UPDATE", [pk])


def insert_rows(
    model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]], on_conflict: str = ""
) -> None:
    """Insert values as the driver takes them, several times faster than `bulk_create`."""
    table = connection.ops.quote_name(model._meta.db_table)
    names = ", ".join(map(connection.ops.quote_name, columns))
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql" and not on_conflict:
            with cursor.copy(f"COPY {table} ({names}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            marks = ", ".join(["%s"] * len(columns))
            ending = on_conflict and f"ON CONFLICT {on_conflict}"
            cursor.executemany(f"INSERT INTO {table} ({names}) VALUES ({marks}) {ending}", rows)  # type: ignore[arg-type]


def update_rows(
    model: type[models.Model], columns: Sequence[str], rows: Sequence[Sequence[Any]], unless: str = "FALSE"
) -> None:
    """Each row holds the columns' new values, and then its id. `unless` names a flag that protects a row."""
    table = connection.ops.quote_name(model._meta.db_table)
    changes = ", ".join(f"{connection.ops.quote_name(column)} = %s" for column in columns)
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {table} SET {changes} WHERE id = %s AND NOT {unless}", rows)


def delete_rows(rows: models.QuerySet[Any]) -> int:
    """Delete rows that nothing refers to, without loading them as `QuerySet.delete` would."""
    table = connection.ops.quote_name(rows.model._meta.db_table)
    query, parameters = rows.values("pk").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table} WHERE id IN ({query})", parameters)
        return cursor.rowcount


def refresh_statistics(*changed: type[models.Model]) -> None:
    """Until it has looked again, PostgreSQL takes a new run for an empty one and picks slow plans."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            for model in changed:
                keys = [str(field.column) for field in model._meta.concrete_fields if field.is_relation]
                cursor.execute(f"ANALYZE (SKIP_LOCKED) {model._meta.db_table} ({', '.join(keys)})")


def holds_any_text() -> bool:
    """A PostgreSQL database may have been made with an encoding that has no Greek."""
    if connection.vendor != "postgresql":
        return True
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting('server_encoding') = 'UTF8'")
        return bool(cursor.fetchone()[0])
