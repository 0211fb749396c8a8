"""Opening a tournament, entering it, its own page and its big screen."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any

from django.db import Error as DatabaseFault
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.forms import go_back
from games.guests.identity import guest_of
from games.links import read_key, to_send
from games.records.naming import NameForm
from games.refusals import Forbidden, Malformed, Refusal
from games.tables.opening import key_of
from games.tables.presence import PAGE_LEASE
from lobby.handovers import handovers
from lobby.handovers import views as handover_views
from lobby.invitations import invitations
from lobby.invitations.codes import read_code

from . import entrants, opening, regions, rounds
from .exports import scoreboard_or_404
from .facts import Absentees, report, title_of
from .feed import top_table
from .models import ACTIVE, UNFINISHED, Tournament, TournamentStage
from .moving import Entries
from .opening import HANDS, ROUNDS, TournamentForm, minutes_for
from .scoreboard import Scoreboard

page_or_form = require_http_methods(["GET", "HEAD", "POST"])

ACTIONS: dict[str, Callable[[int, str], None]] = {
    "start": rounds.start,
    "next": rounds.cut_break,
    "wait": rounds.wait_for_them,
    "hold": rounds.hold,
    "unhold": partial(rounds.hold, held=False),
    "end": rounds.end_early,
    "stop-hands": rounds.stop_hands,
    "pause": entrants.pause,
    "leave": entrants.leave,
}


def _network(request: HttpRequest) -> str:
    return invitations.network_of(request.META.get("REMOTE_ADDR", ""))


@page_or_form
def new(request: HttpRequest) -> HttpResponse:
    guest, usual, status = guest_of(request), opening.Format(), 200
    initial = {**usual._asdict(), **asdict(usual.rules)}
    form = TournamentForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            options = {"network": _network(request), "form_key": key_of(request)}
            return redirect(opening.open_tournament(guest, form.format, **options))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    elif form.errors:
        status = 400
    chosen = getattr(form, "cleaned_data", {})
    context = {
        "form": form,
        "minutes": minutes_for(
            chosen.get("rounds") or usual.rounds, chosen.get("hands") or usual.hands
        ),
        "lengths": {f"{r} {h}": minutes_for(r, h) for r in ROUNDS for h in HANDS},
    }
    return render(request, "tournaments/new.html", context, status=status)


def invitation(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """What a tournament's code or link opens. Raises Refusal if this guest cannot enter."""
    guest = guest_of(request)
    form = NameForm.of(guest, request.POST if request.method == "POST" else None)
    form.fields["name"].label = _("Your name")
    entry = entrants.entries_of(guest.pk).filter(tournament=tournament).first()
    if tournament.stage not in UNFINISHED and not form.is_bound:
        return redirect(tournament)
    if entry and entry.state in ACTIVE and not form.is_bound:
        return redirect(tournament)
    if form.is_valid():
        form.save(guest)
        _arrive(request, tournament, is_new=entry is None)
        return redirect(tournament)
    context = {**_frame(request, tournament, may_invite=True), "name_form": form}
    try:
        entrants.check_may_enter(tournament, entry)
    except Refusal as refusal:
        context.update(refusal=str(refusal), may_have_entry=entry is None)
    status = 400 if form.errors else 200
    return render(request, "tournaments/invitation.html", context, status=status)


def _arrive(request: HttpRequest, tournament: Tournament, *, is_new: bool) -> None:
    """Someone who is too late to enter may still be an entrant who has changed phones."""
    guest, entries = guest_of(request), Entries(tournament)
    try:
        entrants.enter(tournament.pk, guest, _network(request))
    except Refusal:
        if not (is_new and tournament.stage in UNFINISHED and handovers.ask(entries, guest)):
            raise
    else:
        if is_new:
            handovers.ask(entries, guest)


def of_handovers(request: HttpRequest, slug: str) -> HttpResponse:
    return handover_views.page(request, Entries(scoreboard_or_404(slug).tournament))


@page_or_form
def page(request: HttpRequest, slug: str) -> HttpResponse:
    guest, scoreboard, refusal = guest_of(request), scoreboard_or_404(slug), None
    if request.method != "POST" and (result := scoreboard.tournament.leads_back_to):
        return redirect(result)
    with suppress(DatabaseFault):  # it can still be read when nothing can be written
        is_looking = guest.pk in scoreboard.by_guest and "away" not in request.GET
        if is_looking and scoreboard.tournament.stage in UNFINISHED:
            entrants.mark_looking(scoreboard.tournament.pk, [guest.pk], PAGE_LEASE)
        if guest.pk == scoreboard.tournament.organiser_id:
            opening.keep_code(scoreboard.tournament)
        rounds.keep_time(Tournament.objects.get(pk=scoreboard.tournament.pk))
    if request.method == "POST":
        try:
            after = _perform(request, scoreboard)
            return go_back(request) if "stay" in request.GET else redirect(after)
        except Refusal as refused:
            refusal = refused
    scoreboard = scoreboard_or_404(slug)
    tournament = scoreboard.tournament
    drawn = regions.of_page(scoreboard, Absentees.at(tournament), guest.pk)
    context = {
        **_frame(request, tournament, may_invite=_takes_part(scoreboard, guest.pk)),
        **{name: part.draw() for name, part in drawn.items()},
        "is_organiser": (is_organiser := tournament.organiser_id == guest.pk),
        "is_inviting": is_organiser and tournament.stage == TournamentStage.WAITING,
        "has_sound": guest.sound,
        "refusal": refusal,
        "report": report(scoreboard),
    }
    return render(request, "tournaments/page.html", context, status=getattr(refusal, "status", 200))


