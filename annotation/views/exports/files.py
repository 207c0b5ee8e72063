from typing import IO

from django.http import FileResponse
from django.utils.text import slugify


def attachment(file: IO[bytes], media_type: str, name_parts: list[str], extension: str) -> FileResponse:
    name = slugify("-".join(name_parts).replace(".", "-"), allow_unicode=True) + extension
    return FileResponse(file, as_attachment=True, filename=name, content_type=media_type)
