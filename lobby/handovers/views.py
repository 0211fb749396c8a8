"""The page on which a host or an organiser says who a newcomer is. Every answer is posted to it."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.forms import go_back
from games.guests.identity import guest_of, handle_at
from games.refusals import Malformed, Refusal
from games.tables import joining
from games.tables.reading import table_or_404

from . import handovers
from .handovers import Place
from .models import HandoverState
from .room import Room

ANSWERS = {
    "yes": handovers.say_yes,
    "no": handovers.say_no,
    "undo": handovers.undo,
    "dismiss": handovers.dismiss,
}


def of_room(request: HttpRequest, slug: str) -> HttpResponse:
    if not (table := table_or_404(slug)).policy.friends:
        raise Http404
    # Someone who has been put out may still dismiss what they are told.
    if request.method != "POST":
        joining.check_may_look(table, guest_of(request).pk)
    return page(request, Room(table))


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, place: Place) -> HttpResponse:
    guest_id, refusal = guest_of(request).pk, None
    if request.method == "POST":
        try:
            _perform(place, guest_id, request.POST.get("do", ""))
            return go_back(request) if "next" in request.POST else redirect(request.path)
        except Refusal as refused:
            refusal = refused
    context = _choices(place, guest_id, request) if guest_id in place.deciders("") else {}
    context.update(refusal=refusal, back=place.path, is_room=isinstance(place, Room))
    return render(request, "handovers/page.html", context, status=getattr(refusal, "status", 200))


def _perform(place: Place, guest_id: str, do: str) -> None:
    match do.split():
        case ["give", newcomer, former]:
            handovers.give(place, guest_id, newcomer, former)
        case [word, number] if word in ANSWERS and re.fullmatch("[0-9]{1,18}", number):
            ANSWERS[word](place, guest_id, int(number))
        case _:
            raise Malformed


def _choices(place: Place, guest_id: str, request: HttpRequest) -> dict[str, object]:
    """The page is about one newcomer, who is the latest to arrive unless another is chosen."""
    given = handovers.handovers_at(place).filter(state=HandoverState.GIVEN).order_by("-pk")
    people = [person for person in place.people() if person.guest_id != guest_id]
    here = {
        handle_at(place.path, person.guest_id): person.name for person in people if person.is_here
    }
    absent = (person for person in handovers.absent_from(place) if person.guest_id != guest_id)
    chosen = request.GET.get("newcomer", "")
    newcomer = chosen if chosen in here else next(iter(here), "")
    return {
        "may_decide": True,
        "here": here,
        "newcomer": newcomer,
        "newcomer_name": here.get(newcomer),
        "absent": {handle_at(place.path, person.guest_id): person.name for person in absent},
        "given": given,
    }
