"""What the rest of the site shows of tournaments."""

from contextlib import suppress
from datetime import datetime, timedelta
from math import ceil
from typing import Any

from django import template
from django.db import Error as DatabaseFault
from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.urls import resolve
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.guests.identity import stored_guest_of
from games.models import Guest
from games.tables.presence import PAGE_LEASE
from lobby.tournaments.clock import has_stopped
from lobby.tournaments.entrants import entries_of, mark_looking
from lobby.tournaments.models import ACTIVE, UNFINISHED, Stage, State, Tournament
from lobby.tournaments.pages import parts
from lobby.tournaments.pages.facts import title_of
from lobby.tournaments.sheet import current_sheet

register = template.Library()
register.filter("tournament_title", title_of)

LISTED_AFTER_ENDING = timedelta(days=1)


@register.inclusion_tag("tournaments/aside.html", takes_context=True)
def tournament_strip(context: Any, table: str = "", parent_path: str = "") -> dict[str, Any]:
    """The line that tells an entrant how things stand, on any other page, and brings the call.

    At one of a tournament's tables, give its address and `parent_path`. It then counts as a look.
    """
    request = context["request"]
    with suppress(DatabaseFault, Tournament.DoesNotExist):  # the page is still worth reading
        guest = stored_guest_of(request)
        if parent_path:
            address = resolve(parent_path).kwargs["address"]
        elif not (guest and (address := _most_urgent(guest, besides=context.get("tournament")))):
            return {}
        sheet, guest_id = current_sheet(address), guest.pk if guest else ""
        table = table if parent_path else ""
        is_live = sheet.tournament.stage in UNFINISHED
        if table and is_live and guest_id in sheet.by_guest and "away" not in request.GET:
            mark_looking(sheet.tournament.pk, [guest_id], PAGE_LEASE)
        part = parts.of_strip(sheet, guest_id, table, has_stopped(sheet.tournament))["strip"]
        return {"strip": part.draw(), "address": address, "table": table, "request": request}
    return {}


def _most_urgent(guest: Guest, besides: Tournament | None) -> str | None:
    """A tournament's own page tells of itself, and invites to the next."""
    mine = entries_of(guest.pk).filter(tournament__stage__in=UNFINISHED)
    is_invited = Q(state=State.INVITED, tournament__stage=Stage.WAITING)
    mine = mine.filter(Q(state__in=ACTIVE) if besides else Q(state__in=ACTIVE) | is_invited)
    others = mine.exclude(tournament=besides) if besides else mine
    latest = others.order_by(
        F("tournament__due_at").asc(nulls_last=True), "-tournament__round", "-pk"
    )
    return latest.values_list("tournament__address", flat=True).first()


@register.simple_tag
def current_tournaments(guest: Guest) -> QuerySet[Tournament]:
    lately = Q(ended_at__gt=timezone.now() - LISTED_AFTER_ENDING) & ~Q(stage=Stage.CANCELLED)
    return _of(guest, entries_of(guest.pk).filter(state__in=ACTIVE)).filter(
        Q(ended_at=None) | lately
    )


@register.simple_tag
def past_tournaments(guest: Guest) -> QuerySet[Tournament]:
    """Each with the guest's `place`, or None if they only organised it."""
    placed = entries_of(guest.pk).exclude(place=None)
    place = Subquery(placed.filter(tournament=OuterRef("pk")).values("place")[:1])
    return _of(guest, placed).filter(stage__in=[Stage.JUDGING, Stage.OVER]).annotate(place=place)


def _of(guest: Guest, entries: QuerySet[Any]) -> QuerySet[Tournament]:
    is_mine = Q(organiser=guest.pk) | Q(pk__in=entries.values("tournament"))
    return Tournament.objects.filter(is_mine).order_by("-pk")


@register.simple_tag
def countdown(due: datetime) -> SafeString:
    """The time that is left, which countdown.js keeps running."""
    left = max(0, ceil((due - timezone.now()).total_seconds()))
    return format_html(
        '<b class="countdown" data-left="{}">{}</b>', left, f"{left // 60}:{left % 60:02}"
    )
