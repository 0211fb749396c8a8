"""What every template may know of this site: its release, whom to write to, and its source."""

from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, str]:
    return {
        "release": settings.RELEASE,
        "contact": settings.CONTACT,
        "source_url": settings.SOURCE_URL,
    }
