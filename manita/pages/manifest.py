"""What a phone needs to add the site to its home screen."""

from django.http import HttpRequest, JsonResponse
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _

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
            "lang": get_language(),
            "start_url": "/",
            "display": "standalone",
            "background_color": WOOD,
            "theme_color": WOOD,
            "icons": icons,
        },
        content_type="application/manifest+json",
    )
