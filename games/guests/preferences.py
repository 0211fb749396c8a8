"""A guest's preferences, and saving them so that an old tab cannot undo a newer one's choice."""

from typing import Any

from django import forms
from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.utils.http import urlencode
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.forms import checked, go_back, in_plain_text, wants_page
from games.text.reader import cached

from .identity import guest_of, remember
from .models import Guest


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Guest
        fields = ["faces", "sort", "large_print", "helps", "pass_for_me", "sound", "table_talk"]
        widgets = {"faces": forms.RadioSelect, "sort": forms.RadioSelect}
        labels = {
            "faces": _("Cards"),
            "sort": _("Sort my hand"),
            "large_print": _("Large print"),
            "helps": _("Helps"),
            "pass_for_me": _("Pass for me"),
            "sound": _("Sound"),
            "table_talk": _("Show what the others say"),
        }
        help_texts = {
            "helps": _("Mark a card that I can take, and a throw that fits my opponent's melds."),
            "pass_for_me": _(
                "Pass the cards that I cannot use, against the computer and at a private table. "
                "Friends may read your hand from how quickly you pass."
            ),
        }


def drawn_preferences(guest: Guest) -> SafeString:
    """The form's fields, which would otherwise be a quarter of the work of a table's page."""
    return _draw(**{field: getattr(guest, field) for field in PreferencesForm.base_fields})


@cached
def _draw(**chosen: object) -> SafeString:
    return PreferencesForm(initial=chosen).render()


@require_POST
def preferences(request: HttpRequest) -> HttpResponse:
    checked(form := PreferencesForm(request.POST))
    changed = changed_on_page(form)
    if "pass_for_me" in changed:
        changed["knows_of_passing"] = True
    remember(guest_of(request), **changed)
    return say_saved(request, form, then=go_back(request))


@require_POST
def large_print(request: HttpRequest) -> HttpResponse:
    """The one preference that is needed in order to find the others."""
    remember(guest_of(request), large_print="large_print" in request.POST)
    return go_back(request)


@require_POST
def decline_passing(request: HttpRequest) -> HttpResponse:
    """Stop offering "Pass for me"."""
    remember(guest_of(request), knows_of_passing=True)
    return HttpResponse(status=204)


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
    why_not = str(_("Not saved: it had been changed on another page. This is how it stands now."))
    if wants_page(request):
        messages.info(request, _("Saved.") if is_saved else why_not)
        return then
    answer = HttpResponse(status=204) if is_saved else in_plain_text(why_not, status=409)
    answer["Changed-Elsewhere"] = urlencode(newer)
    return answer
