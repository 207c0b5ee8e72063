"""ZIP archives, and the Office formats that are archives inside. Nothing is ever unpacked to disk."""

import io
import struct
import zlib
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from extraction.core.messages import InputError, gettext_noop
from extraction.core.readers import errors, limits
from extraction.core.readers.characters import clean_line, decode

ZIP_ERRORS = (BadZipFile, EOFError, NotImplementedError, OSError, ValueError, struct.error, zlib.error)
ENCRYPTED_FLAG = 0x1
UTF8_FLAG = 0x800
NAME_ENCODINGS = ("utf-8", "cp737", "cp1253")
# Office wraps a file that has a password in an older container, with a stream of this name.
ENCRYPTED_OFFICE = "EncryptedPackage".encode("utf-16-le")


def open_archive(name: str, stream: IO[bytes]) -> ZipFile:
    try:
        archive = ZipFile(stream)
    except ZIP_ERRORS as error:
        raise errors.damaged(name) from error
    if len(archive.infolist()) > limits.MAX_DOCUMENTS:
        raise errors.too_many(name)
    # Only these two can be unpacked a bounded piece at a time, whatever size the archive claims.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in archive.infolist()):
        if any(member.flag_bits & ENCRYPTED_FLAG for member in archive.infolist()):
            raise errors.encrypted(name)
        raise InputError(
            gettext_noop(
                "%(name)s uses an unusual kind of compression. Make it again as an ordinary ZIP.", name=name
            )
        )
    return archive


def unpacked_size(archive: ZipFile) -> int:
    return sum(member.file_size for member in archive.infolist())


def named_members(name: str, archive: ZipFile) -> list[tuple[str, ZipInfo]]:
    """The archive's files in order, each with a relative name that is fit to show."""
    files = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
    names = [member.filename for member in files]
    # Greek Windows writes names in its DOS code page, macOS in UTF-8, and neither says so.
    unmarked = [i for i, file in enumerate(files) if not (file.flag_bits & UTF8_FLAG or names[i].isascii())]
    if unmarked:
        raw = b"\n".join(names[i].replace("\n", " ").encode("cp437", "replace") for i in unmarked)
        for i, decoded in zip(unmarked, decode(name, raw, NAME_ENCODINGS).split("\n"), strict=True):
            names[i] = decoded
    return sorted(zip(map(relative, names), files, strict=True), key=lambda pair: pair[0])


def relative(name: str) -> str:
    parts = clean_line(name).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", ".."))


def unpack(name: str, archive: ZipFile, member: ZipInfo) -> bytes:
    if member.flag_bits & ENCRYPTED_FLAG:
        raise errors.encrypted(name)
    try:
        with archive.open(member) as stream:
            # Asking for the declared size bounds the memory when the declaration is false.
            return stream.read(member.file_size + 1)
    except ZIP_ERRORS as error:
        raise errors.damaged(name) from error


def office_parts(name: str, data: bytes) -> dict[str, bytes]:
    """The XML inside a DOCX or XLSX file, once it is known to unpack within the limit."""
    if not data.startswith(b"PK") and ENCRYPTED_OFFICE in data:
        raise errors.encrypted(name)
    archive = open_archive(name, io.BytesIO(data))
    if unpacked_size(archive) > limits.MAX_OFFICE_MB * limits.MEGABYTE:
        raise errors.expands_too_far(name, limits.MAX_OFFICE_MB)
    parts = [member for member in archive.infolist() if member.filename.endswith((".xml", ".rels"))]
    return {member.filename: unpack(name, archive, member) for member in parts}
