"""Helps and preferences."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.guests.identity import guest_of, remember
from games.models import Guest
from games.refusals import checked

from .responses import go_back, wants_page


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
                "Let cards that I cannot use go by, against the computer and at a private table. "
                "Friends may read your hand from how quickly you pass."
            ),
        }


@require_POST
def preferences(request: HttpRequest) -> HttpResponse:
    remember(guest_of(request), **checked(PreferencesForm(request.POST)))
    return go_back(request) if wants_page(request) else HttpResponse(status=204)
