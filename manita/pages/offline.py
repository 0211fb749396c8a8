"""The service worker, which carries the page that shows when there is no connection."""

import json
import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation
from django.views.decorators.http import require_safe

from manita.middleware.headers import POLICY


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the worker's script, with the offline page in it.

    A browser replaces its worker when the script changes, which it does with the release or the
    language.
    """
    # This is the language of the page that registers the worker. The parameter is not `lang`,
    # because that one would be saved as the reader's choice.
    language = request.GET.get("language")
    with translation.override(language if language in dict(settings.LANGUAGES) else "en"):
        page = render_to_string("offline.html", {"for_anyone": True}, request)
    files = re.findall(rf'"({settings.STATIC_URL}[^"]+\.(?:css|js|svg|woff2))"', page)
    offline = {
        "release": settings.STATIC_VERSION,
        "page": page,
        "headers": {"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": POLICY},
        "files": sorted(set(files)),
    }
    worker = static("js/service-worker.js")
    script = f'self.offline = {json.dumps(offline)};\nimportScripts("{worker}");\n'
    return HttpResponse(script, content_type="text/javascript")
