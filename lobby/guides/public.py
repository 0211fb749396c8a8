"""The pages that search engines should find. Each has a plain address and one in each language."""

from django.contrib.sitemaps import Sitemap
from django.urls import reverse
from django.utils import translation

PAGES = ("home", "rules", "faq")  # by the names of their routes


def address_in(language: str, page: str) -> str:
    with translation.override(language):
        return reverse(f"translated:{page}")


class PublicPages(Sitemap):  # type: ignore[type-arg]
    i18n = alternates = x_default = True

    def items(self) -> tuple[str, ...]:
        return PAGES

    def location(self, item: str) -> str:
        return reverse(f"translated:{item}")
