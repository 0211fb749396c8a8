"""What makes the site work as a phone's app: a home-screen icon, and a page for no connection."""

import json
import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from manita.middleware.headers import POLICY

WOOD = "#2E1A10"


def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"brand/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    return JsonResponse(
        {
            "name": "Manita",
            "description": _("Conquián, the Mexican rummy. Free, with no account."),
            "lang": translation.get_language(),
            "start_url": "/",
            "display": "standalone",
            "background_color": WOOD,
            "theme_color": WOOD,
            "icons": icons,
        },
        content_type="application/manifest+json",
    )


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
