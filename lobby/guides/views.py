"""The rules and the FAQ, and the addresses by which search engines find them.

Reading them makes nobody a guest.
"""

from typing import Any

from django import template
from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from games.guests.identity import stored_guest_of
from games.guests.models import Faces
from games.text import reader

from . import examples

PAGES = ("home", "rules", "faq")  # by the names of their routes
register = template.Library()


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    guest = stored_guest_of(request)
    reader.faces.set(faces := guest.faces if guest else Faces.SPANISH)
    context = {
        "french": faces == Faces.FRENCH,  # the pictures and the words follow these
        "suits": examples.SUITS,
        "melds": examples.MELDS,
        "not_melds": examples.NOT_MELDS,
        "turn": examples.TURN,
        "round": examples.ROUND,
        "takes": examples.TAKES,
    }
    return render(request, "guides/rules.html", context)


@require_safe
def faq(request: HttpRequest) -> HttpResponse:
    return render(request, "guides/faq.html")


def address_in(language: str, page: str) -> str:
    with translation.override(language):
        return reverse(f"translated:{page}")


class PublicPages(Sitemap):  # type: ignore[type-arg]
    i18n = alternates = x_default = True

    def items(self) -> tuple[str, ...]:
        return PAGES

    def location(self, item: str) -> str:
        return reverse(f"translated:{item}")


@register.simple_tag(takes_context=True)
def page_url(context: Any, page: str) -> str:
    """The address of a public page: in one language if this page's is, and otherwise plain."""
    match = context["request"].resolver_match
    return reverse(f"translated:{page}" if match and match.namespace else page)


@register.simple_tag(takes_context=True)
def addresses(context: Any) -> dict[str, str]:
    """This page's path in each language, or nothing if it is not a public page."""
    request = context["request"]
    page = request.resolver_match and request.resolver_match.url_name
    if page not in PAGES:
        return {}
    paths = {language: address_in(language, page) for language, _name in settings.LANGUAGES}
    return {**paths, "own": paths[get_language() or settings.LANGUAGE_CODE], "plain": reverse(page)}
