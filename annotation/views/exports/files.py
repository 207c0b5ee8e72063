from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def attachment(content: bytes, media_type: str, name_parts: list[str], extension: str) -> HttpResponse:
    name = slugify("-".join(name_parts).replace(".", "-"), allow_unicode=True) + extension
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type=media_type, headers={"Content-Disposition": disposition})
