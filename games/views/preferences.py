"""Helps and preferences."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.guests.identity import guest_of, remember
from games.models import Guest
from games.refusals import checked
from games.text.reader import cached

from .changes import changed_on_page, say_saved
from .responses import go_back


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
    remember(guest_of(request), **changed_on_page(form))
    return say_saved(request, form, then=go_back(request))


@require_POST
def large_print(request: HttpRequest) -> HttpResponse:
    """The one preference that is needed in order to find the others."""
    remember(guest_of(request), large_print="large_print" in request.POST)
    return go_back(request)
