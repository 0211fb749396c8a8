"""Logging the uncaught errors that static/js/error-reports.js sends from a page."""

import logging
import re
from importlib.metadata import version
from textwrap import shorten

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from games import limits
from games.text.typed import clean

logger = logging.getLogger(__name__)

PLACE = re.compile(r"/static/[\w./-]{1,80}:\d{1,7}:\d{1,7}", re.ASCII)


@csrf_exempt  # a page whose scripts have failed may have no token, and this changes nothing
@require_POST
def report(request: HttpRequest) -> HttpResponse:
    """Anyone can send anything here, so each part is cut short. The log masks cards and tokens."""
    if int(request.headers.get("Content-Length") or 0) > limits.LARGEST_REPORT:
        return HttpResponse(status=413)
    if not limits.REPORTS_AN_IP.allows(request.META["REMOTE_ADDR"]):
        return HttpResponse(status=429)
    release = re.sub("[^0-9a-f]", "", request.POST.get("release", ""))[:12] or "unknown"
    logger.warning(
        "A script failed on a page of release %s (this server is Manita %s, release %s), "
        "in the browser %s, at %s: %s",
        *(release, version("manita"), settings.RELEASE),
        _short(request.headers.get("User-Agent", "")),
        " ".join(PLACE.findall(request.POST.get("where", ""))[:3]) or "an unknown place",
        _short(request.POST.get("error", "")),
    )
    return HttpResponse(status=204)


def _short(text: str) -> str:
    """On one line, and cut between words, since the log would not know half of a token."""
    return shorten(clean(text), 300, break_on_hyphens=False)
