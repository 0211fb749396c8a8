"""The home page, and the choices that its ways to play use."""

from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from games.guests import tallies
from games.guests.identity import guest_of, remember
from games.models import Participant
from games.practice.daily.deals import next_day_begins, today
from games.practice.daily.results import day_of
from games.views.responses import go_back, in_plain_text, wants_page
from lobby.forms.rules import RulesForm, TableForm
from lobby.home.listing import read_listing
from lobby.home.my_tables import my_tables


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return home_page(request)


def home_page(request: HttpRequest) -> HttpResponse:
    """After a POST whose choices were refused, it shows why, with all that was chosen."""
    guest = guest_of(request)
    tallies.catch_up(guest)  # or finding today's deals would read more hands at each visit
    context = {
        "guest": guest,
        "rules_form": TableForm(request.POST or None, initial=model_to_dict(guest)),
        "is_choosing": bool(request.POST) or "choose" in request.GET,
        "daily": day_of(guest.pk, today()),
        "day_turns": next_day_begins(),
        "my_tables": my_tables(guest),
        "is_newcomer": not Participant.objects.filter(guest=guest.pk).exists(),
        "listing": read_listing().render(guest.pk),
    }
    return render(request, "lobby/home.html", context, status=400 if request.POST else 200)


def has_rules(request: HttpRequest) -> bool:
    return any(field in request.POST for field in RulesForm.base_fields)


def keep_choices(request: HttpRequest) -> TableForm | None:
    """Remember the choices that a form has sent. None if something must be put right first."""
    guest, form = guest_of(request), TableForm(request.POST)
    if not form.is_valid():
        return None
    if has_rules(request):
        remember(guest, **form.cleaned_data)
    elif "level" in request.POST:  # a form with no house rules on it leaves them as they were
        remember(guest, level=form.cleaned_data["level"])
    return form


@require_POST
def save_choices(request: HttpRequest) -> HttpResponse:
    if keep_choices(request) is None:
        why = TableForm(request.POST).why_refused
        return home_page(request) if wants_page(request) else in_plain_text(why)
    if not wants_page(request):
        return HttpResponse(status=204)
    response = go_back(request)
    # The deal is only the first choice, so the rest stay in sight.
    return redirect(f"{response['Location']}?choose") if "deal" in request.POST else response
