"""Opening a table."""

from collections.abc import Callable
from functools import partial, wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.guests.identity import guest_of
from games.refusals import TooMany
from games.runtime.throttle import Throttle
from lobby.forms.names import NameForm
from lobby.forms.rules import TableForm
from lobby.seats import limits, matching, new_tables, places, seeking
from lobby.seats.idempotency import once

from .home import has_rules, home_page, keep_choices
from .naming import refuse_name

# A guest costs nothing to make, so the limit on one guest's tables is not enough.
_openings = Throttle(burst=600, per_second=1)
# Codes are few, and each is held for days. Past this an IP address's tables get only a link.
_codes = Throttle(burst=600, per_second=1 / 600)


def count_opening(request: HttpRequest) -> None:
    if not _openings.allows(request.META.get("REMOTE_ADDR")):
        raise TooMany(_("Too many tables have been opened from your network. Wait a minute."))


def may_have_code(request: HttpRequest) -> bool:
    return _codes.allows(request.META.get("REMOTE_ADDR"))


def go_to_new_table(request: HttpRequest, address: str) -> HttpResponse:
    if limits.make_room(guest_of(request), beside=address):
        said = _(
            "You had %(count)s unfinished tables, so we closed your oldest against the computer. "
            "It is not a loss."
        )
        messages.info(request, said % {"count": limits.MOST_UNFINISHED})
    return redirect("table", address)


def _with_choices(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Give a view its form's choices, once they and any name that it sent are accepted and kept."""

    @require_POST
    @wraps(view)
    def checked(request: HttpRequest, **options: bool) -> HttpResponse:
        count_opening(request)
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
        new_tables.face_computer,
        guest=guest_of(request),
        rules=form.rules,
        level=level,
        target=target,
    )
    return go_to_new_table(request, once(request, face))


@_with_choices
def host(request: HttpRequest, form: TableForm, listed: bool = False) -> HttpResponse:
    open_table = partial(
        new_tables.host,
        guest=guest_of(request),
        rules=form.rules,
        target=form.cleaned_data["target"],
        listed=listed,
        with_code=may_have_code(request),
    )
    return go_to_new_table(request, once(request, open_table))


@_with_choices
def find_match(request: HttpRequest, form: TableForm) -> HttpResponse:
    """A form with no rules on it goes to the queue. One with rules looks at open tables too."""
    guest = guest_of(request)
    if matching.hand_with_strangers(guest):
        messages.info(request, _("Finish this hand, or resign, before you look for another."))
    places.leave_finished_tables(guest.pk)
    if not has_rules(request):
        return go_to_new_table(request, matching.find_match(guest=guest).address)
    rules, target = form.rules, form.cleaned_data["target"]
    if seeking.stop_other_searches(guest, rules, target):
        messages.info(
            request, _("You are no longer waiting under the rules that you chose before.")
        )
    table = seeking.seek(guest, rules, target, partial(may_have_code, request))
    return go_to_new_table(request, table.address)


@require_POST
def lesson(request: HttpRequest) -> HttpResponse:
    count_opening(request)
    start = partial(new_tables.start_lesson, guest=guest_of(request))
    return go_to_new_table(request, once(request, start))
