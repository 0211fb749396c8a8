"""What the rest of the site shows of tournaments."""

from contextlib import suppress
from datetime import datetime, timedelta
from math import ceil
from typing import Any

from django import template
from django.db import Error as DatabaseFault
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.urls import resolve
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.guests.identity import stored_guest_of
from games.guests.models import Guest
from games.tables.presence import PAGE_LEASE

from . import regions
from .entrants import entries_of, mark_looking
from .facts import title_of
from .models import ACTIVE, UNFINISHED, EntryState, Tournament, TournamentStage
from .scoreboard import current_scoreboard
from .service import has_stopped, was_just_heard

register = template.Library()

LISTED_AFTER_ENDING = timedelta(days=1)
FOLLOWED_AFTER_ENDING = timedelta(hours=3)

register.filter("tournament_title", title_of)


@register.inclusion_tag("tournaments/aside.html", takes_context=True)
def tournament_strip(context: Any, table: str = "", parent_path: str = "") -> dict[str, Any]:
    """The line that tells an entrant how things stand, on any other page, and brings the call.

    At one of a tournament's tables, give its slug and `parent_path`. It then counts as a look.
    """
    request = context["request"]
    with suppress(DatabaseFault, Tournament.DoesNotExist):  # the page is still worth reading
        guest = stored_guest_of(request)
        if parent_path:
            slug = resolve(parent_path).kwargs["slug"]
        elif not (guest and (slug := _most_urgent(guest, besides=context.get("tournament")))):
            return {}
        scoreboard, guest_id = current_scoreboard(slug), guest.pk if guest else ""
        tournament, game = scoreboard.tournament, scoreboard.tables.get(table)
        is_looking = game and guest_id in scoreboard.by_guest and "away" not in request.GET
        # As a round begins, the clock is running and nobody is being called, so a look is no news.
        is_news = not (game and game.is_open and was_just_heard(tournament))
        if is_looking and is_news and tournament.stage in UNFINISHED:
            mark_looking(tournament.pk, [guest_id], PAGE_LEASE)
        part = regions.strip(scoreboard, guest_id, table, has_stopped(tournament))
        is_quiet = tournament.stage not in UNFINISHED and not game
        aside = {"strip": part.draw(), "slug": slug, "table": table, "is_quiet": is_quiet}
        return {**aside, "request": request}
    return {}


def _most_urgent(guest: Guest, besides: Tournament | None) -> str | None:
    """One that has just ended is still followed, since its organiser may press "Again".

    A tournament's own page tells of itself, and invites to the next.
    """
    is_in = Q(state__in=ACTIVE, tournament__stage__in=UNFINISHED)
    is_invited = Q(state=EntryState.INVITED, tournament__stage__in=UNFINISHED) & Q(
        tournament__round__lt=F("tournament__rounds")
    )
    sequels = Tournament.objects.filter(previous=OuterRef("tournament"))
    has_just_ended = Q(
        ~Exists(sequels.exclude(stage=TournamentStage.CANCELLED)),
        state__in=ACTIVE,
        tournament__round__gt=0,
        tournament__ended_at__gt=timezone.now() - FOLLOWED_AFTER_ENDING,
    )
    mine = entries_of(guest.pk).filter(is_in | is_invited | has_just_ended)
    if besides:
        mine = mine.exclude(tournament=besides).exclude(is_invited, tournament__previous=besides)
    latest = mine.order_by(
        F("tournament__ended_at").desc(nulls_first=True),
        F("tournament__due_at").asc(nulls_last=True),
        "-tournament__round",
        "-pk",
    )
    return latest.values_list("tournament__slug", flat=True).first()


@register.simple_tag
def current_tournaments(guest: Guest) -> QuerySet[Tournament]:
    lately = Q(ended_at__gt=timezone.now() - LISTED_AFTER_ENDING) & ~Q(
        stage=TournamentStage.CANCELLED
    )
    return _of(guest, entries_of(guest.pk).filter(state__in=ACTIVE)).filter(
        Q(ended_at=None) | lately
    )


@register.simple_tag
def past_tournaments(guest: Guest) -> QuerySet[Tournament]:
    """Each with the guest's `place`, or None if they only organised it."""
    placed = entries_of(guest.pk).exclude(place=None)
    place = Subquery(placed.filter(tournament=OuterRef("pk")).values("place")[:1])
    return (
        _of(guest, placed)
        .filter(stage__in=[TournamentStage.JUDGING, TournamentStage.OVER])
        .annotate(place=place)
    )


def _of(guest: Guest, entries: QuerySet[Any]) -> QuerySet[Tournament]:
    is_mine = Q(organiser=guest.pk) | Q(pk__in=entries.values("tournament"))
    return Tournament.objects.filter(is_mine).order_by("-pk")


@register.simple_tag
def countdown(due: datetime) -> SafeString:
    """The time that is left, which countdown.js keeps running. "19:57" would read as the hour."""
    left = max(0, ceil((due - timezone.now()).total_seconds()))
    minutes, seconds = divmod(left, 60)
    text = f"{minutes} min {seconds} s" if minutes else f"{seconds} s"
    return format_html('<b class="countdown" data-left="{}">{}</b>', left, text)


@register.filter
def have_both_entered(guest_ids: tuple[str, str]) -> bool:
    """Whether the two are in one unfinished tournament."""
    mine, theirs = map(entries_of, guest_ids)
    unfinished = theirs.filter(tournament__stage__in=UNFINISHED).values("tournament")
    return mine.filter(tournament__in=unfinished).exists()
