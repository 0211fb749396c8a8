"""Template tags for the scripts and styles that bundle.js joins."""

from pathlib import PurePosixPath

from django import template
from django.conf import settings
from django.templatetags.static import static

from games.text.reader import faces

register = template.Library()


@register.simple_tag
def bundle(source: str) -> str:
    """The address of a file's bundle. With DEBUG on it is the source's, so edits show at once."""
    return static(source if settings.DEBUG else f"bundles/{PurePosixPath(source).name}")


@register.simple_tag
def table_files() -> list[str]:
    """What a table's page needs beyond any other page, the most urgent first."""
    others = (
        "vendor/idiomorph.min.js",
        f"deck/{faces.get()}.svg",
        "icons.svg",
        "deck/portraits.svg",
    )
    return [bundle("css/at-table.css"), bundle("js/table.js"), *map(static, others)]
