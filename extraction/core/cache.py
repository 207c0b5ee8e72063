"""Analyses and counted tables on disk. The cache only saves time: no fault in it fails a run."""

import hashlib
import io
import os
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np

MAX_BYTES = 2 * 1024**3
DIGEST_BYTES = 16
Record = TypeVar("Record")


def digest(*parts: object) -> bytes:
    return hashlib.sha256(repr(parts).encode()).digest()[:DIGEST_BYTES]


@cache
def code_version() -> bytes:
    """A counted table is good only for the code and the reference profile that made it."""
    core = Path(__file__).parent
    files = sorted([*core.rglob("*.py"), *core.glob("*.npz")])
    return digest([(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files])


class Cache:
    """Small documents are analysed together, so a file holds a pack of them, and an index lists them."""

    def __init__(self, folder: Path, analyser_version: str) -> None:
        self.folder = folder
        self.prefix = digest(analyser_version).hex()[:12]

    def packs(self) -> dict[bytes, tuple[str, int]]:
        """For each text that has been analysed, its pack and its place there."""
        found: dict[bytes, tuple[str, int]] = {}
        with suppress(OSError):
            for path in sorted(self.folder.glob(f"{self.prefix}-*.index")):
                index = path.read_bytes()
                digests = [index[at : at + DIGEST_BYTES] for at in range(0, len(index), DIGEST_BYTES)]
                if self._pack_name(digests) == path.stem:
                    found |= {text: (path.stem, place) for place, text in enumerate(digests)}
        return found

    def save_pack(self, digests: list[bytes], pack: bytes) -> None:
        """`pack` comes from `to_bytes`."""
        name = self._pack_name(digests)
        self._write(f"{name}.npz", lambda file: file.write(pack))
        self._write(f"{name}.index", lambda file: file.write(b"".join(digests)))

    def _pack_name(self, digests: list[bytes]) -> str:
        return f"{self.prefix}-{digest(digests).hex()}"

    def save(self, name: str, record: object) -> None:
        self._write(f"{name}.npz", lambda file: np.savez(file, **_to_arrays(record)))

    def load(self, name: str, kind: type[Record]) -> Record | None:
        path = self.folder / f"{name}.npz"
        try:
            with path.open("rb") as file, zipfile.ZipFile(file) as archive:
                record = _from_arrays(kind, archive)
        except Exception:  # Damaged bytes fail in zipfile, NumPy or a decoder, each in its own way.
            self._remove(path)
            return None
        with suppress(OSError):
            path.touch()
        return record

    def prune(self) -> None:
        """Drops what has gone unused for longest, down to MAX_BYTES."""
        with suppress(OSError):
            files = [
                (path.stat(), path) for path in self.folder.iterdir() if path.suffix in (".npz", ".part")
            ]
            size = 0
            for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
                size += status.st_size
                if size > MAX_BYTES:
                    self._remove(path)

    def _remove(self, path: Path) -> None:
        with suppress(OSError):
            path.with_suffix(".index").unlink(missing_ok=True)
            path.unlink()

    def _write(self, name: str, write: Callable[[IO[bytes]], object]) -> None:
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            handle, partial = tempfile.mkstemp(".part", dir=self.folder)
            try:
                with os.fdopen(handle, "wb") as file:
                    write(file)
                Path(partial).replace(self.folder / name)
            finally:
                Path(partial).unlink(missing_ok=True)


def to_bytes(record: object) -> bytes:
    file = io.BytesIO()
    np.savez(file, **_to_arrays(record))
    return file.getvalue()


def _to_arrays(record: Any, prefix: str = "") -> dict[str, Any]:
    arrays: dict[str, Any] = {}
    for field in fields(record):
        name, value = prefix + field.name, getattr(record, field.name)
        if is_dataclass(value):
            arrays |= _to_arrays(value, f"{name}.")
        elif isinstance(value, list):
            # UTF-16 holds Greek in as few bytes as UTF-8, and decodes far faster.
            arrays[name] = np.frombuffer(
                "\n".join([*value, ""]).encode("utf-16-le", "surrogatepass"), np.uint8
            )
        else:
            arrays[name] = value
    return arrays


def _from_arrays(kind: Any, archive: zipfile.ZipFile, prefix: str = "") -> Any:
    values = []
    for field in fields(kind):
        if is_dataclass(field.type):
            values.append(_from_arrays(field.type, archive, f"{prefix}{field.name}."))
            continue
        with archive.open(f"{prefix}{field.name}.npy") as member:
            array = np.lib.format.read_array(member)
            member.read()  # The checksum is tested at the member's end.
        if field.type == list[str]:
            values.append(str(array.data, "utf-16-le", "surrogatepass").split("\n")[:-1])
        else:
            values.append(array if array.ndim else array.item())
    return kind(*values)
