"""Helps and preferences."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from games.guests.identity import guest_of, remember
from games.models import Guest
from games.refusals import checked


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Guest
        fields = ["faces", "sort", "sound", "helps", "pass_for_me", "table_talk"]


def go_back(request: HttpRequest) -> HttpResponse:
    """To the page of ours that a form names as `next`."""
    target = request.POST.get("next", "")
    ours = target.startswith("/") and url_has_allowed_host_and_scheme(target, allowed_hosts=None)
    return redirect(target if ours else "home")


@require_POST
def preferences(request: HttpRequest) -> HttpResponse:
    remember(guest_of(request), **checked(PreferencesForm(request.POST)))
    return go_back(request)
