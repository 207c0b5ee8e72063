"""Freezing the evaluated list under a name."""

import hashlib
import zlib
from concurrent.futures import ThreadPoolExecutor
from typing import IO

from django.contrib.auth.models import User
from django.db import transaction

from annotation.evaluated import Filters
from annotation.exports.formats import FORMATS, note_shown, shown_term_ids
from annotation.exports.listing import Listing
from annotation.models import Release, ReleaseFile
from extraction.audit import audit
from extraction.core.messages import InputError, gettext_noop
from extraction.models import Project
from extraction.store import snapshot

PIECE = 1 << 23


def freeze(project: Project, name: str, actor: User) -> Release:
    _refuse_if(project.releases.filter(name=name).exists(), name)
    with snapshot():
        whole = Listing(project, Filters())
        if not whole:
            raise InputError(gettext_noop("There are no terms to release yet."))
        files = _files(whole)
        fields = {
            "run_number": whole.run.number if whole.run else None,
            "term_count": len(whole),
            "judged_term_ids": shown_term_ids(whole, "history"),
            "created_by": actor,
        }
    with transaction.atomic():
        release, is_new = project.releases.get_or_create(name=name, defaults=fields)
        _refuse_if(not is_new, name)
        for file in files:
            file.release = release
            file.save()
        audit(project, actor, gettext_noop("Froze the term list as the release “%(name)s”.", name=name))
    return release


def download(file: ReleaseFile, actor: User) -> bytes:
    release = file.release
    note_shown(release.project, actor, release.judged_term_ids)
    message = gettext_noop(
        "Downloaded the release “%(name)s” (%(format)s).", name=release.name, format=file.format
    )
    audit(release.project, actor, message)
    return file.content


def _refuse_if(is_taken: bool, name: str) -> None:
    if is_taken:
        raise InputError(gettext_noop("There is already a release named “%(name)s”.", name=name))


def _files(whole: Listing) -> list[ReleaseFile]:
    listings, files = {whole.filters: whole}, []
    # zlib lets other threads run, so one file is packed while the next is written.
    with ThreadPoolExecutor(1) as packer:
        for name, each in FORMATS.items():
            filters = each.narrowed(whole.filters)
            if listing := listings.setdefault(filters, Listing(whole.project, filters)):
                files.append(packer.submit(_packed, name, each.write(listing)))
    return [file.result() for file in files]


def _packed(name: str, file: IO[bytes]) -> ReleaseFile:
    # A workbook is compressed already.
    digest, packer, pieces = hashlib.sha256(), zlib.compressobj(0 if name == "xlsx" else 1), []
    with file:
        while piece := file.read(PIECE):
            digest.update(piece)
            pieces.append(packer.compress(piece))
        compressed = b"".join([*pieces, packer.flush()])
        return ReleaseFile(format=name, size=file.tell(), sha256=digest.hexdigest(), compressed=compressed)
