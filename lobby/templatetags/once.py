import secrets

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def once() -> SafeString:
    """For a form that opens a table: see lobby/seats/idempotency.py."""
    return format_html('<input type="hidden" name="once" value="{}">', secrets.token_urlsafe(9))
