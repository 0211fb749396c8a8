"""Template tags for the pages that have an address in each language."""

from typing import Any

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.translation import get_language

from lobby.guides.public import PAGES, address_in

register = template.Library()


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
