import base64
import json
import os
import tempfile
import zipfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from extraction.store import snapshot
from termsite.backup.schema import FORMAT, MANIFEST, database_version, tables


def write_backup(path: Path) -> None:
    """Save one moment's state without holding up anyone's work. `path` appears only when whole."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, snapshot():
                version = database_version()
                written = {
                    label: _write_table(archive, label, table) for label, table in tables(version).items()
                }
                manifest = {"format": FORMAT, "migrations": version, "tables": written}
                archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
            file.flush()
            os.fsync(file)
        draft.replace(path)


def write_safety_backup(occasion: str) -> Path:
    settings.BACKUP_FOLDER.mkdir(exist_ok=True)
    path = settings.BACKUP_FOLDER / f"before-{occasion}-{timezone.localtime():%Y-%m-%d-%H%M%S-%f}.zip"
    write_backup(path)
    return path


def _write_table(archive: zipfile.ZipFile, label: str, table: type[models.Model]) -> dict[str, Any]:
    columns = [field.attname for field in table._meta.concrete_fields]
    encoder = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_text)
    count = 0
    with archive.open(f"{label}.jsonl", "w", force_zip64=True) as member:
        for row in table._default_manager.order_by("pk").values_list(*columns).iterator(chunk_size=500):
            member.write(f"{encoder.encode(row)}\n".encode())
            count += 1
    return {"columns": columns, "rows": count}


def _as_text(value: object) -> str:
    """Bytes, times and UUIDs, spelled as their fields' `to_python` reads them."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
