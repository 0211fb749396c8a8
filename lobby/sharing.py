"""Links to pass from one phone to another."""

import segno
from django.http import HttpRequest
from django.utils.safestring import SafeString


def shareable(request: HttpRequest, path: str) -> dict[str, str]:
    link = request.build_absolute_uri(path)
    picture = segno.make(link, error="m").svg_inline(omitsize=True, border=3, dark="#231A14")
    return {"link": link, "qr": SafeString(picture)}
