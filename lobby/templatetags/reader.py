"""Template tags for what any page may show of its reader."""

from contextlib import suppress
from typing import Any

from django import template
from django.db import Error as DatabaseFault

from games.guests.identity import stored_guest_of
from games.models import Guest
from lobby.forms.names import NameForm

register = template.Library()


@register.simple_tag(takes_context=True)
def wants_large_print(context: Any) -> bool:
    with suppress(DatabaseFault):  # the page is still worth reading
        guest = None if context.get("for_anyone") else stored_guest_of(context["request"])
        return bool(guest and guest.large_print)
    return False


@register.simple_tag
def name_form_of(guest: Guest, *, brief: bool = False) -> NameForm:
    return NameForm.of(guest, brief=brief)
