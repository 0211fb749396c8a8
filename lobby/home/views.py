"""The home page, its choices, and its ways to play."""

from collections.abc import Callable
from functools import partial, wraps

from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games import limits
from games.days import next_day_begins, today
from games.forms import go_back, in_plain_text, wants_page
from games.guests.identity import guest_of, remember
from games.guests.models import Guest
from games.house_rules import RulesForm, TableForm
from games.policies import Kind
from games.practice.daily import day_of
from games.records.naming import NameForm
from games.records.views import refuse_name
from games.tables import opening
from games.tables.joining import AlreadyPlaying
from games.tables.models import Ending, Participant
from games.tables.opening import go_to_new_table, once
from lobby.invitations import invitations
from lobby.strangers import seeking
from lobby.strangers.listing import read_listing
from lobby.strangers.views import back_to_own_seat

from .my_tables import my_tables

HANDS_TO_LEARN = 10


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return home_page(request)


def home_page(request: HttpRequest) -> HttpResponse:
    """After a POST whose choices were refused, it shows why, with all that was chosen."""
    guest = guest_of(request)
    context = {
        "guest": guest,
        "rules_form": TableForm(request.POST or None, initial=model_to_dict(guest)),
        "is_choosing": bool(request.POST) or "choose" in request.GET,
        "daily": day_of(guest.pk, today()),
        "day_turns": next_day_begins(),
        "my_tables": my_tables(guest),
        "is_newcomer": _may_want_the_lesson(guest),
        **read_listing().context_for(guest.pk),
    }
    return render(request, "lobby/home.html", context, status=400 if request.POST else 200)


def _may_want_the_lesson(guest: Guest) -> bool:
    """Until they have finished it, or have played enough to know the game."""
    mine = Participant.objects.filter(guest=guest.pk)
    if mine[:HANDS_TO_LEARN].count() == HANDS_TO_LEARN:
        return False
    return not mine.filter(hand__table__kind=Kind.LESSON, hand__ending=Ending.WON).exists()


def has_rules(request: HttpRequest) -> bool:
    return any(field in request.POST for field in RulesForm.base_fields)


def keep_choices(request: HttpRequest) -> TableForm | None:
    """Remember the choices that a form has sent. None if something must be put right first.

    A button with no choices beside it posts to `?as-chosen`, for those that the guest last made.
    """
    guest = guest_of(request)
    form = TableForm(model_to_dict(guest) if "as-chosen" in request.GET else request.POST)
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


def _with_choices(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Give a view its form's choices, once they and any name that it sent are accepted and kept."""

    @require_POST
    @wraps(view)
    def checked(request: HttpRequest, **options: bool) -> HttpResponse:
        limits.TABLES_AN_IP.count(request.META["REMOTE_ADDR"])
        guest, form = guest_of(request), keep_choices(request)
        if not (name := NameForm.of(guest, request.POST)).is_valid():
            return refuse_name(request, name)
        name.save(guest)
        return view(request, form, **options) if form else home_page(request)

    return checked


@_with_choices
def play_computer(request: HttpRequest, form: TableForm) -> HttpResponse:
    level, target = form.cleaned_data["level"], form.cleaned_data["target"]
    face = partial(
        opening.face_computer,
        guest=guest_of(request),
        rules=form.rules,
        level=level,
        target=target,
    )
    return go_to_new_table(request, once(request, face))


@_with_choices
def host_table(request: HttpRequest, form: TableForm, listed: bool = False) -> HttpResponse:
    """With `listed`, anyone may sit there."""
    open_table = partial(
        seeking.open_table if listed else partial(invitations.host, listed=False),
        guest=guest_of(request),
        rules=form.rules,
        target=form.cleaned_data["target"],
        with_code=limits.CODES_AN_IP.allows(request.META["REMOTE_ADDR"]),
    )
    return go_to_new_table(request, once(request, open_table))


@_with_choices
def play_stranger(request: HttpRequest, form: TableForm) -> HttpResponse:
    guest, rules, target = guest_of(request), form.rules, form.cleaned_data["target"]
    gives_up_a_wait = seeking.waits_under_other_rules(guest, rules, target)
    try:
        table = seeking.seek(guest=guest, rules=rules, target=target)
    except AlreadyPlaying as refusal:
        return back_to_own_seat(request, refusal)
    if gives_up_a_wait:
        said = _("You are no longer waiting under the rules that you chose before.")
        messages.info(request, said)
    return go_to_new_table(request, table.slug)
