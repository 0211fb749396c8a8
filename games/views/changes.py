"""Saving only what was changed on a page, so that an old tab cannot undo a newer one's choice."""

from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from games.guests.identity import guest_of
from games.models import Guest

from .responses import in_plain_text, wants_page


def changed_on_page(form: BaseForm) -> dict[str, Any]:
    """A valid form's values, less those that are still as the page showed them.

    templates/forms/form.html gives each field a `was-` field. One without it counts as changed.
    """
    sent = {name: value for name, value in form.cleaned_data.items() if _was_sent(form, name)}
    return {
        name: value for name, value in sent.items() if form.data.get(f"was-{name}") != str(value)
    }


def _was_sent(form: BaseForm, name: str) -> bool:
    """A box that is not ticked sends nothing, and so always counts as sent."""
    return not form.fields[name].widget.value_omitted_from_data(form.data, {}, name)


def say_saved(request: HttpRequest, form: BaseForm, then: HttpResponse) -> HttpResponse:
    """Answer a form of the guest's own fields, once its changes are stored. A page goes to `then`.

    An old page may show values that another has changed since. "Saved" would not be true of those,
    so they are sent back in a header, for saving.js to show.
    """
    guest = Guest.objects.filter(pk=guest_of(request).pk).first() or guest_of(request)
    shown = {name: value for name, value in form.cleaned_data.items() if f"was-{name}" in form.data}
    newer = {name: getattr(guest, name) for name in shown if getattr(guest, name) != shown[name]}
    is_saved = not newer or bool(changed_on_page(form))
    why_not = _("Not saved: it had been changed on another page. This is how it stands now.")
    if wants_page(request):
        messages.info(request, _("Saved.") if is_saved else why_not)
        return then
    answer = HttpResponse(status=204) if is_saved else in_plain_text(why_not, status=409)
    answer["Changed-Elsewhere"] = urlencode(newer)
    return answer
