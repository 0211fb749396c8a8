"""What a room adds to its table's page for a member: the talk, the day's deals and the people."""

import secrets
from contextlib import suppress
from typing import Any, NamedTuple

from django.db import Error as DatabaseFault
from django.http import HttpRequest
from django.utils import timezone
from django.utils.safestring import SafeString

from games.days import today
from games.guests.models import Guest
from games.refusals import Refusal
from games.tables.models import CLOSED_FOR_GOOD, Stage
from games.tables.presence import Presence, is_here
from games.tables.table import Player, Table

from . import daily, lines, members, talk


class Member(NamedTuple):
    name: str
    is_seated: bool
    is_host: bool
    is_here: bool
    handle: str  # for the host's button, if the reader may put them out


def room_context(
    request: HttpRequest, table: Table, guest: Guest, stays: Presence
) -> dict[str, Any]:
    """`?talk` and `?room` open those sheets, for a page with no scripts."""
    if not (table.policy.friends and table.member(guest.pk)):
        return {}
    is_open = table.stage not in CLOSED_FOR_GOOD
    is_host, day = is_open and guest.pk == table.host_id, today()
    # Judging is slow. A player who is loading a hand is spared it, until they open the panel.
    if table.stage != Stage.PLAYING or "room" in request.GET:
        with suppress(DatabaseFault):
            daily.judge_latest(table, day)
    standings = daily.standings(table, guest.pk, day)
    return {
        "in_room": True,
        "is_host": is_host,
        "may_vouch": is_open and guest.pk in members.who_may_vouch(table, stays),
        "is_playing": table.stage == Stage.PLAYING,
        "room_is_open": "room" in request.GET,
        "members": _members(table, stays, removable_by=guest.pk if is_host else None),
        "standings": standings,
        "my_day": next(standing for standing in standings if standing.is_me),
        **_talk(request, table, guest),
    }


def _members(table: Table, stays: Presence, removable_by: str | None) -> list[Member]:
    names, now = table.member_names(), timezone.now()
    return [
        Member(
            names[each.guest_id],
            is_seated=isinstance(each, Player),
            is_host=each.guest_id == table.host_id,
            is_here=is_here(each, stays, now),
            handle=members.handle_of(table, each.guest_id)
            if removable_by not in (None, each.guest_id)
            else "",
        )
        for each in (*table.players, *table.watchers)
        if each.guest_id
    ]


def _talk(request: HttpRequest, table: Table, guest: Guest) -> dict[str, Any]:
    heard = list(talk.heard_by(guest, table, lines.of_room(table.id)))
    is_open = "talk" in request.GET or request.POST.get("do") == "chat"
    if is_open and heard:
        with suppress(DatabaseFault, Refusal):  # the talk can still be read
            lines.mark_read(table.id, guest.pk, heard[-1].id)
    read = lines.read_to(table.id, guest.pk)
    return {
        "talk_is_open": is_open,
        "lines": SafeString("".join(talk.render(heard))),
        "read_to": read,
        "unread": sum(line.id > read and not line.is_mine for line in heard),
        "unsaid": request.POST.get("text", "") if is_open else "",
        "line_key": secrets.token_hex(8),
        "most_lines": lines.MOST_KEPT,
        "days_kept": lines.KEPT_FOR.days,
    }
