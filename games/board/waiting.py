"""A table whose seats are being filled or changed."""

from typing import NamedTuple

from django.urls import reverse

from games.guests.names import CHARACTERS
from games.models import Guest, Kind, Level
from games.tables.clock import Moment
from games.tables.snapshot import Snapshot

from . import company
from .regions import Region, region


class SeatShown(NamedTuple):
    position: int
    seat_id: int = 0  # while it is free
    name: str = ""
    portrait: str = ""
    level: Level | None = None
    here: bool = False
    is_me: bool = False
    is_host: bool = False


def regions(table: Snapshot, guest: Guest, moment: Moment) -> dict[str, Region]:
    if table.kind == Kind.RANDOM:
        seated, called = bool(table.player_for(guest.pk)), bool(table.called_at)
        return {"room": region("table/seeking.html", seated=seated, called=called)}
    me, among_friends = table.player_for(guest.pk), table.member(guest.pk) is not None
    places = {position: SeatShown(position) for position in table.free_positions}
    for player, name in zip(table.players, table.names(among_friends=among_friends), strict=True):
        places[player.position] = SeatShown(
            player.position,
            player.seat_id,
            name,
            player.pictured(table.kind, among_friends=among_friends),
            level=Level(player.level) if player.level else None,
            here=player is me or player.position in moment.here,
            is_me=player is me,
            is_host=player.guest_id is not None and player.guest_id == table.host_id,
        )
    present = [place for place in places.values() if place.here]
    return {
        "room": region(
            "table/room.html",
            address=table.address,
            places=tuple(sorted(places.values())),
            called=bool(table.called_at),
            free=len(table.free_positions),
            present=len(present),
            can_deal=len(present) >= 2 and not all(place.level for place in present),
            arranging=guest.pk in moment.arrangers,
            seated=me is not None,
            may_stand=me is not None and (table.kind == Kind.PRIVATE or guest.pk != table.host_id),
            may_sit=me is None and (among_friends or table.kind == Kind.LISTED),
            characters=tuple((Level(level), name) for level, name in CHARACTERS.items()),
            rules=table.rules,
            target=table.target,
            score_stands=any(table.score) and bool(table.deal and table.deal.match_winner is None),
            replay=reverse("replay", args=[table.deal.address]) if table.deal else "",
            matches_won=company.matches_won(table) if among_friends else (),
        ),
        "watchers": company.watchers(table, moment, among_friends=among_friends),
    }
