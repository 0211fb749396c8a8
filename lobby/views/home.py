"""The home page, and the guest's name on it."""

import secrets

from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.guests.aliases import draw_alias
from games.guests.identity import guest_of, remember
from games.guests.records import by_level, records
from games.models import Guest, Seat
from games.practice.daily.deals import today
from games.practice.daily.results import day_of
from games.tables import renaming
from games.views.responses import go_back
from lobby.forms.names import NameForm
from lobby.forms.rules import RulesForm, TableForm
from lobby.home.listing import read_listing
from lobby.home.my_tables import my_tables


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return home_page(request)


def home_page(request: HttpRequest) -> HttpResponse:
    """After a POST that was refused, it shows why, with all that was entered."""
    guest = guest_of(request)
    name_form = NameForm.of(guest, request.POST if "name" in request.POST else None)
    # It is far down the page, where a refusal would otherwise go unseen.
    name_form.fields["name"].widget.attrs["autofocus"] = bool(name_form.errors)
    context = {
        "guest": guest,
        "levels": by_level(records(guest)),
        "chosen_level": request.POST.get("level", guest.level),
        "rules_form": RulesForm(
            request.POST if has_choices(request) else None, initial=model_to_dict(guest)
        ),
        "name_form": name_form,
        "daily": day_of(guest.pk, today()),
        "my_tables": (mine := my_tables(guest)),
        "first_visit": not (mine or Seat.objects.filter(guest=guest.pk).exists()),
        "listing": read_listing().render(guest.pk),
    }
    return render(request, "lobby/home.html", context, status=400 if request.POST else 200)


def has_choices(request: HttpRequest) -> bool:
    return any(field in request.POST for field in RulesForm.base_fields)


def keep_entries(request: HttpRequest) -> TableForm | None:
    """The home page is one form, so whichever button is pressed keeps all that was entered.

    Returns the choices for a table, or None if something must be put right first.
    """
    guest = guest_of(request)
    choices, name = TableForm(request.POST), NameForm.of(guest, request.POST)
    if not (choices.is_valid() and name.is_valid()):
        return None
    if has_choices(request):
        remember(guest, **choices.cleaned_data)
    elif "level" in request.POST:  # a form with no house rules on it leaves them as they were
        remember(guest, level=choices.cleaned_data["level"])
    name.save(guest)
    return choices


@require_POST
def rename(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)
    if keep_entries(request) is None:
        return home_page(request)
    if "draw" in request.POST:
        renaming.rename(guest=guest, alias=_another_alias(guest))
    else:
        messages.success(request, _("Saved."))
    return go_back(request)


def _another_alias(guest: Guest) -> str:
    while (alias := draw_alias(secrets.SystemRandom())) == guest.alias:
        continue
    return alias