def _perform(request: HttpRequest, scoreboard: Scoreboard) -> Tournament:
    """Do what the `do` field says. Returns the tournament to go to."""
    guest, tournament = guest_of(request), scoreboard.tournament
    match request.POST.get("do", "").split():
        case [word] if word in ACTIONS:
            ACTIONS[word](tournament.pk, guest.pk)
        case ["remove"]:
            entrants.remove(tournament.pk, guest.pk, _entrant(request.POST.get("entrant", "")))
        case ["readmit", entrant]:
            entrants.readmit(tournament.pk, guest.pk, _entrant(entrant))
        case ["enter"]:
            if guest.pk not in scoreboard.by_guest and not _was_in_previous(guest.pk, tournament):
                raise Forbidden(_("To enter, ask the organiser for the link or the code."))
            entrants.enter(tournament.pk, guest, _network(request))
        case ["again"]:
            return opening.open_again(
                (tournament.leads_back_to or tournament).pk, guest, network=_network(request)
            )
        case _:
            raise Malformed
    return tournament


def _was_in_previous(guest_id: str, tournament: Tournament) -> bool:
    """Or in one that was to follow that, and was cancelled."""
    previous = tournament.previous_id
    earlier = Q(tournament=previous) | Q(tournament__previous=previous)
    stayed = entrants.entries_of(guest_id).filter(state__in=ACTIVE)
    return previous is not None and stayed.filter(earlier).exists()


def _entrant(chosen: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", chosen):
        raise Refusal(_("Choose someone from the list first."))
    return int(chosen)


@page_or_form
def screen(request: HttpRequest, slug: str) -> HttpResponse:
    """It shows the invitation only to a browser that has it already, or is given the code."""
    guest, scoreboard, refusal = guest_of(request), scoreboard_or_404(slug), None
    tournament = scoreboard.tournament
    if request.method == "POST":
        try:
            return redirect(f"{request.path}?k={_key_for_code(request, tournament)}")
        except Refusal as refused:
            refusal = refused
    keys = [getattr(each, "invitation", None) for each in (tournament, tournament.previous)]
    has_key = read_key(request.GET.get("k", "")) in [each.key for each in keys if each]
    if result := tournament.leads_back_to:
        key = result.invitation.key if has_key and hasattr(result, "invitation") else ""
        return redirect(reverse("tournament-screen", args=[result.slug], query={"k": key}))
    drawn = regions.of_screen(scoreboard, Absentees.at(tournament), top_table(scoreboard))
    context = {
        **_frame(request, tournament, may_invite=has_key or _takes_part(scoreboard, guest.pk)),
        **{name: part.draw() for name, part in drawn.items()},
        "refusal": refusal,
    }
    status = getattr(refusal, "status", 200)
    return render(request, "tournaments/screen.html", context, status=status)


def _key_for_code(request: HttpRequest, tournament: Tournament) -> str:
    found = invitations.find(request, *read_code(request.POST.get("code", "")))
    if found.tournament_id != tournament.pk:
        raise Refusal(_("That is not this tournament's code."))
    return found.key


def _takes_part(scoreboard: Scoreboard, guest_id: str) -> bool:
    row = scoreboard.by_guest.get(guest_id)
    return scoreboard.tournament.organiser_id == guest_id or (
        row is not None and row.state in ACTIVE
    )


def _frame(request: HttpRequest, tournament: Tournament, *, may_invite: bool) -> dict[str, Any]:
    """What surrounds the parts that are pushed."""
    context: dict[str, Any] = {
        "tournament": tournament,
        "title": title_of(tournament),
        "rules": tournament.rules,
        "round_count": (round_count := tournament.rounds or tournament.rounds_asked),
        "minutes": minutes_for(round_count, tournament.hands),
        "own_link": to_send(request, tournament.get_absolute_url()),
        "screen_path": reverse("tournament-screen", args=[tournament.slug]),
        "is_unfinished": tournament.stage in UNFINISHED,
    }
    invited = getattr(tournament, "invitation", None)
    if invited and may_invite:
        context["key"] = invited.key  # by which a big screen goes on to the next tournament
        if tournament.stage in UNFINISHED:
            context |= invitations.offer(request, invited)
    return context
